//! Akari.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["akari", "lightup", "bijutsukan"],
    title: "Akari",
    summary: "Put lights in white cells so that each of those is lit. A light shines along its row \
              and column up to a wall, and not on another light. A number counts the lights beside \
              it.",
    example: "5/5/qdi.dj",
    clues: &[Layer::Counts],
    look: Look::Walls,
    cells: CellAnswer::Lights,
    par: 8.5,
    file: &[Section::CluesAndCells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let lights = rules.shading_between_clues();
    // By cell: whether its row's stretch has a light, and whether its column's has.
    let mut stretches = vec![Vec::new(); lights.len()];
    for (_, line) in board.lines() {
        for stretch in line.split(|&cell| board.clues[cell].is_some()).filter(|it| !it.is_empty()) {
            rules.rule("no light shines on another", sum(at(&lights, stretch)).at_most(1));
            let has_light = any_of(at(&lights, stretch));
            stretch.iter().for_each(|&cell| stretches[cell].push(has_light.clone()));
        }
    }
    for (cell, own) in stretches.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
        rules.clue(format_args!("{} is lit", board.place(cell)), any_of(own));
    }
    for (cell, number) in board.numbers() {
        rules.number(cell, rules.beside(cell, &lights, number));
    }
}

/// In a hundred cells, about as in published puzzles.
const WALLS: usize = 24;

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch, Sketch::draw],
    read: Sketch::number_walls,
    spare: Spare::Numbers,
    has_separate_clues: true,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.scatter(WALLS);
    sketch.draw()
}

//! Nurimisaki.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["nurimisaki"],
    title: "Nurimisaki",
    summary: "Shade cells so that the white ones are connected, and no 2×2 square is all of one \
              colour. The circles are just the white cells with one white neighbour. A number \
              counts the white cells that it sees in a line, itself included.",
    example: "5/5/u.h3l",
    look: Look::Circled,
    cells: CellAnswer::Shading,
    par: 140.0,
    file: &[Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading_between_clues();
    let white = opposites(&shaded);
    rules.some(&shaded);
    paths(rules, &shaded);
    rules.views(&white);
    for cell in board.cells() {
        let is_dead_end = rules.beside(cell, &white, 1);
        match board.clues[cell] {
            Some(_) => rules.number(cell, is_dead_end),
            None => rules.rule("only a circle is a dead end", white[cell].implies(!is_dead_end)),
        }
    }
}

fn paths(rules: &mut Rules, shaded: &[BoolVar]) {
    let white = opposites(shaded);
    rules.connected("white", &white);
    rules.no_square("shaded", shaded);
    rules.no_square("white", &white);
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch],
    read,
    spare: Spare::Numbers,
    has_symmetry: false,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    let any_paths = |_: &Board, rules: &mut Rules| {
        let shaded = rules.shading();
        paths(rules, &shaded);
    };
    sketch.draw_by(any_paths, ValueChoice::Random)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.number(|it, cell| {
        it.view(cell)
            .filter(|_| it.board.neighbours(cell).filter(|&next| !it.is_marked(next)).count() == 1)
    })
}

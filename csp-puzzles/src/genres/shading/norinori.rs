//! Norinori.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["norinori"],
    title: "Norinori",
    summary: "Shade two cells in each room. Each shaded cell has exactly one shaded neighbour, \
              which may be in another room.",
    example: "5/5/56q4ide7",
    clues: &[Layer::Rooms],
    cells: CellAnswer::Shading,
    par: 18.0,
    file: &[Section::Rooms(Some(1)), Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    for room in board.rooms() {
        rules.room(&room, sum(at(&shaded, &room)).equals(2));
    }
    for cell in board.cells() {
        rules.rule(
            "shaded cells form dominoes",
            shaded[cell].implies(rules.beside(cell, &shaded, 1)),
        );
    }
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[Sketch::shift_border, Sketch::shift_border, sketch],
    ..Recipe::ROOMS
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.draw_rooms(3..=7)
}

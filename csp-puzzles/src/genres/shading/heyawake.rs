//! Heyawake.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["heyawake", "heyawacky"],
    title: "Heyawake",
    summary: "Shade cells that do not touch, and keep the white ones connected. A number counts \
              the shaded cells of its room. No straight run of white cells crosses two borders.",
    example: "5/5/r2u0pido0h1g04g",
    clues: &[Layer::Rooms, Layer::RoomNumbers],
    cells: CellAnswer::Shading,
    par: 120.0,
    file: &[Section::Rooms(Some(1)), Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    rules.some(&shaded);
    rules.apart(&shaded);
    rules.connected("white", &opposites(&shaded));
    for room in board.rooms() {
        if let Some(number) = board.number_of(&room) {
            rules.room(&room, sum(at(&shaded, &room)).equals(number));
        }
    }
    for (name, line) in board.lines() {
        let is_border = |&place: &usize| {
            board
                .grid()
                .edge_between(line[place - 1], line[place])
                .is_some_and(|it| board.borders[it])
        };
        for pair in Vec::from_iter((1..line.len()).filter(is_border)).windows(2) {
            rules.rule(
                format_args!("no white run in {name} crosses two borders"),
                clause(at(&shaded, &line[pair[0] - 1..=pair[1]])),
            );
        }
    }
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch, Sketch::draw_full],
    read: |it| it.number_rooms(|it, room| it.marked(room.iter().copied())),
    has_symmetry: false,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.tile_rooms(|it: &mut Sketch, cell, is_free: &[bool]| {
        let sizes = it.seldom_below(4, 2..=12);
        it.rectangle(cell, 5, sizes, is_free)
    })?;
    sketch.draw_full()
}

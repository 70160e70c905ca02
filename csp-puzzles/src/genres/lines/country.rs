//! Country Road.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["country", "countryroad"],
    title: "Country Road",
    summary: "Draw one loop through the centres of cells that visits each room exactly once. A \
              number counts the cells of its room that the loop visits. Of two neighbours in \
              different rooms, it visits at least one.",
    example: "4/4/vuoe585m1",
    option: Some(('e', "The loop need not visit every room.")),
    clues: &[Layer::Rooms, Layer::RoomNumbers],
    edges: EdgeAnswer::Lines,
    par: 76.0,
    file: &[
        Section::NamedFlag("country_empty"),
        Section::Rooms(Some(2)),
        Section::Clues,
        Section::Edges,
        Section::Colours(0),
    ],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let line = if board.has_option { rules.loop_or_nothing() } else { rules.single_loop() };
    let (grid, rooms) = (board.grid(), board.rooms());
    for room in &rooms {
        let gates =
            room.iter().flat_map(|&cell| grid.edges_at(cell)).filter(|&it| board.borders[it]);
        let crossings = sum(gates.map(|edge| line.edges[edge]));
        // A loop that must visit another room too leaves this one.
        let must_leave = !board.has_option && rooms.len() > 1;
        rules.room(room, if must_leave { crossings.equals(2) } else { crossings.at_most(2) });
        if let Some(number) = board.number_of(room).filter(|&it| it > 0) {
            rules.room(room, sum(at(&line.visited, room)).equals(number));
        }
    }
    for (_, &(a, b)) in grid.edges().iter().enumerate().filter(|it| board.borders[it.0]) {
        rules.rule(
            "the loop visits one side of each border",
            clause([line.visited[a], line.visited[b]]),
        );
    }
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[Sketch::shift_border],
    read: |it| {
        it.number_rooms(|it, room| {
            room.iter().filter(|&&cell| !it.exits(cell).is_empty()).count() as i64
        })
    },
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// Each room is a stretch of the loop, with some of what lies off that.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.wind()?;
    let is_off = Vec::from_iter(sketch.board.cells().map(|it| sketch.exits(it).is_empty()));
    let (start, length) =
        (is_off.iter().position(|it| !it)?, is_off.iter().filter(|it| !**it).count());
    let round = sketch.follow(start, sketch.exits(start)[0]).take(length);
    let (mut owners, mut room, mut left) = (vec![0; is_off.len()], 0, 0);
    for (cell, _) in Vec::from_iter(round) {
        if left == 0 {
            (room, left) = (room + 1, sketch.between(2..=6));
        }
        (owners[cell], left) = (room, left - 1);
    }
    for area in sketch.board.areas(|it| is_off[it], |_| true) {
        let around = area.iter().flat_map(|&it| sketch.board.neighbours(it));
        let room = owners[sketch.pick(Vec::from_iter(around.filter(|&it| !is_off[it])))?];
        area.into_iter().for_each(|cell| owners[cell] = room);
    }
    sketch.board.enclose(&owners);
    Some(())
}

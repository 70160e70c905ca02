//! Nuri-Maze.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["nurimaze"],
    title: "Nuri-Maze",
    summary: "Shade whole rooms, but none with a mark. The white cells form a maze that is \
              connected and has no loop, and no 2×2 square is all of one colour. The way from S to \
              G passes every circle and no triangle.",
    example: "5/5/gfuvtbcf4917452544d",
    clues: &[Layer::Rooms, Layer::Maze],
    cells: CellAnswer::Shading,
    par: 63.0,
    file: &[Section::Rooms(None), Section::Clues, Section::Cells],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    let (grid, white) = (board.grid(), opposites(&shaded));
    for room in board.rooms() {
        room.windows(2).for_each(|pair| rules.room(&room, shaded[pair[0]].iff(shaded[pair[1]])));
    }
    rules.no_square("shaded", &shaded);
    rules.no_square("white", &white);
    rules.connected("white", &white);
    // A loop would cut the walls within it off from the edge, even corner to corner.
    rules.reach_the_edge("the maze has no loop", &shaded, &[(0, 1), (1, -1), (1, 0), (1, 1)]);

    let on_way = rules.cell_states("on the way");
    let find = |mark| board.clued().find(|it| *it.1 == mark).map(|it| it.0);
    let (start, goal) =
        (find(Clue::Start).unwrap_or(0), find(Clue::Goal).unwrap_or(shaded.len() - 1));
    rules.rule("a way leads from S to G", on_way[start] & on_way[goal]);
    rules.rule("the way is unbroken", graph::connected(grid, &on_way));
    for cell in board.cells() {
        let exits = 2 - i64::from(cell == start) - i64::from(cell == goal);
        let goes_on = on_way[cell].implies(rules.beside(cell, &on_way, exits));
        rules.rule("the way neither branches nor ends", goes_on);
        rules.rule("the way is white", on_way[cell].implies(white[cell]));
    }
    for (cell, clue) in board.clued() {
        rules.number(cell, white[cell] & on_way[cell].iff(*clue != Clue::Triangle));
    }
}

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
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = maze(rules);
    let (grid, white) = (board.grid(), opposites(&shaded));
    for room in board.rooms() {
        room.windows(2).for_each(|pair| rules.room(&room, shaded[pair[0]].iff(shaded[pair[1]])));
    }
    let on_way = rules.cell_states("on the way");
    let (start, goal) = (
        find(board, Clue::Start).unwrap_or(0),
        find(board, Clue::Goal).unwrap_or(shaded.len() - 1),
    );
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

fn find(board: &Board, mark: Clue) -> Option<usize> {
    board.clued().find(|it| *it.1 == mark).map(|it| it.0)
}

fn maze(rules: &mut Rules) -> Vec<BoolVar> {
    let shaded = rules.shading();
    let white = opposites(&shaded);
    rules.no_square("shaded", &shaded);
    rules.no_square("white", &white);
    rules.connected("white", &white);
    // A loop would cut the walls within it off from the edge, even corner to corner.
    rules.reach_the_edge("the maze has no loop", &shaded, &[(0, 1), (1, -1), (1, 0), (1, 1)]);
    shaded
}

const RECIPE: Recipe =
    Recipe { sketch, changes: &[rooms], read, has_symmetry: false, ..Recipe::PLAIN };

/// A draft's marks are white.
fn maze_around_marks(board: &Board, rules: &mut Rules) {
    let shaded = maze(rules);
    board.clued().for_each(|(cell, _)| rules.number(cell, !shaded[cell]));
}

/// S and G are dead ends that lie far apart, unless a draft has them.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.draw_by(maze_around_marks, ValueChoice::Random)?;
    let ends = Vec::from_iter(
        sketch.board.cells().filter(|&it| exits(sketch, it, |it| !sketch.is_marked(it)) == 1),
    );
    let start = find(&sketch.board, Clue::Start).or_else(|| sketch.pick(ends.iter().copied()))?;
    let furthest = ends.into_iter().max_by_key(|&it| sketch.board.distance(start, it));
    let goal = find(&sketch.board, Clue::Goal).or(furthest)?;
    (sketch.board.clues[start], sketch.board.clues[goal]) = (Some(Clue::Start), Some(Clue::Goal));
    rooms(sketch)
}

/// How many neighbours of a cell are open, if it is itself.
fn exits(sketch: &Sketch, cell: usize, is_open: impl Fn(usize) -> bool) -> usize {
    sketch.board.neighbours(cell).filter(|&it| is_open(cell) && is_open(it)).count()
}

fn rooms(sketch: &mut Sketch) -> Option<()> {
    sketch.tile_rooms(|it: &mut Sketch, cell, is_free: &[bool]| {
        it.clump(cell, 1..=4, |it, _, next| {
            is_free[next] && it.is_marked(next) == it.is_marked(cell)
        })
    })
}

/// The way is what is left once the blind alleys are filled in.
fn read(sketch: &mut Sketch) -> Option<()> {
    let end = |it: &Sketch, cell: usize| it.board.clues[cell].clone().filter(Clue::is_layout);
    let mut is_on_way = Vec::from_iter(sketch.board.cells().map(|it| !sketch.is_marked(it)));
    while let Some(blind) = (sketch.board.cells())
        .find(|&cell| exits(sketch, cell, |it| is_on_way[it]) == 1 && end(sketch, cell).is_none())
    {
        is_on_way[blind] = false;
    }
    sketch.show(|it, cell| {
        let mark = if is_on_way[cell] { Clue::Circle(None) } else { Clue::Triangle };
        end(it, cell).or((!it.is_marked(cell)).then_some(mark))
    })
}

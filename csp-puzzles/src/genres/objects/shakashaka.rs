//! Shakashaka.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["shakashaka"],
    title: "Shakashaka",
    summary: "Shade half of some white cells, along a diagonal, so that every white area is a \
              rectangle, upright or tilted. A number counts the triangles beside it.",
    example: "5/5/rap",
    clues: &[Layer::Counts],
    look: Look::Walls,
    cells: CellAnswer::Triangles,
    par: 8.6,
    file: &[Section::Walls, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let triangles = rules.values(|cell| board.clues[cell].is_none().then(|| (0..=4).into()));
    let has_triangle = |cell: usize| triangles[cell].at_least(1);
    rules.rule("there is a triangle", any_of(board.cells().map(has_triangle)));
    for (cell, number) in board.numbers() {
        rules.number(cell, sum(board.neighbours(cell).map(has_triangle)).equals(number));
    }
    // An area is a rectangle if all its corners are right angles.
    let fillings = (0..6 * 6 * 6 * 6).map(|code| [1, 6, 36, 216].map(|unit| code / unit % 6));
    let fitting = Vec::from_iter(fillings.filter(has_right_angles));
    for (row, column) in graph::Grid::new(board.height() + 1, board.width() + 1).cells() {
        let around = [(-1, 0), (-1, -1), (0, -1), (0, 0)].map(|(down, right)| {
            board
                .cell_at((row as isize + down, column as isize + right))
                .filter(|&it| board.clues[it].is_none())
        });
        let rows = fitting
            .iter()
            .filter(|row| row.iter().zip(around).all(|it| (*it.0 == WALL) == it.1.is_none()));
        let operands = around.map(|it| it.map_or(WALL.into(), |cell| Expr::from(triangles[cell])));
        rules.rule("white areas are rectangles", csp_core::table(operands, rows.copied()));
    }
}

const WALL: i64 = 5;

/// For the cells round a point, anticlockwise from the upper right. Each has two eighths of the turn.
fn has_right_angles(cells: &[i64; 4]) -> bool {
    let eighths = |(place, &cell): (i64, &i64)| match cell {
        0 => 0b11,
        WALL => 0,
        // The triangle's right angle is at the point, at the next corner, opposite, or at the last.
        _ => [0, 0b10, 0b11, 0b01][(cell - 1 - place).rem_euclid(4) as usize],
    } << (2 * place);
    let white: u8 = (0..).zip(cells).map(eighths).sum();
    let starts = (0..8).map(|turn| white.rotate_right(turn)).filter(|it| it & 0x81 == 1);
    starts.map(u8::trailing_ones).all(|angle| angle == 2 || angle == 4)
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[move_wall],
    read: Sketch::number_walls,
    spare: Spare::Numbers,
    has_symmetry: false,
    has_separate_clues: true,
    ..Recipe::PLAIN
};

/// Lays tilted rectangles where they fit, and then the walls that the rest needs.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    for _ in 0..3 {
        for cell in sketch.shuffled(sketch.board.cells()) {
            let sides = [(); 2].map(|()| sketch.between(1..=4) as isize);
            let cells = tilted(&sketch.board, cell, sides);
            let fitting =
                cells.filter(|cells| cells.iter().all(|it| sketch.answer.cells[it.0].is_none()));
            fitting
                .into_iter()
                .flatten()
                .for_each(|(cell, mark)| sketch.answer.cells[cell] = Some(mark));
        }
    }
    loop {
        let is_bare =
            |&it: &usize| sketch.answer.cells[it].is_none() && sketch.board.clues[it].is_none();
        let mut bare =
            sketch.board.squares().map(|it| Vec::from_iter(it.into_iter().filter(is_bare)));
        let bend = bare.find(|it| it.len() == 3);
        drop(bare);
        let Some(wall) = bend.and_then(|it| sketch.pick(it)) else { return Some(()) };
        sketch.board.clues[wall] = Some(Clue::Unknown);
    }
}

/// The cells and marks of a tilted rectangle whose top is the upper left corner of a cell.
fn tilted(board: &Board, top: usize, [right, left]: [isize; 2]) -> Option<Vec<(usize, i64)>> {
    let mut cells = Vec::new();
    for (row, column) in (0..right + left).flat_map(|row| (-left..right).map(move |it| (row, it))) {
        // The centre's distances from the two upper sides, in half diagonals.
        let (along, across) = (row + column + 1, row - column);
        let mark = match (along, across, 2 * right - along, 2 * left - across) {
            (..0, ..) | (_, ..0, ..) | (.., ..0, _) | (.., ..0) => continue,
            (0, ..) => 4,
            (_, 0, ..) => 3,
            (.., 0, _) => 2,
            (.., 0) => 1,
            _ => 0,
        };
        cells.push((board.moved(top, (row, column))?, mark));
    }
    Some(cells)
}

fn move_wall(sketch: &mut Sketch) -> Option<()> {
    sketch.scatter(0);
    sketch.draw()
}

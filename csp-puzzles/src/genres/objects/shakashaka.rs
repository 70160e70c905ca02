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

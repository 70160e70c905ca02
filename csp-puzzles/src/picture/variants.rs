//! Draws the further rules of a sudoku, as setters do.

use super::shape::{
    BLACK, CLEAR, Canvas, GREY, Level, Point, WHITE, centre, middle, moved, offset, towards,
};
use crate::board::variant::{CellRule, Global, Line, Outside, Pair, Variant};
use crate::board::{Board, Direction};

const FAINT: &str = "#999";
/// How far a cage's outline lies from the centres of its cells.
const CAGE: f32 = 0.41;

/// Whether it has no drawing, so that the caption must state it.
pub(super) fn is_unseen(variant: &Variant) -> bool {
    matches!(variant, Variant::Global(rule) if ![Global::RisingDiagonal, Global::FallingDiagonal].contains(rule))
}

pub(super) fn draw(board: &Board, canvas: &mut Canvas) {
    let side = board.width() as f32;
    let centres = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&it| centre(board, it)));
    for variant in &board.variants {
        canvas.level = Level::Ground;
        match variant {
            Variant::Global(Global::RisingDiagonal) => {
                _ = canvas.line([(0.0, side), (side, 0.0)], 0.03, "#34bbe6")
            }
            Variant::Global(Global::FallingDiagonal) => {
                _ = canvas.line([(0.0, 0.0), (side, side)], 0.03, "#34bbe6")
            }
            Variant::Global(_) => {}
            &Variant::Cell(rule, cell) => cell_rule(rule, centre(board, cell), canvas),
            Variant::Candidates(cell, digits) => {
                let text = String::from_iter(digits.iter().map(|it| format!("{it} ")));
                canvas.text(
                    moved(centre(board, *cell), (0.0, 0.36), 1.0),
                    0.22,
                    text.trim_end(),
                    BLACK,
                );
            }
            Variant::ExtraRegion(cells) => {
                centres(cells).into_iter().for_each(|at| _ = canvas.square(at, 1.0, "#00000022"))
            }
            Variant::Clone(cells, copies) => centres(&[&cells[..], copies].concat())
                .into_iter()
                .for_each(|at| _ = canvas.square(at, 0.86, "#3c8c5a33")),
            Variant::Line(kind, cells) => line(*kind, &centres(cells), canvas),
            Variant::Arrow(bulb, lines) => {
                lines.iter().for_each(|line| canvas.arrow(&centres(line), 0.2, 0.05, FAINT));
                let bulb = [centres(bulb), centres(&bulb[..1])].concat();
                canvas.line(bulb.clone(), 0.84, FAINT);
                canvas.line(bulb, 0.75, WHITE);
            }
            Variant::Cage(cells, total) => cage(board, cells, *total, canvas),
            Variant::Pair(pair, cells) => dot(*pair, middle(&centres(cells)), canvas),
            Variant::Quadruple(cells, digits) => {
                canvas.level = Level::Clues;
                let (at, rows) = (middle(&centres(cells)), digits.len().div_ceil(2));
                canvas.disc(at, 0.27, WHITE, BLACK);
                for (row, pair) in digits.chunks(2).enumerate() {
                    let text = Vec::from_iter(pair.iter().map(i64::to_string)).join(" ");
                    canvas.text(
                        moved(at, (0.0, 0.2), row as f32 - (rows - 1) as f32 / 2.0),
                        0.21,
                        text,
                        BLACK,
                    );
                }
            }
            &Variant::Outside { kind, at, step, value } => {
                let at = moved(offset(at), (0.5, 0.5), 1.0);
                match kind {
                    Outside::LittleKiller => canvas.arrow(
                        &[0.22, 0.42].map(|it| moved(at, offset(step), it)),
                        0.12,
                        0.035,
                        BLACK,
                    ),
                    Outside::XSum => _ = canvas.disc(at, 0.38, CLEAR, BLACK),
                    Outside::Skyscraper => _ = canvas.square(at, 0.72, GREY),
                    Outside::Sandwich => {}
                }
                canvas.text(at, 0.44, value, BLACK);
            }
        }
    }
}

fn cell_rule(rule: CellRule, at: Point, canvas: &mut Canvas) {
    match rule {
        CellRule::Odd => _ = canvas.disc(at, 0.38, GREY, CLEAR),
        CellRule::Even => _ = canvas.square(at, 0.76, GREY),
        CellRule::Minimum | CellRule::Maximum => {
            canvas.square(at, 1.0, "#e2e2e2");
            let (tip, ends) = if rule == CellRule::Maximum { (0.45, 0.37) } else { (0.37, 0.45) };
            for way in Direction::ALL.map(|it| offset(it.offset())) {
                let end = |side| moved(moved(at, way, ends), (way.1, way.0), side);
                canvas.line([end(-0.1), moved(at, way, tip), end(0.1)], 0.025, BLACK);
            }
        }
    }
}

fn line(kind: Line, points: &[Point], canvas: &mut Canvas) {
    let (colour, has_ends) = (kind.style().1, matches!(kind, Line::Between | Line::DoubleArrow));
    canvas.line(points, if has_ends { 0.07 } else { 0.22 }, colour);
    let [first, .., last] = *points else { return };
    if has_ends {
        [first, last].into_iter().for_each(|end| _ = canvas.disc(end, 0.4, WHITE, colour));
    }
    match kind {
        Line::Thermometer | Line::SlowThermometer => _ = canvas.disc(first, 0.38, colour, CLEAR),
        Line::DoubleArrow => {
            for (end, next) in [(first, points[1]), (last, points[points.len() - 2])] {
                canvas.arrow(
                    &[0.6, 0.42].map(|it| moved(end, towards(end, next), it)),
                    0.18,
                    0.06,
                    colour,
                );
            }
        }
        _ => {}
    }
}

fn dot(pair: Pair, at: Point, canvas: &mut Canvas) {
    canvas.level = Level::Clues;
    let (fill, rim, ink, size, text) = match pair {
        Pair::Difference(value) => {
            (WHITE, BLACK, BLACK, 0.2, (value != 1).then(|| value.to_string()))
        }
        Pair::Ratio(value) => (BLACK, BLACK, WHITE, 0.2, (value != 2).then(|| value.to_string())),
        Pair::Sum(total) => {
            (WHITE, CLEAR, BLACK, 0.32, Some(if total == 5 { "V" } else { "X" }.into()))
        }
    };
    canvas.disc(at, 0.13, fill, rim);
    canvas.text(at, size, text.unwrap_or_default(), ink);
}

fn cage(board: &Board, cells: &[usize], total: Option<i64>, canvas: &mut Canvas) {
    canvas.level = Level::Lines;
    for &cell in cells {
        let has =
            |step: (isize, isize)| board.moved(cell, step).is_some_and(|it| cells.contains(&it));
        for out in Direction::ALL.map(Direction::offset).into_iter().filter(|&it| !has(it)) {
            // Each end turns in, runs on into the next cell, or goes round an inner corner.
            let end = |along: (isize, isize)| {
                let reach = match (has(along), has((along.0 + out.0, along.1 + out.1))) {
                    (false, _) => CAGE,
                    (true, false) => 0.5,
                    (true, true) => 1.0 - CAGE,
                };
                moved(moved(centre(board, cell), offset(out), CAGE), offset(along), reach)
            };
            canvas.line([end((out.1, out.0)), end((-out.1, -out.0))], 0.02, BLACK).dashed();
        }
    }
    if let Some((&first, total)) = cells.iter().min().zip(total) {
        canvas.level = Level::Clues;
        let at = moved(centre(board, first), (-0.3, -0.34), 1.0);
        canvas.disc(at, 0.14, WHITE, CLEAR);
        canvas.text(at, 0.25, total, BLACK);
    }
}

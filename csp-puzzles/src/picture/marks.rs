//! Draws marks and solutions.

use super::clues::WALL;
use super::shape::{
    BLACK, CLEAR, CORNERS, Canvas, Level, PEN, Point, Typed, WHITE, border, centre, middle, moved,
};
use crate::board::Marks;
use crate::genre::{CellAnswer, EdgeAnswer};
use crate::puzzle::Puzzle;

const SHADE: &str = "#555";
/// Clockwise from the top, with an inner corner after each point.
const STAR: [Point; 10] = [
    (0.0, -0.4),
    (0.09, -0.12),
    (0.38, -0.12),
    (0.15, 0.05),
    (0.24, 0.33),
    (0.0, 0.16),
    (-0.24, 0.33),
    (-0.15, 0.05),
    (-0.38, -0.12),
    (-0.09, -0.12),
];
/// More candidates than this could not be read.
const MAX_PENCIL: usize = 16;

pub(super) fn draw(puzzle: &Puzzle, marks: &Marks, canvas: &mut Canvas) {
    let Puzzle { genre, board, .. } = puzzle;
    let has_cages = board.variants.iter().any(|it| it.is_cage());
    for place in board.cells() {
        match (marks.cells[place], genre.cells) {
            (Some(value), _) => cell(puzzle, place, value, !marks.is_solution, canvas),
            (None, CellAnswer::Digits) => {
                pencil(centre(board, place), &marks.pencil[place], has_cages, canvas)
            }
            _ => {}
        }
        // Without it, a terminal would show no cells at all.
        canvas.level = Level::Ground;
        if genre.edges != EdgeAnswer::Fences && !board.is_grey[place] {
            canvas.text(centre(board, place), 0.0, "", CLEAR).typed('.');
        }
    }
    for (place, &ends) in genre.lattice(board).edges().iter().enumerate() {
        marks.edges[place].inspect(|&value| edge(puzzle, ends, value, !marks.is_solution, canvas));
    }
}

pub(super) fn cell(
    Puzzle { genre, board, .. }: &Puzzle,
    cell: usize,
    value: i64,
    shows_empty: bool,
    canvas: &mut Canvas,
) {
    let at = centre(board, cell);
    canvas.level = Level::Marks;
    match (genre.cells, value) {
        (CellAnswer::Digits, _) if board.number(cell).is_some() => {}
        (CellAnswer::Digits, _) => {
            canvas.level = Level::Clues;
            canvas.text(at, 0.66, value, PEN).typed(value);
        }
        (CellAnswer::Stones, 0) => canvas.disc(at, 0.36, WHITE, PEN).typed('○'),
        (CellAnswer::Stones, _) => canvas.disc(at, 0.36, PEN, PEN).typed('●'),
        (_, 0) if shows_empty => canvas.disc(at, 0.07, PEN, CLEAR).typed('×'),
        (_, 0) => {}
        (CellAnswer::Lights, _) => canvas.disc(at, 0.34, "#ffd84d", BLACK).typed('○'),
        (CellAnswer::Stars, _) => canvas.area(at, &STAR, PEN).typed('★'),
        (CellAnswer::Triangles, 1..=4) => {
            let corners = [2, 3, 4].map(|turn| CORNERS[(value as usize + turn) % 4]);
            canvas.area(at, &corners, SHADE).typed(genre.cells.value_names()[value as usize]);
        }
        _ => canvas.square(at, 1.0, SHADE).typed = Typed::Fill('█'),
    }
}

fn pencil(at: Point, digits: &[i64], has_cages: bool, canvas: &mut Canvas) {
    // They keep clear of a cage's outline and total.
    let (middle, spread) = if has_cages { (moved(at, (0.0, 0.1), 1.0), 0.64) } else { (at, 0.85) };
    canvas.level = Level::Clues;
    let side = if digits.iter().all(|&it| it <= 9) { 3 } else { 4 };
    let has_own_places = digits.iter().all(|&it| (1..=side * side).contains(&it));
    for (place, &digit) in (0..).zip(digits).filter(|_| digits.len() <= MAX_PENCIL) {
        let place = if has_own_places { digit - 1 } else { place };
        let spot = |index: i64| (index as f32 + 0.5) / side as f32 - 0.5;
        canvas.text(
            moved(middle, (spot(place % side), spot(place / side)), spread),
            if digit > 9 { 0.6 } else { 0.8 } * (spread / 0.85) / side as f32,
            digit,
            PEN,
        );
    }
    let comma = if side == 3 { "" } else { "," };
    let text = Vec::from_iter(digits.iter().map(i64::to_string)).join(comma);
    canvas.text(at, 0.0, "", CLEAR).typed(if digits.len() <= MAX_PENCIL {
        text
    } else {
        "many".into()
    });
}

pub(super) fn course(Puzzle { genre, board, .. }: &Puzzle, (a, b): (usize, usize)) -> [Point; 2] {
    match genre.edges {
        EdgeAnswer::Borders => border(board, (a, b)),
        EdgeAnswer::Fences => [a, b]
            .map(|dot| ((dot % (board.width() + 1)) as f32, (dot / (board.width() + 1)) as f32)),
        _ => [a, b].map(|it| centre(board, it)),
    }
}

pub(super) fn edge(
    puzzle: &Puzzle,
    ends: (usize, usize),
    value: i64,
    shows_empty: bool,
    canvas: &mut Canvas,
) {
    let points @ [from, to] = course(puzzle, ends);
    canvas.level = Level::Lines;
    match value {
        0 if shows_empty => canvas.text(middle(&points), 0.36, '×', PEN).typed('×'),
        0 => {}
        1 if puzzle.genre.edges == EdgeAnswer::Borders => {
            canvas.line(points, WALL, PEN).typed = Typed::Rule(0)
        }
        1 => canvas.line(points, WALL, PEN).typed = Typed::Rule(1),
        _ => {
            for side in [-0.11, 0.11] {
                canvas
                    .line(
                        points.map(|it| moved(it, (to.1 - from.1, to.0 - from.0), side)),
                        WALL,
                        PEN,
                    )
                    .typed = Typed::Rule(2);
            }
        }
    }
}

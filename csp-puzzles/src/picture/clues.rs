//! Draws the grid and the clues.

use super::shape::{
    BLACK, CLEAR, Canvas, GREY, Level, Point, Typed, WHITE, border, centre, moved, offset,
};
use crate::board::{Board, Clue, Direction, Marks};
use crate::genre::{CellAnswer, EdgeAnswer, Genre, Layer, Look};
use crate::puzzle::Puzzle;

const NUMBER: f32 = 0.66;
const SMALL: f32 = 0.38;
const RADIUS: f32 = 0.4;
pub(super) const WALL: f32 = 0.09;

pub(super) fn draw(Puzzle { genre, board, .. }: &Puzzle, marks: &Marks, canvas: &mut Canvas) {
    for cell in board.cells().filter(|&it| board.is_grey[it]) {
        canvas.square(centre(board, cell), 1.0, GREY).typed = Typed::Fill('░');
    }
    canvas.level = Level::Grid;
    grid(genre, board, canvas);
    canvas.level = Level::Clues;
    for (cell, own) in board.clued() {
        let is_shaded = genre.cells == CellAnswer::Shading && marks.cells[cell] == Some(1);
        clue(genre, own, centre(board, cell), is_shaded, canvas);
    }
    outside(genre, board, canvas);
}

fn grid(genre: &Genre, board: &Board, canvas: &mut Canvas) {
    let (width, height) = (board.width() as f32, board.height() as f32);
    let dots =
        (0..=board.height()).flat_map(|y| (0..=board.width()).map(move |x| (x as f32, y as f32)));
    if genre.edges == EdgeAnswer::Fences {
        return dots.for_each(|dot| canvas.disc(dot, 0.06, BLACK, CLEAR).typed('·'));
    }
    let columns = (1..board.width()).map(|x| [(x as f32, 0.0), (x as f32, height)]);
    for line in columns.chain((1..board.height()).map(|y| [(0.0, y as f32), (width, y as f32)])) {
        let line = canvas.line(
            line,
            0.025,
            if genre.edges == EdgeAnswer::Bridges { "#e8e8e8" } else { "#999" },
        );
        if genre.edges == EdgeAnswer::Borders {
            line.dashed();
        }
    }
    canvas
        .line([(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)], WALL, BLACK)
        .typed = Typed::Rule(0);
    for (_, &ends) in board.grid().edges().iter().enumerate().filter(|it| board.borders[it.0]) {
        canvas.line(border(board, ends), WALL, BLACK).typed = Typed::Rule(0);
    }
}

fn shown(number: Option<i64>) -> String {
    number.map_or("?".into(), |it| it.to_string())
}

fn clue(genre: &Genre, clue: &Clue, at: Point, is_shaded: bool, canvas: &mut Canvas) {
    let ink = if is_shaded || genre.look == Look::Walls { WHITE } else { BLACK };
    let text = clue.number().map_or(String::new(), |it| it.to_string());
    let arrow = |way: Option<Direction>| way.map_or("", |it| ["↑", "↓", "←", "→"][it as usize]);
    match (clue, genre.look) {
        (Clue::Block, _) | (_, Look::Walls) => {
            canvas.square(at, 1.0, BLACK).typed = Typed::Fill('█');
            canvas.text(at, NUMBER, &text, ink).typed(text);
        }
        (Clue::Circle(_), _) | (_, Look::Circled) => {
            canvas.disc(at, RADIUS, WHITE, BLACK);
            let way = if let Clue::Arrow(way, _) = *clue { way } else { None };
            way.inspect(|way| {
                _ = canvas.disc(moved(at, offset(way.offset()), RADIUS), 0.11, BLACK, CLEAR)
            });
            canvas.text(at, 0.5, &text, BLACK).typed(format_args!(
                "{}{}",
                if text.is_empty() { "○" } else { &text },
                arrow(way)
            ));
        }
        (&Clue::Arrow(way, number), _) => {
            // Beside a number, the arrow moves aside.
            let has_number = genre.has(Layer::Arrows);
            let aside = match way {
                Some(way) if has_number => {
                    if way.is_vertical() {
                        (0.3, 0.0)
                    } else {
                        (0.0, -0.3)
                    }
                }
                _ => (0.0, 0.0),
            };
            way.inspect(|way| {
                canvas.arrow(
                    &[-0.3, 0.3].map(|it| moved(moved(at, aside, 1.0), offset(way.offset()), it)),
                    0.14,
                    0.05,
                    BLACK,
                )
            });
            let text = if has_number { shown(number) } else { text };
            canvas.text(moved(at, aside, -0.35), 0.56, &text, BLACK).typed(text + arrow(way));
        }
        (Clue::White, _) => canvas.disc(at, RADIUS, WHITE, BLACK).typed('○'),
        (Clue::Black, _) => canvas.disc(at, RADIUS, BLACK, BLACK).typed('●'),
        (Clue::Triangle, _) => canvas
            .line(
                [(0.0, -0.3), (0.32, 0.26), (-0.32, 0.26), (0.0, -0.3)]
                    .map(|it| moved(at, it, 1.0)),
                0.04,
                BLACK,
            )
            .typed('△'),
        (Clue::Start, _) => canvas.text(at, NUMBER, 'S', ink).typed('S'),
        (Clue::Goal, _) => canvas.text(at, NUMBER, 'G', ink).typed('G'),
        (Clue::Runs(runs), _) => {
            let places: &[Point] = match runs.len() {
                1 => &[(0.0, 0.0)],
                2 => &[(-0.19, -0.17), (0.19, 0.17)],
                3 => &[(-0.24, -0.19), (0.24, -0.19), (0.0, 0.21)],
                _ => &[(0.0, -0.27), (-0.27, 0.0), (0.27, 0.0), (0.0, 0.27)],
            };
            for (&run, &place) in runs.iter().zip(places) {
                canvas.text(
                    moved(at, place, 1.0),
                    if runs.len() == 1 { NUMBER } else { 0.44 },
                    shown(run),
                    BLACK,
                );
            }
            canvas
                .text(at, NUMBER, "", BLACK)
                .typed(String::from_iter(runs.iter().map(|&it| shown(it))));
        }
        (&Clue::Sums { across, down }, _) => sums(at, across, down, canvas),
        _ if genre.has(Layer::RoomNumbers) => canvas
            .text(moved(at, (-0.2, -0.2), 1.0), 0.44, shown(clue.number()), ink)
            .typed(shown(clue.number())),
        _ => canvas.text(at, NUMBER, shown(clue.number()), ink).typed(shown(clue.number())),
    }
}

fn sums(at: Point, across: Option<i64>, down: Option<i64>, canvas: &mut Canvas) {
    canvas.square(at, 0.97, GREY).typed = Typed::Fill('░');
    canvas.line([-0.5, 0.5].map(|it| moved(at, (1.0, 1.0), it)), 0.025, BLACK);
    let [down, across] = [down, across].map(|it| it.map_or(String::new(), |it| it.to_string()));
    canvas.text(moved(at, (0.2, -0.22), 1.0), SMALL, &across, BLACK);
    let last = canvas.text(moved(at, (-0.2, 0.24), 1.0), SMALL, &down, BLACK);
    if !(down.is_empty() && across.is_empty()) {
        last.typed(format_args!("{down:░>2}\\{across:░<2}"));
    }
}

fn outside(genre: &Genre, board: &Board, canvas: &mut Canvas) {
    for side in Direction::ALL {
        for (index, numbers) in board.outside[side as usize].iter().enumerate() {
            let first = centre(board, board.line(side, index).1[0]);
            let at = |steps: usize| moved(first, offset(side.offset()), steps as f32);
            if !genre.has(Layer::Sums) {
                (1..).zip(numbers.iter().rev()).for_each(|(steps, number)| {
                    canvas.text(at(steps), NUMBER, number, BLACK).typed(number)
                });
            } else if matches!(side, Direction::Up | Direction::Left) {
                let total = |own| numbers.first().copied().filter(|_| side == own);
                sums(at(1), total(Direction::Left), total(Direction::Up), canvas);
            }
        }
    }
    if genre.has(Layer::Sums) {
        sums((-0.5, -0.5), None, None, canvas);
    }
    if genre.has(Layer::Stars) {
        canvas
            .text((board.width() as f32 - 0.5, -0.5), 0.5, format_args!("{}★", board.stars), BLACK)
            .typed(format_args!("{}★", board.stars));
    }
}

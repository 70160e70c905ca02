//! Shikaku.

use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["shikaku", "rectangles"],
    title: "Shikaku",
    summary: "Divide the board into rectangles. Each holds exactly one number, which is its area.",
    example: "4/4/13i2g21g12.21g",
    look: Look::Circled,
    edges: EdgeAnswer::Borders,
    par: 4.8,
    file: &[Section::Clues, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let borders = rules.edges();
    let (mut covers, mut budget) = (vec![Vec::new(); board.clues.len()], Budget::default());
    let mut spans = vec![Vec::new(); borders.len()];
    for (seat, clue) in board.clued() {
        let mut own = Vec::new();
        for [top, bottom, left, right] in rectangles(board, seat, clue.number()) {
            let row = |row| board.grid().cell(row, left)..=board.grid().cell(row, right);
            let cells = Vec::from_iter((top..=bottom).flat_map(row));
            if !budget.allows(cells.len(), rules) {
                return;
            }
            let piece = rules.piece("rectangle", &cells, &mut covers);
            for cell in cells {
                let (row, column) = board.position(cell);
                let inner = [(row < bottom, Direction::Down), (column < right, Direction::Right)];
                inner
                    .into_iter()
                    .filter(|it| it.0)
                    .filter_map(|it| board.edge(cell, it.1))
                    .for_each(|edge| spans[edge].push(piece));
            }
            own.push(piece);
        }
        rules.number(seat, sum(own).equals(1));
    }
    for (cell, pieces) in covers.into_iter().enumerate().filter(|it| board.clues[it.0].is_none()) {
        rules.clue(
            format_args!("{} lies in one rectangle", board.place(cell)),
            sum(pieces).equals(1),
        );
    }
    for (border, pieces) in borders.into_iter().zip(spans) {
        rules.rule("a border runs where no rectangle does", border.iff(!any_of(pieces)));
    }
}

/// The first and last row and column of each rectangle that has this clue and no other.
fn rectangles(board: &Board, seat: usize, area: Option<i64>) -> impl Iterator<Item = [usize; 4]> {
    let (row, column) = board.position(seat);
    let area = area.filter(|&it| it > 0).map(|it| it as usize);
    let room = move |cell, way| {
        board
            .ray(cell, way)
            .take(area.unwrap_or(usize::MAX))
            .take_while(|&it| board.clues[it].is_none())
            .count()
    };
    let (first, last) = (row - room(seat, Direction::Up), row + room(seat, Direction::Down));
    let beside =
        |way| Vec::from_iter((first..=last).map(|row| room(board.grid().cell(row, column), way)));
    let sides = [Direction::Left, Direction::Right].map(beside);
    let rows = (first..=row).flat_map(move |top| (row..=last).map(move |bottom| (top, bottom)));
    rows.filter(move |(top, bottom)| area.is_none_or(|it| it % (bottom - top + 1) == 0)).flat_map(
        move |(top, bottom)| {
            let [before, after] = sides
                .each_ref()
                .map(|it| it[top - first..=bottom - first].iter().copied().min().unwrap_or(0));
            let width = area.map(|it| it / (bottom - top + 1));
            (column - before..=column).flat_map(move |left| {
                let (least, most) =
                    width.map_or((0, usize::MAX), |it| (left + it - 1, left + it - 1));
                (least.max(column)..=most.min(column + after))
                    .map(move |right| [top, bottom, left, right])
            })
        },
    )
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch, Sketch::forget],
    read: |it| it.number_areas(&it.regions()),
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.tile_regions(|it: &mut Sketch, cell, is_free: &[bool]| {
        it.rectangle(cell, 7, 2..=16, is_free)
    })
}

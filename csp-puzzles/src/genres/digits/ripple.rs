//! Ripple Effect.

use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["ripple", "rippleeffect", "hakyuu"],
    title: "Ripple Effect",
    summary: "Fill each room with the numbers from 1 to its size. Between two equal numbers in a \
              row or a column, there are at least that many cells.",
    example: "4/4/d203rog1i4k1i3",
    clues: &[Layer::Rooms, Layer::Numbers, Layer::Optional(&Layer::Blocks)],
    cells: CellAnswer::Digits,
    par: 3.3,
    file: &[Section::Rooms(Some(0)), Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let rooms = board.rooms();
    let owners = board.owners(&rooms);
    let size = |cell: usize| owners[cell].map(|room| rooms[room].len());
    let digits = rules.digits(size);
    for room in &rooms {
        rules.room(room, all_different(at(&digits, room)));
    }
    let reach = |cell| size(cell).unwrap_or(0).min(board.width() + board.height());
    if !Budget::default().allows(board.cells().map(|it| 8 * reach(it)).sum(), rules) {
        return;
    }
    for (cell, way) in board.cells().flat_map(|it| [(it, Direction::Right), (it, Direction::Down)])
    {
        for (distance, other) in (1..=size(cell).unwrap_or(0)).zip(board.ray(cell, way)) {
            if size(other) >= Some(distance) && owners[cell] != owners[other] {
                let (a, b) = (digits[cell], digits[other]);
                let are_apart = match distance {
                    1 => a.differs_from(b),
                    _ => a.differs_from(b) | a.less_than(distance as i64),
                };
                rules.rule("equal numbers keep their distance", are_apart);
            }
        }
    }
}

const RECIPE: Recipe = Recipe {
    sketch: |it| it.tile_rooms(room),
    changes: &[|it| it.tile_rooms(room)],
    has_separate_clues: true,
    ..Recipe::PLAIN
};

/// Cell by cell, each with a digit that keeps its distance from those in the other rooms.
fn room(sketch: &mut Sketch, cell: usize, is_free: &[bool]) -> Option<Vec<usize>> {
    // A room of one cell fits nearly anywhere, and so has to be rare.
    let size = if sketch.chance(2) { 1 } else { sketch.between(2..=6) };
    let size = size.max(sketch.brief.draft.number(cell).unwrap_or(0) as usize);
    let cells = sketch.clump(cell, size..=size, |_, _, it| is_free[it])?;
    let mut open = sketch.shuffled(cells.iter().copied());
    for digit in (1..=cells.len()).rev() {
        let is_alike = |it: usize| !is_free[it] && sketch.answer.cells[it] == Some(digit as i64);
        let fits = |&it: &usize| {
            !Direction::ALL
                .into_iter()
                .any(|way| sketch.board.ray(it, way).take(digit).any(is_alike))
        };
        let seat = open.swap_remove(open.iter().position(fits)?);
        sketch.answer.cells[seat] = Some(digit as i64);
    }
    Some(cells)
}

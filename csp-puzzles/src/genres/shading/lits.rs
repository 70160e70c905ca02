//! LITS.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["lits"],
    title: "LITS",
    summary: "Shade four connected cells in each room. All shaded cells are connected, and no 2×2 \
              square is all shaded. Two pieces of the same shape, even if turned or mirrored, do \
              not touch.",
    example: "4/4/6e0cmg",
    clues: &[Layer::Rooms],
    cells: CellAnswer::Shading,
    par: 44.0,
    file: &[Section::Rooms(Some(1)), Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    rules.connected("shaded", &shaded);
    rules.no_square("shaded", &shaded);
    let rooms = board.rooms();
    let (mut covers, mut letters) = (vec![Vec::new(); shaded.len()], Vec::new());
    for room in &rooms {
        let mut by_letter: [Vec<BoolVar>; 4] = Default::default();
        for cells in tetrominoes(board, room) {
            if let Some(letter) = letter_of(board, &cells) {
                by_letter[letter].push(rules.piece(LETTERS[letter], &cells, &mut covers));
            }
        }
        rules.room(room, sum(by_letter.concat()).equals(1));
        let piece = format!("the piece at {}", board.place(room[0]));
        let is_letter = LETTERS.map(|it| {
            rules.states(
                [&piece].into_iter(),
                [&format!("not {it}-shaped"), &format!("{it}-shaped")],
            )[0]
        });
        for (&is_letter, pieces) in is_letter.iter().zip(by_letter) {
            rules.rule("a piece has a letter", is_letter.iff(any_of(pieces)));
        }
        letters.push(is_letter);
    }
    for (&shaded, pieces) in shaded.iter().zip(covers) {
        rules.rule("a shaded cell is part of its room's piece", shaded.iff(any_of(pieces)));
    }
    let owners = board.owners(&rooms);
    for &(a, b) in board.grid().edges().iter().filter(|it| owners[it.0] != owners[it.1]) {
        let [Some(one), Some(other)] = [a, b].map(|cell| Some(&letters[owners[cell]?])) else {
            continue;
        };
        for (&one, &other) in one.iter().zip(other) {
            rules.rule("equal pieces do not touch", clause([!shaded[a], !shaded[b], !one, !other]));
        }
    }
}

const LETTERS: [&str; 4] = ["L", "I", "T", "S"];

fn tetrominoes(board: &Board, room: &[usize]) -> Vec<Vec<usize>> {
    let mut pieces = Vec::from_iter(room.iter().map(|&cell| vec![cell]));
    for _ in 1..4 {
        let mut grown = Vec::new();
        for piece in &pieces {
            let links =
                piece.iter().flat_map(|&it| board.grid().edges_at(it).zip(board.neighbours(it)));
            for (_, cell) in links.filter(|link| !board.borders[link.0] && link.1 > piece[0]) {
                if let Err(place) = piece.binary_search(&cell) {
                    grown.push([&piece[..place], &[cell], &piece[place..]].concat());
                }
            }
        }
        grown.sort_unstable();
        grown.dedup();
        pieces = grown;
    }
    pieces
}

/// A square has none.
fn letter_of(board: &Board, cells: &[usize]) -> Option<usize> {
    let count = |test: &dyn Fn(usize) -> bool| cells.iter().filter(|&&it| test(it)).count();
    let has = |cell, way| board.step(cell, way).is_some_and(|it| cells.contains(&it));
    let degree = |cell| Direction::ALL.into_iter().filter(|&way| has(cell, way)).count();
    let turns =
        count(&|cell| degree(cell) == 2 && has(cell, Direction::Up) != has(cell, Direction::Down));
    match (count(&|cell| degree(cell) == 3), turns) {
        (0, 1) => Some(0),
        (0, 0) => Some(1),
        (1, _) => Some(2),
        (_, 2) => Some(3),
        _ => None,
    }
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[Sketch::shift_border, Sketch::shift_border, sketch],
    ..Recipe::ROOMS
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.draw_rooms(5..=9)
}

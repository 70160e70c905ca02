//! Counts the packings of the twelve pentominoes in a 6 by 10 box, beside a plain bitmask search.
//!
//! `cargo bench -p csp-core --bench pentominoes`

mod race;

use std::collections::BTreeSet;

use csp_core::{Model, sum};

/// Cells are numbered along the short side, which suits the bitmask search best by far.
const WIDTH: i32 = 6;
const HEIGHT: i32 = 10;
const CELLS: u32 = (WIDTH * HEIGHT) as u32;
const PACKINGS: u64 = 9356;
const ROUNDS: usize = 3;
const PIECES: [&str; 12] = [
    ".##/##./.#.",
    "#####",
    "####/#...",
    "###./..##",
    "###/##.",
    "###/.#./.#.",
    "#.#/###",
    "###/#../#..",
    "#../##./.##",
    ".#./###/.#.",
    "####/.#..",
    "##./.#./.##",
];

/// For each way to lay each piece: the piece, and a bit for each cell that it covers.
fn placements() -> BTreeSet<(usize, u64)> {
    let mut all = BTreeSet::new();
    for (piece, picture) in PIECES.iter().enumerate() {
        let lines = (0..).zip(picture.split('/'));
        let marks =
            lines.flat_map(|(y, line)| line.match_indices('#').map(move |it| (it.0 as i32, y)));
        let mut cells: Vec<(i32, i32)> = marks.collect();
        for turn in 0..8 {
            cells
                .iter_mut()
                .for_each(|it| *it = if turn % 2 == 0 { (it.1, it.0) } else { (-it.0, it.1) });
            for anchor in 0..WIDTH * HEIGHT {
                let bit = |&(x, y): &(i32, i32)| {
                    let (x, y) = (x - cells[0].0 + anchor % WIDTH, y - cells[0].1 + anchor / WIDTH);
                    ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y))
                        .then(|| 1u64 << (y * WIDTH + x))
                };
                all.extend(cells.iter().map(bit).sum::<Option<u64>>().map(|mask| (piece, mask)));
            }
        }
    }
    all
}

/// Fills the first empty cell in every way.
fn by_bitmasks() {
    fn count(by_cell: &[[Vec<u64>; 12]], filled: u64, unused: u32) -> u64 {
        let (mut pieces, mut total) = (unused, u64::from(unused == 0));
        while pieces != 0 {
            let piece = pieces.trailing_zeros();
            pieces &= pieces - 1;
            for &mask in &by_cell[filled.trailing_ones() as usize][piece as usize] {
                if mask & filled == 0 {
                    total += count(by_cell, filled | mask, unused ^ 1 << piece);
                }
            }
        }
        total
    }
    let mut by_cell = vec![<[Vec<u64>; 12]>::default(); CELLS as usize];
    for (piece, mask) in placements() {
        by_cell[mask.trailing_zeros() as usize][piece].push(mask);
    }
    assert_eq!(count(&by_cell, 0, (1 << PIECES.len()) - 1), PACKINGS);
}

fn by_library() {
    let mut model = Model::new();
    let options: Vec<_> = placements().into_iter().map(|it| (it, model.int_var(0..=1))).collect();
    for piece in 0..PIECES.len() {
        model.post(sum(options.iter().filter(|it| it.0.0 == piece).map(|it| it.1)).equals(1));
    }
    for cell in 0..CELLS {
        model.post(
            sum(options.iter().filter(|it| it.0.1 >> cell & 1 == 1).map(|it| it.1)).equals(1),
        );
    }
    assert_eq!(model.compile().expect("a valid model").solver().count().value, PACKINGS);
}

fn main() {
    if race::is_wanted("pentominoes") {
        let [plain, ours] = race::run(ROUNDS, [&by_bitmasks, &by_library]);
        println!("\n| Counting pentomino packings | Time | Relative time |\n|---|--:|--:|");
        println!("| A plain bitmask search | {plain:.2} s | 1× |");
        println!("| csp-core, compiling included | {ours:.2} s | {:.2}× |", ours / plain);
    }
}

//! Gives each hidden cell's chance of a mine, in percent, on an expert minesweeper board.
//!
//! `cargo run --release --example minesweeper -- 7`
//!
//! The number seeds a game, which is played until half of the safe cells are open.

use std::error::Error;

use csp_core::{Model, sum};

const WIDTH: usize = 30;
const HEIGHT: usize = 16;
const MINES: usize = 99;

/// Row by row: the number that a cell shows, or `None` while it is hidden.
pub type Board = Vec<Option<i64>>;

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let around = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
    let row = move |row| around(cell % WIDTH, WIDTH).map(move |column| row * WIDTH + column);
    around(cell / WIDTH, HEIGHT).flat_map(row).filter(move |&other| other != cell)
}

/// For each cell, the share of all layouts that fit the board and have a mine there.
pub fn chances(board: &Board) -> Result<Vec<f64>, csp_core::Error> {
    let mut model = Model::new();
    let is_mine = model.bool_var_vec(board.len());
    model.post(sum(&is_mine).equals(MINES as i64));
    for (cell, &shown) in board.iter().enumerate() {
        if let Some(number) = shown {
            model.post(!is_mine[cell]);
            model.post(sum(neighbours(cell).map(|it| is_mine[it])).equals(number));
        }
    }
    let layouts = model.compile()?.solver().frequencies().value;
    Ok(is_mine.iter().map(|&cell| layouts.share(cell, true)).collect())
}

/// A lucky player opens safe cells at random. As in the game, a 0 opens its neighbours.
pub fn mid_game(seed: u64) -> Board {
    let mut cells: Vec<_> = (0..WIDTH * HEIGHT).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    let (mines, safe) = cells.split_at(MINES);
    let number = |cell| neighbours(cell).filter(|it| mines.contains(it)).count() as i64;
    let mut board = vec![None; cells.len()];
    // Zeros first, and then cells next to what is open.
    let mut clicks: Vec<_> = safe.iter().copied().filter(|&it| number(it) == 0).take(4).collect();
    for _ in 0..safe.len() / 2 {
        let is_at_edge = |&it: &usize| neighbours(it).any(|next| board[next].is_some());
        clicks.retain(|&it| board[it].is_none());
        let hidden = || safe.iter().copied().filter(|&it| board[it].is_none());
        let Some(cell) = clicks.pop().or_else(|| hidden().find(is_at_edge)) else { break };
        board[cell] = Some(number(cell));
        clicks.extend(neighbours(cell).filter(|_| number(cell) == 0));
    }
    board
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse());
    let board = mid_game(seed.or(Err("the seed must be a whole number"))?);
    let text = |(shown, chance): (&Option<i64>, f64)| match shown {
        Some(0) => "   ·".to_owned(),
        Some(number) => format!(" [{number}]"),
        None => format!("{:4.0}", 100.0 * chance),
    };
    let cells: Vec<_> = board.iter().zip(chances(&board)?).map(text).collect();
    cells.chunks(WIDTH).for_each(|row| println!("{}", row.concat()));
    Ok(())
}

#[test]
fn a_lone_number_shares_its_mines_among_its_neighbours() {
    let mut board = vec![None; WIDTH * HEIGHT];
    board[0] = Some(1);
    let chances = chances(&board).unwrap();
    assert!((chances[1] - 1.0 / 3.0).abs() < 1e-12);
    assert!((chances[2] - 98.0 / 476.0).abs() < 1e-12);
}

#[test]
fn the_chances_add_up_to_each_number_and_to_all_mines() {
    let board = mid_game(1);
    let chances = chances(&board).unwrap();
    assert!((chances.iter().sum::<f64>() - MINES as f64).abs() < 1e-9);
    for (cell, number) in board.iter().enumerate().filter_map(|(cell, it)| Some((cell, (*it)?))) {
        assert!((neighbours(cell).map(|it| chances[it]).sum::<f64>() - number as f64).abs() < 1e-9);
    }
}

//! Counts the solutions of sudokus with one incremental solver, beside a plain bitmask solver. They are
//! like a newspaper's hard ones: symmetric, with no pair of clues to spare.
//!
//! `cargo bench -p csp-core --bench sudoku`

mod race;

use std::array;
use std::cell::RefCell;

use csp_core::{IncrementalSolver, IntVar, Model, Outcome, all_different};
use fastrand::Rng;

const PUZZLES: usize = 100;
const ROUNDS: usize = 200;

/// The digit in each cell, or 0.
type Grid = [i64; 81];

/// A cell's row, column and box, among the 27 units.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

struct Sudoku {
    solver: RefCell<IncrementalSolver>,
    cells: [IntVar; 81],
}

impl Sudoku {
    fn new() -> Self {
        let mut model = Model::new();
        let cells: [_; 81] = model.int_vars(1..=9);
        for unit in 0..27 {
            let members = (0..81).filter(|&cell| units(cell).contains(&unit));
            model.post(all_different(members.map(|cell| cells[cell])));
        }
        Self {
            solver: IncrementalSolver::new(model.compile().expect("a valid model")).into(),
            cells,
        }
    }

    fn count(&self, grid: &Grid) -> Outcome<u64> {
        let clues = self.cells.into_iter().zip(*grid).filter(|clue| clue.1 != 0);
        self.solver.borrow_mut().solver().given(clues).expect("the model's cells").count()
    }
}

/// Backtracking on the cell with the fewest digits left.
fn plain_count(
    grid: &mut Grid,
    used: &mut [u32; 27],
    on_solution: &mut impl FnMut(&Grid) -> bool,
) -> bool {
    let mut best = (u32::MAX, 0, 0);
    for cell in (0..81).filter(|&cell| grid[cell] == 0) {
        let free = units(cell).iter().fold(0b11_1111_1110, |free, &unit| free & !used[unit]);
        best = best.min((free.count_ones(), cell, free));
        if best.0 <= 1 {
            break;
        }
    }
    let (size, cell, free) = best;
    if size == u32::MAX {
        return on_solution(grid);
    }
    (1..=9).filter(|digit| free >> digit & 1 == 1).all(|digit| {
        grid[cell] = digit;
        units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
        let goes_on = plain_count(grid, used, on_solution);
        units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
        grid[cell] = 0;
        goes_on
    })
}

/// The first so many solutions.
fn plain_solutions(mut grid: Grid, most: usize) -> Vec<Grid> {
    let (mut used, mut found) = ([0; 27], Vec::new());
    for (cell, digit) in grid.iter().enumerate() {
        units(cell).iter().for_each(|&unit| used[unit] |= 1 << digit);
    }
    plain_count(&mut grid, &mut used, &mut |solution| {
        found.push(*solution);
        found.len() < most
    });
    found
}

fn puzzle(rng: &mut Rng) -> Grid {
    // The boxes on a diagonal share no unit, so any digits in them can be completed.
    let mut grid = [0; 81];
    for corner in [0, 30, 60] {
        let mut digits: [i64; 9] = array::from_fn(|at| at as i64 + 1);
        rng.shuffle(&mut digits);
        (0..9).for_each(|at| grid[corner + at / 3 * 9 + at % 3] = digits[at]);
    }
    grid = plain_solutions(grid, 1)[0];
    let mut order: [usize; 41] = array::from_fn(|cell| cell);
    rng.shuffle(&mut order);
    for cell in order {
        let mut fewer = grid;
        (fewer[cell], fewer[80 - cell]) = (0, 0);
        grid = if plain_solutions(fewer, 2).len() == 1 { fewer } else { grid };
    }
    grid
}

fn main() {
    if !race::is_wanted("sudoku") {
        return;
    }
    let (sudoku, mut rng) = (Sudoku::new(), Rng::with_seed(0));
    // Those that take a guess, once each digit with one place and each cell with one digit is filled in.
    let is_hard = |grid: &Grid| sudoku.count(grid).statistics.nodes > 0;
    let puzzles: Vec<_> =
        std::iter::repeat_with(|| puzzle(&mut rng)).filter(is_hard).take(PUZZLES).collect();
    let by_bitmasks = || puzzles.iter().for_each(|&it| assert_eq!(plain_solutions(it, 2).len(), 1));
    let by_library = || puzzles.iter().for_each(|it| assert_eq!(sudoku.count(it).value, 1));
    let [plain, ours] =
        race::run(ROUNDS, [&by_bitmasks, &by_library]).map(|it| it * 1e6 / PUZZLES as f64);
    println!("\n| Counting a hard sudoku's solutions | Time | Relative time |\n|---|--:|--:|");
    println!("| A plain bitmask solver | {plain:.1} µs | 1× |");
    println!("| csp-core, with one incremental solver | {ours:.1} µs | {:.2}× |", ours / plain);
}

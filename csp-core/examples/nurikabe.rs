//! Each clue lies in an island of that size. Islands do not touch, and the sea between them is
//! connected and has no 2×2 pool.

use csp_core::graph::{Grid, connected, regions};
use csp_core::{BoolVar, Error, Model, clause};

const CLUES: [&str; 7] =
    ["2..1.3.", ".......", ".......", "...4.2.", "3......", "..3....", "....1.1"];
const SEA: i64 = -1;

/// Each solution, row by row.
fn solve() -> Result<Vec<Vec<String>>, Error> {
    let (rows, columns) = (CLUES.len(), CLUES[0].len());
    let grid = Grid::new(rows, columns);
    let clues = CLUES.iter().flat_map(|row| row.chars()).map(|clue| clue.to_digit(10));
    let (seats, sizes): (Vec<_>, Vec<_>) =
        clues.enumerate().filter_map(|(cell, size)| Some((cell, i64::from(size?)))).unzip();

    let mut model = Model::new();
    let island = model.int_var_vec(grid.node_count(), SEA..seats.len() as i64);
    let sea: Vec<_> = island.iter().map(|cell| model.reify(cell.equals(SEA))).collect();
    model.post(regions(&grid, &island, sizes));
    for (number, seat) in (0..).zip(seats) {
        model.post(island[seat].equals(number));
    }
    for &(a, b) in grid.edges() {
        let is_same = model.reify(island[a].equals(island[b]));
        model.post(clause([sea[a], sea[b], is_same]));
    }
    model.post(connected(&grid, &sea));
    for (row, column) in Grid::new(rows - 1, columns - 1).cells() {
        model.post(clause(grid.square(row, column).map(|cell| !sea[cell])));
    }

    let problem = model.compile()?;
    let pictures = problem.solutions().map(|is| {
        let draw =
            |row: &[BoolVar]| row.iter().map(|&sea| if is[sea] { '#' } else { '.' }).collect();
        sea.chunks(columns).map(draw).collect()
    });
    Ok(pictures.collect())
}

fn main() -> Result<(), Error> {
    for rows in solve()? {
        println!("{}", rows.join("\n"));
    }
    Ok(())
}

#[test]
fn has_only_the_islands_that_the_clues_were_read_from() {
    let map = ["..#.#..", "#####.#", "#...###", "###.#.#", ".#.##.#", ".#..###", ".###.#."];
    assert_eq!(solve().unwrap(), [map]);
}

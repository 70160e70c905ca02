//! A picture, given by the lengths of the runs of filled cells in each row and column.
//! This is the hen from Rosetta Code's task "Nonogram solver".

use std::iter::repeat_n;

use csp_core::{Automaton, Error, Model, regular};

const ROWS: [&[usize]; 9] = [&[3], &[2, 1], &[3, 2], &[2, 2], &[6], &[1, 5], &[6], &[1], &[2]];
const COLUMNS: [&[usize]; 8] = [&[1, 2], &[3, 1], &[1, 5], &[7, 1], &[5], &[3], &[4], &[3]];

/// Accepts the lines of 0s and 1s with these runs of 1s.
fn lines_with(runs: &[usize]) -> Automaton {
    // A state is a place in a pattern such as 0 1 1 0 1 0, where each 0 may repeat.
    let mut pattern = vec![0];
    pattern.extend(runs.iter().flat_map(|&run| repeat_n(1, run).chain([0])));
    let last = pattern.len() - 1;
    let steps = (0..last).map(|at| (at, pattern[at + 1], at + 1));
    let loops = (0..=last).filter(|&at| pattern[at] == 0).map(|at| (at, 0, at));
    Automaton::new(0, steps.chain(loops), [last.saturating_sub(1), last])
}

/// Each solution, row by row.
fn solve() -> Result<Vec<[String; ROWS.len()]>, Error> {
    let mut model = Model::new();
    let grid = ROWS.map(|_| model.bool_var_vec(COLUMNS.len()));
    for (row, runs) in grid.iter().zip(ROWS) {
        model.post(regular(row, &lines_with(runs)));
    }
    for (column, runs) in COLUMNS.into_iter().enumerate() {
        model.post(regular(grid.iter().map(|row| row[column]), &lines_with(runs)));
    }

    let problem = model.compile()?;
    let pictures = problem.solutions().map(|filled| {
        grid.each_ref()
            .map(|row| row.iter().map(|&it| if filled[it] { '#' } else { '.' }).collect())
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
fn has_the_published_answer_alone() {
    let hen = [
        ".###....", //
        "##.#....", //
        ".###..##", //
        "..##..##", //
        "..######", //
        "#.#####.", //
        "######..", //
        "....#...", //
        "...##...", //
    ];
    assert_eq!(solve().unwrap(), [hen]);
}

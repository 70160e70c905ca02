//! A crossword of digits: each run of white cells has a total, and no digit repeats in it.
//! This is the example in Wikipedia's article "Kakuro".

use csp_core::{Error, IntVar, Model, all_different, sum};

const GRID: [&str; 7] =
    ["..##...", "..#....", ".....##", "#..#..#", "##.....", "....#..", "...##.."];
/// The totals of the runs, row by row and column by column.
const ACROSS: [i64; 12] = [16, 24, 17, 29, 35, 7, 8, 16, 21, 5, 6, 3];
const DOWN: [i64; 12] = [23, 11, 30, 10, 15, 17, 7, 27, 12, 12, 16, 7];

/// Each solution, row by row.
fn solve() -> Result<Vec<[String; 7]>, Error> {
    let mut model = Model::new();
    let rows: [Vec<_>; 7] =
        GRID.map(|row| row.chars().map(|it| (it == '.').then(|| model.int_var(1..=9))).collect());
    let columns: [Vec<_>; 7] = std::array::from_fn(|at| rows.iter().map(|row| row[at]).collect());
    for (lines, totals) in [(&rows, ACROSS), (&columns, DOWN)] {
        let runs = lines.iter().flat_map(|line| line.split(Option::is_none));
        for (run, total) in runs.filter(|run| !run.is_empty()).zip(totals) {
            model.post(all_different(run.iter().flatten()));
            model.post(sum(run.iter().flatten()).equals(total));
        }
    }

    let problem = model.compile()?;
    let grids = problem.solutions().map(|solution| {
        let show =
            |cell: &Option<_>| cell.map_or("#".into(), |it: IntVar| solution[it].to_string());
        rows.each_ref().map(|row| row.iter().map(show).collect())
    });
    Ok(grids.collect())
}

fn main() -> Result<(), Error> {
    for rows in solve()? {
        println!("{}", rows.join("\n"));
    }
    Ok(())
}

#[test]
fn has_the_published_answer_alone() {
    let answer = ["97##879", "89#8957", "68597##", "#61#26#", "##46132", "8931#14", "312##21"];
    assert_eq!(solve().unwrap(), [answer]);
}

//! Join the dots into one loop. A clue says how many sides of its square the loop runs along.

use csp_core::graph::{Grid, single_loop};
use csp_core::{Error, Model, sum};

const CLUES: [&str; 6] = ["23..2.", ".3.2.2", "21.2.3", "2.3.11", "2.2.2.", ".2..23"];

/// Each solution, as the squares inside the loop.
fn solve() -> Result<Vec<Vec<String>>, Error> {
    let (rows, columns) = (CLUES.len(), CLUES[0].len());
    let dots = Grid::new(rows + 1, columns + 1);
    let mut model = Model::new();
    let visited = model.bool_var_vec(dots.node_count());
    let line = model.bool_var_vec(dots.edges().len());
    model.post(single_loop(&dots, &visited, &line));
    for (row, column) in Grid::new(rows, columns).cells() {
        if let Some(clue) = char::from(CLUES[row].as_bytes()[column]).to_digit(10) {
            let sides = dots.sides(row, column).map(|side| line[side]);
            model.post(sum(sides).equals(i64::from(clue)));
        }
    }

    let problem = model.compile()?;
    let pictures = problem.solutions().map(|drawn| {
        let square = |row, column| {
            let crossings = (0..=column).filter(|&left| drawn[line[dots.sides(row, left)[2]]]);
            if crossings.count() % 2 == 1 { '#' } else { '.' }
        };
        (0..rows).map(|row| (0..columns).map(|column| square(row, column)).collect()).collect()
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
fn has_only_the_loop_that_the_clues_were_read_from() {
    assert_eq!(solve().unwrap(), [["##.###", "#..#.#", "####.#", ".#....", ".####.", "##..##"]]);
}

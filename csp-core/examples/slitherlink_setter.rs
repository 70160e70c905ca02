//! Generates slitherlink: `slitherlink_setter [SIZE [COUNT]]`.
//!
//! Join the dots into one loop. A clue says how many sides of its square the loop runs along.

use std::error::Error;

use csp_core::graph::{Grid, single_loop};
use csp_core::setting::{Generated, Setter};
use csp_core::{IntVar, Model, sum};

/// The rules, the clues row by row, and the length of the loop.
pub fn rules(size: usize) -> Result<(Setter, Vec<IntVar>, IntVar), Box<dyn Error>> {
    let dots = Grid::new(size + 1, size + 1);
    let dot = |node: usize| {
        format!("{}{}", char::from(b'a' + (node % (size + 1)) as u8), node / (size + 1) + 1)
    };
    let mut model = Model::new();
    let line = model.bool_var_vec(dots.edges().len());
    let visited = model.bool_var_vec(dots.node_count());
    for (edge, &(from, to)) in line.iter().zip(dots.edges()) {
        model.set_name(edge, format!("{}-{}", dot(from), dot(to)));
    }
    model.post(single_loop(&dots, &visited, &line)).named("one loop");
    for (node, visit) in visited.iter().enumerate() {
        model.set_name(visit, dot(node));
    }
    let clues = model.int_var_vec(size * size, 0..=4);
    for ((row, column), &clue) in Grid::new(size, size).cells().zip(&clues) {
        let square = format!("r{}c{}", row + 1, column + 1);
        model.set_name(clue, &square);
        let sides = dots.sides(row, column).map(|side| line[side]);
        model.post(sum(sides).equals(clue)).named(format!("the clue in {square}"));
    }
    let length = model.define(sum(&line));
    Ok((Setter::new(&model, &line)?.noun("edge"), clues, length))
}

/// Draws each puzzle.
pub fn generate(
    size: usize,
    count: usize,
    mut show: impl FnMut(String),
) -> Result<(), Box<dyn Error>> {
    let (mut setter, clues, length) = rules(size)?;
    let draw = |puzzle: Generated| {
        let symbol = |&clue| puzzle.clue(clue).map_or(".".into(), |sides| sides.to_string());
        clues.chunks(size).map(|row| row.iter().map(symbol).collect::<String>() + "\n").collect()
    };
    // Left to chance, a loop often closes after a few steps.
    let is_long = length.at_least((size * size) as i64);
    let mut generator = setter.generator(&clues)?.drawn_with([is_long])?;
    Ok((0..count).try_for_each(|_| generator.generate().map(draw).map(&mut show))?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let number = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |it| it.parse());
    match number(1, 7)? {
        size @ 1..=25 => generate(size, number(2, 1)?, |puzzle| println!("{puzzle}")),
        _ => Err("the size must be from 1 to 25".into()),
    }
}

#[test]
fn each_puzzle_has_one_loop_and_no_clue_to_spare() {
    let (mut setter, clues, _) = rules(4).unwrap();
    let review = |puzzle: String| {
        let digits = puzzle.lines().flat_map(str::chars).map(|it| it.to_digit(10));
        let shown =
            clues.iter().zip(digits).filter_map(|(clue, digit)| Some((clue, digit?.into())));
        let review = setter.puzzle(shown).unwrap().review().unwrap();
        assert!(review.spare.is_empty() && review.differences.is_empty(), "{puzzle}");
    };
    generate(4, 3, review).unwrap();
}

//! Generates slitherlink: `slitherlink_setter [SIZE [COUNT [easy]]]`.
//!
//! Join the dots into one loop. A clue says how many sides of its square the loop runs along.

use csp_core::graph::{Grid, single_loop};
use csp_core::setting::{Setter, Technique};
use csp_core::{IntVar, Model, sum};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The rules, the clues row by row, and the length of the loop.
pub fn rules(size: usize) -> Result<(Setter, Vec<IntVar>, IntVar)> {
    let dots = Grid::new(size + 1, size + 1);
    let names: Vec<_> = (dots.cells())
        .map(|(row, column)| format!("{}{}", char::from(b'a' + column as u8), row + 1))
        .collect();
    let mut model = Model::new();
    let line = model.bool_var_vec(dots.edges().len());
    let visited = model.bool_var_vec(dots.node_count());
    visited.iter().zip(&names).for_each(|(dot, name)| model.set_name(dot, name));
    for (edge, &(from, to)) in line.iter().zip(dots.edges()) {
        model.set_name(edge, format!("{}-{}", names[from], names[to]));
    }
    model.post(single_loop(&dots, &visited, &line)).named("one loop");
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

/// Shows each puzzle.
pub fn generate(size: usize, count: usize, easy: bool, mut show: impl FnMut(String)) -> Result<()> {
    let (mut setter, clues, length) = rules(size)?;
    // Left to chance, a loop often closes after a few steps.
    let is_long = length.at_least((size * size) as i64);
    let mut generator = setter.generator(&clues)?.drawn_with([is_long])?;
    if easy {
        generator = generator.techniques(Technique::OneRule..=Technique::Elimination);
    }
    for _ in 0..count {
        let puzzle = generator.generate()?;
        let symbol = |&clue: &IntVar| puzzle.clue(clue).map_or(".".into(), |it| it.to_string());
        let row = |row: &[IntVar]| row.iter().map(symbol).collect::<String>() + "\n";
        show(clues.chunks(size).map(row).collect());
    }
    Ok(())
}

fn main() -> Result<()> {
    let number = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |it| it.parse());
    let easy = std::env::args().any(|it| it == "easy");
    let size @ 1..=25 = number(1, 7)? else { return Err("the size must be from 1 to 25".into()) };
    generate(size, number(2, 1)?, easy, |puzzle| println!("{puzzle}"))
}

#[test]
fn each_puzzle_has_one_loop_and_no_clue_to_spare() {
    let (mut setter, clues, _) = rules(4).unwrap();
    let review = |puzzle: String| {
        let digits = puzzle.lines().flat_map(str::chars).map(|it| it.to_digit(10));
        let shown = clues.iter().zip(digits).filter_map(|(clue, it)| Some((clue, it?.into())));
        let review = setter.puzzle(shown).unwrap().review().unwrap();
        assert!(review.spare.is_empty() && review.differences.is_empty(), "{puzzle}");
    };
    generate(4, 3, false, review).unwrap();
}

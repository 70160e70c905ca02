//! How well our grades order sudokus as people's solving times do.

use crate::{Result, sudoku};

/// Takes a file with a header, and then lines of a puzzle, a comma and its difficulty for people.
pub fn measure(path: &str) -> Result<()> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let (mut puzzles, mut people) = (String::new(), Vec::new());
    for line in text.lines().skip(1).filter(|line| !line.trim().is_empty()) {
        let (puzzle, difficulty) = line.split_once(',').ok_or(format!("no comma in {line:?}"))?;
        puzzles += &format!("{puzzle}\n");
        people.push(difficulty.trim().parse()?);
    }
    let mut output = Vec::new();
    sudoku::run(&["grade"], puzzles.as_bytes(), &mut output)?;
    let output = String::from_utf8(output)?;
    let grades = output.lines().map(|line| line.split(' ').next().unwrap_or_default().parse());
    let (ours, theirs) =
        (ranks(&grades.collect::<std::result::Result<Vec<_>, _>>()?), ranks(&people));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    println!("Spearman's correlation on {} puzzles: {correlation:.3}", people.len());
    Ok(())
}

/// Twice the distance of each value's rank from the middle one. Equal values share theirs.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value: &f64| values.iter().map(|it| f64::from(value.total_cmp(it) as i8)).sum();
    values.iter().map(rank).collect()
}

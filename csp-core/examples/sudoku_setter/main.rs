//! Grades, explains, reviews and generates sudokus. Run it with no arguments to see how.

mod lines;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use csp_core::setting::{Impasse, Puzzle, Review, Setter};
use csp_core::{IntVar, Model, all_different};

const USAGE: &str = "expected one of these commands:
  generate N [SEED]   print N puzzles that have one solution and no clue to spare
  grade               print each puzzle's grade
  hint [r1c3=4 ...]   explain the next step, after these entries of the player's
  steps [r1c3=4 ...]  explain all the steps
  review              name the spare clues, and those that would leave one solution
Puzzles are read from standard input, one a line, as 81 digits with . or 0 for a blank.";

type Failure = Box<dyn Error>;

/// The rules, and the cells row by row.
pub fn rules() -> Result<(Setter, [IntVar; 81]), Failure> {
    let mut model = Model::new();
    let cells: [_; 81] = model.int_vars(1..=9);
    cells.into_iter().for_each(|cell| model.set_name(cell, name(cell)));
    for unit in 0..9 {
        let corner = unit / 3 * 27 + unit % 3 * 3;
        let row = (0..9).map(|column| cells[unit * 9 + column]);
        let column = (0..9).map(|row| cells[row * 9 + unit]);
        let block = (0..9).map(|at| cells[corner + at / 3 * 9 + at % 3]);
        model.post(all_different(row)).named(format!("row {}", unit + 1));
        model.post(all_different(column)).named(format!("column {}", unit + 1));
        model.post(all_different(block)).named(format!("box {}", unit + 1));
    }
    Ok((Setter::new(&model, cells)?.noun("cell"), cells))
}

fn name(cell: IntVar) -> String {
    format!("r{}c{}", cell.index() / 9 + 1, cell.index() % 9 + 1)
}

/// Carries out a command.
pub fn run(args: &[&str], input: impl Read, output: impl Write) -> Result<(), Failure> {
    match args {
        ["generate", count] => generate(number(count)?, 0, output),
        ["generate", count, seed] => generate(number(count)?, number(seed)?, output),
        ["grade"] => ask_each(input, &[], output, |it| Ok(it.grade()?.to_string())),
        ["hint", entries @ ..] => ask_each(input, entries, output, |it| {
            Ok(it.hint()?.map_or("It is solved.".into(), |step| step.to_string()))
        }),
        ["steps", entries @ ..] => {
            ask_each(input, entries, output, |it| Ok(it.walkthrough()?.to_string()))
        }
        ["review"] => ask_each(input, &[], output, |it| Ok(in_words(&it.review()?))),
        _ => Err(USAGE.into()),
    }
}

fn number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0, found {text:?}"))
}

fn generate(count: u64, seed: u64, mut output: impl Write) -> Result<(), Failure> {
    let (mut setter, cells) = rules()?;
    let mut generator = setter.generator(cells)?.seed(seed);
    for _ in 0..count {
        let puzzle = generator.generate()?;
        let symbol = |cell| puzzle.clue(cell).map_or('.', |digit| char::from(b'0' + digit as u8));
        writeln!(output, "{}", String::from_iter(cells.map(symbol)))?;
    }
    Ok(())
}

/// A puzzle that has no answer gets a line too, so that the answers stay in step with the input.
fn ask_each(
    input: impl Read,
    entries: &[&str],
    mut output: impl Write,
    question: impl Fn(Puzzle) -> Result<String, Impasse>,
) -> Result<(), Failure> {
    let (mut setter, cells) = rules()?;
    let entries: Vec<_> = entries.iter().map(|it| entry(it, &cells)).collect::<Result<_, _>>()?;
    let mut first_fault = None;
    for line in lines::read(input) {
        let (number, digits) = line?;
        let clues = cells.into_iter().zip(digits).filter(|&(_, digit)| digit != 0);
        match question(setter.puzzle(clues)?.entries(entries.clone())?) {
            Ok(answer) => writeln!(output, "{answer}")?,
            Err(mistakes @ Impasse::Mistakes { .. }) => writeln!(output, "{mistakes}.")?,
            Err(impasse) => {
                writeln!(output, "- ({impasse})")?;
                first_fault.get_or_insert(format!("line {number}: {impasse}"));
            }
        }
    }
    first_fault.map_or(Ok(()), |fault| Err(fault.into()))
}

fn entry(text: &str, cells: &[IntVar]) -> Result<(IntVar, i64), String> {
    let all = cells.iter().flat_map(|&cell| (1..=9).map(move |digit| (cell, digit)));
    { all }
        .find(|&(cell, digit)| text.eq_ignore_ascii_case(&format!("{}={digit}", name(cell))))
        .ok_or(format!("expected an entry such as r1c3=4, found {text:?}"))
}

fn in_words(review: &Review) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(" ") };
    let spare = list(review.spare.iter().map(|&cell| name(cell)).collect());
    if review.differences.is_empty() {
        return format!("One solution. Spare clues: {spare}.");
    }
    let open = list(review.differences.iter().map(|&(cell, _)| name(cell)).collect());
    let settling = review.settling.iter().map(|&(cell, digit)| format!("{}={digit}", name(cell)));
    let settling = list(settling.collect());
    format!("Solutions differ in {open}. Clues that would settle it: {settling}. Spare: {spare}.")
}

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().map(|it| it.to_string_lossy().into_owned()).collect();
    let args: Vec<_> = args.iter().skip(1).map(String::as_str).collect();
    if let Err(error) = run(&args, io::stdin().lock(), io::stdout().lock()) {
        eprintln!("sudoku_setter: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

//! Prints the number of solutions of each sudoku on standard input, with one compiled model.

#[path = "sudoku_setter/lines.rs"]
mod lines;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use csp_core::{Model, all_different};

fn count_each(input: impl BufRead, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let cells: [_; 81] = model.int_vars(1..=9);
    for unit in 0..9 {
        let corner = unit / 3 * 27 + unit % 3 * 3;
        model.post(all_different((0..9).map(|column| cells[unit * 9 + column])));
        model.post(all_different((0..9).map(|row| cells[row * 9 + unit])));
        model.post(all_different((0..9).map(|at| cells[corner + at / 3 * 9 + at % 3])));
    }
    let problem = model.compile()?;

    for line in lines::read(input) {
        let (_, digits) = line?;
        let givens = cells.into_iter().zip(digits).filter(|&(_, digit)| digit != 0);
        writeln!(output, "{}", problem.solver().given(givens)?.count().value)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = count_each(io::stdin().lock(), io::stdout().lock()) {
        eprintln!("sudoku: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    /// The example in Wikipedia's article "Sudoku", which has one solution.
    const PUZZLE: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

    fn counts(input: &str) -> Result<String, String> {
        let mut output = Vec::new();
        super::count_each(input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn counts_puzzles_as_people_save_them() {
        let (zeros, clash) = (PUZZLE.replace('.', "0"), PUZZLE.replacen('.', "5", 1));
        // The solution without a rectangle of 1s and 3s, which can then be swapped.
        let two =
            "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
        let input = format!("\u{feff}{PUZZLE}\r\n\r\n# more\n {zeros} :1:é\n{clash}\n{two}");
        assert_eq!(counts(&input).unwrap(), "1\n1\n0\n2\n");
    }

    #[test]
    fn names_the_line_and_its_fault() {
        let short = format!("{PUZZLE}\n{}", &PUZZLE[1..]);
        assert_eq!(counts(&short).unwrap_err(), "line 2: expected 81 cells, found 80");
        let old_mac = format!("{PUZZLE}:1\r{PUZZLE}:1\r");
        assert_eq!(counts(&old_mac).unwrap_err(), "line 1: lines must end in LF or CRLF, not CR");
        let stray = PUZZLE.replace('.', "x");
        assert_eq!(counts(&stray).unwrap_err(), "line 1: 'x' is not a digit or '.'");
    }
}

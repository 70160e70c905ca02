//! Files of sudokus, one a line.
//!
//! A puzzle is 81 characters, with `.` or `0` for a blank. Anything after a colon is ignored, and
//! so are empty lines and lines that start with `#`.

use std::io::{self, BufRead, BufReader, Read};

/// The number of each puzzle's line, and the digit in each cell or 0 for a blank.
pub fn read(input: impl Read) -> impl Iterator<Item = Result<(usize, [i64; 81]), String>> {
    (1..).zip(BufReader::new(input).lines()).filter_map(|(number, line)| {
        let digits = digits(line).transpose()?;
        Some(digits.map(|it| (number, it)).map_err(|error| format!("line {number}: {error}")))
    })
}

fn digits(line: io::Result<String>) -> Result<Option<[i64; 81]>, String> {
    let line = line.map_err(|error| error.to_string())?;
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.contains('\r') {
        return Err("lines must end in LF or CRLF, not CR".into());
    }
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let puzzle = line.split_once(':').map_or(line, |(puzzle, _)| puzzle).trim_end();
    let digit = |symbol: char| match symbol {
        '.' => Ok(0),
        _ => symbol.to_digit(10).map(i64::from).ok_or(format!("{symbol:?} is not a digit or '.'")),
    };
    let digits: Vec<_> = puzzle.chars().map(digit).collect::<Result<_, _>>()?;
    let found = digits.len();
    digits.try_into().map(Some).map_err(|_| format!("expected 81 cells, found {found}"))
}

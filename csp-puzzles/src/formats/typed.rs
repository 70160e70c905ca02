//! Classic sudokus as people type them.

use crate::board::{Board, Clue};
use crate::error::{Result, quoted, unreadable};
use crate::genres::SUDOKU;
use crate::puzzle::Puzzle;

/// Reads any number of classic sudokus, each as 81 characters on a line or as nine rows. In the
/// result, 0 is a blank.
///
/// # Errors
///
/// If there is none, or a line is neither a sudoku, a row, a ruled line, a comment nor a title.
pub fn read_sudokus(text: &str) -> Result<Vec<[u8; 81]>> {
    read_with_titles(text).map(|it| it.0)
}

/// Also the lines that are titles.
pub(super) fn read_with_titles(text: &str) -> Result<(Vec<[u8; 81]>, Vec<&str>)> {
    // A spreadsheet's empty row before a sudoku is a gap, unless the sudoku is then a row short.
    read(text, true).or_else(|_| read(text, false))
}

fn read(text: &str, has_gaps: bool) -> Result<(Vec<[u8; 81]>, Vec<&str>)> {
    let (mut all, mut titles, mut rows, mut first) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let is_empty = |line: &str| line.chars().all(|it| it.is_whitespace() || ",;\"".contains(it));
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').split(separator)) {
        let fault =
            |cause: &str| unreadable(format!("line {number}, {}, {cause}", quoted(line.trim())));
        match cells_of(line) {
            _ if line.trim_start().starts_with('#') || line.starts_with("```") => {}
            _ if has_gaps && rows.is_empty() && is_empty(line) => {}
            Some(cells) if cells.is_empty() => {}
            Some(cells) if cells.len() == 9 || (cells.len() == 81 && rows.is_empty()) => {
                first = if rows.is_empty() { number } else { first };
                rows.extend(cells);
            }
            _ if rows.is_empty() && is_prose(line) => titles.push(line.trim()),
            Some(cells) => {
                return fault(&format!(
                    "has {} cells, where a row has 9 and a sudoku 81",
                    cells.len()
                ));
            }
            None => return fault("is no row of a sudoku: that has digits, and . or 0 for a blank"),
        }
        if let Ok(digits) = rows[..].try_into() {
            all.push(digits);
            rows.clear();
        }
    }
    match (all.len(), rows.len() / 9) {
        (0, 0) => unreadable(
            "found no puzzle: expected a link, a pzprv3 file, f-puzzles JSON or a sudoku",
        ),
        (_, 0) => Ok((all, titles)),
        (_, rows) => unreadable(format!(
            "the sudoku that begins on line {first} ends after {rows} of its 9 rows"
        )),
    }
}

/// A row or a sudoku with a slip in it is no title, and nor is a link.
fn is_prose(line: &str) -> bool {
    const LONGEST_WORD: usize = 40;
    let letters = line.chars().filter(|it| it.is_alphabetic()).count();
    letters > 1
        && !line.contains("://")
        && line.split_whitespace().all(|it| it.chars().count() <= LONGEST_WORD)
        && (letters > line.chars().count() / 4 || line.chars().filter_map(digit).count() < 7)
}

fn digit(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '*' | 'x' | 'X' | '·' | '．' => Some(0),
        '０'..='９' => Some((symbol as u32 - '０' as u32) as u8),
        _ => symbol.to_digit(10).map(|it| it as u8),
    }
}

fn cells_of(line: &str) -> Option<Vec<u8>> {
    let is_frame = |symbol: char| {
        symbol.is_whitespace()
            || ",;|!+-=\"'[]\u{1a}\u{200b}\u{feff}".contains(symbol)
            || ('─'..='╿').contains(&symbol)
    };
    // Collections put a solution, a count or a name beside the puzzle.
    let whole = |word: &str| -> Option<Vec<u8>> {
        let cells = word.chars().map(|it| digit(if it == '-' { '.' } else { it }));
        cells
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() == 81 && word.contains(|it| it != '-'))
    };
    let mut words = line.split([' ', '\t', ',', ';', ':', '\r', '"', '=', '&']);
    if let Some(word) = words.find(|it| it.len() > 60)
        && let Some(cells) = whole(word)
    {
        return Some(cells);
    } else if line.contains("--") && line.chars().all(|it| is_frame(it) || ".:*".contains(it)) {
        return Some(Vec::new());
    }
    let cells = |text: &str| {
        text.chars().filter(|&it| !is_frame(it)).map(digit).collect::<Option<Vec<_>>>()
    };
    // A spreadsheet leaves a blank empty, and a data frame writes 5 as 5.0.
    let field = |text: &str| {
        let cells = cells(text.trim().trim_matches('"').trim_end_matches(".0"))?;
        (cells.len() < 2).then(|| cells.iter().sum())
    };
    let fields = line.split([',', ';', '\t']).map(field).collect::<Option<Vec<u8>>>();
    fields.filter(|it| it.len() == 9).or_else(|| cells(line))
}

impl Puzzle {
    /// A classic sudoku, row by row, with 0 for a blank.
    pub fn sudoku(digits: &[u8; 81]) -> Self {
        let mut board = Board::new(9, 9).expect("within the limit");
        board.set_regions(board.boxes(3, 3));
        board.clues =
            digits.iter().map(|&it| (it > 0).then_some(Clue::Number(it.into()))).collect();
        Self::new(&SUDOKU, board)
    }
}

pub(super) fn write(Puzzle { board, .. }: &Puzzle) -> String {
    board.cells().map(|cell| board.number(cell).map_or(".".into(), |it| it.to_string())).collect()
}

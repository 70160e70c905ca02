//! The row and column labels that pandas, R and spreadsheets put round a grid.

use anyhow::{Result, ensure};

use super::row::{Entry, Row};

/// Removes row labels such as `1`, `2`, `3` or `A`, `B`, `C`, and the header above them.
pub fn strip_row_labels(rows: &mut Vec<Row>) -> Result<()> {
    // With 0 for a blank, a header such as `0,1,2` may itself look like the first labelled row.
    let starts = (0..rows.len()).filter(|&at| label(&rows[at]).is_some_and(|it| it.1 <= 1));
    let Some(run) = starts.take(MOST_FALSE_STARTS).find_map(|start| labelled_rows(rows, start))
    else {
        return Ok(());
    };
    let Run { start, count, has_header } = run;
    let labelled = &rows[start..start + count];
    ensure!(
        has_header
            || labelled.iter().any(|row| row.cells()[count] != Entry::Empty)
            || labelled[0].has_letter(),
        "line {}: the first column counts the rows and the last is empty, so it is unclear which \
         is not part of the grid; delete that one, or put a . in each blank cell",
        labelled[0].line
    );
    for row in &mut rows[start..] {
        row.remove_cell(0);
    }
    rows[start..start + count].iter_mut().for_each(|row| row.mark_blanks(count));
    if has_header {
        rows.remove(start - 1);
    }
    Ok(())
}

/// Removes a first row that counts the columns, if there are enough rows without it.
pub fn strip_numbered_header<'a>(rows: &[Row<'a>]) -> Result<Vec<Row<'a>>> {
    let start = rows.iter().take_while(|row| row.is_separators_alone()).count();
    let Some((header, below)) = rows[start..].split_first() else { return Ok(rows.to_vec()) };
    let width = counted(header.cells().iter().map(ordinal));
    let is_from_zero = header.cells().first() == Some(&Entry::Number(0));
    let is_padding = |row: &Row| row.cells().iter().skip(width).all(|&it| it == Entry::Empty);
    // With a separator at the end of each line, the file may be square as it stands.
    let is_padded = is_from_zero && below.len() == width && rows.iter().all(is_padding);
    if width < 2 || below.len() < width || (width < header.cells().len() && !is_padded) {
        return Ok(rows.to_vec());
    }
    // Someone who leaves blanks empty does not write 0 for one, but `1,2,3` may be three givens.
    ensure!(
        below.len() == width
            || is_from_zero
            || !below[width - 1..].iter().all(Row::is_separators_alone),
        "line {}: it is unclear whether this is a header or the grid's first row; delete the \
         header, or the spare lines of separators below the grid",
        header.line
    );
    let mut below = below.to_vec();
    if below.len() == width {
        below.iter_mut().for_each(|row| row.mark_blanks(width));
    }
    Ok(below)
}

/// Titles and a header that begin like a first label. The cap keeps a long file quick.
const MOST_FALSE_STARTS: usize = 8;

/// Rows whose first cells count them, and which have a header or make a square without those.
struct Run {
    start: usize,
    count: usize,
    has_header: bool,
}

fn labelled_rows(rows: &[Row], start: usize) -> Option<Run> {
    let count = counted(rows[start..].iter().map(label));
    let width = rows[start].cells().len();
    let has_header = start > 0 && is_header(rows[start - 1].cells(), count, width);
    let (above, below) = (&rows[..start - usize::from(has_header)], &rows[start + count..]);
    let is_labelled_totals = |row: &Row| match row.cells().first() {
        Some(Entry::Other(_)) => true,
        first => has_header && first == Some(&Entry::Empty),
    };
    let is_whole_table = count >= 2
        && rows[start..start + count].iter().all(|row| row.cells().len() == width)
        && (has_header || width == count + 1)
        && above.iter().all(|row| row.has_letter() || (has_header && row.is_separators_alone()))
        && below.iter().all(is_labelled_totals);
    // Without a header, lines that start with a word are titles unless cells follow the word.
    let has_only_cells = || {
        rows[start..start + count].iter().all(|row| !row.cells()[1..].iter().any(Entry::is_word))
    };
    (is_whole_table && (has_header || has_only_cells())).then_some(Run { start, count, has_header })
}

/// Whether `cells` name `count` columns. Where spaces separate cells, the corner leaves no trace.
fn is_header(cells: &[Entry], count: usize, width: usize) -> bool {
    let counts = |names: &[Entry]| counted(names.iter().map(ordinal)) == count;
    match cells {
        _ if cells.len() + 1 == width => counts(cells),
        [Entry::Empty, names @ ..] if cells.len() == width => {
            // Words may name too few columns, so that such a table is refused and not misread.
            counts(names) || (names.len() >= 2 && names.iter().take(count).all(Entry::is_word))
        }
        [Entry::Other(_), names @ ..] => counts(names),
        _ => false,
    }
}

/// A place in a series, and what the whole series has in common.
type Ordinal<'a> = (&'a str, i64);

fn label<'a>(row: &Row<'a>) -> Option<Ordinal<'a>> {
    ordinal(row.cells().first()?)
}

/// Reads `2`, `B` or `V2`.
fn ordinal<'a>(entry: &Entry<'a>) -> Option<Ordinal<'a>> {
    match *entry {
        Entry::Number(number) => Some(("", number)),
        Entry::Other(word) => match *word.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(("A", i64::from(letter.to_ascii_uppercase() - b'A') + 1))
            }
            _ => {
                let stem = word.trim_end_matches(|it: char| it.is_ascii_digit());
                let number = word[stem.len()..].parse().ok()?;
                stem.starts_with(char::is_alphabetic).then_some((stem, number))
            }
        },
        _ => None,
    }
}

/// How many of `series` count up from 0 or 1.
fn counted<'a>(series: impl Iterator<Item = Option<Ordinal<'a>>>) -> usize {
    let mut series = series.peekable();
    let Some(&Some((stem, first @ (0 | 1)))) = series.peek() else { return 0 };
    series.zip(first..).take_while(|&(found, number)| found == Some((stem, number))).count()
}

//! Grid files: finding the square among titles, labels, totals, frames and a spreadsheet's empty rows.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use magic_model::{Grid, MAX_ORDER};

use super::row::{Entry, Row};
use super::{labels, quoted, totals};
use crate::text::counted;

const RUN_TOGETHER: &str = "; put spaces between cells";

/// What a grid file says.
pub struct Sheet {
    /// Whether a 0 is a blank is for the caller to say.
    pub numbers: Grid<Option<i64>>,
    /// The magic sum, if the margins give one.
    pub sum: Option<i64>,
}

pub fn parse(text: &str) -> Result<Sheet> {
    let text = text.replace("\r\n", "\n");
    let mut rows: Vec<Row> = (1..)
        .zip(text.split(['\n', '\r']))
        .filter_map(|(line, text)| Row::parse(line, text))
        .collect();
    labels::strip_row_labels(&mut rows)?;
    let (titles, body) = rows.split_at(title_lines(&rows));
    let mut body = labels::strip_numbered_header(body)?;
    let sum = totals::strip(&mut body)?;
    refuse_words(titles, &body)?;
    ensure!(!body.is_empty(), "found no grid; expected N rows of N cells");
    let (rows, columns) = find_square(&body)?;
    ensure!(
        rows.len() <= MAX_ORDER,
        "found a grid of order {}; expected 1 to {MAX_ORDER}",
        rows.len()
    );
    let numbers = Grid::from_fn(rows.len(), |cell| {
        rows[cell.row - 1].entries.get(columns.start + cell.column - 1)?.number()
    });
    Ok(Sheet { numbers, sum })
}

/// Refuses a word in the grid, or in a title that is rather a mistyped row of it.
fn refuse_words(titles: &[Row], body: &[Row]) -> Result<()> {
    let rows = [titles, body].concat();
    let mistyped = (0..titles.len())
        .rev()
        .take(MAX_ORDER)
        .take_while(|&at| is_first_row(&rows[at], &rows[at + 1..]));
    rows[mistyped.last().unwrap_or(titles.len())..].iter().try_for_each(refuse_strays)?;
    // A lone blank under titles is rather the last row of a grid such as `8xx`, `x5x`, `...`.
    if body.is_empty() || matches!(body, [only] if only.entries == [Entry::Blank]) {
        titles.iter().try_for_each(refuse_strays)?;
    }
    Ok(())
}

/// How many rows stand above the grid: up to the last with a letter in it, or one that states the order.
fn title_lines(rows: &[Row]) -> usize {
    let above = rows.iter().take_while(|row| row.has_letter() || row.is_separators_alone()).count();
    let titles = rows[..above].iter().rposition(Row::has_letter).map_or(0, |last| last + 1);
    match &rows[titles..] {
        [first, second, ..]
            if second.entries.len() > 1
                && first.entries == [Entry::Number(second.entries.len() as i64)] =>
        {
            titles + 1
        }
        _ => titles,
    }
}

/// Whether what passed for a title is rather the first row, mistyped: the grid is short of rows
/// without it, and it is wide enough to be one.
fn is_first_row(title: &Row, rows: &[Row]) -> bool {
    let mut filled = rows.iter().filter(|row| !row.is_separators_alone());
    let width = filled.clone().chain(rows).next().map_or(0, |row| row.entries.len());
    let has_cells =
        title.entries.iter().any(|entry| matches!(entry, Entry::Number(_) | Entry::Blank));
    let one_short = rows.len() + 1 == width && title.reach >= width;
    filled.nth(width.saturating_sub(1)).is_none()
        && (one_short || (has_cells && title.entries.len() == width))
}

fn refuse_strays(row: &Row) -> Result<()> {
    let Some((place, word)) = row.stray() else { return Ok(()) };
    bail!(
        "line {}, cell {place}: found {}; expected a whole number, or . _ ? for a blank{}",
        row.line,
        quoted(word),
        if row.entries.len() == 1 { RUN_TOGETHER } else { "" }
    )
}

/// The rows and columns of the square: the file as it stands if possible, or else without a frame
/// or the empty columns at its sides.
fn find_square<'a>(rows: &'a [Row<'a>]) -> Result<(Vec<&'a Row<'a>>, Range<usize>)> {
    let filled: Vec<&Row> = rows.iter().filter(|row| !row.is_separators_alone()).collect();
    let width = if filled.is_empty() { rows[0].entries.len() } else { common_width(&filled)? };
    let is_empty = |column: &usize| filled.iter().all(|row| row.entries[*column] == Entry::Empty);
    let (left, right) =
        ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());

    let mut readings = Vec::from([0..width; 1]);
    if rows.iter().all(|row| row.framed) {
        readings.push(1..width - 1);
    } else if left + right < width {
        readings.extend((1..=right).map(|surplus| 0..width - surplus));
        readings.extend((1..=left).filter(|_| right == 0).map(|surplus| surplus..width));
    }
    for columns in readings {
        if (filled.len()..=rows.len()).contains(&columns.len()) {
            return Ok((choose_rows(rows, filled, columns.len())?, columns));
        }
    }
    let height = if rows.len() < width { rows.len() } else { filled.len() };
    bail!(
        "found {} of {}; expected as many rows as cells in a row{}",
        counted(height, "row"),
        counted(width, "cell"),
        if width == 1 { RUN_TOGETHER } else { "" }
    )
}

/// The number of cells that every row has. The row to blame for a difference is the odd one out.
fn common_width(rows: &[&Row]) -> Result<usize> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.entries.len()).collect();
    widths.sort_unstable();
    let usual = widths
        .chunk_by(PartialEq::eq)
        .max_by_key(|run| (run.len(), run[0] == rows.len()))
        .map_or(0, |run| run[0]);
    match rows.iter().find(|row| row.entries.len() != usual) {
        Some(row) => bail!(
            "line {}: found {}; expected {usual}, as in other rows",
            row.line,
            counted(row.entries.len(), "cell")
        ),
        None => Ok(usual),
    }
}

/// Takes as many lines of separators alone as the square needs, if it is clear which.
fn choose_rows<'a>(
    rows: &'a [Row<'a>],
    filled: Vec<&'a Row<'a>>,
    order: usize,
) -> Result<Vec<&'a Row<'a>>> {
    if filled.len() == order {
        return Ok(filled);
    }
    let above = rows.iter().take_while(|row| row.is_separators_alone()).count();
    let below = rows.iter().rev().take_while(|row| row.is_separators_alone()).count();
    // The square is a run of lines that covers all the filled ones.
    let earliest = (rows.len() - below).saturating_sub(order);
    let latest = above.min(rows.len() - order);
    ensure!(
        earliest == latest || filled.is_empty(),
        "the grid needs {} of its {} lines of separators alone as blank rows, and it is unclear which; \
         delete the others, or put a . in each blank row",
        order - filled.len(),
        rows.len() - filled.len()
    );
    Ok(rows[earliest..earliest + order].iter().collect())
}

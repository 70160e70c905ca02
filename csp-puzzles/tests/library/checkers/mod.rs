//! Each genre's rules, as a plain test of a finished board.

mod cells;
mod edges;

use csp_puzzles::Board;

/// `answer` has a value for each edge if the genre `is_on_edges`, and else for each cell.
pub fn accepts(name: &str, board: &Board, answer: &[i64]) -> bool {
    if is_on_edges(name) {
        edges::accepts(name, board, answer)
    } else {
        cells::accepts(name, board, answer)
    }
}

pub fn is_on_edges(name: &str) -> bool {
    [
        "slither",
        "mashu",
        "yajilin",
        "country",
        "firefly",
        "hashi",
        "numlin",
        "shikaku",
        "dbchoco",
        "sashigane",
    ]
    .contains(&name)
}

fn count(cells: impl IntoIterator<Item = usize>, test: impl Fn(usize) -> bool) -> i64 {
    cells.into_iter().filter(|&it| test(it)).count() as i64
}

/// In the least of its eight positions.
fn shape(board: &Board, cells: &[usize]) -> Vec<(i64, i64)> {
    let turned = |turn: u8| {
        let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
        let points = cells
            .iter()
            .map(|&it| board.position(it))
            .map(|(row, column)| (sign(1) * row as i64, sign(2) * column as i64));
        let mut points =
            Vec::from_iter(points.map(|(a, b)| if turn < 4 { (a, b) } else { (b, a) }));
        points.sort();
        Vec::from_iter(points.iter().map(|it| (it.0 - points[0].0, it.1 - points[0].1)))
    };
    (0..8).map(turned).min().unwrap()
}

/// The rows and the columns that some cells span.
fn extent(board: &Board, cells: &[usize]) -> (usize, usize) {
    let span = |of: &dyn Fn(&usize) -> usize| {
        cells.iter().map(of).max().unwrap() - cells.iter().map(of).min().unwrap() + 1
    };
    (span(&|it| it / board.width()), span(&|it| it % board.width()))
}

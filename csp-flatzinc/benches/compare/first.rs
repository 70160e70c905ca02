//! One solution of a large, easy model, at two sizes to show how the time grows.

use std::collections::HashSet;

use anyhow::Result;

use crate::contest::Contest;
use crate::model::{Answer, Check, Model};
use crate::setup::Setup;
use crate::table::Table;
use crate::{Bench, in_benches};

const MODELS: [(&str, [usize; 2], Check); 2] =
    [("queens", [100, 1000], are_queens), ("latin", [20, 60], is_latin)];
/// Decomposed, the larger models would be up to 1.5 million disequalities.
const SETUPS: [Setup; 3] = [Setup::Native, Setup::Weighted, Setup::Domain];

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new("First solutions", Contest::COLUMNS);
    for (kind, sizes, is_right) in MODELS {
        for size in sizes.into_iter().filter(|size| bench.wants(&format!("first/{kind}{size}"))) {
            let model = Model {
                name: format!("{kind}{size}"),
                path: in_benches(&format!("models/first/{kind}.mzn")),
                size: Some(size),
                answer: Answer::Any(is_right),
            };
            table.print(&Contest::hold(bench, &model, &SETUPS)?.row(&model.name));
        }
    }
    Ok(())
}

fn distinct(values: impl Iterator<Item = i64>) -> usize {
    values.collect::<HashSet<_>>().len()
}

fn are_queens(size: usize, columns: &[i64]) -> bool {
    let lines = |slope: i64| distinct((0..).zip(columns).map(|(row, column)| column + slope * row));
    columns.len() == size && [0, 1, -1].map(lines) == [size; 3]
}

fn is_latin(size: usize, cells: &[i64]) -> bool {
    let is_full = |first, step| distinct((0..size).map(|at| cells[first + at * step])) == size;
    cells.len() == size * size
        && (0..size).all(|line| is_full(line * size, 1) && is_full(line, size))
}

//! Measures this solver beside Gecode at its best, checks every answer, and prints Markdown.
//!
//! It needs `minizinc`, `fzn-gecode` and GNU `time`: Debian's minizinc, flatzinc and time.

mod chart;
mod contest;
mod enumeration;
mod first;
mod model;
mod process;
mod setup;
mod sudoku;
mod table;
mod threads;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use tempfile::TempDir;

#[derive(Parser)]
#[command(bin_name = "cargo bench -p csp-flatzinc --")]
struct Options {
    /// Runs only what has one of these in its name, such as models/classic/magic4,
    /// threads/queens15, sudoku or first/latin20
    filters: Vec<String>,
    /// Seconds for one run of one solver
    #[arg(long, default_value_t = 60)]
    limit: u64,
    /// Sudokus to use, 81 characters a line, with the path taken from the workspace's root
    #[arg(long, value_name = "FILE")]
    sudokus: Option<PathBuf>,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
}

/// What every section needs.
struct Bench {
    options: Options,
    work: TempDir,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        let filters = &self.options.filters;
        filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
    }

    fn limit(&self) -> Duration {
        Duration::from_secs(self.options.limit)
    }

    fn scratch(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }
}

fn in_workspace(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("").join(path)
}

fn in_benches(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(path)
}

fn main() -> Result<()> {
    let bench = Bench { options: Options::parse(), work: TempDir::new()? };
    if !bench.options.bench {
        return Ok(());
    }
    setup::register(&bench)?;
    enumeration::run(&bench)?;
    threads::run(&bench)?;
    sudoku::run(&bench)?;
    first::run(&bench)
}

//! Starts the solver and reads what it prints.

use std::fs;
use std::process::{Command, Output};

use tempfile::NamedTempFile;

pub const SOLVER: &str = env!("CARGO_BIN_EXE_fzn-csp");
pub const SEPARATOR: &str = "----------\n";
pub const COMPLETE: &str = "==========\n";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====\n";
pub const UNKNOWN: &str = "=====UNKNOWN=====\n";

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// The text of each solution, without its closing line.
    pub fn solutions(&self) -> Vec<&str> {
        let mut parts: Vec<_> = self.out.split(SEPARATOR).collect();
        parts.pop();
        parts
    }

    /// What follows the last solution.
    pub fn ending(&self) -> &str {
        self.out.rsplit(SEPARATOR).next().unwrap()
    }
}

/// How many random cases to try. `CSP_ROUNDS` multiplies the usual number.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("CSP_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

pub fn file(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".fzn").unwrap();
    fs::write(&file, contents).unwrap();
    file
}

/// Runs the solver on a model, with flags that are separated by spaces.
pub fn attempt(flags: &str, model: impl AsRef<[u8]>) -> Run {
    let file = file(model);
    Command::new(SOLVER).args(flags.split_whitespace()).arg(file.path()).output().unwrap().into()
}

/// Like [`attempt`], for a run that must succeed.
pub fn solve(flags: &str, model: &str) -> Run {
    // A search that would never end fails its test instead of hanging it.
    let run = attempt(&format!("-t 20000 {flags}"), model);
    assert_eq!(run.code, Some(0), "{flags}\n{model}\n{}", run.err);
    run
}

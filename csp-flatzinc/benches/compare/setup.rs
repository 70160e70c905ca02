//! The ways to put a model to a solver.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::model::Model;
use crate::process::succeed;
use crate::{Bench, in_benches};

const OUR_PROGRAM: &str = env!("CARGO_BIN_EXE_fzn-csp");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setup {
    Ours,
    /// Gecode with its own global constraints and the model's search.
    Native,
    /// The same, choosing variables by dom/wdeg instead of first-fail.
    Weighted,
    /// Like `Native`, with all-different at domain consistency.
    Domain,
    /// Gecode as Debian installs it, which decomposes all-different and table.
    Decomposed,
}

/// Writes our solver's configuration among the scratch files.
pub fn register(bench: &Bench) -> Result<()> {
    succeed(Command::new(OUR_PROGRAM).arg("--register").arg(bench.work.path())).map(drop)
}

impl Setup {
    /// None of them wins everywhere.
    pub const GECODE: [Self; 4] = [Self::Native, Self::Weighted, Self::Domain, Self::Decomposed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "fzn-csp",
            Self::Native => "native",
            Self::Weighted => "dom/wdeg",
            Self::Domain => "domain",
            Self::Decomposed => "decomposed",
        }
    }

    pub fn flatten(self, bench: &Bench, model: &Model) -> Result<Flat> {
        let configuration = match self {
            Self::Ours => bench.scratch("csp.msc"),
            Self::Decomposed => "org.gecode.gecode".into(),
            _ => in_benches("gecode.msc"),
        };
        let target = bench.scratch("flattened.fzn");
        let mut minizinc = Command::new("minizinc");
        minizinc.args(["-c", "--solver"]).arg(configuration);
        minizinc.arg("--ozn").arg(self.file(bench).with_extension("ozn"));
        minizinc.args(model.size.iter().flat_map(|size| ["-D".into(), format!("n={size}")]));
        succeed(minizinc.arg(&model.path).arg("--fzn").arg(&target))?;
        self.prepare(bench, &fs::read_to_string(target)?)
    }

    /// Saves FlatZinc with this set-up's changes, over the last that was saved for it.
    pub fn prepare(self, bench: &Bench, flatzinc: &str) -> Result<Flat> {
        let rewrite = |line: &str| match self {
            Self::Weighted => line.replace("first_fail", "dom_w_deg"),
            Self::Domain if line.starts_with("constraint all_different_int(") => {
                line.replace(';', " :: domain;")
            }
            _ => line.to_owned(),
        };
        let path = self.file(bench);
        fs::write(&path, flatzinc.split_inclusive('\n').map(rewrite).collect::<String>())?;
        Ok(Flat { setup: self, path })
    }

    fn file(self, bench: &Bench) -> PathBuf {
        bench.scratch(&format!("{}.fzn", self as u8))
    }
}

/// A FlatZinc file, ready for its solver.
pub struct Flat {
    pub setup: Setup,
    path: PathBuf,
}

impl Flat {
    pub fn command(&self, flags: &[&str]) -> Command {
        let program = if self.setup == Setup::Ours { OUR_PROGRAM } else { "fzn-gecode" };
        let mut command = Command::new(program);
        command.args(flags).arg(&self.path);
        command
    }

    /// A solution as MiniZinc shows it, with the variables that flattening had merged away.
    pub fn show(&self, solution: &str) -> Result<String> {
        let raw = self.path.with_extension("out");
        fs::write(&raw, solution)?;
        let mut minizinc = Command::new("minizinc");
        minizinc.arg("--ozn-file").arg(self.path.with_extension("ozn")).stdin(fs::File::open(raw)?);
        Ok(String::from_utf8(minizinc.output()?.stdout)?)
    }
}

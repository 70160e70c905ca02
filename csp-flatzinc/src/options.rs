//! The command line. `--register` reads these declarations to describe the flags to MiniZinc.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use csp_command::TraceFlags;
use csp_core::{Engine, Shard};

/// The heading of the flags that the FlatZinc specification defines.
pub const STANDARD: &str = "Standard options";
/// The heading of the flags that MiniZinc passes on as `extraFlags`.
pub const EXTRA: &str = "Solver options";

/// Solves a FlatZinc model. After --register, run MiniZinc models with `minizinc --solver csp`.
#[derive(Parser)]
#[command(name = "fzn-csp", version, args_override_self = true)]
pub struct Options {
    /// The FlatZinc file
    #[arg(required_unless_present = "register")]
    pub model: Option<PathBuf>,

    /// Write csp.msc and the solver's MiniZinc library to DIR [default: your MiniZinc solver folder]
    #[arg(long, value_name = "DIR", exclusive = true)]
    pub register: Option<Option<PathBuf>>,

    /// Print all solutions or, when optimising, each improvement
    #[arg(short, long, help_heading = STANDARD)]
    pub all_solutions: bool,

    /// Stop after N solutions of a satisfaction problem; 0 for all
    #[arg(short, long, value_name = "N", help_heading = STANDARD)]
    pub num_solutions: Option<u64>,

    /// Print each improvement when optimising
    #[arg(short, long, help_heading = STANDARD)]
    pub intermediate: bool,

    /// Use the model's search annotation as only one of several searches
    #[arg(short, long, help_heading = STANDARD)]
    pub free_search: bool,

    /// Print statistics
    #[arg(short, long, help_heading = STANDARD)]
    pub statistics: bool,

    /// Log progress to standard error; RUST_LOG gives finer control
    #[arg(short, long, help_heading = STANDARD)]
    pub verbose: bool,

    /// Search on N threads
    #[arg(short, long, value_name = "N", default_value_t = 1, help_heading = STANDARD)]
    pub parallel: usize,

    /// Seed the random choices
    #[arg(short, long, value_name = "SEED", allow_negative_numbers = true, help_heading = STANDARD)]
    pub random_seed: Option<i128>,

    /// Stop after MS milliseconds; 0 for no limit
    #[arg(short, long, value_name = "MS", help_heading = STANDARD)]
    pub time_limit: Option<u64>,

    /// Print the number of solutions, of any size, and no solutions
    #[arg(long, help_heading = EXTRA)]
    pub count: bool,

    /// Print the values that each output variable takes; with --count, in how many solutions
    #[arg(long, help_heading = EXTRA)]
    pub candidates: bool,

    /// Stop optimising once the best solution is proved within so much of the optimum
    #[arg(long, value_name = "GAP", value_parser = gap, help_heading = EXTRA)]
    pub gap: Option<f64>,

    /// The same as a share of the objective: 0.01 is 1%
    #[arg(long, value_name = "SHARE", value_parser = relative_gap, help_heading = EXTRA)]
    pub relative_gap: Option<f64>,

    /// Search only part K of N disjoint parts
    #[arg(long, value_name = "K/N", help_heading = EXTRA)]
    pub shard: Option<Shard>,

    /// The method that searches or counts
    #[arg(long, value_enum, default_value = "auto", help_heading = EXTRA)]
    pub engine: EngineChoice,

    /// If there is no solution, name a minimal set of constraints that conflict
    #[arg(long, conflicts_with = "shard", help_heading = EXTRA)]
    pub explain: bool,

    /// After the solutions, list the deductions that lead to the values which they all share
    #[arg(long, conflicts_with = "shard", help_heading = EXTRA)]
    pub steps: bool,

    /// Print the work of each constraint to standard error
    #[arg(long, help_heading = EXTRA)]
    pub profile: bool,

    #[command(flatten, next_help_heading = EXTRA)]
    pub trace: TraceFlags,
}

fn gap(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&it| it >= 0.0).ok_or("expected a number from 0, such as 5")
}

fn relative_gap(text: &str) -> Result<f64, &'static str> {
    gap(text).map_err(|_| "expected a share from 0, such as 0.01 for 1%")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EngineChoice {
    Auto,
    Event,
    Lanes,
    Learning,
    Merging,
    Relaxation,
    Cores,
    Neighbourhoods,
}

impl EngineChoice {
    pub fn forced(self) -> Option<Engine> {
        match self {
            Self::Auto => None,
            Self::Event => Some(Engine::Event),
            Self::Lanes => Some(Engine::Lanes),
            Self::Learning => Some(Engine::Learning),
            Self::Merging => Some(Engine::Merging),
            Self::Relaxation => Some(Engine::Relaxation),
            Self::Cores => Some(Engine::Cores),
            Self::Neighbourhoods => Some(Engine::Neighbourhoods),
        }
    }
}

impl Options {
    /// Whether anything will be said about single variables or constraints.
    pub fn is_debugging(&self) -> bool {
        self.explain
            || self.steps
            || self.profile
            || self.trace.path().is_some()
            || log::log_enabled!(target: "csp_core::trace", log::Level::Debug)
    }

    /// Whether the question is about all solutions together, so that none is printed.
    pub fn summarises(&self) -> bool {
        self.count || self.candidates
    }

    /// The most solutions of a satisfaction problem to print.
    pub fn solution_limit(&self) -> Option<u64> {
        if self.summarises() {
            return None;
        }
        self.num_solutions.or((!self.all_solutions).then_some(1)).filter(|&limit| limit > 0)
    }
}

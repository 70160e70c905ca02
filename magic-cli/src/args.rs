//! The command line.

mod setting;
mod shared;

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
pub use csp_command::run::{EffortArgs, WatchArgs};
use csp_core::Shard;
use magic_model::{Cell, Squares};

pub use self::setting::{Difficulty, GenerateArgs, HintArgs, Sheet};
pub use self::shared::PuzzleArgs;
use crate::input::flags;
use crate::output::squares::Format;

pub const DEFAULT_INPUT: &str = "magic.in";
pub const DEFAULT_OUTPUT: &str = "magic.out";

const EXAMPLES: &str = "\
Examples:
  echo 2 3 > magic.in && magic            write the 216 squares to magic.out
  magic solve --order 6 --given 1,1=36    complete a square
  magic count --order 4 --distinct        880
  magic check puzzle.csv                  is there exactly one solution?
  magic generate --order 5 -o book.html   a puzzle to print, with its answer

Exit codes: 0 an answer, 1 bad input or failed output, 2 no solution, 3 a limit, 130 Ctrl-C or SIGTERM";

/// Solve, count, check and explain magic squares.
///
/// With no command, read from magic.in the row and column of the cell that holds 1, and list in
/// magic.out every 4×4 square of 1 to 16 whose rows, columns, diagonals, corner blocks, centre block
/// and four corners each sum to 34.
#[derive(Parser)]
#[command(name = "magic", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The file that holds the row and column of the 1, or - for standard input
    #[arg(short, long, value_name = "FILE", default_value = DEFAULT_INPUT, value_hint = ValueHint::FilePath)]
    pub input: PathBuf,
    /// The file to list the squares in, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = DEFAULT_OUTPUT, value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print one solution, or all of them
    Solve(SolveArgs),
    /// Print the number of solutions
    Count(CountArgs),
    /// Add up the receipts of `count --shard`, if they are all there and belong together
    Total {
        /// Files of receipts; - is standard input
        #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
    },
    /// Say whether there is no, one or more than one solution; for a full grid, name each broken rule
    Check(Question),
    /// Draw the values that each cell takes in some solution
    Candidates(CandidatesArgs),
    /// Say why there is no solution, or why a cell cannot hold a value
    Explain(ExplainArgs),
    /// Make puzzles that have exactly one solution
    Generate(GenerateArgs),
    /// Explain the easiest next step, or name the entries that are wrong
    Hint(HintArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// What every search takes.
#[derive(Args)]
pub struct Question {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub effort: EffortArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(Args)]
pub struct Distinct {
    /// Treat solutions that are rotations or reflections of each other as one
    #[arg(short, long)]
    distinct: bool,
}

impl Distinct {
    pub fn squares(&self) -> Squares {
        if self.distinct { Squares::Distinct } else { Squares::All }
    }
}

#[derive(Args)]
pub struct SolveArgs {
    /// Print every solution, sorted
    #[arg(short, long)]
    pub all: bool,
    /// Print the first K solutions found, sorted
    #[arg(short, long, value_name = "K", value_parser = csp_command::run::positive::<NonZeroU64>)]
    pub limit: Option<NonZeroU64>,
    #[command(flatten)]
    pub distinct: Distinct,
    /// Print solutions as they are found, holding none in memory
    #[arg(long)]
    pub unsorted: bool,
    /// The most memory that sorting may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 512)]
    pub sort_memory: u32,
    /// How to print the squares
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Find another square; the same seed gives the same one
    #[arg(short, long, value_name = "NUMBER")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub question: Question,
}

#[derive(Args)]
pub struct CandidatesArgs {
    /// Follow each value with the number of solutions that have it there
    #[arg(long)]
    pub frequencies: bool,
    #[command(flatten)]
    pub question: Question,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub distinct: Distinct,
    /// Visit every square that is counted, instead of one for each class of symmetric squares
    #[arg(long)]
    pub no_symmetry: bool,
    /// Count the K-th of N disjoint shares of the search; the N counts add up to the whole
    #[arg(long, value_name = "K/N", conflicts_with = "trace")]
    pub shard: Option<Shard>,
    /// Follow the count with its shard and a fingerprint of the split, for `magic total` to check
    #[arg(long, requires = "shard")]
    pub receipt: bool,
    #[command(flatten)]
    pub question: Question,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// Show a solution with this value in this cell, or why there is none
    #[arg(short, long, value_name = "ROW,COL=VALUE", value_parser = flags::placement)]
    pub why_not: Option<(Cell, i64)>,
    #[command(flatten)]
    pub question: Question,
}

//! The flags of `generate` and `hint`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use csp_core::setting::Technique;
use magic_model::Cell;

use super::shared::PuzzleArgs;
use crate::input::flags;
use csp_command::run::EffortArgs;

#[derive(Args)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short, long, value_name = "K", default_value = "1", value_parser = csp_command::run::positive::<NonZeroUsize>)]
    pub count: NonZeroUsize,
    /// The hardest reasoning that a puzzle needs [default: easy or medium, unless there is a --grade]
    #[arg(short, long, value_enum)]
    pub difficulty: Option<Difficulty>,
    /// The grade, such as 3..5, ..2.5 or 10..
    #[arg(long, value_name = "LOW..HIGH", value_parser = flags::grades)]
    pub grade: Option<RangeInclusive<f64>>,
    /// Place the givens so that a half turn keeps their pattern
    #[arg(long)]
    pub symmetric: bool,
    /// Make other puzzles; the same seed gives the same ones
    #[arg(short, long, value_name = "NUMBER", default_value_t = 0)]
    pub seed: u64,
    /// How to write the puzzles [default: html if the --output ends in .html or .htm, or else text]
    #[arg(short, long, value_enum)]
    pub format: Option<Sheet>,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    /// Write a grid file for each puzzle into this folder: puzzle-1.txt and so on
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["output", "format"], value_hint = ValueHint::DirPath)]
    pub folder: Option<PathBuf>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub effort: EffortArgs,
}

/// The help of each level is also its line in a booklet's key.
#[derive(Clone, Copy, ValueEnum)]
pub enum Difficulty {
    /// One line at a time, and the numbers that are left
    Easy,
    /// The ways to make up a line's sum
    Medium,
    /// Supposing a number, and following it to a dead end
    Hard,
    /// Suppositions within suppositions
    Extreme,
}

impl Difficulty {
    pub fn of(hardest: Technique) -> Self {
        let mut levels = Self::value_variants().iter().copied();
        levels.find(|it| it.techniques().contains(&hardest)).unwrap_or(Self::Extreme)
    }

    pub fn techniques(self) -> RangeInclusive<Technique> {
        match self {
            Self::Easy => Technique::OneRule..=Technique::Elimination,
            Self::Medium => Technique::Combinations..=Technique::Combinations,
            Self::Hard => Technique::Trial..=Technique::Trial,
            Self::Extreme => Technique::Search..=Technique::Search,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    /// Grids with . for a blank, each under a comment with its grade and flags
    Text,
    /// A page to print, with the answers on a sheet of their own
    Html,
}

#[derive(Args)]
pub struct HintArgs {
    /// A number that you have filled in, and that may be wrong; may be repeated
    #[arg(short, long, value_name = "ROW,COL=VALUE", value_parser = flags::placement)]
    pub entry: Vec<(Cell, i64)>,
    /// Print every step to the solution, and the grade
    #[arg(short, long)]
    pub all: bool,
    /// Also record those steps: FILE.html is a page that replays them, FILE.jsonl is for tools
    #[arg(long, value_name = "FILE", requires = "all", value_hint = ValueHint::FilePath)]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub effort: EffortArgs,
}

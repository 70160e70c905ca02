//! The flags that both the searches and `generate` or `hint` take.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueHint};
use magic_model::{Cell, Rule, Values};

use crate::input::flags;

#[derive(Args)]
#[command(next_help_heading = "The puzzle")]
#[command(group = ArgGroup::new("square").args(["grid", "order"]).required(true).multiple(true))]
pub struct PuzzleArgs {
    /// A file of N rows of N cells, with . _ ? or 0 for a blank; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub grid: Option<PathBuf>,
    /// Start from an empty grid of N rows and columns, 1 to 32
    #[arg(short = 'n', long, value_name = "N")]
    pub order: Option<usize>,
    /// Put a value in a cell, counting from 1; may be repeated
    #[arg(short, long, value_name = "ROW,COL=VALUE", value_parser = flags::placement)]
    pub given: Vec<(Cell, i64)>,
    /// Rules that add to or change those for rows, columns and diagonals, with commas between
    #[arg(short, long, value_delimiter = ',', value_parser = rule())]
    pub rules: Vec<Rule>,
    /// The numbers to place, such as 0..15 or 1..8,10; more than N² are a pool to choose from [default: 1..N²]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, value_parser = flags::values)]
    pub values: Option<Values>,
    /// The sum of each row, when --values is a pool [default: any]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true, value_parser = flags::number)]
    pub sum: Option<i64>,
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name())).try_map(|name| {
        Rule::ALL.iter().copied().find(|rule| rule.name() == name).ok_or("no such rule")
    })
}

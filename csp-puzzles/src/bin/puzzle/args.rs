//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueHint};
use csp_command::run::{EffortArgs, WatchArgs, duration, positive};
use csp_puzzles::{Difficulty, Format, Generator, Symmetry};

const THREADS: &str =
    "How many threads may search [default: one for each core, but one to solve a single puzzle]";

const EXAMPLES: &str = "\
Examples:
  puzzle solve 'https://puzz.link/p?slither/2/1/33'    the loop, and whether it is unique
  puzzle solve killer.json --svg answer.svg            a picture to print
  puzzle hint half-done.txt --svg hint.svg             the next step, and where it is
  puzzle generate sudoku --rules killer,thermo         a link to a new puzzle
  puzzle solve sudokus.txt                             a line for each sudoku in the file

Exit codes: 0 an answer, 1 bad input or failed output, 2 no solution, 3 a limit, 130 Ctrl-C or SIGTERM";

/// Solve, count, explain, set and draw pencil puzzles and variant sudokus.
#[derive(Parser)]
#[command(name = "puzzle", version, after_help = EXAMPLES)]
pub enum Command {
    /// Print the solution, and whether it is unique
    Solve(Question),
    /// Print the number of solutions
    Count(Question),
    /// Print what all solutions share, and what each cell can still be
    Candidates(Question),
    /// Print the easiest next step from the clues and the player's marks, or the mark that is wrong
    Hint(Lesson),
    /// Print all the steps to the solution, each with its reason
    Steps {
        #[command(flatten)]
        lesson: Lesson,
        /// The step that --svg draws [default: the hardest]
        #[arg(long, value_name = "N", requires = "svg", value_parser = positive::<NonZeroUsize>)]
        step: Option<NonZeroUsize>,
        /// Also write the steps: FILE.html is a page that replays them, FILE.jsonl is for tools
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        trace: Option<PathBuf>,
    },
    /// Print how hard it is, as a word and a number
    Grade(Lesson),
    /// Print a link to a new puzzle that has one solution
    Generate(Order),
    /// Print the clues that are not needed, or a further clue that would leave one solution
    Review(Lesson),
    /// Draw the puzzle as it is, and list its rules
    Show(Subject),
    /// Write the puzzle in another format
    Convert {
        /// A link, a sudoku, or a file that holds either; - is standard input
        #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
        puzzle: PathBuf,
        /// The format [default: f-puzzles for a variant sudoku, and else puzz.link]
        #[arg(long, value_name = "FORMAT", value_parser = named(&Format::NAMES))]
        to: Option<Format>,
        /// The file to write, or - for standard output
        #[arg(short, long, value_name = "FILE", default_value = "-", value_hint = ValueHint::FilePath)]
        output: PathBuf,
    },
    /// List the genres, with their rules and an example each
    Genres {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script
    Completions {
        /// The shell that will run it
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Subject {
    /// A link, a sudoku, or a file that holds either; - is standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    pub puzzle: PathBuf,
    /// Also draw the board in this file; with -, print only that
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub svg: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(mut_arg("threads", |it| it.help(THREADS)))]
pub struct Question {
    #[command(flatten)]
    pub subject: Subject,
    #[command(flatten)]
    pub effort: EffortArgs,
    #[command(flatten)]
    pub watch: WatchArgs,
}

#[derive(Args)]
pub struct Lesson {
    #[command(flatten)]
    pub subject: Subject,
    /// Give up after so many seconds, or a time such as 500ms, 10m or 2h
    #[arg(short, long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
}

#[derive(Args)]
#[command(mut_arg("threads", |it| it.help("How many threads may work [default: one for each core]")))]
pub struct Order {
    /// A name that `puzzle genres` lists
    #[arg(required_unless_present = "from")]
    pub genre: Option<String>,
    /// Columns and rows, as in 12x8 [default: 10x10, for sudoku 9x9 and for skyscrapers 6x6]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(usize, usize)>,
    /// Finish this draft, and keep all that it has
    #[arg(long, value_name = "X", conflicts_with_all = ["genre", "size", "rules"], value_hint = ValueHint::FilePath)]
    pub from: Option<PathBuf>,
    /// A sudoku's further rules, with commas between them
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(Generator::rule_names()))]
    pub rules: Vec<String>,
    /// The word that `puzzle grade` is to give [default: any that needs no search]
    #[arg(long, value_name = "WORD", value_parser = named(&Difficulty::NAMES))]
    pub difficulty: Option<Difficulty>,
    /// The pattern of the clues
    #[arg(long, value_name = "PATTERN", value_parser = named(&Symmetry::NAMES))]
    pub symmetry: Option<Symmetry>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<NonZeroUsize>)]
    pub count: NonZeroUsize,
    /// The same number gives the same puzzles [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Also write pages to print, in HTML, with the answers at the back
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub booklet: Option<PathBuf>,
    #[command(flatten)]
    pub effort: EffortArgs,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |word: &str| word.trim().parse().or(Err("write it as in 12x8"));
    Ok((side(width)?, side(height)?))
}

fn named<T: Copy + Send + Sync>(names: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let value = |name: String| names.iter().find(|it| it.0 == name).expect("a possible value").1;
    PossibleValuesParser::new(names.iter().map(|it| it.0)).map(value)
}

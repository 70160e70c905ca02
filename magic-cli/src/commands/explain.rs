//! `magic explain`.

use anyhow::{Context, Result};
use csp_core::IntVar;
use csp_core::explain::{Chain, Explanation, MinimalConflict, WhyNot};
use magic_model::{Cell, Grid, Puzzle, SquareModel};

use crate::args::ExplainArgs;
use crate::input::puzzle::Draft;
use crate::output::picture;
use crate::output::squares::as_text;
use crate::search::Session;
use csp_command::run::Status;
use csp_command::run::file::print;

enum Finding {
    Solution(Grid<i64>),
    /// Why there is none.
    Reason {
        text: String,
        cells: Vec<IntVar>,
        is_final: bool,
    },
    Unknown,
}

pub fn run(args: &ExplainArgs) -> Result<Status> {
    let puzzle = Draft::read(&args.question.puzzle)?.into_puzzle()?;
    let (yes, no) = match args.why_not {
        None => {
            ("There is a solution, so nothing conflicts:".into(), "There is no solution.".into())
        }
        Some((cell, value)) => {
            puzzle.admits(cell, value).context("--why-not")?;
            let name = cell.name(puzzle.order());
            (
                format!("{name} can be {value}, as in this solution:"),
                format!("{name} cannot be {value}."),
            )
        }
    };
    let square = puzzle.model();
    let mut session = Session::new(&args.question)?;
    let finding = investigate(&mut session, &puzzle, &square, args.why_not)?;
    let stop = session.limit_reached();
    session.finish()?;

    let incomplete = |known| stop.map_or(Status::Limit, |stop| stop.report(known));
    match finding {
        Finding::Solution(grid) => {
            print(format!("{yes}\n\n{}", as_text(&puzzle, [grid.entries()])?))
                .map(|()| Status::Answered)
        }
        Finding::Reason { text, cells, is_final } => {
            print(format!("{no}\n\n{}{text}\n", marked_grid(&puzzle, &square, &cells)))?;
            Ok(if is_final {
                Status::NoSolution
            } else {
                incomplete("the conflict is not yet minimal")
            })
        }
        Finding::Unknown => Ok(incomplete("neither a solution nor a conflict was found")),
    }
}

fn investigate(
    session: &mut Session,
    puzzle: &Puzzle,
    square: &SquareModel,
    supposed: Option<(Cell, i64)>,
) -> Result<Finding> {
    if let Some(obstacle) = puzzle.obstacle() {
        let text = format!("Whatever the givens, {obstacle}.");
        return Ok(Finding::Reason { text, cells: Vec::new(), is_final: true });
    }
    // The explainer would find a solution too, but without the strategy that large squares need.
    let mut hoped = puzzle.clone();
    if supposed.is_none_or(|(cell, value)| hoped.give(cell, value).is_ok())
        && let Some(grid) = session.one_square(&hoped, None)?
    {
        return Ok(Finding::Solution(grid));
    }

    let explainer = session.explainer(square.model());
    let answer = match supposed {
        Some((cell, value)) => explainer.why_not(square.cells()[cell], value)?,
        None => match explainer.conflict()? {
            Explanation::Solvable(solution) => WhyNot::Possible(solution),
            Explanation::Conflict(conflict) => {
                return Ok(conflicting(puzzle, &conflict, conflict.to_string()));
            }
            _ => WhyNot::Unknown,
        },
    };
    Ok(match &answer {
        WhyNot::Possible(solution) => Finding::Solution(square.cells().map(|&var| solution[var])),
        WhyNot::Deduced(chain) => deduced(puzzle, chain),
        WhyNot::Conflict(conflict) => conflicting(puzzle, conflict, answer.to_string()),
        _ => Finding::Unknown,
    })
}

fn conflicting(puzzle: &Puzzle, conflict: &MinimalConflict, mut text: String) -> Finding {
    if conflict.is_minimal && conflict.chain.is_none() {
        text += "\n\nThere are no steps to list: it took search to show that these conflict.";
    }
    let cells = telling_cells(puzzle, conflict.members.iter().map(|member| &member.vars));
    Finding::Reason { text, cells, is_final: conflict.is_minimal }
}

fn deduced(puzzle: &Puzzle, chain: &Chain) -> Finding {
    let cells = telling_cells(puzzle, chain.deductions.iter().map(|step| &step.vars));
    Finding::Reason { text: chain.to_string(), cells, is_final: true }
}

/// The cells of `scopes`, except for a scope of the whole grid: marking that would show nothing.
fn telling_cells<'a>(
    puzzle: &Puzzle,
    scopes: impl Iterator<Item = &'a Vec<IntVar>>,
) -> Vec<IntVar> {
    scopes.filter(|vars| vars.len() < puzzle.order().pow(2)).flatten().copied().collect()
}

/// The puzzle with the `marked` cells named and in brackets, and a key. Nothing if none is marked.
pub fn marked_grid(puzzle: &Puzzle, square: &SquareModel, marked: &[IntVar]) -> String {
    let is_marked = |cell: Cell| marked.contains(&square.cells()[cell]);
    let Some(example) = Cell::all(puzzle.order()).filter(|&cell| is_marked(cell)).last() else {
        return String::new();
    };
    let grid = Grid::from_fn(puzzle.order(), |cell| {
        let name = cell.name(puzzle.order());
        match (is_marked(cell), puzzle.given(cell)) {
            (true, Some(given)) => format!("[{name} = {given}]"),
            (true, None) => format!("[{name}]"),
            (false, Some(given)) => given.to_string(),
            (false, None) => ".".into(),
        }
    });
    let key = format!(
        "The cells in [brackets] take part. {} means {example}.",
        example.name(puzzle.order())
    );
    format!("{}{key}\n\n", picture::draw(&grid))
}

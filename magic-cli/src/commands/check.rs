//! `magic check`.

use anyhow::Result;
use magic_model::{Fault, Rule};

use super::unsolvable::no_solution_text;
use crate::args::Question;
use crate::input::puzzle::Draft;
use crate::output::squares::as_text;
use crate::search::Session;
use csp_command::run::Status;
use csp_command::run::file::print;

pub fn run(question: &Question) -> Result<Status> {
    let draft = Draft::read(&question.puzzle)?;
    if question.puzzle.values.is_none()
        && let Some(verdict) = mark_other_values(&draft, &question.puzzle.rules)
    {
        return verdict;
    }
    if let Some(square) = draft.full_grid() {
        return mark(&draft.blank.faults(&square));
    }
    let puzzle = draft.into_puzzle()?;
    let mut session = Session::new(question)?;
    let Some(first) = session.one_square(&puzzle, None)? else {
        return match session.finish()? {
            Some(stop) => Ok(stop.report("no solution found so far")),
            None => print(no_solution_text(&puzzle) + "\n").map(|()| Status::NoSolution),
        };
    };
    let second = session.another_square(&puzzle, &first)?;
    let stop = session.finish()?.filter(|_| second.is_none());

    let verdict = match (&second, stop) {
        (Some(_), _) => "several solutions; here are two",
        (None, Some(_)) => "at least one solution",
        (None, None) => "one solution",
    };
    let squares = [first.entries()].into_iter().chain(second.as_deref());
    print(format!("{verdict}\n\n{}", as_text(&puzzle, squares)?))?;
    Ok(stop.map_or(Status::Answered, |stop| stop.report("there may be a second solution")))
}

/// Marks a full grid by its own numbers, if they are clearly not meant to be 1 to N².
fn mark_other_values(draft: &Draft, rules: &[Rule]) -> Option<Result<Status>> {
    let square = draft.full_grid_with_zeros()?;
    let (order, usual) = (square.order(), draft.blank.values());
    let others = square.entries().iter().filter(|&&number| usual.rank(number).is_none()).count();
    let puzzle = draft.blank_admitting(&square).ok().filter(|_| others > 0)?;
    let faults = puzzle.faults(&square);
    // A lone 0 is the blank grid of order 1.
    if faults.is_empty() && square.entries() != [0] {
        let kind = if rules.contains(&Rule::Semi) { "semi-magic" } else { "magic" };
        let sum: i64 = square.entries()[..order].iter().sum();
        let text =
            format!("the square is {kind}, with sum {sum}, but its values are not {usual}\n");
        return Some(print(text).map(|()| Status::Answered));
    }
    // An obstacle comes first, and would speak of a pool that the user never named.
    let shown = &faults[usize::from(puzzle.obstacle().is_some() && faults.len() > 1)..];
    // A few other numbers are rather slips in a square of the usual ones.
    (others > order && draft.full_grid().is_some()).then(|| mark(shown))
}

fn mark(faults: &[Fault]) -> Result<Status> {
    if faults.is_empty() {
        return print("one solution: the grid is full, and obeys every rule\n")
            .map(|()| Status::Answered);
    }
    let lines: String = faults.iter().map(|fault| format!("  {fault}\n")).collect();
    print(format!("no solution: the grid is full, and breaks these rules\n{lines}"))
        .map(|()| Status::NoSolution)
}

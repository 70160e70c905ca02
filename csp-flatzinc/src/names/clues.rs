//! Puts a puzzle's clues back into its all-different constraints, so that a reason can name them.
//!
//! MiniZinc writes a number for each cell that is fixed. Which cell that was shows in where the
//! other operands lie. A cell only ever replaces its own value, so no guess changes the model.

use std::rc::Rc;

use foldhash::HashMap;

use super::Names;
use crate::program::{Constraint, Program, Term, Terms, Type, Value, Variable};

/// An output array as MiniZinc wrote it.
struct Board {
    cells: Terms,
    columns: isize,
    /// By variable: its position.
    positions: HashMap<Term, usize>,
}

pub fn restore_clues(program: &mut Program) {
    if !program.constraints.iter_mut().any(|item| operands_with_clues(item).is_some()) {
        return;
    }
    let arrays = Names::new(program).arrays;
    let Program { outputs, variables, constraints, .. } = program;
    for output in outputs.iter_mut().filter(|output| output.kind == Type::Int) {
        let Some((array, _)) = arrays.iter().find(|it| Rc::ptr_eq(&it.1, &output.terms)) else {
            continue;
        };
        let board = Board::new(&output.terms, array.columns());
        let as_variable = |&term: &Term| {
            let Some(value) = term.constant() else { return term };
            variables.push(clue(value));
            Term::Variable(variables.len() - 1)
        };
        output.terms = output.terms.iter().map(as_variable).collect();
        for operands in constraints.iter_mut().filter_map(operands_with_clues) {
            if let Some(positions) = board.as_block(operands).or_else(|| board.in_order(operands)) {
                *operands = positions.into_iter().map(|it| output.terms[it]).collect();
            }
        }
    }
}

fn operands_with_clues<'c>(item: &'c mut Constraint) -> Option<&'c mut Terms> {
    let ("fzn_all_different_int", [Value::Array(_, terms)]) =
        (item.predicate, &mut item.arguments[..])
    else {
        return None;
    };
    terms.iter().any(|term| term.constant().is_some()).then_some(terms)
}

/// It has a made-up name, so that its array names it.
fn clue(value: i64) -> Variable<'static> {
    Variable {
        name: "X_INTRODUCED_",
        kind: Type::Int,
        domain: [value].into(),
        defined: false,
        introduced: false,
        line: 0,
        path: "",
    }
}

impl Board {
    fn new(cells: &Terms, columns: Option<usize>) -> Self {
        let positions = cells.iter().copied().zip(0..).filter(|it| it.0.variable().is_some());
        Self {
            cells: Rc::clone(cells),
            // Without paths, a newer MiniZinc leaves the shape out. Most boards are square.
            columns: columns.unwrap_or(cells.len().isqrt()) as isize,
            positions: positions.collect(),
        }
    }

    /// The positions of operands that are a row, a column, a diagonal or a rectangle.
    fn as_block(&self, operands: &[Term]) -> Option<Vec<usize>> {
        let known = |(place, term)| Some((place, *self.positions.get(term)? as isize));
        let (anchor, position) = (0..).zip(operands).find_map(known)?;
        let (length, down) = (operands.len() as isize, self.columns);
        // A shape is the length of a run, the step within a run, and the step between runs.
        let lines = [1, down, down + 1, down - 1, 1 - down].map(|step| (length, step, 0));
        let runs = (2..length).filter(|run| length % run == 0);
        let blocks = runs.flat_map(|run| [(run, 1, down), (run, down, 1)]);
        lines.into_iter().chain(blocks).find_map(|(run, within, between)| {
            let offset = |place: isize| place % run * within + place / run * between;
            let matched = |(place, term)| {
                let at = usize::try_from(position + offset(place) - offset(anchor)).ok()?;
                (self.cells.get(at) == Some(term)).then_some(at)
            };
            (0..).zip(operands).map(matched).collect()
        })
    }

    /// The positions of operands of any shape that come in the array's order, if each number
    /// occurs just once between the variables around it.
    fn in_order(&self, operands: &[Term]) -> Option<Vec<usize>> {
        let mut positions: Vec<usize> = Vec::new();
        for (place, term) in operands.iter().enumerate() {
            let from = positions.last().map_or(0, |last| last + 1);
            let next = operands[place..].iter().find_map(|it| self.positions.get(it));
            let to = next.map_or(self.cells.len(), |next| next + 1);
            let mut matches = (from..to).filter(|&at| self.cells[at] == *term);
            positions.push(matches.next().filter(|_| matches.next().is_none())?);
        }
        Some(positions)
    }
}

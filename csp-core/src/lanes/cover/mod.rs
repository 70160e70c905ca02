//! Exact cover: Booleans under nothing but sums that equal 1, or are at most 1.
//!
//! Each sum is an *item* and each literal in a sum an *option*. A tiling has thousands of options,
//! too many for a row each, so a node is instead one set of bits: the options that are left.

mod matrix;
mod search;

use std::sync::Arc;

use self::matrix::Matrix;
pub(super) use self::search::CoverSearch;
use super::program::{Home, Program, RowId, RowInfo};
use crate::constraints::Form;
use crate::kernel::Var;
use crate::terms::Relation;
use crate::{Domain, Problem};

/// A node costs time in proportion to items times options, and their matrix has so many bits.
const MAX_CELLS: usize = 1 << 25;
/// A branch of the search holds up to the square of this in lists of items.
const MAX_ITEMS: usize = 1 << 11;

pub(super) struct Cover {
    options: Vec<Choice>,
    /// The items that must be covered come first, and there are so many.
    required: usize,
    matrix: Arc<Matrix>,
}

/// An option: it gives a row the bit at `place`, and so covers some items.
struct Choice {
    row: RowId,
    place: u32,
    items: Vec<u32>,
}

/// The open literals of a sum, of which one is true or, unless it `is_required`, none.
struct Item {
    literals: Vec<(RowId, u32)>,
    is_required: bool,
}

/// The problem's program, if it has the shape of an exact cover.
pub(super) fn compile(problem: &Problem) -> Option<Program> {
    let mut program = Program { is_viable: true, ..Program::default() };
    for (var, domain) in (0..).map(Var).zip(&problem.domains) {
        let (base, max) = domain.bounds();
        program.constants.push(base);
        program.homes.push(match max.abs_diff(base) {
            0 => Home::Constant,
            1 => Home::Row(program.rows.len() as RowId),
            _ => return None,
        });
        let row = RowInfo { var: Some(var), base, mask: 0b11, is_span: false };
        program.rows.extend((max > base).then_some(row));
    }
    let mut items = Vec::new();
    for constraint in problem.constraints.iter().filter(|it| !it.is_implied) {
        items.extend(read_items(&constraint.form, &problem.domains, &mut program)?);
    }
    items.iter().any(|item| item.is_required).then_some(())?;
    program.closing_order = (0..program.rows.len() as RowId).collect();
    program.cover = Some(Cover::new(items, program.rows.len())?);
    Some(program)
}

/// The item that a constraint is, or none if it only fixes rows or always holds.
fn read_items(form: &Form, domains: &[Domain], program: &mut Program) -> Option<Option<Item>> {
    let Form::Linear(linear) = form else { return None };
    let mut total = linear.rhs;
    let mut terms = Vec::new();
    for &(weight, var) in &linear.terms {
        total -= i128::from(weight) * i128::from(domains[var.index()].bounds().0);
        terms.extend(program.row(var).map(|row| (weight, row)));
    }
    let is_required = linear.relation == Relation::Equal;
    (linear.relation != Relation::Different && terms.iter().all(|it| it.0.abs() == 1))
        .then_some(())?;
    total += terms.iter().filter(|term| term.0 < 0).count() as i128;
    let mut literals: Vec<_> =
        terms.iter().map(|&(sign, row)| (row, u32::from(sign > 0))).collect();
    let count = literals.len() as i128;
    if is_required && total > 1 {
        // The equation may have been stored with its signs turned.
        literals.iter_mut().for_each(|literal| literal.1 ^= 1);
        total = count - total;
    }
    match total {
        0 => {
            for (row, place) in literals {
                program.rows[row as usize].mask &= !(1 << place);
                (program.rows[row as usize].mask != 0).then_some(())?;
            }
            Some(None)
        }
        1 => Some(Some(Item { literals, is_required })),
        _ => (!is_required && total >= count).then_some(None),
    }
}

impl Cover {
    fn new(mut items: Vec<Item>, rows: usize) -> Option<Self> {
        // Covering the required items must decide every row, and decide it one way. A row that
        // they would not gets an item of its own, which either of its values covers.
        let mut uses = vec![(0, false); rows];
        for item in &items {
            for &(row, place) in &item.literals {
                uses[row as usize].0 |= 1 << place;
                uses[row as usize].1 |= item.is_required;
            }
        }
        let undecided =
            (0..).zip(uses).filter(|&(_, (bits, is_required))| bits == 0b11 || !is_required);
        items.extend(
            undecided
                .map(|(row, _)| Item { literals: vec![(row, 0), (row, 1)], is_required: true }),
        );
        items.sort_by_key(|item| !item.is_required);

        let mut by_literal = vec![Vec::new(); 2 * rows];
        for (index, item) in (0..).zip(&items) {
            for &(row, place) in &item.literals {
                by_literal[(2 * row + place) as usize].push(index);
            }
        }
        let used = (0..).zip(by_literal).filter(|(_, items)| !items.is_empty());
        let options: Vec<_> =
            used.map(|(at, items)| Choice { row: at / 2, place: at % 2, items }).collect();
        (items.len() <= MAX_ITEMS && items.len() * options.len() <= MAX_CELLS).then_some(())?;
        let mut matrix = Matrix::default();
        matrix.fill(&options, items.len(), 0..options.len() as u32);
        let required = items.iter().filter(|item| item.is_required).count();
        Some(Self { options, required, matrix: Arc::new(matrix) })
    }
}

//! Exact cover: Booleans under nothing but sums that equal 1, or are at most 1.
//!
//! Each sum is an *item* and each literal in a sum an *option*. A tiling has thousands of options,
//! too many for a row each, so a node is instead one set of bits: the options that are left.

mod instance;
mod matrix;
mod search;

pub(super) use self::instance::Cover;
use self::instance::Item;
pub(super) use self::search::CoverSearch;
use super::program::{Home, Program, RowId, RowInfo};
use crate::constraints::Form;
use crate::kernel::Var;
use crate::terms::Relation;
use crate::{Domain, Problem};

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

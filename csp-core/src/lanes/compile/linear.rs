use super::{Compiler, Unfit};
use crate::constraints::linear::Linear;
use crate::kernel::View;
use crate::lanes::program::{Comparison, Equation, Guard, Program, RECIPROCAL_BITS, Weighted};
use crate::terms::{Link, Relation};

/// Keeps every intermediate result of a sweep within 32 bits.
const MAX_TOTAL_WEIGHT: i128 = 1 << 22;

pub(super) fn suits_bounds(linear: &Linear) -> bool {
    linear.relation == Relation::AtMost
}

impl Program {
    /// The open terms of a constraint, and what the places of their bits must total.
    fn placed(&self, linear: &Linear, row_of: &[Option<u32>]) -> Option<(Vec<Weighted>, i64)> {
        let (mut terms, mut total) = (Vec::with_capacity(linear.terms.len()), linear.rhs);
        for &(weight, var) in &linear.terms {
            let row = row_of[var.index()];
            let base = row.map_or(self.constants[var.index()], |row| self.rows[row as usize].base);
            total -= i128::from(weight) * i128::from(base);
            let reciprocal = (1u64 << RECIPROCAL_BITS).div_ceil(weight.unsigned_abs()) as i64;
            terms.extend(row.map(|row| Weighted { row, weight, reciprocal }));
        }
        let weight: i128 = terms.iter().map(|term| i128::from(term.weight.abs())).sum();
        // A total that the terms cannot reach may be any other such total.
        (weight <= MAX_TOTAL_WEIGHT)
            .then(|| (terms, total.clamp(-65 * weight - 1, 65 * weight + 1) as i64))
    }
}

impl Compiler<'_> {
    pub(super) fn add_linear(
        &mut self,
        linear: &Linear,
        literal: Option<(View, Link)>,
    ) -> Result<(), Unfit> {
        let (terms, total) =
            self.program.placed(linear, &self.row_of).ok_or("a sum has very large coefficients")?;
        let (mut must_hold, mut must_fail) = match literal {
            None => (Guard::Always, Guard::Never),
            Some((literal, Link::Iff)) => (self.guard(literal, 1), self.guard(literal, 0)),
            Some((literal, Link::Implies)) => (self.guard(literal, 1), Guard::Never),
        };
        if linear.relation == Relation::Different {
            (must_hold, must_fail) = (must_fail, must_hold);
        }

        let rows: Vec<_> = terms.iter().map(|term| term.row).collect();
        let is_equality = linear.relation != Relation::AtMost;
        let is_equation = is_equality && matches!(must_hold, Guard::Always);
        let program = &mut self.program;
        if is_equation {
            program.functions.extend(rows.iter().map(|&row| (row, rows.clone())));
        }
        if let (Guard::When(row, _), Guard::When(..)) = (must_hold, must_fail)
            && !rows.contains(&row)
        {
            program.functions.push((row, rows.clone()));
        }
        program.bounded.extend(rows);
        if is_equation && terms.iter().all(|term| term.weight.abs() == 1) {
            program
                .equations
                .push(Equation::new(terms.iter().map(|it| (it.weight, it.row)), total));
        } else {
            program.comparisons.push(Comparison {
                terms,
                is_equality,
                total,
                must_hold,
                must_fail,
            });
        }
        Ok(())
    }

    /// When the literal has this value.
    fn guard(&self, literal: View, value: i64) -> Guard {
        match self.row(literal.var) {
            Some(row) => Guard::When(row, 1 << (literal.inner(value) - self.info(row).base)),
            None if self.store.min(literal) == value => Guard::Always,
            None => Guard::Never,
        }
    }
}

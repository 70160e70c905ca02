//! Linear constraints in the linear relaxation.

use super::Linear;
use crate::constraints::{Affine, Column, Relaxer};
use crate::kernel::{Literal, Sense, View};
use crate::terms::{Link, Relation};

/// That two variables differ says next to nothing in fractions if they have more values than this.
const MAX_VALUES_TO_DIFFER: u64 = 8;

/// The terms, less the right-hand side.
impl From<&Linear> for Affine {
    fn from(linear: &Linear) -> Self {
        let terms = linear.terms.iter().map(|&(factor, var)| (factor.into(), Column::Var(var)));
        Self { terms: terms.collect(), constant: -linear.rhs }
    }
}

impl Linear {
    /// The same, if it is about one variable.
    pub fn as_literal(&self) -> Option<Literal> {
        let [(sign @ (1 | -1), var)] = self.terms[..] else { return None };
        let sense = match self.relation {
            Relation::Equal => Sense::Equal,
            Relation::Different => Sense::Different,
            Relation::AtMost => Sense::AtMost,
        };
        Some(Literal::new(View::signed(var, sign < 0), sense, self.rhs.try_into().ok()?))
    }
}

pub(crate) fn relax(linear: &Linear, relaxer: &mut dyn Relaxer) {
    match linear.relation {
        Relation::Different => _ = differ(Affine::number(1), linear, relaxer),
        relation => relaxer.require(linear.into(), relation),
    }
}

pub(crate) fn relax_reified(linear: &Linear, boolean: View, link: Link, relaxer: &mut dyn Relaxer) {
    match (linear.as_literal(), link) {
        (Some(literal), Link::Iff) => relaxer.equal(boolean, literal),
        (Some(literal), Link::Implies) => relaxer.at_most(boolean, literal),
        (None, _) => {
            imply(Literal::is_true(boolean), linear, relaxer);
            if link == Link::Iff {
                imply(!Literal::is_true(boolean), &linear.negation(), relaxer);
            }
        }
    }
}

fn imply(condition: Literal, linear: &Linear, relaxer: &mut dyn Relaxer) {
    if linear.relation == Relation::Different {
        differ(condition.into(), linear, relaxer);
        return;
    }
    // "One of these implies this" is far tighter as a row for each.
    let terms = linear.terms.iter().map(|&(factor, var)| (factor, View::signed(var, factor < 0)));
    let least = terms.clone().map(|it| i128::from(it.0.abs()) * i128::from(relaxer.bounds(it.1).0));
    if least.sum::<i128>() == linear.rhs {
        for (_, view) in terms {
            let least = relaxer.bounds(view).0;
            relaxer.require_if(condition, Affine::from(view).plus(-1, Affine::number(least)));
        }
        return;
    }
    relaxer.require_if(condition, linear.into());
    if linear.relation == Relation::Equal {
        relaxer.require_if(condition, Affine::default().plus(-1, linear));
    }
}

/// Where the condition is 1, two variables have no pair of values that would make up the total.
fn differ(condition: Affine, linear: &Linear, relaxer: &mut dyn Relaxer) -> Option<()> {
    let [(a @ (1 | -1), x), (b @ (1 | -1), y)] = linear.terms[..] else { return None };
    let (x, y) = (View::signed(x, a < 0), View::signed(y, b < 0));
    let few = |view| relaxer.small_domain(view).filter(|it| it.len() <= MAX_VALUES_TO_DIFFER);
    let (firsts, seconds) = (few(x)?, few(y)?);
    relaxer.affords(3 * firsts.len() as usize).then_some(())?;
    for first in firsts.iter() {
        let clashes = |&second: &i64| i128::from(first) + i128::from(second) == linear.rhs;
        if let Some(second) = seconds.iter().find(clashes) {
            let both = Affine::total([Literal::equal(x, first), Literal::equal(y, second)]);
            relaxer.at_most(both.plus(1, condition.clone()), Affine::number(2));
        }
    }
    Some(())
}

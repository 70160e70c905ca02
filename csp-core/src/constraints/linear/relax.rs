//! Linear constraints in the linear relaxation.

use super::Linear;
use crate::constraints::{Affine, Column, Relaxer};
use crate::kernel::{Literal, Sense, View};
use crate::terms::{Link, Relation};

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
    // "One of these implies this" is far tighter as a row for each.
    let terms = linear.terms.iter().map(|&(factor, var)| (factor, View::signed(var, factor < 0)));
    let least = terms.clone().map(|it| i128::from(it.0.abs()) * i128::from(relaxer.bounds(it.1).0));
    if linear.relation != Relation::Different && least.sum::<i128>() == linear.rhs {
        for (_, view) in terms {
            let least = relaxer.bounds(view).0;
            relaxer.require_if(condition, Affine::from(view).plus(-1, Affine::number(least)));
        }
        return;
    }
    if linear.relation != Relation::Different {
        relaxer.require_if(condition, linear.into());
    }
    if linear.relation == Relation::Equal {
        relaxer.require_if(condition, Affine::default().plus(-1, linear));
    }
}

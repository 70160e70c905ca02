//! Restates flat statements over the problem's variables, and judges overflow in sums.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::Domain;
use crate::constraints::linear::Linear;
use crate::constraints::member::Member;
use crate::constraints::{Form, Rule, Scope};
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::problem::graph::{Statement, Sum};
use crate::terms::{Link, Relation, Terms, Test};

/// Each method gives `None` on overflow.
pub(super) struct Lowering<'a> {
    /// By slot.
    pub views: &'a [Option<View>],
    /// By `Var`.
    pub domains: &'a [Domain],
}

impl Lowering<'_> {
    /// Adds what a statement comes to, unless that is nothing.
    pub fn add(&self, statement: &Statement, constraints: &mut Vec<Compiled>) -> Option<()> {
        let operands = &statement.operands;
        let form = match &statement.rule {
            Rule::Holds(Test::Compare(relation)) => {
                Form::Linear(self.linear(&operands[0], *relation)?)
            }
            Rule::Defines => {
                Form::Linear(self.linear(&operands[1].minus(&operands[0]), Relation::Equal)?)
            }
            Rule::Reified(Test::Compare(relation), link) => {
                let linear = self.linear(&operands[0], *relation)?;
                let literal = self.view(&operands[1])?;
                match (literal.var, literal.offset, link) {
                    (Var::ZERO, 1, _) => Form::Linear(linear),
                    (Var::ZERO, _, Link::Iff) => Form::Linear(linear.negation()),
                    (Var::ZERO, _, Link::Implies) => return Some(()),
                    _ => Form::Reified { linear, literal, link: *link },
                }
            }
            Rule::Holds(test) => {
                let views = [self.view(&operands[0])?, View::constant(1)];
                Form::Global(
                    Arc::new(Member { set: test.allowed(), link: Link::Iff }),
                    views.into(),
                )
            }
            Rule::Reified(test, link) => {
                let member = Member { set: test.allowed(), link: *link };
                Form::Global(Arc::new(member), self.scope(operands)?)
            }
            Rule::AllDifferent => Form::AllDifferent(upright(self.scope(operands)?)),
            Rule::Global(global) => Form::Global(Arc::clone(global), self.scope(operands)?),
            Rule::Malformed { .. } => unreachable!("refused as the graph was made"),
        };
        let Statement { consistency, is_implied, ref origins, .. } = *statement;
        constraints.push(Compiled { form, consistency, origins: origins.clone(), is_implied });
        Some(())
    }

    fn terms(&self, sum: &Sum) -> Option<Terms<Var>> {
        let (mut terms, mut constant) = (SmallVec::with_capacity(sum.terms.len()), sum.constant);
        for &(factor, slot) in &sum.terms {
            let view = self.views[slot.index()].expect("a variable or a helper");
            constant = constant.checked_add(factor.checked_mul(view.offset.into())?)?;
            if view.var != Var::ZERO {
                terms.push((if view.negated { -factor } else { factor }, view.var));
            }
        }
        Some(Terms::new(terms, constant))
    }

    fn linear(&self, sum: &Sum, relation: Relation) -> Option<Linear> {
        let sum = self.terms(sum)?;
        sum.range(|var| &self.domains[var.index()])?;
        let terms = sum.terms.iter().map(|&(factor, var)| Some((negatable(factor)?, var)));
        Some(Linear::new(terms.collect::<Option<_>>()?, relation, -sum.constant))
    }

    fn scope(&self, operands: &[Sum]) -> Option<Scope> {
        let mut views = Scope::with_capacity(operands.len());
        for operand in operands {
            views.push(self.view(operand)?);
        }
        Some(views)
    }

    pub fn view(&self, view: &Sum) -> Option<View> {
        if let ([(1, slot)], 0) = (&view.terms[..], view.constant) {
            return self.views[slot.index()];
        }
        let sum = self.terms(view)?;
        let offset = negatable(sum.constant)?;
        Some(match sum.terms[..] {
            [(sign, var)] => View { var, negated: sign < 0, offset },
            _ => View::constant(offset),
        })
    }
}

fn negatable(number: i128) -> Option<i64> {
    i64::try_from(number).ok().filter(|&number| number != i64::MIN)
}

/// Values differ just when their negatives do, and a view that is not negated is cheaper to read.
fn upright(mut views: Scope) -> Scope {
    if views.iter().all(|view| view.negated || view.var == Var::ZERO) {
        for view in &mut views {
            (view.negated, view.offset) = (false, -view.offset);
        }
    }
    views
}

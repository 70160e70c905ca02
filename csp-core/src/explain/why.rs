//! The arithmetic behind a failure or a pruning, for sums and all-different. It is worked out
//! afresh from the domains, so it is true whatever the propagator did; where it finds no simple
//! reason it gives none.

use std::collections::HashMap;

use super::words::{Words, listed, sum, values};
use crate::constraints::Rule;
use crate::model::Relation;
use crate::presolve::terms::Terms;
use crate::{ConstraintId, Domain, Expr, IntVar};

pub(crate) struct Why<'a> {
    pub words: Words<'a>,
    /// The domains before the step. None is empty.
    pub domains: &'a [Domain],
}

type Term = (i128, IntVar);

/// `terms` must come to a total within `least..=most`, of which one may be missing.
struct Sum {
    terms: Vec<Term>,
    least: Option<i128>,
    most: Option<i128>,
}

impl Sum {
    /// `must be 34`, for what is left when other terms make `known`.
    fn goal(&self, known: i128) -> String {
        match (self.least, self.most) {
            (Some(least), None) => format!("at least {}", least - known),
            (None, Some(most)) => format!("at most {}", most - known),
            (total, _) => (total.unwrap_or_default() - known).to_string(),
        }
    }
}

impl Why<'_> {
    /// Why a constraint cannot hold.
    pub fn fails(&self, id: ConstraintId) -> Option<String> {
        let constraint = &self.words.model.constraints()[id.index()];
        match constraint.rule {
            Rule::AllDifferent => self.clash(&constraint.operands),
            _ => self.sum_fails(&self.sum(id)?),
        }
    }

    /// Why a constraint leaves `var` no more than `left`.
    pub fn prunes(&self, id: ConstraintId, var: IntVar, left: &Domain) -> Option<String> {
        let constraint = &self.words.model.constraints()[id.index()];
        match constraint.rule {
            Rule::AllDifferent => self.taken(&constraint.operands, var, left),
            _ => self.sum_prunes(&self.sum(id)?, var, left),
        }
    }

    /// `a is 3, b is 1 or 2`, for the variables that have lost values.
    pub fn state(&self, vars: impl Iterator<Item = IntVar>) -> Option<String> {
        let declared = self.words.model.domains();
        let is_telling = |var: &IntVar| {
            self.value(*var).is_some() || self.domains[var.index()] != declared[var.index()]
        };
        let telling: Vec<_> = vars.filter(is_telling).collect();
        (!telling.is_empty()).then(|| listed(telling, "; ", |var| self.is(var)))
    }

    fn is(&self, var: IntVar) -> String {
        format!("{} is {}", self.words.variable(var), values(&self.domains[var.index()]))
    }

    fn value(&self, var: IntVar) -> Option<i64> {
        self.domains[var.index()].value()
    }

    fn fixed(&self, expr: &Expr) -> Option<i128> {
        let is_fixed = expr.terms.iter().all(|&(_, var)| self.value(var).is_some());
        is_fixed.then(|| expr.evaluate(|var| self.value(var).unwrap_or_default()))
    }

    fn clash(&self, operands: &[Expr]) -> Option<String> {
        let mut holders = HashMap::new();
        operands.iter().find_map(|expr| {
            let value = self.fixed(expr)?;
            let (first, second) = (holders.insert(value, expr)?, expr);
            let [first, second] = [first, second].map(|it| self.words.expr(it));
            Some(format!("{first} and {second} would both be {value}"))
        })
    }

    fn taken(&self, operands: &[Expr], var: IntVar, left: &Domain) -> Option<String> {
        operands.iter().find(|&expr| *expr == Expr::from(var))?;
        let removed = self.domains[var.index()].difference(left);
        let holders: Vec<_> = (operands.iter())
            .filter_map(|expr| Some((expr, i64::try_from(self.fixed(expr)?).ok()?)))
            .filter(|&(_, value)| removed.contains(value))
            .collect();
        let explained: Domain = holders.iter().map(|&(_, value)| value).collect();
        let say = |(expr, value)| format!("{} is {value}", self.words.expr(expr));
        (explained == removed).then(|| listed(holders, " and ", say))
    }

    fn sum(&self, id: ConstraintId) -> Option<Sum> {
        let (sum, relation) = Terms::of_comparison(&self.words.model.constraints()[id.index()])?;
        // Within this range, nothing below can overflow.
        sum.range(|var| &self.domains[var.index()])?;
        let (mut terms, total) = (sum.terms.to_vec(), -sum.constant);
        let (least, most) = match relation {
            Relation::Equal => (Some(total), Some(total)),
            Relation::AtMost => (None, Some(total)),
            Relation::Different => return None,
        };
        if terms.first()?.0 > 0 {
            return Some(Sum { terms, least, most });
        }
        terms.iter_mut().for_each(|term| term.0 = -term.0);
        Some(Sum { terms, least: most.map(|it| -it), most: least.map(|it| -it) })
    }

    fn range(&self, terms: &[Term]) -> (i128, i128) {
        terms.iter().fold((0, 0), |(least, most), &(coefficient, var)| {
            let (min, max) = self.domains[var.index()].bounds();
            let [a, b] = [min, max].map(|end| coefficient * i128::from(end));
            (least + a.min(b), most + a.max(b))
        })
    }

    fn named(&self, terms: &[Term]) -> String {
        sum(terms, |var| self.words.variable(var))
    }

    /// `a + b = 1 + 2 = 3`, for terms that are all fixed.
    fn worked(&self, terms: &[Term]) -> String {
        let (names, total) = (self.named(terms), self.range(terms).0);
        let number = |var| match self.value(var).unwrap_or_default() {
            value @ 0.. => value.to_string(),
            value => format!("({value})"),
        };
        match terms {
            [(1, _)] => format!("{names} is {total}"),
            _ => format!("{names} = {} = {total}", sum(terms, number)),
        }
    }

    fn sum_fails(&self, sum: &Sum) -> Option<String> {
        let (fixed, open): (Vec<_>, Vec<_>) =
            sum.terms.iter().partition(|term| self.value(term.1).is_some());
        let (known, (least, most)) = (self.range(&fixed).0, self.range(&open));
        let is_short = sum.least.is_some_and(|goal| known + most < goal);
        let is_over = sum.most.is_some_and(|goal| known + least > goal);
        if open.is_empty() {
            let (worked, goal) = (self.worked(&fixed), sum.goal(0));
            return (is_short || is_over).then(|| format!("{worked}, but it must be {goal}"));
        }

        let mut subject = self.named(&open);
        let obstacle = match open[..] {
            [(1, var)] => {
                if fixed.len() > 1 {
                    subject = format!("the last {}, {subject},", self.words.noun);
                }
                format!("it can only be {}", values(&self.domains[var.index()]))
            }
            _ if is_short => format!("it is at most {most}"),
            _ if is_over => format!("it is at least {least}"),
            [(_, var)] => self.is(var),
            _ => return None,
        };
        let need = format!("{subject} would have to be {}, but {obstacle}", sum.goal(known));
        Some(if fixed.is_empty() { need } else { self.given(sum, &self.worked(&fixed), &need) })
    }

    fn given(&self, sum: &Sum, known: &str, consequence: &str) -> String {
        format!("{}, so {consequence}", self.premise(sum, known))
    }

    fn premise(&self, sum: &Sum, known: &str) -> String {
        // "The total" would leave a reader guessing at signs and factors.
        let is_plain = sum.terms.iter().all(|term| term.0 == 1);
        let total = if is_plain { "the total".to_owned() } else { self.named(&sum.terms) };
        format!("{known} and {total} must be {}", sum.goal(0))
    }

    fn sum_prunes(&self, sum: &Sum, var: IntVar, left: &Domain) -> Option<String> {
        let (own, others): (Vec<_>, Vec<_>) = sum.terms.iter().partition(|term| term.1 == var);
        let (&[(coefficient, _)], false) = (&own[..], others.is_empty()) else { return None };
        let (least, most) = self.range(&others);
        let (mut needs_most, mut needs_least) = (false, false);
        for range in self.domains[var.index()].difference(left).ranges() {
            let ends = [*range.start(), *range.end()].map(|end| coefficient * i128::from(end));
            if sum.least.is_some_and(|goal| ends.iter().all(|end| end + most < goal)) {
                needs_most = true;
            } else if sum.most.is_some_and(|goal| ends.iter().all(|end| end + least > goal)) {
                needs_least = true;
            } else {
                return None;
            }
        }
        let names = self.named(&others);
        let known = match (needs_least, needs_most) {
            _ if least == most => self.worked(&others),
            (true, true) => format!("{names} is {least} to {most}"),
            (true, false) => format!("{names} is at least {least}"),
            (false, _) => format!("{names} is at most {most}"),
        };
        Some(self.premise(sum, &known))
    }
}

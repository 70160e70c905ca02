//! Gives a value to each integer without bounds that matters only where it equals something.
//!
//! MiniZinc makes one of `let { var int: h; constraint h = e } in …` under a condition, as in its own
//! `product`. Where the condition fails `h` may be anything, so no range would be known to hold all
//! solutions. It may as well equal `e` there too, if no constraint minds the condition being true.

use csp_core::Consistency;

use crate::program::{Constraint, Guard, Program, Term, Type, Value};
use crate::translate::named;

/// No more items are looked at for one variable, which keeps this linear.
const MAX_ITEMS: usize = 64;

struct Uses<'p, 'a> {
    program: &'p Program<'a>,
    is_named: &'p [bool],
    /// By variable: the items that have it.
    items: &'p [Vec<usize>],
    looks_left: usize,
}

pub fn bind(program: &mut Program) {
    let is_local = |index: &usize| {
        let variable = &program.variables[*index];
        variable.introduced && !variable.defined && variable.domain.len() == u64::MAX
    };
    let locals = Vec::from_iter((0..program.variables.len()).filter(is_local));
    if locals.is_empty() {
        return;
    }
    let (is_named, mut items) = (named(program), vec![Vec::new(); program.variables.len()]);
    for (place, item) in program.constraints.iter().enumerate() {
        item.variables().for_each(|index| items[index].push(place));
    }
    for local in locals {
        let mut uses = Uses { program, is_named: &is_named, items: &items, looks_left: MAX_ITEMS };
        let Some((place, guard)) = uses.equation(local) else { continue };
        program.constraints[place].guard = Guard::Always;
        let arguments = [guard, Term::Constant(1)].map(|it| Value::Scalar(Type::Bool, it)).into();
        let (predicate, consistency) = ("bool_eq", Consistency::Auto);
        program.constraints.push(Constraint {
            predicate,
            arguments,
            consistency,
            defines: None,
            ..program.constraints[place]
        });
    }
}

impl<'p> Uses<'p, '_> {
    /// The items that have a variable, besides the one that computes it. There are none if a question
    /// names it, or they are too many.
    fn others(&mut self, index: usize, own: Option<usize>) -> Option<Vec<usize>> {
        self.looks_left = self
            .looks_left
            .checked_sub(self.items[index].len())
            .filter(|_| !self.is_named[index])?;
        let mut items = self.items[index].clone();
        own.and_then(|own| items.iter().position(|&it| it == own))
            .inspect(|&at| _ = items.remove(at));
        Some(items)
    }

    /// The Boolean that tells whether an item holds, if it is free to.
    fn verdict(&self, place: usize) -> Option<usize> {
        let Guard::Iff(Term::Variable(index)) = self.program.constraints[place].guard else {
            return None;
        };
        (self.program.variables[index].domain.len() == 2).then_some(index)
    }

    /// The item `b ↔ local = e` that may always hold, and its `b`. All that depends on the variable must
    /// be total functions and conditions, and end in one conjunction that has `b`.
    fn equation(&mut self, local: usize) -> Option<(usize, Term)> {
        let (mut dependents, mut conditions, mut conjunction) =
            (vec![(local, None)], Vec::new(), None);
        let mut next = 0;
        while let Some(&(index, own)) = dependents.get(next) {
            next += 1;
            for place in self.others(index, own)? {
                if let Some(verdict) = self.verdict(place) {
                    let [user] = self.others(verdict, Some(place))?[..] else { return None };
                    let item = &self.program.constraints[user];
                    let is_member =
                        item.predicate == "array_bool_and" && self.verdict(user) != Some(verdict);
                    (is_member && *conjunction.get_or_insert(user) == user).then_some(())?;
                    conditions.push(place);
                } else {
                    let result = (self.product(place).filter(|&it| it > index)?, Some(place));
                    dependents.extend((!dependents.contains(&result)).then_some(result));
                }
            }
        }
        self.may_hold(conjunction?)?;
        let is_independent = |term: Term| dependents.iter().all(|it| term.variable() != Some(it.0));
        conditions.into_iter().find_map(|place| {
            let item = &self.program.constraints[place];
            let ("int_eq", &[Value::Scalar(_, a), Value::Scalar(_, b)]) =
                (item.predicate, &item.arguments[..])
            else {
                return None;
            };
            [(a, b), (b, a)]
                .into_iter()
                .find(|it| it.0 == Term::Variable(local) && is_independent(it.1))?;
            Some((place, item.guard.term()?))
        })
    }

    /// The result of a product, if that may be any integer.
    fn product(&self, place: usize) -> Option<usize> {
        let item = &self.program.constraints[place];
        let ("int_times", Guard::Always, [.., Value::Scalar(_, Term::Variable(result))]) =
            (item.predicate, item.guard, &item.arguments[..])
        else {
            return None;
        };
        (self.program.variables[*result].domain.len() == u64::MAX).then_some(*result)
    }

    /// Gives `None` unless a conjunction or a clause can turn true with no harm to any constraint.
    fn may_hold(&mut self, place: usize) -> Option<()> {
        let verdict = self.verdict(place)?;
        self.others(verdict, Some(place))?.into_iter().try_for_each(|user| {
            let item = &self.program.constraints[user];
            let is_positive = match (item.predicate, &item.arguments[..]) {
                ("array_bool_or" | "array_bool_and", _) => true,
                ("bool_clause", [_, negative]) => {
                    !negative.terms().contains(&Term::Variable(verdict))
                }
                _ => false,
            };
            (is_positive && item.guard.term() != Some(Term::Variable(verdict))).then_some(())?;
            match item.guard {
                Guard::Always | Guard::If(_) | Guard::Iff(Term::Constant(1)) => Some(()),
                _ => self.may_hold(user),
            }
        })
    }
}

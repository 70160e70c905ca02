//! "Not both" between Booleans. A clique of those becomes "at most one", which is less to run, and
//! in which a linear relaxation sees far more.

use super::cover::Conflicts;
use super::edges::Edges;
use crate::Domain;
use crate::constraints::Form;
use crate::constraints::clause::Clause;
use crate::constraints::parts::compare;
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::terms::Relation;

/// A smaller clique saves nothing.
const MIN_MEMBERS: usize = 4;

/// Twice a variable, and one more if it is to have the lesser of its two values.
pub(super) type Choice = u32;

pub(super) struct Exclusions<'a> {
    pub seeds: Vec<([Choice; 2], u32)>,
    /// By choice: those that it excludes.
    pub edges: Edges<Choice>,
    pub domains: &'a [Domain],
}

impl<'a> Exclusions<'a> {
    /// Unless there are too few to say anything together.
    pub fn new(constraints: &[Compiled], domains: &'a [Domain]) -> Option<Self> {
        let seeds = constraints
            .iter()
            .zip(0..)
            .filter_map(|(it, id)| Some((excluded(&it.form, domains)?, id)));
        let seeds = Some(Vec::from_iter(seeds)).filter(|it| it.len() > 1)?;
        let both_ways =
            |&([a, b], id): &([Choice; 2], u32)| [(a as usize, (b, id)), (b as usize, (a, id))];
        Some(Self {
            edges: Edges::new(2 * domains.len(), seeds.iter().flat_map(both_ways)),
            seeds,
            domains,
        })
    }

    /// What is 1 under the choice, and else 0.
    pub fn view(&self, choice: Choice) -> View {
        let (var, negated) = (Var(choice / 2), choice % 2 == 1);
        let (min, max) = self.domains[var.index()].bounds();
        View { var, negated, offset: if negated { max } else { -min } }
    }
}

impl Conflicts for Exclusions<'_> {
    type Member = Choice;

    fn between(&self, one: Choice, other: Choice) -> impl Iterator<Item = usize> {
        self.edges.between(one as usize, other)
    }

    fn candidates(&self, [a, b]: [Choice; 2]) -> (Vec<Choice>, usize) {
        let of = |choice: Choice| self.edges.of(choice as usize);
        let (fewer, other) = if of(a).len() <= of(b).len() { (of(a), b) } else { (of(b), a) };
        let near = fewer.iter().map(|edge| edge.0).filter(|_| fewer.len() + 1 >= MIN_MEMBERS);
        let mut candidates = Vec::from_iter(near.filter(|&it| self.are_apart(other, it)));
        candidates.dedup();
        (candidates, fewer.len())
    }

    fn form(&self, clique: &[Choice]) -> Option<Form> {
        let views = clique.iter().map(|&choice| self.view(choice));
        (clique.len() >= MIN_MEMBERS)
            .then(|| Form::Linear(compare(views, Relation::AtMost, [View::constant(1)])))
    }
}

/// The two choices that a constraint does not allow together, if that is all it says.
fn excluded(form: &Form, domains: &[Domain]) -> Option<[Choice; 2]> {
    let least = |var: Var| Some(&domains[var.index()]).filter(|it| it.is_boolean())?.min();
    let choice = |var: Var, is_lesser: bool| 2 * var.0 + u32::from(is_lesser);
    match form {
        Form::Global(global, views) if views.len() == 2 && global.is::<Clause>() => {
            (least(views[0].var)
                .and(least(views[1].var))
                .filter(|_| views[0].var != views[1].var))?;
            Some([views[0], views[1]].map(|view| choice(view.var, !view.negated)))
        }
        Form::Linear(linear) if linear.relation == Relation::AtMost && linear.is_unit() => {
            let [a, b] = linear.terms[..] else { return None };
            let top = |(sign, var): (i64, Var)| {
                Some(i128::from(sign * least(var)? + i64::from(sign > 0)))
            };
            (top(a)? + top(b)? == linear.rhs + 1).then(|| [a, b].map(|it| choice(it.1, it.0 < 0)))
        }
        _ => None,
    }
}

//! Merges cliques of disequalities `x ≠ ±y + c` into all-different constraints over views.

use super::cover::{Conflicts, cover};
use super::edges::Edges;
use crate::constraints::Form;
use crate::kernel::{Var, View};
use crate::terms::{Relation, ascending};
use crate::{Domain, Problem};

/// Offsets and values within this cannot take a view out of range.
const SMALL: i64 = Domain::MAX / 2;

/// By variable `x`: each `±y + c` that `x` differs from.
struct Disequalities(Edges<View>);

pub(super) fn merge(problem: &mut Problem) {
    let is_small = |var: Var| {
        let (min, max) = problem.domains[var.index()].bounds();
        -SMALL <= min && max <= SMALL
    };
    let found = problem
        .constraints
        .iter()
        .zip(0..)
        .filter_map(|(it, id)| Some((disequality(&it.form)?, id)));
    let small = found.filter(|&((x, y), _)| is_small(x) && is_small(y.var));
    let seeds = Vec::from_iter(small.map(|((x, y), id)| ([View::from(x), y], id)));
    if seeds.len() >= 3 {
        let both_ways = |&([x, y], id): &([View; 2], u32)| {
            [(x.var.index(), (y, id)), (y.var.index(), (seen_from(y, x), id))]
        };
        let graph =
            Disequalities(Edges::new(problem.domains.len(), seeds.iter().flat_map(both_ways)));
        cover(&graph, &seeds, &mut problem.constraints);
    }
}

/// `x` and the `±y + c` that it must differ from.
pub(in crate::problem::presolve) fn disequality(form: &Form) -> Option<(Var, View)> {
    let Form::Linear(linear) = form else { return None };
    let offset = i64::try_from(linear.rhs).ok().filter(|rhs| rhs.unsigned_abs() <= SMALL as u64)?;
    match (linear.relation, &linear.terms[..]) {
        (Relation::Different, &[(1, x), (sign @ (1 | -1), var)]) => {
            Some((x, View { var, negated: sign > 0, offset }))
        }
        _ => None,
    }
}

/// What the variable of `one` equals when `one` equals `other`.
fn seen_from(one: View, other: View) -> View {
    View { var: other.var, negated: one.negated != other.negated, offset: one.inner(other.offset) }
}

impl Disequalities {
    /// The edges from one variable to another.
    fn joining(&self, one: Var, other: Var) -> impl Iterator<Item = View> + Clone {
        let edges = self.0.of(one.index());
        let rest = edges[edges.partition_point(|edge| edge.0.var < other)..].iter();
        rest.map(|edge| edge.0).take_while(move |view| view.var == other)
    }
}

impl Conflicts for Disequalities {
    type Member = View;

    fn between(&self, one: View, other: View) -> impl Iterator<Item = usize> {
        self.0.between(one.var.index(), seen_from(one, other))
    }

    fn are_apart(&self, a: View, b: View) -> bool {
        match a.var == b.var {
            true => a.negated == b.negated && a.offset != b.offset,
            false => self.between(a, b).next().is_some(),
        }
    }

    /// The first is a plain variable.
    fn candidates(&self, [first, second]: [View; 2]) -> (Vec<View>, usize) {
        let neighbours = self.0.of(first.var.index());
        let mut candidates = Vec::from_iter(
            neighbours.iter().map(|edge| edge.0).filter(|&it| self.are_apart(second, it)),
        );
        candidates.dedup();
        // The first variable may be a member again, with another offset.
        let back = self.joining(second.var, first.var).map(|view| View {
            var: first.var,
            negated: view.negated != second.negated,
            offset: second.outer(view.offset),
        });
        candidates.extend(back.filter(|&it| self.are_apart(first, it) && it.offset.abs() <= SMALL));
        (candidates, neighbours.len())
    }

    /// A few members are easily a clique by chance, which would only take apart what their pairs
    /// say. It is none if they have no offsets, or no other disequalities between them.
    fn form(&self, clique: &[View]) -> Option<Form> {
        let is_alone = |one: View, other: View| {
            let mut own = self.joining(one.var, other.var);
            own.next().is_some_and(|first| own.all(|it| it == first))
        };
        let is_worthwhile = match ascending(clique.iter().map(|view| view.var)).len() {
            3 => {
                clique.iter().all(|&view| view == view.var.into())
                    || (0..clique.len()).all(|a| (0..a).all(|b| is_alone(clique[a], clique[b])))
            }
            vars => vars > 3,
        };
        is_worthwhile.then(|| Form::AllDifferent(clique.into()))
    }
}

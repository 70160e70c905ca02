//! Merges cliques of disequalities `x ≠ ±y + c` into all-different constraints over views.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::lower::compiled;
use crate::constraints::Form;
use crate::kernel::{Var, View};
use crate::terms::{Relation, Sorting, ascending};
use crate::{Domain, Problem};

/// Look-ups allowed for each disequality, which keeps the search for cliques about linear.
const EFFORT: usize = 48;
const BASE_EFFORT: usize = 1 << 20;
/// Offsets and values within this cannot take a view out of range.
const SMALL: i64 = Domain::MAX / 2;

struct Graph {
    /// By variable `x`, sorted: each `±y + c` that `x` differs from, and the constraint that says so.
    edges: Vec<Vec<(View, u32)>>,
    /// By constraint: whether a clique has absorbed it.
    covered: FixedBitSet,
    effort_left: usize,
}

pub(super) fn merge(problem: &mut Problem) {
    let is_small = |var: Var| {
        let (min, max) = problem.domains[var.index()].bounds();
        -SMALL <= min && max <= SMALL
    };
    let seeds: Vec<_> = (problem.constraints.iter().zip(0u32..))
        .filter_map(|(constraint, id)| Some((disequality(&constraint.form)?, id)))
        .filter(|&((x, y), _)| is_small(x) && is_small(y.var))
        .collect();
    if seeds.len() < 3 {
        return;
    }
    let mut graph = Graph {
        edges: vec![Vec::new(); problem.domains.len()],
        covered: FixedBitSet::with_capacity(problem.constraints.len()),
        effort_left: BASE_EFFORT + EFFORT * seeds.len(),
    };
    for &((x, y), id) in &seeds {
        graph.edges[x.index()].push((y, id));
        graph.edges[y.var.index()].push((seen_from(y, x.into()), id));
    }
    graph.edges.iter_mut().for_each(|edges| edges.order());

    let mut merged = Vec::new();
    for &((x, other), id) in &seeds {
        if graph.covered.contains(id as usize) || graph.effort_left == 0 {
            continue;
        }
        let clique = graph.grow(x.into(), other);
        if graph.is_worthwhile(&clique) {
            let absorbed = graph.cover(&clique);
            let origins = absorbed.iter().flat_map(|&id| &problem.constraints[id].origins);
            merged.push(compiled(Form::AllDifferent(clique.into()), origins.copied()));
        }
    }
    let mut ids = 0..;
    problem.constraints.retain(|_| ids.next().is_some_and(|id| !graph.covered.contains(id)));
    problem.constraints.extend(merged);
}

/// `x` and the `±y + c` that it must differ from.
pub(super) fn disequality(form: &Form) -> Option<(Var, View)> {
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

impl Graph {
    /// The constraints that keep two members apart: one, unless the model repeats itself.
    fn between(&self, one: View, other: View) -> impl Iterator<Item = usize> {
        let (edges, wanted) = (&self.edges[one.var.index()], seen_from(one, other));
        let from = edges.partition_point(|edge| edge.0 < wanted);
        edges[from..].iter().take_while(move |edge| edge.0 == wanted).map(|edge| edge.1 as usize)
    }

    /// A few members are easily a clique by chance, which would only take apart what their pairs
    /// say. It is none if they have no offsets, or no other disequalities between them.
    fn is_worthwhile(&self, clique: &[View]) -> bool {
        let vars = ascending(clique.iter().map(|view| view.var));
        if vars.len() != 3 {
            return vars.len() > 3;
        }
        let is_alone = |one: View, other: View| {
            let edges = &self.edges[one.var.index()];
            let own = &edges[edges.partition_point(|edge| edge.0.var < other.var)..];
            one.var != other.var
                && own.iter().take_while(|it| it.0.var == other.var).all(|it| it.0 == own[0].0)
        };
        clique.iter().all(|&view| view == view.var.into())
            || (0..clique.len()).all(|a| (0..a).all(|b| is_alone(clique[a], clique[b])))
    }

    fn spend(&mut self, look_ups: usize) {
        self.effort_left = self.effort_left.saturating_sub(look_ups);
    }

    /// A maximal clique around two members, of which the first is a plain variable.
    fn grow(&mut self, first: View, second: View) -> Vec<View> {
        /// How many other candidates each one is tried against, to rank it.
        const SAMPLE: usize = 32;
        let differ = |a: View, b: View| match a.var == b.var {
            true => a.negated == b.negated && a.offset != b.offset,
            false => self.between(a, b).next().is_some(),
        };
        let neighbours = &self.edges[first.var.index()];
        let mut candidates: Vec<_> =
            neighbours.iter().map(|edge| edge.0).filter(|&it| differ(second, it)).collect();
        candidates.dedup();
        // The first variable may be a member again, with another offset.
        let theirs = &self.edges[second.var.index()];
        let back = theirs[theirs.partition_point(|edge| edge.0.var < first.var)..].iter();
        let back = back.take_while(|edge| edge.0.var == first.var).map(|edge| View {
            var: first.var,
            negated: edge.0.negated != second.negated,
            offset: second.outer(edge.0.offset),
        });
        candidates.extend(back.filter(|&it| differ(first, it) && it.offset.abs() <= SMALL));
        // Well-connected candidates go first: a stray one would cut the clique short.
        let sample: Vec<_> =
            candidates.iter().copied().step_by(candidates.len() / SAMPLE + 1).collect();
        candidates.order_by_cached_key(|&it| {
            Reverse(sample.iter().filter(|&&other| other == it || differ(it, other)).count())
        });
        let mut look_ups = neighbours.len() + candidates.len() * sample.len();
        let mut clique = vec![first, second];
        for candidate in candidates {
            let joined = clique.iter().rev().take_while(|&&it| differ(candidate, it)).count();
            look_ups += joined;
            if joined == clique.len() {
                clique.push(candidate);
            }
        }
        self.spend(look_ups);
        clique
    }

    /// Marks the clique's disequalities as absorbed, and lists them.
    fn cover(&mut self, clique: &[View]) -> Vec<usize> {
        let pairs = (0..clique.len()).flat_map(|a| (0..a).map(move |b| (clique[a], clique[b])));
        let absorbed: Vec<_> = pairs.flat_map(|(a, b)| self.between(a, b)).collect();
        self.covered.extend(absorbed.iter().copied());
        absorbed
    }
}

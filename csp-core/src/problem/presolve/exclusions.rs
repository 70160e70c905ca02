//! Merges cliques of "not both" between Booleans into "at most one". That is less to run, and a
//! linear relaxation sees far more in it.

use fixedbitset::FixedBitSet;

use super::lower::compiled;
use crate::constraints::Form;
use crate::constraints::clause::Clause;
use crate::constraints::parts::compare;
use crate::kernel::{Var, View};
use crate::terms::{Relation, Sorting};
use crate::{Domain, Problem};

/// Look-ups allowed in all and for each pair, which keeps the search for cliques about linear.
const BASE_EFFORT: usize = 1 << 20;
const EFFORT_PER_PAIR: usize = 48;
/// A smaller one saves nothing.
const MIN_MEMBERS: usize = 4;

/// Twice a variable, and one more if it is to have the lesser of its two values.
type Choice = u32;

struct Graph {
    /// By choice: where its edges start.
    starts: Vec<u32>,
    /// For each choice in turn, sorted: one that it excludes, and the constraint that says so.
    edges: Vec<(Choice, u32)>,
    effort_left: usize,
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

pub(super) fn merge(problem: &mut Problem) {
    let Problem { constraints, domains, .. } = problem;
    let pairs =
        constraints.iter().zip(0..).filter_map(|(it, id)| Some((excluded(&it.form, domains)?, id)));
    let pairs = Vec::from_iter(pairs);
    if pairs.len() < MIN_MEMBERS {
        return;
    }
    let mut graph = Graph::new(&pairs, 2 * domains.len());
    let (mut covered, mut merged) = (FixedBitSet::with_capacity(constraints.len()), Vec::new());
    for &(pair, id) in &pairs {
        let clique = (!covered.contains(id as usize)).then(|| graph.grow(pair)).flatten();
        let Some(clique) = clique.filter(|it| it.len() >= MIN_MEMBERS) else { continue };
        let within = (0..clique.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let absorbed =
            Vec::from_iter(within.flat_map(|(a, b)| graph.between(clique[a], clique[b])));
        covered.extend(absorbed.iter().copied());
        let view = |&choice: &Choice| {
            let (var, negated) = (Var(choice / 2), choice % 2 == 1);
            let (min, max) = domains[var.index()].bounds();
            View { var, negated, offset: if negated { max } else { -min } }
        };
        let form =
            Form::Linear(compare(clique.iter().map(view), Relation::AtMost, [View::constant(1)]));
        merged.push(compiled(
            form,
            absorbed.iter().flat_map(|&id| &constraints[id].origins).copied(),
        ));
    }
    let mut ids = 0..;
    constraints.retain(|_| ids.next().is_some_and(|id| !covered.contains(id)));
    constraints.extend(merged);
}

impl Graph {
    fn new(pairs: &[([Choice; 2], u32)], choices: usize) -> Self {
        let mut starts = vec![0; choices + 1];
        pairs.iter().flat_map(|it| it.0).for_each(|choice| starts[choice as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut edges = vec![(0, 0); 2 * pairs.len()];
        for (from, to, id) in pairs.iter().flat_map(|&([a, b], id)| [(a, b, id), (b, a, id)]) {
            starts[from as usize] -= 1;
            edges[starts[from as usize] as usize] = (to, id);
        }
        starts
            .windows(2)
            .for_each(|ends| edges[ends[0] as usize..ends[1] as usize].sort_unstable());
        Self { starts, edges, effort_left: BASE_EFFORT + EFFORT_PER_PAIR * pairs.len() }
    }

    fn edges(&self, choice: Choice) -> &[(Choice, u32)] {
        &self.edges
            [self.starts[choice as usize] as usize..self.starts[choice as usize + 1] as usize]
    }

    /// The constraints that keep two choices apart: one, unless the model repeats itself.
    fn between(&self, one: Choice, other: Choice) -> impl Iterator<Item = usize> {
        let edges = self.edges(one);
        let from = edges.partition_point(|edge| edge.0 < other);
        edges[from..].iter().take_while(move |edge| edge.0 == other).map(|edge| edge.1 as usize)
    }

    fn excludes(&self, one: Choice, other: Choice) -> bool {
        self.between(one, other).next().is_some()
    }

    /// A maximal clique around two members, unless the effort is spent.
    fn grow(&mut self, mut pair: [Choice; 2]) -> Option<Vec<Choice>> {
        pair.order_by_key(|&choice| self.edges(choice).len());
        let degree = Some(self.edges(pair[0]).len()).filter(|&it| it + 1 >= MIN_MEMBERS)?;
        self.effort_left = self.effort_left.checked_sub(degree)?;
        let near = self.edges(pair[0]).iter().map(|edge| edge.0);
        let mut candidates = Vec::from_iter(near.filter(|&it| self.excludes(pair[1], it)));
        candidates.dedup();
        (candidates.len() + 2 >= MIN_MEMBERS).then_some(())?;
        self.effort_left = self.effort_left.checked_sub(candidates.len().pow(2))?;
        // Well-connected candidates go first: a stray one would cut the clique short.
        let all = candidates.clone();
        candidates.order_by_cached_key(|&it| {
            all.iter().filter(|&&other| !self.excludes(it, other)).count()
        });
        let mut clique = pair.to_vec();
        for candidate in candidates {
            if clique[2..].iter().all(|&member| self.excludes(candidate, member)) {
                clique.push(candidate);
            }
        }
        Some(clique)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Model, sum};

    #[test]
    fn a_clique_that_is_stated_twice_over_becomes_one_constraint() {
        let mut model = Model::new();
        let all: [_; 20] = model.bool_vars();
        for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))).filter(|it| it.0 != it.1) {
            model.post(sum([all[a], all[b]]).at_most(1));
        }
        assert_eq!(model.compile().unwrap().constraints.len(), 1);
    }
}

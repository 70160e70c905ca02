//! Presolve lets variables tied by `y = ±x + c` share one domain. A trace shows them apart again,
//! with each equation passing a pruning on.

use std::collections::{BTreeMap, BTreeSet};

use crate::event::Var;
use crate::presolve::terms::Terms;
use crate::problem::Compiled;
use crate::{ConstraintId, Domain, IntVar, Problem};

/// The equation `to = ±from + offset`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: IntVar,
    pub to: IntVar,
    pub cause: ConstraintId,
    negated: bool,
    offset: i128,
}

impl Edge {
    /// The values of `to` that these values of `from` allow.
    pub fn image(&self, values: &Domain) -> Domain {
        values.moved(self.negated, self.offset)
    }

    pub fn reversed(self) -> Self {
        let offset = if self.negated { self.offset } else { -self.offset };
        Self { from: self.to, to: self.from, offset, ..self }
    }
}

/// A compiled constraint in the model's terms.
pub(super) struct Source {
    /// Its origins, and the equations that tie their variables together. Sorted.
    pub constraints: Vec<ConstraintId>,
    /// For each of its variables, one that the origins mention.
    pub vars: BTreeMap<Var, IntVar>,
}

/// The equations form a forest, since presolve takes only those that join two trees.
pub(super) struct Aliases {
    /// By variable: the edges from it.
    edges: Vec<Vec<Edge>>,
    /// Every edge that leads away from a root, parents first.
    pub downward: Vec<Edge>,
    /// By variable: its depth in its tree, and the edge that leads down to it.
    places: Vec<(usize, Option<Edge>)>,
}

impl Aliases {
    pub fn new(problem: &Problem) -> Self {
        let count = problem.views.len();
        let mut edges = vec![Vec::new(); count];
        for &cause in &problem.aliases {
            let equation = Terms::of_comparison(&problem.model.constraints()[cause.index()]);
            let (Terms { terms, constant }, _) = equation.expect("an alias is an equation");
            let [(a, from), (b, to)] = [terms[0], terms[1]];
            let edge = Edge { from, to, cause, negated: a == b, offset: -b * constant };
            edges[from.index()].push(edge);
            edges[to.index()].push(edge.reversed());
        }
        let mut aliases = Self { edges, downward: Vec::new(), places: vec![(0, None); count] };
        for root in problem.model.vars() {
            if aliases.places[root.index()].1.is_none() {
                for edge in aliases.away_from(root) {
                    let depth = aliases.places[edge.from.index()].0 + 1;
                    aliases.places[edge.to.index()] = (depth, Some(edge));
                    aliases.downward.push(edge);
                }
            }
        }
        aliases
    }

    /// The edges of a variable's tree, pointing away from it, nearest first.
    pub fn away_from(&self, var: IntVar) -> Vec<Edge> {
        let mut found = self.edges[var.index()].clone();
        let mut next = 0;
        while let Some(&last) = found.get(next) {
            found.extend(self.edges[last.to.index()].iter().filter(|edge| edge.to != last.from));
            next += 1;
        }
        found
    }

    pub fn source(&self, problem: &Problem, compiled: &Compiled) -> Source {
        let mut sharers: BTreeMap<Var, BTreeSet<_>> = BTreeMap::new();
        let origins = compiled.origins.iter().map(|id| &problem.model.constraints()[id.index()]);
        for var in origins.flat_map(|constraint| constraint.scope()) {
            let entry = (self.places[var.index()].0, var);
            sharers.entry(problem.views[var.index()].var).or_default().insert(entry);
        }
        // Constants need no equation to agree.
        sharers.remove(&Var::ZERO);

        let mut source = Source { constraints: compiled.origins.to_vec(), vars: BTreeMap::new() };
        for (shared, mut climbers) in sharers {
            source.vars.extend(climbers.first().map(|&(_, var)| (shared, var)));
            // The deepest climbs, until all have met.
            while climbers.len() > 1
                && let Some((depth, var)) = climbers.pop_last()
                && let Some(edge) = self.places[var.index()].1
            {
                source.constraints.push(edge.cause);
                climbers.insert((depth - 1, edge.from));
            }
        }
        source.constraints.sort_unstable();
        source.constraints.dedup();
        source
    }
}

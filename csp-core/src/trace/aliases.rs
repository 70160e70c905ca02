//! Presolve lets variables tied by `y = ±x + c` share one domain. A trace shows them apart again,
//! with each equation passing a pruning on.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::kernel::Var;
use crate::problem::Alias;
use crate::terms::Map;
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

/// The equations form a forest, since presolve takes only those that join two trees.
pub(super) struct Aliases {
    /// By variable: the edges from it.
    edges: Vec<Vec<Edge>>,
    /// Every edge that leads away from a root, parents first.
    pub downward: Vec<Edge>,
    /// By variable: its depth in its tree, and the edge that leads down to it.
    places: Vec<(usize, Option<Edge>)>,
    /// By `Var`: the first variable that is a view of it, and the equations that make a helper one.
    representatives: Vec<(Option<IntVar>, Vec<ConstraintId>)>,
    /// By constraint, once asked for. A nested one compiles to many, which all ask.
    sharers: Vec<OnceLock<Sharers>>,
}

/// For each `Var` that some constraints have, their variables that are views of it.
pub(super) type Sharers = Map<Var, Vec<IntVar>>;

pub(super) fn sharers(problem: &Problem, ids: &[ConstraintId]) -> Sharers {
    let mut sharers = Sharers::default();
    for var in problem.model.scope_of(ids) {
        sharers.entry(problem.views[var.index()].var).or_default().push(var);
    }
    sharers
}

impl Aliases {
    pub fn sharers(&self, problem: &Problem, id: ConstraintId) -> &Sharers {
        self.sharers[id.index()].get_or_init(|| sharers(problem, &[id]))
    }

    pub fn new(problem: &Problem) -> Self {
        let count = problem.views.len();
        let mut edges = vec![Vec::new(); count];
        let mut representatives = vec![(None, Vec::new()); problem.domains.len()];
        for (var, view) in
            problem.model.vars().zip(&problem.views).filter(|it| it.1.var != Var::ZERO)
        {
            representatives[view.var.index()].0.get_or_insert(var);
        }
        for &Alias { ref sum, cause } in &problem.aliases {
            let ends =
                [0, 1].map(|place| Some((sum.terms[place].0, problem.var_in(sum.terms[place].1)?)));
            let [Some((a, from)), Some((b, to))] = ends else {
                let bound = ends[0].map(|(_, var)| problem.views[var.index()].var);
                bound.inspect(|var| representatives[var.index()].1.push(cause));
                continue;
            };
            let edge = Edge { from, to, cause, negated: a == b, offset: -b * sum.constant };
            edges[from.index()].push(edge);
            edges[to.index()].push(edge.reversed());
        }
        let mut aliases = Self {
            sharers: problem.model.constraint_ids().map(|_| OnceLock::new()).collect(),
            edges,
            downward: Vec::new(),
            places: vec![(0, None); count],
            representatives,
        };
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

    pub fn representative(&self, var: Var) -> (Option<IntVar>, &[ConstraintId]) {
        let (subject, bindings) = &self.representatives[var.index()];
        (*subject, if subject.is_some() { bindings } else { &[] })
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

    /// The equations on the paths between some variables of one tree.
    pub fn between(&self, vars: &[IntVar]) -> impl Iterator<Item = ConstraintId> {
        let mut climbers = BTreeSet::new();
        climbers.extend(vars.iter().map(|&var| (self.places[var.index()].0, var.index())));
        // The deepest climbs, until all have met.
        std::iter::from_fn(move || {
            let (depth, var) = climbers.pop_last().filter(|_| !climbers.is_empty())?;
            let edge = self.places[var].1?;
            climbers.insert((depth - 1, edge.from.index()));
            Some(edge.cause)
        })
    }
}

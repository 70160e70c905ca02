//! Tells whether some groups of constraints can hold together and, if not, which are to blame.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::terms::{Limits, Map, Meter};
use crate::trace::{Inference, Inquest, Reach};
use crate::{BoolVar, ConstraintId, IncrementalSolver, Model};

/// A test gets a switchboard of its own if it has less than one in so many of the last one's groups.
/// Each group costs a little in every test, even when it is off.
const SPARSE: usize = 4;

/// Indices into [`Judge::groups`].
pub(super) type Groups = BTreeSet<usize>;

/// How hard a test tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Propagation by the constraints as they were written, which makes the plainest chains.
    Written,
    /// The same, with what presolve derives.
    Derived,
    /// A search of so many nodes, besides one for each variable.
    Search(u64),
}

pub(super) enum Verdict {
    Solvable,
    /// These groups are enough to leave no solution.
    Refuted(Groups),
    Unknown,
    /// Without the other groups, the arithmetic could overflow.
    Unsafe,
}

/// Some groups with a switch for each, and a solver that keeps what it learns from test to test.
struct Switchboard {
    switches: Map<usize, BoolVar>,
    /// There is none if the arithmetic could overflow with some switches off.
    solver: Option<IncrementalSolver>,
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    background: Vec<ConstraintId>,
    /// The constraints of each name, in order of posting.
    pub groups: Vec<Vec<ConstraintId>>,
    /// By constraint, unless it is in the background.
    group_of: Vec<Option<usize>>,
    /// Each has some of the groups of the one before.
    boards: Vec<Switchboard>,
    limits: Arc<Limits>,
}

impl<'a> Judge<'a> {
    pub fn new(model: &'a Model, granted: &[ConstraintId], limits: Arc<Limits>) -> Self {
        let mut group_of = vec![Some(0); model.constraints().len()];
        let is_new =
            |id: &ConstraintId| group_of.get_mut(id.index()).and_then(Option::take).is_some();
        let background = granted.iter().copied().filter(is_new).collect();
        let (mut groups, mut by_name) = (Vec::new(), Map::default());
        for (id, group) in model.constraint_ids().zip(&mut group_of) {
            let Some(group) = group else { continue };
            *group = *by_name.entry(model.constraint_name(id)).or_insert(groups.len());
            groups.resize(groups.len().max(*group + 1), Vec::new());
            groups[*group].push(id);
        }
        Self { model, background, groups, group_of, boards: Vec::new(), limits }
    }

    pub fn has_patience(&self) -> bool {
        self.limits.check().is_ok()
    }

    pub fn test(&mut self, groups: &Groups, effort: Effort) -> Verdict {
        match effort {
            Effort::Written => self.switched(groups, None),
            Effort::Derived => {
                self.refutation(groups, Reach::Derived).map_or(Verdict::Unknown, |it| {
                    let blamed = it.into_iter().flat_map(|inference| inference.constraints);
                    Verdict::Refuted(blamed.filter_map(|id| self.group_of[id.index()]).collect())
                })
            }
            Effort::Search(nodes) => match self.switched(groups, Some(nodes)) {
                Verdict::Unknown if self.has_patience() => self.presolved(groups, nodes),
                verdict => verdict,
            },
        }
    }

    /// How propagation refutes the groups, if it does.
    pub fn refutation(&self, groups: &Groups, reach: Reach) -> Option<Vec<Inference>> {
        let meter = Meter::new(&self.limits);
        let inquest = Inquest::new(self.model, &self.constraints(groups), reach, meter)?;
        Some(inquest.refutation()?.inferences)
    }

    fn constraints(&self, groups: &Groups) -> Vec<ConstraintId> {
        let chosen = groups.iter().flat_map(|&group| &self.groups[group]);
        self.background.iter().chain(chosen).copied().collect()
    }

    fn switchboard(&self, groups: &Groups) -> Switchboard {
        let ids = self.constraints(groups);
        let mut model = self.model.excerpt(&ids).model;
        let switches: Map<_, _> = groups.iter().map(|&it| (it, model.bool_var())).collect();
        for (copy, id) in model.constraint_ids().zip(ids) {
            self.group_of[id.index()]
                .inspect(|group| model.make_conditional(copy, switches[group]));
        }
        Switchboard { switches, solver: model.compile().ok().map(IncrementalSolver::new) }
    }

    /// Switches the groups on and the others off, and asks for a core.
    fn switched(&mut self, groups: &Groups, nodes: Option<u64>) -> Verdict {
        let lacks_some =
            |board: &mut Switchboard| groups.iter().any(|it| !board.switches.contains_key(it));
        while self.boards.pop_if(lacks_some).is_some() {}
        if self.boards.last().is_none_or(|board| SPARSE * groups.len() < board.switches.len()) {
            self.boards.push(self.switchboard(groups));
        }
        let Some(Switchboard { switches, solver: Some(solver) }) = self.boards.last_mut() else {
            return Verdict::Unknown;
        };
        let nodes =
            nodes.map_or(0, |nodes| nodes.saturating_add(solver.problem().domains.len() as u64));
        let states = switches.iter().map(|(group, &switch)| (switch, groups.contains(group)));
        let solver = solver.solver().within(&self.limits).node_limit(nodes);
        let outcome = solver.given(states).expect("its own switches").core();
        match &outcome.value {
            Some(core) => {
                let by_place: Vec<_> = switches.keys().copied().collect();
                let blamed = core.assumptions.iter().map(|&place| by_place[place]);
                Verdict::Refuted(blamed.filter(|group| groups.contains(group)).collect())
            }
            None if outcome.is_complete() => Verdict::Solvable,
            None => Verdict::Unknown,
        }
    }

    /// Solves the groups as a model of their own. That gives no core, but presolve and the other
    /// methods may make short work of what is hard behind switches.
    fn presolved(&self, groups: &Groups, nodes: u64) -> Verdict {
        let Ok(problem) = self.model.excerpt(&self.constraints(groups)).model.compile() else {
            return Verdict::Unsafe;
        };
        let nodes = nodes.saturating_add(problem.domains.len() as u64);
        let outcome = problem.solver().within(&self.limits).node_limit(nodes).first();
        match outcome.value {
            Some(_) => Verdict::Solvable,
            None if outcome.is_complete() => Verdict::Refuted(groups.clone()),
            None => Verdict::Unknown,
        }
    }
}

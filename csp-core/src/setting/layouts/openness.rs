//! How much of a layout's answer is still open to a player.

use super::Layout;
use crate::kernel::{Conflict, Literal, Network, NoHook, View};
use crate::setting::Impasse;
use crate::setting::oracle::{CHECKED, Clock};
use crate::terms::{Meter, Set};
use crate::{Engine, IntVar, Problem, Solution, Uniqueness};

/// A search for a second solution that takes more nodes has found the puzzle too hard to be fair.
const MOST_NODES: u64 = 2_000;

/// What the player is taken to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Skill {
    /// Applies the rules.
    Rules,
    /// Also rules out each value that leads to a dead end.
    Trials,
    /// Also makes a short search.
    Search,
}

/// A layout's rules, compiled.
pub(super) struct Compiled {
    problem: Problem,
    solution: Vec<(IntVar, i64)>,
}

impl Compiled {
    pub fn new(layout: &impl Layout) -> Result<Self, Impasse> {
        let (model, solution) = layout.rules().map_err(Impasse::Faulty)?;
        let problem = model.compile().map_err(Impasse::Faulty)?;
        for &(var, _) in &solution {
            problem.view_of(var, "the answer").map_err(Impasse::Faulty)?;
        }
        Ok(Self { problem, solution })
    }

    /// The places of the answer, each once for every wrong value that the player cannot rule out.
    /// There are none to give if the rules refute the solution.
    pub fn open(&self, skill: Skill, clock: &Clock) -> Result<Option<Vec<usize>>, Impasse> {
        let view = |&(var, value): &(IntVar, i64)| (self.problem.views[var.index()], value);
        let solution = Vec::from_iter(self.solution.iter().map(view));
        let mut board = Board(self.problem.network(Meter::new(&clock.0)));
        let open = board.open(&solution, skill);
        // A network that a limit has stopped fails.
        clock.check()?;
        Ok(match open {
            Ok(open) if skill == Skill::Search && !open.is_empty() => {
                Some(if self.is_unique(MOST_NODES, clock)? { Vec::new() } else { open })
            }
            open => open.ok(),
        })
    }

    /// Whether a search of at most so many nodes shows that the solution is one, and the only one.
    pub fn is_unique(&self, nodes: u64, clock: &Clock) -> Result<bool, Impasse> {
        let solver = clock.limit(self.problem.solver()).node_limit(nodes).engine(Engine::Learning);
        let solver = solver.and_then(|it| it.project(self.solution.iter().map(|it| it.0)));
        let verdict = solver.expect(CHECKED).uniqueness().value;
        clock.check()?;
        let is_meant = |only: &Solution| self.solution.iter().all(|it| only[it.0] == it.1);
        Ok(matches!(verdict, Uniqueness::Unique(only) if is_meant(&only)))
    }
}

/// Nobody tries the values of a larger domain one by one.
const MOST_VALUES: u64 = 64;

struct Board(Network);

impl Board {
    fn open(&mut self, solution: &[(View, i64)], skill: Skill) -> Result<Vec<usize>, Conflict> {
        self.0.propagate(&mut NoHook)?;
        self.suppose(solution, |_| {})?;
        while skill != Skill::Rules && self.try_wrong_values(solution)? {}
        let wrong = |&(view, _): &(View, i64)| self.0.store.size(view.var).min(MOST_VALUES) - 1;
        let places = solution.iter().enumerate();
        Ok(places.flat_map(|(place, it)| std::iter::repeat_n(place, wrong(it) as usize)).collect())
    }

    /// Shows what follows from some values, and takes them back.
    fn suppose(
        &mut self,
        values: &[(View, i64)],
        look: impl FnOnce(&Network),
    ) -> Result<(), Conflict> {
        let network = &mut self.0;
        network.push_level();
        let result = (values.iter().try_for_each(|&(view, value)| network.store.fix(view, value)))
            .and_then(|()| network.propagate(&mut NoHook))
            .map(|()| look(network));
        network.pop_level();
        result
    }

    /// Tells whether it ruled any out.
    fn try_wrong_values(&mut self, solution: &[(View, i64)]) -> Result<bool, Conflict> {
        // What a trial fixes on its way to no dead end would not lead to one either.
        let (mut harmless, mut has_found) = (Set::default(), false);
        for &(view, right) in solution {
            let (var, store) = (view.var, &self.0.store);
            let values = store.values(var).filter(|&it| it != view.inner(right));
            for value in Vec::from_iter(values.take(MOST_VALUES as usize)) {
                if harmless.contains(&(var, value)) || !self.0.store.contains(var, value) {
                    continue;
                }
                let trial = self.suppose(&[(var.into(), value)], |network| {
                    let fixed = |&(view, right): &(View, i64)| {
                        let value = network.store.value(view.var)?;
                        (value != view.inner(right)).then_some((view.var, value))
                    };
                    harmless.extend(solution.iter().filter_map(fixed));
                });
                if trial.is_err() {
                    self.0.store.impose(Literal::different(var, value))?;
                    self.0.propagate(&mut NoHook)?;
                    has_found = true;
                }
            }
        }
        Ok(has_found)
    }
}

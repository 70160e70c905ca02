//! How much of a layout's answer is still open to a player.

use super::Layout;
use super::player::{Player, Skill, Trial};
use crate::setting::Impasse;
use crate::setting::oracle::{CHECKED, Clock};
use crate::terms::Meter;
use crate::{Engine, IntVar, Model, Problem, Solution, Uniqueness};

/// A search for a second solution that takes more nodes has found the puzzle too hard to be fair.
const MOST_NODES: u64 = 2_000;

/// Where a player has got to.
pub(super) struct Openness {
    /// The places of the answer, each once for every wrong value that is left.
    pub places: Vec<usize>,
    /// Those that served.
    pub trials: Vec<Trial>,
}

/// A layout's rules, compiled.
pub(super) struct Compiled {
    pub problem: Problem,
    pub solution: Vec<(IntVar, i64)>,
}

impl Compiled {
    pub fn new(layout: &impl Layout) -> Result<Self, Impasse> {
        let (model, solution) = layout.rules().map_err(Impasse::Faulty)?;
        Self::of(&model, solution)
    }

    pub fn of(model: &Model, solution: Vec<(IntVar, i64)>) -> Result<Self, Impasse> {
        let problem = model.compile().map_err(Impasse::Faulty)?;
        for &(var, _) in &solution {
            problem.view_of(var, "the answer").map_err(Impasse::Faulty)?;
        }
        Ok(Self { problem, solution })
    }

    /// A player who has not begun.
    pub fn player(&self, skill: Skill, clock: &Clock) -> Player {
        let view = |&(var, value): &(IntVar, i64)| (self.problem.views[var.index()], value);
        let solution = self.solution.iter().map(view).collect();
        Player::new(self.problem.network(Meter::new(&clock.0)), solution, skill)
    }

    /// There is none if the rules refute the solution.
    pub fn open(
        &self,
        skill: Skill,
        known: &[Trial],
        clock: &Clock,
    ) -> Result<Option<Openness>, Impasse> {
        let mut player = self.player(skill, clock);
        let result = player.begin().and_then(|()| player.solve(known));
        // A network that a limit has stopped fails.
        clock.check()?;
        let Ok(()) = result else { return Ok(None) };
        let is_found =
            skill == Skill::Search && !player.is_done() && self.is_unique(MOST_NODES, clock)?;
        let places = if is_found { Vec::new() } else { player.open() };
        Ok(Some(Openness { places, trials: player.trials }))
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

//! What search knows about a puzzle, as against what a player can see.

use std::sync::Arc;
use std::time::Duration;

use super::Impasse;
use super::facts::Fact;
use crate::terms::Limits;
use crate::{
    CancelHandle, Domain, Domains, IncrementalSolver, IntVar, Outcome, Problem, Solution, Solver,
    Status, Uniqueness,
};

/// For what a solver would refuse, had the setter not refused it before.
pub(super) const CHECKED: &str = "the model's own variables";

/// When a question is to be given up.
#[derive(Clone, Debug, Default)]
pub(super) struct Patience {
    pub time_limit: Option<Duration>,
    pub cancel: Option<CancelHandle>,
}

/// The limits of a question that has been asked.
pub(super) struct Clock(pub Arc<Limits>);

impl Patience {
    pub fn start(&self) -> Clock {
        Clock(Arc::new(Limits::new(self.time_limit, self.cancel.clone())))
    }
}

impl Clock {
    pub fn check(&self) -> Result<(), Impasse> {
        let status = || self.0.reached.get().copied().unwrap_or(Status::Cancelled);
        self.0.check().map_err(|_| Impasse::Stopped(status()))
    }

    pub fn limit<'a>(&self, solver: Solver<'a>) -> Solver<'a> {
        solver.within(&self.0)
    }
}

/// The answer, unless a limit cut it short.
pub(super) fn settled<T>(outcome: Outcome<T>) -> Result<T, Impasse> {
    if outcome.is_complete() { Ok(outcome.value) } else { Err(Impasse::Stopped(outcome.status)) }
}

pub(super) struct Oracle {
    solver: IncrementalSolver,
    pub answer: Vec<IntVar>,
}

impl Oracle {
    pub fn new(problem: Problem, answer: Vec<IntVar>) -> Self {
        Self { solver: IncrementalSolver::new(problem), answer }
    }

    pub fn problem(&self) -> &Arc<Problem> {
        self.solver.problem()
    }

    fn given(&mut self, facts: &[Fact], clock: &Clock) -> Solver<'_> {
        assuming(clock.limit(self.solver.solver()), facts)
    }

    pub fn solve(&mut self, facts: &[Fact], clock: &Clock) -> Result<Option<Solution>, Impasse> {
        settled(self.given(facts, clock).first())
    }

    pub fn is_unique(&mut self, facts: &[Fact], clock: &Clock) -> Result<bool, Impasse> {
        let answer = self.answer.clone();
        let solver = self.given(facts, clock).project(answer).expect(CHECKED);
        Ok(matches!(settled(solver.uniqueness())?, Uniqueness::Unique(_)))
    }

    /// The values that each of `vars` has in some solution.
    pub fn candidates(
        &mut self,
        facts: &[Fact],
        vars: &[IntVar],
        clock: &Clock,
    ) -> Result<Domains, Impasse> {
        settled(self.given(facts, clock).project(vars).expect(CHECKED).candidates())
    }

    /// The variables of the answer on which all solutions agree.
    pub fn decided(&mut self, facts: &[Fact], clock: &Clock) -> Result<Vec<IntVar>, Impasse> {
        let mut decided = self.answer.clone();
        if self.is_unique(facts, clock)? {
            return Ok(decided);
        }
        let Some(solution) = self.solve(facts, clock)? else { return Ok(Vec::new()) };
        let mut proved = 0;
        while let Some(&var) = decided.get(proved) {
            match self.rival(facts, var, &solution, clock)? {
                Some(rival) => decided.retain(|&var| rival[var] == solution[var]),
                None => proved += 1,
            }
        }
        Ok(decided)
    }

    /// A solution that differs from a known one in `var`.
    fn rival(
        &mut self,
        facts: &[Fact],
        var: IntVar,
        known: &Solution,
        clock: &Clock,
    ) -> Result<Option<Solution>, Impasse> {
        let solver = self.given(facts, clock).assume([var.differs_from(known[var])]);
        settled(solver.expect(CHECKED).first())
    }

    /// Whether the `others` admit no more answers without the clues of a `group` than with them.
    /// A new answer would have to break one of those, so that is all there is to look for.
    pub fn can_spare(
        &mut self,
        group: &[IntVar],
        others: &[Fact],
        known: &Solution,
        clock: &Clock,
    ) -> Result<bool, Impasse> {
        let fact = |solution: &Solution, var: IntVar| (var, Domain::from([solution[var]]));
        let all = [others, &Vec::from_iter(group.iter().map(|&var| fact(known, var)))].concat();
        let is_new = |oracle: &mut Self, rival: &Solution| {
            let answer = oracle.answer.iter().map(|&var| fact(rival, var));
            let facts: Vec<_> = answer.chain(all.iter().cloned()).collect();
            oracle.solve(&facts, clock).map(|found| found.is_none())
        };
        for &var in group {
            let Some(rival) = self.rival(others, var, known, clock)? else { continue };
            if is_new(self, &rival)? {
                return Ok(false);
            }
            // The answer does not determine this clue, so each answer without it has to be tried.
            let problem = Arc::clone(self.problem());
            let solver = assuming(clock.limit(problem.solver()), others);
            let solver = solver.assume([var.differs_from(known[var])]);
            let solver = solver.and_then(|it| it.project(&self.answer)).expect(CHECKED);
            let mut rivals = solver.solutions();
            for rival in &mut rivals {
                if is_new(self, &rival)? {
                    return Ok(false);
                }
            }
            if let Some(status) = rivals.status().filter(|&it| it != Status::Complete) {
                return Err(Impasse::Stopped(status));
            }
        }
        Ok(true)
    }
}

fn assuming<'a>(solver: Solver<'a>, facts: &[Fact]) -> Solver<'a> {
    let values = facts.iter().filter_map(|(var, left)| Some((*var, left.value()?)));
    let sets = facts.iter().filter(|(_, left)| left.value().is_none());
    let sets = sets.map(|(var, left)| var.is_in(left));
    solver.given(values).and_then(|it| it.assume(sets)).expect(CHECKED)
}

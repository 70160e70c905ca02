//! Depth-first search that can be resumed after each solution. It does not recurse.

use crate::branching::Brancher;
use crate::kernel::{Comparison, Conflict, Decision, Hook, Motive, Network, Store, Var, View};
use crate::problem::{Goal, Query};
use crate::terms::{Meter, Stopped};
use crate::{Problem, Restarts, Statistics};

/// After so many improvements the objective is creeping, and bisecting it is the faster way.
const PATIENCE: u64 = 1024;

struct Choice {
    decision: Decision,
    is_witness: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// At a fixpoint that has not been explored.
    Open,
    /// At a solution that has been reported.
    Solved,
    /// At a node with nothing left below it.
    Explored,
    Exhausted,
}

pub(crate) struct Search {
    network: Network,
    brancher: Brancher,
    choices: Vec<Choice>,
    position: Position,
    /// `None` until the root has been propagated; then whether that left a solution possible.
    root_is_viable: Option<bool>,
    objective: Option<View>,
    improvement: Option<Decision>,
    /// Improvements to go until each is followed by a bisection, which phases rule out.
    patience: u64,
    bisects_next: bool,
    follows_solutions: bool,
    restarts: Restarts,
    /// The count of failures at which to restart.
    next_restart: u64,
    statistics: Statistics,
}

impl Search {
    pub fn new(problem: &Problem, query: &Query, goal: Goal, meter: Meter) -> Self {
        let mut network = problem.network(meter);
        let (chosen, objective, restarts) = match goal {
            Goal::All => (query.projection.as_deref(), None, Restarts::Never),
            Goal::One => (None, None, query.restarts),
            Goal::Minimize(view) => (None, Some(view), query.restarts),
        };
        Self {
            brancher: Brancher::new(problem, query, chosen, objective, &mut network),
            network,
            choices: Vec::new(),
            position: Position::Exhausted,
            root_is_viable: None,
            objective,
            improvement: None,
            patience: if query.phases.is_empty() { PATIENCE } else { u64::MAX },
            bisects_next: false,
            follows_solutions: query.solution_guided,
            restarts,
            next_restart: u64::MAX,
            statistics: Statistics::default(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.network.store
    }

    pub fn degree(&self, var: Var) -> usize {
        self.network.degree(var)
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { propagations: self.network.propagations, ..self.statistics }
    }

    /// Abandons any search under way and propagates the root under `assumptions`. Tells whether
    /// a solution is still possible.
    pub fn start<H: Hook + ?Sized>(
        &mut self,
        assumptions: impl IntoIterator<Item = Decision>,
        hook: &mut H,
    ) -> Result<bool, Stopped> {
        self.position = Position::Exhausted;
        match self.root_is_viable {
            None => {
                hook.started(&self.network.store);
                let result = self.network.propagate(hook);
                self.root_is_viable = Some(self.survives(result, hook)?);
            }
            Some(true) => {
                // One level for each choice, and one for the assumptions.
                (0..=self.choices.len()).for_each(|_| self.network.pop_level());
                self.choices.clear();
                hook.started(&self.network.store);
            }
            Some(false) => {}
        }
        if self.root_is_viable == Some(false) {
            return Ok(false);
        }
        self.network.push_level();
        self.schedule_restart();
        let result = (assumptions.into_iter())
            .try_for_each(|assumption| self.apply(assumption, Motive::Assumption, hook))
            .and_then(|()| self.demand_improvement(hook))
            .and_then(|()| self.network.propagate(hook));
        let is_viable = self.survives(result, hook)?;
        if is_viable {
            self.position = Position::Open;
        }
        Ok(is_viable)
    }

    /// Moves to the next solution, which is then in the store. Tells whether there was one.
    pub fn next<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<bool, Stopped> {
        loop {
            let result = match self.position {
                Position::Exhausted => return Ok(false),
                Position::Open => {
                    let Some((decision, is_witness)) = self.choose() else {
                        self.accept_solution(hook);
                        return Ok(true);
                    };
                    self.count_node()?;
                    self.network.push_level();
                    self.choices.push(Choice { decision, is_witness });
                    let depth = self.choices.len() as u64;
                    self.statistics.peak_depth = self.statistics.peak_depth.max(depth);
                    self.apply(decision, Motive::Choice, hook)
                }
                Position::Solved => {
                    // Another witness would only repeat the solution.
                    while self.choices.last().is_some_and(|choice| choice.is_witness) {
                        self.backtrack(hook);
                    }
                    self.position = Position::Explored;
                    continue;
                }
                Position::Explored if self.choices.is_empty() => {
                    self.position = Position::Exhausted;
                    continue;
                }
                Position::Explored => {
                    self.count_node()?;
                    self.take_next_branch(hook)
                }
            };
            let result = result.and_then(|()| self.network.propagate(hook));
            let is_viable = self.survives(result, hook)?;
            self.position = if is_viable { Position::Open } else { Position::Explored };
        }
    }

    /// The next choice and whether it only seeks a witness, unless every variable is fixed.
    #[inline]
    fn choose(&mut self) -> Option<(Decision, bool)> {
        // Small steps from the best solution can lead nowhere, so every second run aims high.
        let aims_high = self.choices.is_empty()
            && self.statistics.restarts % 2 == 1
            && self.follows_solutions
            && self.improvement.is_some();
        if (std::mem::take(&mut self.bisects_next) || aims_high)
            && let Some(objective) = self.objective.filter(|&it| !self.store().is_fixed(it))
        {
            let (min, max) = self.store().bounds(objective);
            let middle = min + (max.abs_diff(min) / 2) as i64;
            return Some((Decision::new(objective, Comparison::AtMost, middle), false));
        }
        self.brancher.choose(&mut self.network)
    }

    fn take_next_branch<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        let explored = self.backtrack(hook);
        // What is refuted at the top stays refuted, so a restart would only lose it.
        if self.statistics.failures >= self.next_restart && !self.choices.is_empty() {
            while !self.choices.is_empty() {
                self.backtrack(hook);
            }
            self.statistics.restarts += 1;
            self.schedule_restart();
        } else {
            self.apply(explored.opposite(), Motive::Refutation, hook)?;
        }
        self.demand_improvement(hook)
    }

    fn demand_improvement<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        match self.improvement {
            Some(bound) if self.store().max(bound.view) > bound.value => {
                self.apply(bound, Motive::Improvement, hook)
            }
            _ => Ok(()),
        }
    }

    fn backtrack<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Decision {
        let choice = self.choices.pop().expect("an open choice");
        self.network.pop_level();
        hook.backtracked(&self.network.store, self.choices.len());
        choice.decision
    }

    #[inline]
    fn apply<H: Hook + ?Sized>(
        &mut self,
        decision: Decision,
        reason: Motive,
        hook: &mut H,
    ) -> Result<(), Conflict> {
        hook.deciding(decision, reason, self.choices.len());
        decision.apply(&mut self.network.store)
    }

    /// Tells a node that lives from one that failed, and both from a limit.
    #[inline]
    fn survives<H: Hook + ?Sized>(
        &mut self,
        result: Result<(), Conflict>,
        hook: &mut H,
    ) -> Result<bool, Stopped> {
        if result.is_err() {
            self.network.store.meter.stopped().map_or(Ok(()), Err)?;
            self.statistics.failures += 1;
            self.brancher.note_failure(&self.network);
            hook.failed();
        }
        Ok(result.is_ok())
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.network.store.meter.visit(1)?;
        self.statistics.nodes += 1;
        Ok(())
    }

    fn accept_solution<H: Hook + ?Sized>(&mut self, hook: &mut H) {
        let store = &self.network.store;
        hook.solved(store);
        self.position = Position::Solved;
        let Some(objective) = self.objective else { return };
        let to_beat = store.min(objective);
        self.improvement = Some(Decision::new(objective, Comparison::AtMost, to_beat - 1));
        self.patience = self.patience.saturating_sub(1);
        if self.patience == 0 {
            (self.bisects_next, self.next_restart) = (true, 0);
        }
        if self.follows_solutions {
            for var in (0..store.var_count() as u32).map(Var) {
                self.brancher.hint(var, store.min(var));
            }
        }
    }

    fn schedule_restart(&mut self) {
        let allowance = self.restarts.allowance(self.statistics.restarts);
        self.next_restart = self.statistics.failures.saturating_add(allowance);
    }
}

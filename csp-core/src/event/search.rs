//! Depth-first search that can be resumed after each solution. It does not recurse.

use super::improvement::Improvement;
use crate::branching::Brancher;
use crate::kernel::{Cell, Comparison, Conflict, Decision, Hook, Motive, Network, Store, Var};
use crate::method::Found;
use crate::problem::{Goal, Query};
use crate::terms::{Meter, Stopped};
use crate::{Problem, Restarts, Statistics};

struct Choice {
    decision: Decision,
    is_witness: bool,
    /// The share of the tree where the decision is false.
    opposite_share: f64,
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

pub(crate) struct EventSearch {
    network: Network,
    brancher: Brancher,
    choices: Vec<Choice>,
    position: Position,
    /// `None` until the root has been propagated; then whether that left a solution possible.
    root_is_viable: Option<bool>,
    first_open: Cell,
    improvement: Option<Improvement>,
    floor: Option<i64>,
    restarts: Restarts,
    /// The count of failures at which to restart.
    next_restart: u64,
    /// The least depth at which a choice has been refuted since this was last taken.
    shallowest: usize,
    /// The share of the tree below this node, if all values of a variable lead to as much.
    share: f64,
    statistics: Statistics,
}

impl EventSearch {
    pub fn new(problem: &Problem, query: &Query, goal: Goal, meter: Meter) -> Self {
        let mut network = problem.network(meter);
        let first_open = network.store.new_cell(0);
        Self::over(network, first_open, problem, query, goal)
    }

    fn over(
        mut network: Network,
        first_open: Cell,
        problem: &Problem,
        query: &Query,
        goal: Goal,
    ) -> Self {
        Self {
            brancher: Brancher::new(problem, query, goal, first_open, &mut network),
            network,
            choices: Vec::new(),
            position: Position::Exhausted,
            root_is_viable: None,
            first_open,
            improvement: goal.objective().and_then(|objective| Improvement::new(objective, query)),
            floor: None,
            restarts: if goal == Goal::All { Restarts::Never } else { query.restarts },
            next_restart: u64::MAX,
            shallowest: usize::MAX,
            share: 1.0,
            statistics: Statistics::default(),
        }
    }

    /// Whether it can be [asked](Self::ask) another question: no limit cut its root short.
    pub fn is_reusable(&self) -> bool {
        self.root_is_viable.is_some()
    }

    /// A search for another question, with the same propagators.
    pub fn ask(mut self, problem: &Problem, query: &Query, goal: Goal, meter: Meter) -> Self {
        self.leave_levels();
        self.network.store.replace_meter(meter);
        self.network.propagations = 0;
        Self {
            root_is_viable: self.root_is_viable,
            ..Self::over(self.network, self.first_open, problem, query, goal)
        }
    }

    fn leave_levels(&mut self) {
        (0..self.store().level()).for_each(|_| self.network.pop_level());
        self.choices.clear();
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.network.store.meter
    }

    /// No solution that is still to be found costs less.
    pub fn floor(&self) -> Option<i64> {
        self.floor
    }

    /// The least depth at which a choice has been refuted since the last call.
    pub fn take_shallowest(&mut self) -> usize {
        std::mem::replace(&mut self.shallowest, usize::MAX)
    }

    /// A rough guess at the share of the tree that has yet to be searched, unless it restarts.
    pub fn share_left(&self) -> Option<f64> {
        (self.restarts == Restarts::Never && self.statistics.restarts == 0)
            .then(|| self.share + self.choices.iter().map(|it| it.opposite_share).sum::<f64>())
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
        (self.position, self.share) = (Position::Exhausted, 1.0);
        match self.root_is_viable {
            None => {
                hook.started(&self.network.store);
                let result = self.network.propagate(hook);
                self.root_is_viable = Some(self.survives(result, hook)?);
            }
            Some(true) => {
                self.leave_levels();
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

    /// Moves to the next solution, which is then in the store. It pauses once its meter has passed
    /// `until` steps.
    pub fn next<H: Hook + ?Sized>(&mut self, until: u64, hook: &mut H) -> Result<Found, Stopped> {
        loop {
            let result = match self.position {
                Position::Exhausted => return Ok(Found::Nothing),
                Position::Open | Position::Explored if self.store().meter.spent() >= until => {
                    return Ok(Found::Paused);
                }
                Position::Open => {
                    let Some((decision, is_witness)) = self.choose() else {
                        self.accept_solution();
                        return Ok(Found::Solution);
                    };
                    self.count_node()?;
                    self.network.store.charge_growth().map_err(|_| Stopped)?;
                    self.network.push_level();
                    let opposite_share = self.divide_share(decision);
                    self.choices.push(Choice { decision, is_witness, opposite_share });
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
        if let Some(improvement) = &mut self.improvement {
            let (store, is_top) = (&self.network.store, self.choices.is_empty());
            if is_top {
                self.floor = Some(store.min(improvement.objective));
            }
            if let Some(choice) =
                improvement.choice(is_top.then_some(self.statistics.restarts), store)
            {
                return Some((choice, false));
            }
        }
        self.brancher.choose(&mut self.network)
    }

    /// Keeps the part of the node's share where the decision holds, and gives the rest.
    #[inline]
    fn divide_share(&mut self, decision: Decision) -> f64 {
        let whole = self.share;
        self.share /= match decision.comparison {
            Comparison::Equal => self.store().size(decision.view) as f64,
            _ => 2.0,
        };
        whole - self.share
    }

    fn take_next_branch<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        let explored = self.backtrack(hook);
        // What is refuted at the top stays refuted, so a restart would only lose it.
        if self.statistics.failures >= self.next_restart && !self.choices.is_empty() {
            hook.restarting();
            while !self.choices.is_empty() {
                self.backtrack(hook);
            }
            self.statistics.restarts += 1;
            self.schedule_restart();
        } else {
            // After a restart, or under an aim for the objective, the top says nothing of the end.
            if self.restarts == Restarts::Never {
                self.shallowest = self.shallowest.min(self.choices.len());
            }
            self.apply(explored.opposite(), Motive::Refutation, hook)?;
        }
        self.demand_improvement(hook)
    }

    fn demand_improvement<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Result<(), Conflict> {
        let bound =
            self.improvement.as_ref().and_then(|improvement| improvement.bound(self.store()));
        bound.map_or(Ok(()), |bound| self.apply(bound, Motive::Improvement, hook))
    }

    fn backtrack<H: Hook + ?Sized>(&mut self, hook: &mut H) -> Decision {
        let choice = self.choices.pop().expect("an open choice");
        self.share = choice.opposite_share;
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
            self.brancher.note_failure(self.network.culprits());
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

    fn accept_solution(&mut self) {
        self.position = Position::Solved;
        let Some(improvement) = &mut self.improvement else { return };
        if improvement.note_solution(&self.network.store, self.statistics.failures) {
            self.next_restart = 0;
        }
        if improvement.follows_solutions {
            let store = &self.network.store;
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

//! Which clues are needed for one solution: those without which a search finds another.

use std::sync::Arc;

use super::Impasse;
use super::draft::{Draft, Judge};
use super::oracle::{Clock, Oracle};
use crate::kernel::{Conflict, Literal, Network, NoHook, Var};
use crate::terms::Meter;
use crate::{IntVar, Problem, Solution};

/// Most tests end within a few choices. One that takes more is left to the solver, which learns.
const MOST_CHOICES: usize = 50;

/// As [`Draft::sift`], unless even all the clues leave several solutions.
pub(super) fn sift(draft: &mut Draft, oracle: &mut Oracle, clock: &Clock) -> Result<bool, Impasse> {
    let problem = Arc::clone(oracle.problem());
    let mut sieve = Sieve::new(&problem, &draft.solution, oracle, clock);
    // The root is never taken back, so it must be at a fixpoint.
    sieve.propagate(Ok(()))?;
    sieve.impose(&Vec::from_iter(draft.shown()), &draft.solution)?;
    let is_evident = sieve.answer.iter().all(|&var| sieve.network.store.is_fixed(var));
    sieve.retract();
    if !is_evident && !sieve.oracle.is_unique(&draft.facts(), clock)? {
        return Err(Impasse::Ambiguous);
    }
    Ok(draft.sift(&mut sieve))
}

struct Sieve<'a> {
    problem: &'a Problem,
    network: Network,
    oracle: &'a mut Oracle,
    clock: &'a Clock,
    answer: Vec<Var>,
    /// By `Var` of the model's own: its value in the solution.
    known: Vec<i64>,
    choices_left: usize,
}

#[derive(PartialEq)]
enum Finding {
    Nothing,
    OtherAnswer,
    Unknown,
}

impl Judge for Sieve<'_> {
    fn impose(&mut self, clues: &[IntVar], solution: &Solution) -> Result<(), Impasse> {
        self.network.push_level();
        let (views, store) = (&self.problem.views, &mut self.network.store);
        let imposed = clues.iter().try_for_each(|&it| store.fix(views[it.index()], solution[it]));
        self.propagate(imposed)
    }

    fn retract(&mut self) {
        self.network.pop_level();
    }

    fn can_spare(&mut self, clues: &[IntVar], draft: &Draft) -> Result<bool, Impasse> {
        self.choices_left = MOST_CHOICES;
        let mut findings = clues.iter().map(|&var| {
            self.explore(Literal::different(self.problem.views[var.index()], draft.solution[var]))
        });
        let finding = findings.find(|it| *it != Finding::Nothing);
        // A network that a limit has stopped finds nothing.
        self.clock.check()?;
        match finding {
            Some(Finding::Unknown) => {
                self.oracle.can_spare(clues, &draft.facts(), &draft.solution, self.clock)
            }
            finding => Ok(finding.is_none()),
        }
    }
}

impl<'a> Sieve<'a> {
    fn new(
        problem: &'a Problem,
        solution: &Solution,
        oracle: &'a mut Oracle,
        clock: &'a Clock,
    ) -> Self {
        let network = problem.network(Meter::new(&clock.0));
        let mut known = vec![0; problem.domains.len()];
        for (view, &value) in problem.views.iter().zip(solution.values()) {
            known[view.var.index()] = view.inner(value);
        }
        let answer = oracle.answer.iter().map(|var| problem.views[var.index()].var).collect();
        Self { problem, network, oracle, clock, answer, known, choices_left: 0 }
    }

    /// The solution has the clues, so only a limit can make it fail.
    fn propagate(&mut self, imposed: Result<(), Conflict>) -> Result<(), Impasse> {
        imposed.and_then(|()| self.network.propagate(&mut NoHook)).or_else(|Conflict| {
            self.clock.check()?;
            Err(Impasse::NoSolution)
        })
    }

    /// Looks for a solution in which the literal holds, near the known one first.
    fn explore(&mut self, literal: Literal) -> Finding {
        self.network.push_level();
        let imposed = self.network.store.impose(literal);
        let finding = match imposed.and_then(|()| self.network.propagate(&mut NoHook)) {
            Err(Conflict) => Finding::Nothing,
            Ok(()) => self.branch(),
        };
        self.network.pop_level();
        finding
    }

    fn branch(&mut self) -> Finding {
        let store = &self.network.store;
        let is_open = |var: &Var| !store.is_fixed(*var);
        let open = self.answer.iter().copied().filter(is_open).min_by_key(|&var| store.size(var));
        let Some(var) = open.or_else(|| (0..store.var_count() as u32).map(Var).find(is_open))
        else {
            let is_same = self.answer.iter().all(|&var| store.min(var) == self.known[var.index()]);
            return if is_same { Finding::Unknown } else { Finding::OtherAnswer };
        };
        if self.choices_left == 0 {
            return Finding::Unknown;
        }
        self.choices_left -= 1;
        let known = self.known.get(var.index()).filter(|&&value| store.contains(var, value));
        let choice = Literal::equal(var, known.copied().unwrap_or_else(|| store.min(var)));
        match self.explore(choice) {
            Finding::Nothing => self.explore(!choice),
            finding => finding,
        }
    }
}

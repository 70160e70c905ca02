//! Taking away every clue that is not needed for one solution.
//!
//! Each group is tested with all the others in force. Halving shares that work, so that each clue
//! is propagated about log n times and not n times:
//!
//! ```text
//! impose the second half, and sift the first;
//! impose what is left of the first, and sift the second.
//! ```

use std::ops::Range;
use std::sync::Arc;

use super::oracle::{Clock, Oracle};
use super::{Fact, Impasse};
use crate::kernel::{Conflict, Literal, Network, NoHook, Var, View};
use crate::terms::Meter;
use crate::{IntVar, Problem, Solution};

/// Most tests end within a few choices. One that takes more is left to the solver, which learns.
const MOST_CHOICES: usize = 200;

/// A solution, and which of its clues are shown.
pub(super) struct Draft {
    pub solution: Solution,
    kept: Vec<IntVar>,
    groups: Vec<Vec<IntVar>>,
    /// By group.
    pub is_shown: Vec<bool>,
}

impl Draft {
    pub fn new(solution: Solution, kept: Vec<IntVar>, groups: Vec<Vec<IntVar>>) -> Self {
        Self { solution, kept, is_shown: vec![true; groups.len()], groups }
    }

    pub fn shown(&self) -> impl Iterator<Item = IntVar> {
        self.kept.iter().copied().chain(self.shown_among(0..self.groups.len()))
    }

    fn shown_among(&self, groups: Range<usize>) -> impl Iterator<Item = IntVar> {
        groups.filter(|&it| self.is_shown[it]).flat_map(|it| &self.groups[it]).copied()
    }

    pub fn facts(&self) -> Vec<Fact> {
        self.shown().map(|var| (var, [self.solution[var]].into())).collect()
    }
}

/// Tells whether it got through all groups before a limit. The draft has one solution either way.
pub(super) fn sift(draft: &mut Draft, oracle: &mut Oracle, clock: &Clock) -> Result<bool, Impasse> {
    let problem = Arc::clone(oracle.problem());
    let network = problem.network(Meter::new(&clock.0));
    let mut sieve = Sieve::new(&problem, network, draft, oracle, clock);
    let all = 0..sieve.draft.groups.len();
    sieve.impose(sieve.draft.kept.clone())?;
    sieve.network.push_level();
    sieve.impose(sieve.draft.shown_among(all.clone()).collect())?;
    let is_evident = sieve.answer.iter().all(|&var| sieve.network.store.is_fixed(var));
    sieve.network.pop_level();
    if !is_evident && !sieve.oracle.is_unique(&sieve.draft.facts(), clock)? {
        return Err(Impasse::Ambiguous);
    }
    Ok(all.is_empty() || sieve.sift(all).is_ok())
}

struct Sieve<'a> {
    problem: &'a Problem,
    network: Network,
    draft: &'a mut Draft,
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

impl<'a> Sieve<'a> {
    fn new(
        problem: &'a Problem,
        network: Network,
        draft: &'a mut Draft,
        oracle: &'a mut Oracle,
        clock: &'a Clock,
    ) -> Self {
        let mut known = vec![0; problem.domains.len()];
        for (view, &value) in problem.views.iter().zip(draft.solution.values()) {
            known[view.var.index()] = view.inner(value);
        }
        let answer = oracle.answer.iter().map(|var| problem.views[var.index()].var).collect();
        Self { problem, network, draft, oracle, clock, answer, known, choices_left: 0 }
    }

    fn clue(&self, var: IntVar) -> (View, i64) {
        (self.problem.views[var.index()], self.draft.solution[var])
    }

    /// The solution has these clues, so only a limit can make it fail.
    fn impose(&mut self, clues: Vec<IntVar>) -> Result<(), Impasse> {
        let imposed = clues.into_iter().try_for_each(|var| {
            let (view, value) = self.clue(var);
            self.network.store.fix(view, value)
        });
        imposed.and_then(|()| self.network.propagate(&mut NoHook)).or_else(|Conflict| {
            self.clock.check()?;
            Err(Impasse::NoSolution)
        })
    }

    fn sift(&mut self, groups: Range<usize>) -> Result<(), Impasse> {
        if groups.len() == 1 {
            return self.test(groups.start);
        }
        let middle = groups.start + groups.len() / 2;
        let (first, second) = (groups.start..middle, middle..groups.end);
        for (imposed, sifted) in [(second.clone(), first.clone()), (first, second)] {
            self.network.push_level();
            self.impose(self.draft.shown_among(imposed).collect())?;
            self.sift(sifted)?;
            self.network.pop_level();
        }
        Ok(())
    }

    fn test(&mut self, group: usize) -> Result<(), Impasse> {
        let clues = self.draft.groups[group].clone();
        self.choices_left = MOST_CHOICES;
        let mut findings = clues.iter().map(|&var| {
            let (view, value) = self.clue(var);
            self.explore(Literal::different(view, value))
        });
        let finding = findings.find(|it| *it != Finding::Nothing);
        // A network that a limit has stopped finds nothing.
        self.clock.check()?;
        self.draft.is_shown[group] = false;
        let can_go = match finding {
            Some(Finding::Unknown) => {
                self.oracle.can_spare(&clues, &self.draft.facts(), &self.draft.solution, self.clock)
            }
            finding => Ok(finding.is_none()),
        };
        self.draft.is_shown[group] = can_go != Ok(true);
        can_go.map(drop)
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

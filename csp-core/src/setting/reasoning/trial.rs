//! Supposing a value, and following the rules to a dead end.

use super::board::on_board;
use super::{By, Reasoner, Strength};
use crate::kernel::Var;
use crate::setting::Impasse;
use crate::setting::oracle::Clock;
use crate::{Domain, Solution};

/// Nobody tries the values of a larger domain one by one.
const MOST_VALUES: u64 = 256;
/// Nor follows a trial for more rounds.
const DEEPEST: usize = 64;

impl Reasoner {
    /// Rules out all the values whose trials are shortest, and tells how many rounds each took.
    pub(super) fn trials(
        &mut self,
        solution: &Solution,
        clock: &Clock,
    ) -> Result<Option<usize>, Impasse> {
        let store = &self.board.store;
        let wrong: Vec<_> = (self.blanks().filter(|&var| store.size(on_board(var)) <= MOST_VALUES))
            .flat_map(|var| store.values(on_board(var)).map(move |value| (var, value)))
            .filter(|&(var, value)| value != solution[var])
            .collect();
        let journal = self.journal.take();
        let (mut shortest, mut refuted) = (DEEPEST, Vec::new());
        for (var, value) in wrong {
            clock.check()?;
            if let Some(depth) = self.trial(on_board(var), value, shortest) {
                if depth < std::mem::replace(&mut shortest, depth) {
                    refuted.clear();
                }
                refuted.push((on_board(var), value));
            }
        }
        self.journal = journal;
        self.note_trials(&refuted, shortest);
        for &(var, value) in &refuted {
            self.board.store.remove(var, value).expect("the solution's value is left");
            self.notice(var);
        }
        Ok((!refuted.is_empty()).then_some(shortest))
    }

    /// The rounds that it takes to a dead end, if that is at most `deepest`.
    fn trial(&mut self, var: Var, value: i64, deepest: usize) -> Option<usize> {
        self.board.push_level();
        self.board.store.fix(var, value).expect("a value that is left");
        self.wake(var);
        let mut rounds = (1..=deepest).map(|depth| (depth, self.round(&Strength::PLAIN)));
        let last = rounds.find(|(_, found)| *found != Ok(true));
        self.retract(0);
        for strength in Strength::PLAIN {
            self.awake[strength as usize].drain(..).for_each(|id| self.is_awake.set(id, false));
        }
        last.filter(|(_, found)| found.is_err()).map(|(depth, _)| depth)
    }

    /// Undoes the board's top level, in which the readers from place `first` on were tried.
    pub(super) fn retract(&mut self, first: usize) {
        self.board.pop_level();
        let level = self.board.store.level();
        self.tried.drain(first..).for_each(|id| self.readers[id].retreat(level));
    }

    /// Makes the trials again for the journal, if there is one.
    fn note_trials(&mut self, refuted: &[(Var, i64)], depth: usize) {
        let mut verdicts = Vec::new();
        for &(var, value) in refuted {
            let Some(journal) = &mut self.journal else { return };
            let start = journal.entries.len();
            let others = self.domains[var.index()].difference(&[value].into());
            journal.within = Some(start);
            journal.add(By::Supposition(value), start, vec![(var, others)]);
            let is_refuted = self.trial(var, value, depth).is_some();
            let end = self.journal.as_ref().map_or(0, |journal| journal.entries.len() - 1);
            // A user's propagator need not do the same twice.
            let by = if is_refuted { By::Trial(end) } else { By::Search };
            verdicts.push((by, start, vec![(var, Domain::from([value]))]));
        }
        if let Some(journal) = &mut self.journal {
            journal.within = None;
            verdicts.into_iter().for_each(|(by, sees, removals)| journal.add(by, sees, removals));
        }
    }
}

//! Supposing a value, and following the rules to a dead end.

use super::{By, Reasoner, Strength};
use crate::kernel::Var;
use crate::setting::oracle::Clock;
use crate::setting::{Impasse, Technique};
use crate::terms::{Set, Sorting, ascending};
use crate::{Domain, Solution};

/// Nobody tries the values of a larger domain one by one.
const MOST_VALUES: u64 = 256;
/// Nor follows a trial for more rounds.
const DEEPEST: usize = 64;
/// A trial within a trial is about a variable beside one that has changed, in a rule of at most so
/// many. A larger rule has the whole board.
const LARGEST_NEIGHBOURHOOD: usize = 20;
/// And it has few values left.
const MOST_INNER_VALUES: u64 = 3;

/// What a player does when a supposition has no more plain consequences.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    Plain,
    Combinations,
    /// Also trials within it, of up to so many rounds.
    Nested(usize),
}

/// In the order in which they are tried. Only an expert goes beyond the first.
const EFFORTS: [Effort; 5] =
    [Effort::Plain, Effort::Combinations, Effort::Nested(2), Effort::Nested(4), Effort::Nested(8)];

/// The search for nested trials ends after so much work: some tenths of a second.
const MOST_WORK: usize = 1 << 23;
/// With more than plain effort, a shorter trial than one at hand is looked for up to this.
const ENOUGH_WORK: usize = 1 << 19;

type Guess = (Var, i64);

impl Reasoner {
    /// Rules out all the values whose trials are easiest, and tells how many rounds each took.
    pub(super) fn trials(
        &mut self,
        solution: &Solution,
        shunned: &[Guess],
        clock: &Clock,
    ) -> Result<Option<(Technique, usize)>, Impasse> {
        let store = &self.board.store;
        let open = self.guessable.ones().map(|index| Var(index as u32));
        let mut wrong: Vec<_> = (open.filter(|&var| store.size(var) <= MOST_VALUES))
            .flat_map(|var| store.values(var).map(move |value| (var, value)))
            .filter(|&(var, value)| value != solution.values()[var.index()])
            .filter(|guess| !shunned.contains(guess))
            .collect();
        // Where the search is cut short, what was ruled out for an earlier step is likeliest to fail.
        if self.is_expert {
            wrong.order_by_key(|guess| !self.refuted.contains(guess));
        }
        let budget = self.work + MOST_WORK;
        for &effort in &EFFORTS[..if self.is_expert { EFFORTS.len() } else { 1 }] {
            let journal = self.journal.take();
            let (mut shortest, mut refuted) = (DEEPEST, Vec::new());
            let (mut harmless, enough) = (Set::default(), self.work + ENOUGH_WORK);
            for &guess in &wrong {
                clock.check()?;
                let has_enough =
                    effort != Effort::Plain && !refuted.is_empty() && self.work > enough;
                if has_enough || (matches!(effort, Effort::Nested(_)) && self.work > budget) {
                    break;
                }
                if let Some(depth) = self.trial(guess, shortest, effort, &mut harmless) {
                    if depth < std::mem::replace(&mut shortest, depth) {
                        refuted.clear();
                    }
                    refuted.push(guess);
                }
            }
            self.journal = journal;
            self.note_trials(&refuted, shortest, effort);
            for &(var, value) in &refuted {
                self.board.store.remove(var, value).expect("the solution's value is left");
                self.notice(var);
            }
            self.refuted.extend(refuted.iter().filter(|_| self.is_expert));
            if !refuted.is_empty() {
                let is_nested = matches!(effort, Effort::Nested(_));
                return Ok(Some((
                    if is_nested { Technique::Cases } else { Technique::Trial },
                    shortest,
                )));
            }
        }
        Ok(None)
    }

    /// The rounds that it takes to a dead end, if that is at most `deepest`. If it comes to rest,
    /// so would a trial of any value that it has fixed, and those are added to `harmless`.
    fn trial(
        &mut self,
        (var, value): Guess,
        deepest: usize,
        effort: Effort,
        harmless: &mut Set<Guess>,
    ) -> Option<usize> {
        if harmless.contains(&(var, value)) {
            return None;
        }
        let (tried, changed) = (self.tried.len(), self.changed.len());
        self.board.push_level();
        self.board.store.fix(var, value).expect("a value that is left");
        self.wake(var);
        let mut depth = 0;
        let is_refuted = loop {
            depth += 1;
            if depth > deepest {
                break false;
            }
            let mut found = self.round(&Strength::PLAIN);
            if found == Ok(false) && effort != Effort::Plain {
                found = self.round(&[Strength::Full, Strength::Across]);
            }
            match (found, effort) {
                (Err(_), _) => break true,
                (Ok(true), _) => {}
                (_, Effort::Nested(most)) => {
                    match self.inner_trial(changed, most.min(deepest - depth)) {
                        Some(inner) => depth += inner - 1,
                        None => break false,
                    }
                }
                _ => break false,
            }
        };
        if !is_refuted && depth <= deepest {
            let store = &self.board.store;
            harmless.extend(
                self.changed[changed..].iter().filter_map(|&var| Some((var, store.value(var)?))),
            );
        }
        self.retract(tried);
        self.changed.truncate(changed);
        for strength in Strength::PLAIN {
            self.awake[strength as usize].drain(..).for_each(|id| self.is_awake.set(id, false));
        }
        is_refuted.then_some(depth)
    }

    /// Rules out one value near the changes from place `first` on, and tells how many rounds that took.
    fn inner_trial(&mut self, first: usize, deepest: usize) -> Option<usize> {
        let store = &self.board.store;
        let readers = ascending(
            self.changed[first..].iter().flat_map(|var| &self.watchers[var.index()]).map(|it| it.0),
        );
        let scopes = readers.iter().map(|&id| &self.readers[id].vars);
        let near = scopes.filter(|vars| vars.len() <= LARGEST_NEIGHBOURHOOD).flatten().copied();
        let is_open = |&var: &Var| {
            self.guessable[var.index()] && (2..=MOST_INNER_VALUES).contains(&store.size(var))
        };
        let guesses = ascending(near.filter(is_open))
            .into_iter()
            .flat_map(|var| store.values(var).map(move |value| (var, value)));
        let (guesses, journal) = (Vec::from_iter(guesses), self.journal.take());
        let mut harmless = Set::default();
        let found = guesses.into_iter().find_map(|guess| {
            Some((guess, self.trial(guess, deepest, Effort::Plain, &mut harmless)?))
        });
        self.journal = journal;
        let (guess @ (var, value), depth) = found?;
        self.note_trials(&[guess], depth, Effort::Plain);
        self.board.store.remove(var, value).expect("another value is left");
        self.wake(var);
        Some(depth)
    }

    /// Undoes the board's top level, in which the readers from place `first` on were tried.
    pub(super) fn retract(&mut self, first: usize) {
        self.board.pop_level();
        let level = self.board.store.level();
        self.tried.drain(first..).for_each(|id| self.readers[id].retreat(level));
    }

    /// Makes the trials again for the journal, if there is one.
    fn note_trials(&mut self, refuted: &[Guess], depth: usize, effort: Effort) {
        let (mut verdicts, outer) = (Vec::new(), self.journal.as_ref().and_then(|it| it.within));
        for &guess @ (var, value) in refuted {
            let Some(journal) = &mut self.journal else { return };
            let start = journal.entries.len();
            let others = self.domains[var.index()].difference(&[value].into());
            journal.within = Some(start);
            journal.add(By::Supposition { value, outer }, start, vec![(var, others)]);
            let is_refuted = self.trial(guess, depth, effort, &mut Set::default()).is_some();
            let end = self.journal.as_ref().map_or(0, |journal| journal.entries.len() - 1);
            // A user's propagator need not do the same twice.
            let by = if is_refuted { By::Trial(end) } else { By::Search };
            verdicts.push((by, start, vec![(var, Domain::from([value]))]));
        }
        if let Some(journal) = &mut self.journal {
            journal.within = outer;
            verdicts.into_iter().for_each(|(by, sees, removals)| journal.add(by, sees, removals));
        }
    }
}

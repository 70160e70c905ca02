//! From the journal to steps: for each value of the answer, just the deductions that it rests on.

mod reasons;
mod support;
mod wording;

use std::collections::BTreeMap;

use self::support::Lines;
use super::oracle::Clock;
use super::reasoning::{By, Entry, Reader, Reasoner, Strength, on_board};
use super::{Deduction, Fact, Impasse, Step, Technique};
use crate::kernel::Var;
use crate::model::Words;
use crate::terms::words::all_of;
use crate::{Domain, IntVar};

/// By variable: values that it loses.
type Losses = BTreeMap<Var, Domain>;

/// What an argument asks of the player, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Burden {
    technique: Technique,
    lines: usize,
    /// The variables of all its rules.
    breadth: usize,
}

pub(super) struct Teller<'a> {
    reasoner: &'a mut Reasoner,
    words: Words<'a>,
    entries: Vec<Entry>,
    /// By variable: the entries that narrow it, each with the place of that removal.
    history: Vec<Vec<(usize, usize)>>,
    /// By variable: what the clues and entries leave of it.
    start: Vec<Domain>,
    /// By variable: what the player has left of it, after the steps so far.
    known: Vec<Domain>,
    /// The domains of an empty board, on which premises are laid out for the wording.
    scratch: Vec<Domain>,
}

impl<'a> Teller<'a> {
    /// Takes the journal that the reasoner has just kept of a puzzle with these facts.
    pub fn new(reasoner: &'a mut Reasoner, words: Words<'a>, facts: &[Fact]) -> Self {
        reasoner.clear();
        let entries = reasoner.journal.take().unwrap_or_default().entries;
        let (known, scratch) = (reasoner.domains_with(facts), reasoner.domains.clone());
        let mut history = vec![Vec::new(); known.len()];
        for (index, entry) in entries.iter().enumerate() {
            for (place, (var, _)) in entry.removals.iter().enumerate() {
                history[var.index()].push((index, place));
            }
        }
        Self { reasoner, words, entries, history, start: known.clone(), known, scratch }
    }

    /// The steps for some of the values that the journal has `filled` in: for the easiest, and for
    /// those that take one line. The others may be easier after these.
    pub fn steps(mut self, filled: &[(IntVar, i64)], clock: &Clock) -> Result<Vec<Step>, Impasse> {
        let (mut ranked, mut steps) = (Vec::new(), Vec::new());
        for &(var, value) in filled {
            clock.check()?;
            ranked.extend(self.easiest(var, value).map(|it| (it.0, var, value)));
        }
        ranked.sort_by_key(|it| it.0);
        for (burden, var, value) in ranked {
            if !steps.is_empty() && (burden.lines > 1 || burden.technique > Technique::OneRule) {
                break;
            }
            // The steps so far may have made it.
            if let Some((burden, lines)) = self.easiest(var, value) {
                let lines = self.merge_strikes(lines);
                self.tell(var, &lines, burden.technique, filled.len(), &mut steps);
            }
        }
        Ok(steps)
    }

    /// The easiest argument for a value, unless it is known.
    fn easiest(&mut self, var: IntVar, value: i64) -> Option<(Burden, Lines)> {
        let arguments = self.endings(on_board(var), value).into_iter().map(|ending| {
            let least = if ending.len() > 1 { Technique::Elimination } else { Technique::OneRule };
            let lines = self.support(ending);
            let technique = lines.keys().map(|&entry| self.technique(entry)).fold(least, Ord::max);
            let breadth = lines.keys().filter_map(|&it| self.reader(it)).map(|it| it.1.vars.len());
            (Burden { technique, lines: lines.len(), breadth: breadth.sum() }, lines)
        });
        arguments.min_by_key(|it| it.0)
    }

    fn reader(&self, entry: usize) -> Option<(usize, &Reader)> {
        let By::Reader(id) = self.entries[entry].by else { return None };
        Some((id, &self.reasoner.readers[id]))
    }

    fn technique(&self, entry: usize) -> Technique {
        match self.entries[entry].by {
            By::Reader(id) if self.reasoner.readers[id].strength == Strength::Full => {
                Technique::Combinations
            }
            By::Reader(_) => Technique::OneRule,
            By::Supposition(_) | By::Trial(_) => Technique::Trial,
            By::Search => Technique::Search,
        }
    }

    fn is_answer(&self, var: IntVar) -> bool {
        self.reasoner.answer.binary_search_by_key(&var.index(), |it| it.index()).is_ok()
    }

    /// Puts the argument for `goal` in words. Wherever it fixes some of the answer, a step ends.
    fn tell(
        &mut self,
        goal: IntVar,
        lines: &Lines,
        technique: Technique,
        open: usize,
        steps: &mut Vec<Step>,
    ) {
        let mut deductions = Vec::<Deduction>::new();
        for (&entry, losses) in lines {
            if self.entries[entry].within.is_some() || self.known[goal.index()].len() == 1 {
                continue;
            }
            let Some(deduction) = self.deduction(entry, losses, lines) else { continue };
            let mut fixes = Vec::new();
            for (var, left) in &deduction.conclusions {
                self.known[var.index()] = left.clone();
                fixes.extend(left.value().filter(|_| self.is_answer(*var)).map(|it| (*var, it)));
            }
            deductions.push(deduction);
            if !fixes.is_empty() {
                let say = |&(var, value): &(_, i64)| {
                    format!("{} is {}", self.words.variable(var), self.words.value(var, value))
                };
                let sentence = format!("{}.", all_of(&fixes, say));
                let least = technique.min(Technique::Elimination);
                let technique = deductions.iter().map(|it| it.technique).fold(least, Ord::max);
                let deductions = std::mem::take(&mut deductions);
                steps.push(Step { fixes, sentence, deductions, technique, open });
            }
        }
    }
}

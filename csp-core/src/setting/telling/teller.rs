//! A journal, and what the player has been told of it so far.

use std::collections::BTreeMap;

use crate::kernel::Var;
use crate::model::Words;
use crate::setting::Technique;
use crate::setting::facts::Fact;
use crate::setting::reasoning::{By, Entry, Reader, Reasoner, Strength};
use crate::{Domain, IntVar};

/// By variable: values that it loses.
pub(super) type Losses = BTreeMap<Var, Domain>;

pub(in crate::setting) struct Teller<'a> {
    pub(super) reasoner: &'a mut Reasoner,
    pub(super) words: Words<'a>,
    /// In lines. A longer argument is split into steps that end with pencil marks.
    pub(super) longest: usize,
    pub(super) entries: Vec<Entry>,
    /// By variable: the entries that narrow it, each with the place of that removal.
    pub(super) history: Vec<Vec<(usize, usize)>>,
    /// By variable: what the clues and entries leave of it.
    pub(super) start: Vec<Domain>,
    /// By variable: what the player has left of it, after the steps so far.
    pub(super) known: Vec<Domain>,
    /// The domains of an empty board, on which premises are laid out for the wording.
    pub(super) scratch: Vec<Domain>,
}

impl<'a> Teller<'a> {
    /// Takes the journal that the reasoner has just kept of a puzzle with these facts.
    pub fn new(
        reasoner: &'a mut Reasoner,
        words: Words<'a>,
        facts: &[Fact],
        longest: usize,
    ) -> Self {
        reasoner.clear();
        let entries = reasoner.journal.take().unwrap_or_default().entries;
        let (known, scratch) = (reasoner.domains_with(facts), reasoner.domains.clone());
        let mut history = vec![Vec::new(); known.len()];
        for (index, entry) in entries.iter().enumerate() {
            for (place, (var, _)) in entry.removals.iter().enumerate() {
                history[var.index()].push((index, place));
            }
        }
        Self { reasoner, words, longest, entries, history, start: known.clone(), known, scratch }
    }

    pub(super) fn reader(&self, entry: usize) -> Option<(usize, &Reader)> {
        let By::Reader(id) = self.entries[entry].by else { return None };
        Some((id, &self.reasoner.readers[id]))
    }

    pub(super) fn technique(&self, entry: usize) -> Technique {
        match self.entries[entry].by {
            By::Reader(id) => match self.reasoner.readers[id].strength {
                Strength::Across => Technique::Totals,
                Strength::Full | Strength::LongSum => Technique::Combinations,
                _ => Technique::OneRule,
            },
            By::Supposition { outer: Some(_), .. } => Technique::Cases,
            By::Supposition { .. } | By::Trial(_) => Technique::Trial,
            By::Search => Technique::Search,
        }
    }

    pub(super) fn is_answer(&self, var: IntVar) -> bool {
        self.reasoner.answer.binary_search_by_key(&var.index(), |it| it.index()).is_ok()
    }
}

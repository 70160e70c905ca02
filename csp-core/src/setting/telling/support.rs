//! Working back from a conclusion to the entries of the journal that it needs.

use std::collections::BTreeMap;

use super::teller::{Losses, Teller};
use crate::Domain;
use crate::kernel::Var;
use crate::setting::fewest::fewest;
use crate::setting::reasoning::{By, Reader, Strength};
use crate::terms::{Map, Sorting};

/// An argument. By entry of the journal: the part of its findings that is needed.
pub(super) type Lines = BTreeMap<usize, Losses>;

/// Something that an entry found, and the player has not been told.
struct Piece {
    entry: usize,
    var: Var,
    lost: Domain,
    allowed: Domain,
}

fn add(lines: &mut Lines, entry: usize, var: Var, lost: &Domain) {
    let all = lines.entry(entry).or_default().entry(var).or_default();
    *all = Domain::from_ranges(all.ranges().chain(lost.ranges()));
}

/// Whether a reader has found these losses or, if there are none, a dead end.
pub(super) fn has_found(reader: &Reader, is_viable: bool, losses: &Losses) -> bool {
    let is_lost = |(var, lost): (&Var, &Domain)| {
        let place = reader.vars.binary_search(var);
        place.is_ok_and(|place| reader.left(place).intersection(lost).is_empty())
    };
    !is_viable || (!losses.is_empty() && losses.iter().all(is_lost))
}

impl Teller<'_> {
    /// What the entries before `end` took from a variable, outside trials or within this one and the one around it.
    fn removals(
        &self,
        var: Var,
        end: usize,
        within: Option<usize>,
    ) -> impl Iterator<Item = (usize, &Domain)> {
        let earlier = self.history[var.index()].iter().take_while(move |it| it.0 < end);
        let outer = within.and_then(|start| match self.entries[start].by {
            By::Supposition { outer, .. } => outer,
            _ => None,
        });
        earlier.filter_map(move |&(index, place)| {
            let entry = &self.entries[index];
            [None, within, outer].contains(&entry.within).then(|| (index, &entry.removals[place].1))
        })
    }

    /// What may be taken for granted of a variable. In a trial that is no more than was so when
    /// the trial was made, since later steps could contradict it halfway.
    pub(super) fn granted(&self, var: Var, within: Option<usize>) -> Domain {
        let known = &self.known[var.index()];
        let Some(start) = within else { return known.clone() };
        let mut then = self.start[var.index()].clone();
        self.removals(var, start, None).for_each(|(_, lost)| then = then.difference(lost));
        Domain::from_ranges(known.ranges().chain(then.ranges()))
    }

    /// The ways to leave a variable just its value: each entry that does so alone, or else a few
    /// that do together. There are none if the player knows it.
    pub(super) fn endings(&self, var: Var, value: i64) -> Vec<Lines> {
        let mut wrong = self.known[var.index()].difference(&[value].into());
        if wrong.is_empty() {
            return Vec::new();
        }
        let removals: Vec<_> = self.removals(var, usize::MAX, None).collect();
        let alone = removals.iter().filter(|(_, lost)| wrong.difference(lost).is_empty());
        let alone: Vec<Lines> =
            alone.map(|&(entry, _)| [(entry, [(var, wrong.clone())].into())].into()).collect();
        if !alone.is_empty() {
            return alone;
        }
        let mut lines = Lines::new();
        loop {
            let shares = removals.iter().rev().map(|&(at, lost)| (at, lost.intersection(&wrong)));
            match shares.max_by_key(|it| it.1.len()).filter(|it| !it.1.is_empty()) {
                Some((entry, lost)) => {
                    add(&mut lines, entry, var, &lost);
                    wrong = wrong.difference(&lost);
                }
                None => return vec![lines],
            }
        }
    }

    /// Adds all that some lines rest on, from the latest back.
    pub(super) fn support(&mut self, mut lines: Lines) -> Lines {
        let mut below = usize::MAX;
        while let Some((&entry, losses)) = lines.range(..below).next_back() {
            below = entry;
            match self.entries[entry].by {
                By::Trial(dead_end) => _ = lines.insert(dead_end, Losses::new()),
                By::Reader(reader) => {
                    for piece in self.needs(entry, reader, losses, &lines) {
                        add(&mut lines, piece.entry, piece.var, &piece.lost);
                    }
                }
                By::Supposition { .. } | By::Search => {}
            }
        }
        lines
    }

    /// What one rule struck out in several rounds, the player can now see at one glance.
    pub(super) fn merge_strikes(&self, lines: Lines) -> Lines {
        let (mut merged, mut firsts) = (Lines::new(), Map::default());
        for (entry, losses) in lines {
            let is_filled_in = |reader: &Reader, value| {
                reader.vars.iter().any(|var| self.known[var.index()].value() == Some(value))
            };
            let strike = self.reader(entry).filter(|(_, reader)| {
                reader.strength == Strength::Strike
                    && self.entries[entry].within.is_none()
                    && losses.values().flat_map(Domain::iter).all(|it| is_filled_in(reader, it))
            });
            let home = strike.map_or(entry, |(id, _)| *firsts.entry(id).or_insert(entry));
            merged.entry(home).or_default();
            losses.iter().for_each(|(&var, lost)| add(&mut merged, home, var, lost));
        }
        merged
    }

    /// What a reader needs for some of an entry's findings, beyond what is granted: from few
    /// entries, above all those that are among the lines already, and little of each.
    fn needs(&mut self, entry: usize, reader: usize, losses: &Losses, lines: &Lines) -> Vec<Piece> {
        let (within, own) = (self.entries[entry].within, &self.reasoner.readers[reader]);
        // That a value has no other place does not rest on what else its cell has lost.
        let is_read = |var: &&Var| own.strength != Strength::Place || !losses.contains_key(*var);
        let granted: Vec<_> =
            own.vars.iter().filter(is_read).map(|&var| (var, self.granted(var, within))).collect();
        let mut pieces = self.pieces(entry, &granted);
        pieces.order_by_key(|piece| (!lines.contains_key(&piece.entry), piece.entry));
        let places: Vec<_> = (0..pieces.len()).collect();
        let by_entry: Vec<_> =
            places.chunk_by(|&a, &b| pieces[a].entry == pieces[b].entry).collect();

        let mut suffice = |chosen: &[usize]| {
            let chosen = chosen.iter().map(|&place| (pieces[place].var, &pieces[place].allowed));
            let premises = granted.iter().map(|(var, left)| (*var, left)).chain(chosen);
            self.reasoner.consult(reader, premises, |it, viable| has_found(it, viable, losses))
        };
        let chosen = fewest(&by_entry, |entries| suffice(&entries.concat())).concat();
        let chosen = fewest(&chosen, suffice);
        (0..).zip(pieces).filter(|(place, _)| chosen.contains(place)).map(|it| it.1).collect()
    }

    /// All that an entry could see of some variables, beyond what is granted.
    fn pieces(&self, entry: usize, granted: &[(Var, Domain)]) -> Vec<Piece> {
        let (sees, within) = (self.entries[entry].sees, self.entries[entry].within);
        let mut pieces = Vec::new();
        for (var, left) in granted {
            for (entry, lost) in self.removals(*var, sees, within) {
                let lost = lost.intersection(left);
                let mut push = |lost: Domain| {
                    pieces.push(Piece { entry, var: *var, allowed: left.difference(&lost), lost });
                };
                match self.entries[entry].by {
                    _ if lost.is_empty() => {}
                    // Each value is struck out for a reason of its own.
                    By::Reader(id) if self.reasoner.readers[id].strength == Strength::Strike => {
                        lost.iter().for_each(|value| push([value].into()));
                    }
                    _ => push(lost),
                }
            }
        }
        pieces
    }
}

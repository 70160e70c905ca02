//! Which atom to branch on: the open one that took part in the most recent conflicts.

use super::atoms::{Atom, Atoms};

/// Each conflict counts this much more than the one before, so some tens of them matter at a time.
const GROWTH: f64 = 1.0 / 0.95;
/// Scores are scaled down long before they could overflow.
const MAX_SCORE: f64 = 1e100;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Standing {
    score: f64,
    /// Its place in the heap.
    place: u32,
    /// The one of the pair that was last true.
    saved: Atom,
}

pub(super) struct Activity {
    /// By pair of atoms, as far as any has a score.
    standings: Vec<Standing>,
    /// Pairs with a score, the highest first. All open ones are in it.
    heap: Vec<u32>,
    reward: f64,
}

impl Activity {
    pub fn new() -> Self {
        Self { standings: Vec::new(), heap: Vec::new(), reward: 1.0 }
    }

    /// The atom is true, and took part in this conflict.
    #[inline]
    pub fn bump(&mut self, atom: Atom) {
        if self.standings.len() <= atom.pair() {
            let unscored = Standing { score: 0.0, place: NOWHERE, saved: Atom::TRUE };
            self.standings.resize(atom.pair() + 1, unscored);
        }
        let standing = &mut self.standings[atom.pair()];
        (standing.score, standing.saved) = (standing.score + self.reward, atom);
        if standing.place != NOWHERE {
            self.lift(self.standings[atom.pair()].place as usize, atom.pair() as u32);
        }
    }

    pub fn end_conflict(&mut self) {
        self.reward *= GROWTH;
        if self.reward > MAX_SCORE {
            self.standings.iter_mut().for_each(|standing| standing.score /= MAX_SCORE);
            self.reward /= MAX_SCORE;
        }
    }

    /// The atom was true, and is open again.
    #[inline]
    pub fn reopen(&mut self, atom: Atom) {
        let Some(standing) = self.standings.get_mut(atom.pair()) else { return };
        standing.saved = atom;
        if standing.place == NOWHERE && standing.score > 0.0 {
            self.heap.push(0);
            self.lift(self.heap.len() - 1, atom.pair() as u32);
        }
    }

    /// The best open atom, as it was when last decided.
    pub fn best(&mut self, atoms: &Atoms) -> Option<Atom> {
        loop {
            let top = *self.heap.first()? as usize;
            if atoms.truth(self.standings[top].saved).is_none() {
                return Some(self.standings[top].saved);
            }
            self.standings[top].place = NOWHERE;
            let last = self.heap.pop()?;
            if !self.heap.is_empty() {
                self.sink(last);
            }
        }
    }

    #[inline]
    fn score(&self, pair: u32) -> f64 {
        self.standings[pair as usize].score
    }

    #[inline]
    fn put(&mut self, place: usize, pair: u32) {
        self.heap[place] = pair;
        self.standings[pair as usize].place = place as u32;
    }

    fn lift(&mut self, mut place: usize, pair: u32) {
        let score = self.score(pair);
        while place > 0 && self.score(self.heap[(place - 1) / 2]) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, pair);
    }

    fn sink(&mut self, pair: u32) {
        let (mut place, score) = (0, self.score(pair));
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let is_right =
                self.heap.get(2 * place + 2).is_some_and(|&it| self.score(it) > self.score(left));
            let child = 2 * place + 1 + usize::from(is_right);
            if self.score(self.heap[child]) <= score {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, pair);
    }
}

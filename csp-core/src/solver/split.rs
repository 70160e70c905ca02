//! Cuts the top of the search tree into pieces, for shards, threads and progress.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::sync::Arc;

use crate::kernel::{Comparison, Decision, NoHook, Var};
use crate::lanes::Plan;
use crate::search::Search;
use crate::terms::{Dice, Stopped};

/// The part of the search space where some decisions hold. Pieces share their common beginnings.
#[derive(Clone, Default)]
pub(super) struct Piece(Option<Arc<(Decision, Piece)>>);

impl Piece {
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        successors(self.0.as_deref(), |link| link.1.0.as_deref()).map(|link| link.0)
    }

    fn and(&self, decision: Decision) -> Self {
        Self(Some(Arc::new((decision, self.clone()))))
    }
}

/// A piece is not cut more often than this, so that surveying and dropping it stay cheap.
const MAX_CUTS: usize = 256;

pub(super) struct Splitter<'a> {
    pub search: Search,
    pub givens: &'a [Decision],
    /// The variables that may be split.
    pub vars: Vec<Var>,
    /// With one, variables are split in the order that suits the lanes.
    pub guide: Option<&'a Plan>,
}

impl Splitter<'_> {
    /// Halves the largest piece until there are about `wanted`, and shuffles them. Every machine
    /// must get the same pieces, or shards would overlap.
    pub fn refine(&mut self, pieces: Vec<Piece>, wanted: usize) -> Result<Vec<Piece>, Stopped> {
        let mut slots: Vec<Option<(Piece, Option<Decision>)>> = Vec::new();
        let mut by_size = BinaryHeap::new();
        let mut fresh = pieces;
        // Where most halves fail, splitting would otherwise go on to do the whole search.
        for splits_left in (0..=4 * wanted).rev() {
            for piece in fresh.drain(..) {
                if let Some((size, cut)) = self.survey(&piece)? {
                    by_size.push((size, Reverse(slots.len())));
                    slots.push(Some((piece, cut)));
                }
            }
            let goes_on = splits_left > 0 && by_size.len() < wanted;
            let Some((1.., Reverse(largest))) = by_size.pop().filter(|_| goes_on) else { break };
            if let Some((piece, Some(cut))) = slots[largest].take() {
                fresh = [cut, cut.opposite()].map(|half| piece.and(half)).into();
            }
        }
        let mut pieces: Vec<_> = slots.into_iter().flatten().map(|(piece, _)| piece).collect();
        Dice::with_seed(0).shuffle(&mut pieces);
        Ok(pieces)
    }

    /// Unless the piece fails: the logarithm of its size and, if that is not 0, where to cut it.
    fn survey(&mut self, piece: &Piece) -> Result<Option<(u64, Option<Decision>)>, Stopped> {
        if !self.search.start(self.givens.iter().copied().chain(piece.decisions()), &mut NoHook)? {
            return Ok(None);
        }
        if piece.decisions().count() >= MAX_CUTS {
            return Ok(Some((0, None)));
        }
        self.search.meter().spend(2 * self.vars.len())?;
        let store = self.search.store();
        let open = || self.vars.iter().map(|&var| (var, store.size(var))).filter(|it| it.1 > 1);
        let best = open().min_by_key(|&(var, size)| {
            let key = self.guide.map_or(size, |guide| guide.branching_key(var, size));
            (key, Reverse(self.search.degree(var)))
        });
        let cut = best.map(|(var, size)| {
            Decision::new(var, Comparison::AtMost, store.nth(var.into(), (size - 1) / 2))
        });
        Ok(Some((open().map(|(_, size)| scaled_log(size)).sum(), cut)))
    }
}

/// About `16 · log2(size)`.
fn scaled_log(size: u64) -> u64 {
    let whole = size.ilog2();
    u64::from(whole) * 16 + (((u128::from(size) << 4) >> whole) as u64 & 15)
}

//! Cuts the top of the search tree into pieces, for shards, threads and progress.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Shard, fingerprint};
use crate::event::EventSearch;
use crate::kernel::{Comparison, Decision, NoHook, Store, Var};
use crate::lanes::{self, Plan};
use crate::method::{Piece, Question};
use crate::problem::{Goal, Query};
use crate::terms::{Rng, Stopped};

/// Enough pieces that the last one to finish keeps the other threads waiting only briefly.
const PIECES_PER_THREAD: usize = 128;
/// Enough that a report of progress moves in tenths of a percent.
const PIECES_FOR_PROGRESS: usize = 1024;
/// A piece is not cut more often than this, so that surveying and dropping it stay cheap.
const MAX_CUTS: usize = 256;
/// Giving up would leave the other threads and shards idle, so it waits for so many in a row.
const LONG_PROPAGATIONS: u64 = 8;

pub(super) fn whole(question: &Question, shows_progress: bool) -> Result<Vec<Piece>, Stopped> {
    let pieces = vec![Piece::default()];
    if !question.is_split {
        return Ok(pieces);
    }
    Splitter::new(question)?.refine(pieces, wanted(question, shows_progress))
}

/// Also gives the fingerprint of the split.
pub(super) fn for_shard(
    question: &Question,
    shard: Shard,
    shows_progress: bool,
) -> Result<(Vec<Piece>, u64), Stopped> {
    let mut splitter = Splitter::new(question)?;
    let all = splitter.refine(vec![Piece::default()], shard.piece_count())?;
    let fingerprint = fingerprint::of_split(question.problem, &question.query, shard, &all);
    let (own, wanted) = (shard.deal(all), wanted(question, shows_progress));
    Ok((if own.len() < wanted { splitter.refine(own, wanted)? } else { own }, fingerprint))
}

fn wanted(question: &Question, shows_progress: bool) -> usize {
    let threads = question.query.threads;
    let for_threads =
        if threads > 1 && !question.purpose.surveys { PIECES_PER_THREAD * threads } else { 1 };
    for_threads.max(if shows_progress && !question.is_ordered { PIECES_FOR_PROGRESS } else { 1 })
}

struct Splitter<'a> {
    search: EventSearch,
    question: &'a Question<'a>,
    /// The variables that may be split.
    vars: Vec<Var>,
    /// With one, variables are split in the order that suits the lanes.
    guide: Option<&'a Plan>,
}

impl<'a> Splitter<'a> {
    fn new(question: &'a Question) -> Result<Self, Stopped> {
        let (Question { problem, query, .. }, mut meter) = (question, question.meter());
        let guide = lanes::tuned_plan(question, &mut meter)?;
        Store::fits(problem.domains.len(), &mut meter).then_some(()).ok_or(Stopped)?;
        let mut vars = query.chosen_vars(problem);
        vars.retain(|&var| guide.is_none_or(|guide| guide.can_decide(var)));
        let search = EventSearch::new(problem, &Query::default(), Goal::One, meter);
        Ok(Self { search, question, vars, guide })
    }

    /// Halves the largest piece until there are about `wanted`, and shuffles them. Every machine
    /// must get the same pieces, or shards would overlap.
    fn refine(&mut self, pieces: Vec<Piece>, wanted: usize) -> Result<Vec<Piece>, Stopped> {
        let mut slots: Vec<Option<(Piece, Option<Decision>)>> = Vec::new();
        let mut by_size = BinaryHeap::new();
        let mut fresh = pieces;
        // Where most halves fail, splitting would otherwise go on to do the whole search.
        for splits_left in (0..=4 * wanted).rev() {
            for piece in fresh.drain(..) {
                if let Some((size, cut)) = self.survey_within_budget(&piece)? {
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
        Rng::with_seed(0).shuffle(&mut pieces);
        Ok(pieces)
    }

    /// After a propagation that has no end in sight, no more pieces are cut.
    fn survey_within_budget(
        &mut self,
        piece: &Piece,
    ) -> Result<Option<(u64, Option<Decision>)>, Stopped> {
        let meter = self.search.meter();
        meter.budget = meter.spent() + LONG_PROPAGATIONS * self.question.long_propagation();
        match meter.stopped().map_or_else(|| self.survey(piece), Err) {
            Err(_) if !self.question.limits.has_stopped() => Ok(Some((0, None))),
            result => result,
        }
    }

    /// Unless the piece fails: the logarithm of its size and, if that is not 0, where to cut it.
    fn survey(&mut self, piece: &Piece) -> Result<Option<(u64, Option<Decision>)>, Stopped> {
        if !self.search.start(
            self.question.query.givens.iter().copied().chain(piece.decisions()),
            &mut NoHook,
        )? {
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

//! The table of methods, and which of them take part in a question.

use smallvec::SmallVec;

use crate::method::{Bid, Entry, Question, Scope};
use crate::terms::Sorting;
use crate::{event, lanes, learn, merging};

/// The first must answer every question, as it stands in for a forced method that cannot.
pub(super) const METHODS: &[Entry] =
    &[event::ENTRY, event::DEFAULT_BRANCHING, lanes::ENTRY, learn::ENTRY, merging::ENTRY];
/// Only `minimize` and its kin name these, so a program that never optimises is linked without them.
pub(super) const TO_OPTIMISE: &[Entry] = &[learn::RELAXATION, learn::CORES, learn::NEIGHBOURHOODS];

/// A question's further methods follow the others.
pub(super) fn entry(further: &'static [Entry], row: usize) -> &'static Entry {
    METHODS.get(row).unwrap_or_else(|| &further[row - METHODS.len()])
}

/// About what it takes to cut the space into pieces, which the first method to need one waits for.
const SPLIT_STEPS_PER_OPERAND: u64 = 1 << 11;

/// The rows that take part on a thread, each with its bid. The first begins.
pub(super) fn bids(
    question: &Question,
    further: &'static [Entry],
    thread: usize,
) -> SmallVec<[(usize, Bid); 4]> {
    let bid = |row: usize| Some((row, (entry(further, row).bid)(question, thread)?));
    let is_allowed =
        |&row: &usize| question.forced.is_none_or(|it| it == entry(further, row).engine);
    let mut bids =
        SmallVec::from_iter((0..METHODS.len() + further.len()).filter(is_allowed).filter_map(bid));
    // The first thread waits until a split is sure to pay. The others begin it when one thread would
    // have turned to that method.
    if question.is_split && !question.is_shard && thread == 0 {
        let on_pieces = bids.iter_mut().filter(|it: &&mut (usize, Bid)| it.1.scope == Scope::Piece);
        on_pieces.for_each(|it| it.1.setup += SPLIT_STEPS_PER_OPERAND * question.problem.size);
    }
    bids.order_by_key(|it: &(usize, Bid)| it.1.setup);
    // A forced method that runs on the first thread alone has its stand-in there.
    let runs_elsewhere =
        || bids.is_empty() && thread > 0 && self::bids(question, further, 0)[0].1.share > 0.0;
    if bids.iter().all(|it| it.1.may_give_up) && !runs_elsewhere() {
        bids.extend(bid(0).map(|(row, bid)| (row, Bid { share: 0.0, ..bid })));
    }
    bids
}

//! Short nogoods, passed between the learners of one question. One of a single literal is a fixed
//! value or a bound.
//!
//! A nogood may rest on the givens, on the best cost so far and on solutions having been reported.
//! Those are the same for all learners that search the whole space.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::kernel::Literal;

/// A nogood over more levels, or of more literals, costs the others more to watch than it saves.
const MAX_GLUE: u32 = 8;
const MAX_LENGTH: usize = 64;
/// A learner that falls further behind misses the older ones, so memory stays flat.
const MAX_WAITING: usize = 1 << 11;

#[derive(Clone)]
pub(super) struct Nogood {
    sender: usize,
    pub glue: u32,
    /// One of these holds.
    pub clause: Arc<[Literal]>,
}

#[derive(Default)]
pub(super) struct Exchange {
    latest: Mutex<VecDeque<Nogood>>,
    /// How many there have been.
    sent: AtomicUsize,
    links: AtomicUsize,
}

pub(super) struct Link {
    exchange: Arc<Exchange>,
    sender: usize,
    /// Later variables are the learner's own.
    shared_vars: usize,
    /// How many had been sent when it last looked.
    seen: usize,
}

impl Link {
    pub fn new(exchange: &Arc<Exchange>, shared_vars: usize) -> Self {
        let sender = exchange.links.fetch_add(1, Relaxed);
        Self { exchange: Arc::clone(exchange), sender, shared_vars, seen: 0 }
    }

    fn latest(&self) -> MutexGuard<'_, VecDeque<Nogood>> {
        self.exchange.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, glue: u32, clause: impl ExactSizeIterator<Item = Literal> + Clone) {
        // One that joins later has use only for the fixed values and bounds.
        let has_listener = glue == 1 || self.exchange.links.load(Relaxed) > 1;
        if has_listener
            && glue <= MAX_GLUE
            && clause.len() <= MAX_LENGTH
            && clause.clone().all(|it| it.var.index() < self.shared_vars)
        {
            let nogood = Nogood { sender: self.sender, glue, clause: clause.collect() };
            let mut latest = self.latest();
            if latest.len() == MAX_WAITING {
                latest.pop_front();
            }
            latest.push_back(nogood);
            self.exchange.sent.fetch_add(1, Relaxed);
        }
    }

    pub fn has_news(&self) -> bool {
        self.exchange.sent.load(Relaxed) > self.seen
    }

    pub fn receive(&mut self) -> Vec<Nogood> {
        let latest = self.latest();
        let sent = self.exchange.sent.load(Relaxed);
        let new = latest.range(latest.len().saturating_sub(sent - self.seen)..);
        let theirs = new.filter(|it| it.sender != self.sender).cloned().collect();
        drop(latest);
        self.seen = sent;
        theirs
    }
}

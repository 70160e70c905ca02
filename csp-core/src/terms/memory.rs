//! The memory that the searches of one question hold between them.
//!
//! Bytes are counted rather than measured, so a search runs short at the same point on every
//! machine, whatever else its process does. What grows with the operands alone is estimated by the
//! kernel. Whatever can grow faster is charged by its owner, before it is allocated or as it grows.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

/// Few searches that end need more, and most machines can spare it.
const DEFAULT_LIMIT_PER_THREAD: usize = if usize::BITS < 64 { 1 << 30 } else { 3 << 30 };
/// Memory is drawn in multiples of this, so a small model never touches what threads share.
const GRAIN: usize = 1 << 16;

pub(crate) struct Memory {
    limit: usize,
    is_shared: bool,
    pools: Mutex<Vec<Pool>>,
}

/// What one thread has drawn. Allocators keep what a thread frees for that thread, so the others
/// must reckon with its peak.
struct Pool {
    /// There is none if the question has one thread, which need not always be the same.
    thread: Option<ThreadId>,
    drawn: usize,
    peak: usize,
}

impl Memory {
    /// A limit is for all threads together. The default grows with their number.
    pub fn new(limit: Option<usize>, threads: usize) -> Self {
        let limit = limit.unwrap_or(DEFAULT_LIMIT_PER_THREAD.saturating_mul(threads));
        Self { limit, is_shared: threads > 1, pools: Mutex::default() }
    }

    fn usable(&self, on_shortage: OnShortage) -> usize {
        let spared = match on_shortage {
            OnShortage::StopEarly => self.limit / 4,
            OnShortage::StopAlone if self.is_shared => self.limit / 8,
            _ => 0,
        };
        self.limit - spared
    }

    /// All pools, and the place of this thread's unless one is given.
    fn open(&self, place: Option<usize>) -> (MutexGuard<'_, Vec<Pool>>, usize) {
        let mut pools = self.pools.lock().unwrap_or_else(PoisonError::into_inner);
        let place = place.unwrap_or_else(|| {
            let thread = self.is_shared.then(|| thread::current().id());
            pools.iter().position(|pool| pool.thread == thread).unwrap_or_else(|| {
                pools.push(Pool { thread, drawn: 0, peak: 0 });
                pools.len() - 1
            })
        });
        (pools, place)
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(None, 1)
    }
}

/// What a search does when memory runs short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum OnShortage {
    #[default]
    EndQuestion,
    /// Another method can go on. Other threads are left the last eighth of the memory.
    StopAlone,
    /// A leaner search runs beside it, for which it leaves the last quarter of the memory.
    StopEarly,
}

/// One search's part of a [`Memory`].
#[derive(Default)]
pub(super) struct Account {
    pub held: usize,
    /// The whole grains of that.
    drawn: usize,
    /// Where they were drawn.
    pool: Option<usize>,
}

impl Account {
    /// Whether holding so many more bytes would take a further grain.
    #[inline]
    pub fn outgrows_grain(&self, more: usize) -> bool {
        self.held.saturating_add(more) - self.drawn >= GRAIN
    }

    /// The most that it could hold, beside what the others do.
    pub fn capacity(&self, memory: &Memory, on_shortage: OnShortage) -> usize {
        let (pools, own) = memory.open(self.pool);
        self.share_of(memory.usable(on_shortage), &pools, own)
    }

    /// What the others leave of so many bytes, as the thread with this pool must count it.
    fn share_of(&self, usable: usize, pools: &[Pool], own: usize) -> usize {
        let peaks: usize = pools.iter().map(|pool| pool.peak).sum();
        usable.saturating_sub(peaks - pools[own].peak + pools[own].drawn - self.drawn)
    }

    /// Tells whether so many more bytes fit. No other thread can take them meanwhile.
    pub fn draw(&mut self, bytes: usize, memory: &Memory, on_shortage: OnShortage) -> bool {
        let (mut pools, own) = memory.open(self.pool);
        let held = self.held.saturating_add(bytes);
        let fits = held <= self.share_of(memory.usable(on_shortage), &pools, own);
        if fits {
            self.set(held, &mut pools, own);
        }
        fits
    }

    pub fn release(&mut self, bytes: usize, memory: &Memory) {
        self.held = self.held.saturating_sub(bytes);
        if self.held < self.drawn {
            let (mut pools, own) = memory.open(self.pool);
            self.set(self.held, &mut pools, own);
        }
    }

    fn set(&mut self, held: usize, pools: &mut [Pool], own: usize) {
        let (drawn, pool) = (held - held % GRAIN, &mut pools[own]);
        pool.drawn = pool.drawn - self.drawn + drawn;
        pool.peak = pool.peak.max(pool.drawn);
        *self = Self { held, drawn, pool: Some(own) };
    }
}

/// The most bytes that have been charged for some buffers, which keep their memory when they shrink.
#[derive(Clone, Copy, Default)]
pub(crate) struct Peak(usize);

impl Peak {
    /// Has `charge` pay for as many of these bytes as are new.
    #[inline]
    pub fn raise<E>(
        &mut self,
        bytes: usize,
        charge: impl FnOnce(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        if bytes > self.0 {
            charge(bytes - self.0)?;
            self.0 = bytes;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_thread_frees_is_only_its_own_to_use_again() {
        let memory = Memory::new(Some(10 * GRAIN), 2);
        let room = || Account::default().capacity(&memory, OnShortage::EndQuestion) / GRAIN;
        let draw_and_free = || {
            let mut account = Account::default();
            assert!(account.draw(6 * GRAIN, &memory, OnShortage::EndQuestion));
            account.release(5 * GRAIN, &memory);
            room()
        };
        assert_eq!(thread::scope(|scope| scope.spawn(draw_and_free).join().unwrap()), 9);
        assert_eq!(room(), 4);
    }
}

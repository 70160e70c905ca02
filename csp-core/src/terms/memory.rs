//! The memory that the searches of one question hold between them.
//!
//! Bytes are counted rather than measured, so a search runs short at the same point on every
//! machine, whatever else its process does. What grows with the operands alone is estimated by the
//! kernel. Whatever can grow faster is charged by its owner, before it is allocated or as it grows.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Few searches that end need more, and most machines can spare it.
const DEFAULT_LIMIT_PER_THREAD: usize = if usize::BITS < 64 { 1 << 30 } else { 3 << 30 };
/// Memory is drawn in multiples of this, so a small model never touches what threads share.
const GRAIN: usize = 1 << 16;

pub(crate) struct Memory {
    limit: usize,
    drawn: AtomicUsize,
}

impl Memory {
    /// A limit is for all threads together. The default grows with their number.
    pub fn new(limit: Option<usize>, threads: usize) -> Self {
        let limit = limit.unwrap_or(DEFAULT_LIMIT_PER_THREAD.saturating_mul(threads));
        Self { limit, drawn: AtomicUsize::new(0) }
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
    /// Another method can go on.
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
}

impl Account {
    /// Whether holding so many more bytes would take a further grain.
    #[inline]
    pub fn outgrows_grain(&self, more: usize) -> bool {
        self.held.saturating_add(more) - self.drawn >= GRAIN
    }

    /// The most that it could hold, beside what the others do.
    pub fn capacity(&self, memory: &Memory, on_shortage: OnShortage) -> usize {
        let spared = if on_shortage == OnShortage::StopEarly { memory.limit / 4 } else { 0 };
        (memory.limit - spared).saturating_sub(memory.drawn.load(Relaxed) - self.drawn)
    }

    pub fn set(&mut self, held: usize, memory: &Memory) {
        let drawn = held - held % GRAIN;
        if drawn != self.drawn {
            memory.drawn.fetch_add(drawn.wrapping_sub(self.drawn), Relaxed);
        }
        *self = Self { held, drawn };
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

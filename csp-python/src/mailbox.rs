//! The way from the engine's thread to Python's.
//!
//! Unlike a channel it hands over all that it holds at once. Taking items one by one from a full
//! channel wakes the sender for each, which costs more than finding a solution does.

use std::mem::take;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How far the work may run ahead: enough that the threads seldom have to wake each other.
const CAPACITY: usize = 256;

pub struct Mailbox<T> {
    state: Mutex<State<T>>,
    change: Condvar,
}

struct State<T> {
    items: Vec<T>,
    is_open: bool,
}

impl<T> Mailbox<T> {
    pub fn new() -> Self {
        Self {
            state: Mutex::new(State { items: Vec::new(), is_open: true }),
            change: Condvar::new(),
        }
    }

    /// Waits for room. Once the box is closed, the item is dropped.
    pub fn put(&self, item: T) {
        let waited =
            self.change.wait_while(self.state(), |it| it.is_open && it.items.len() >= CAPACITY);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.is_open {
            state.items.push(item);
            if state.items.len() == 1 {
                self.change.notify_all();
            }
        }
    }

    /// All the items, perhaps none after `patience`, or `None` if it is closed and empty.
    pub fn take(&self, patience: Duration) -> Option<Vec<T>> {
        let is_idle = |it: &mut State<T>| it.is_open && it.items.is_empty();
        let waited = self.change.wait_timeout_while(self.state(), patience, is_idle);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        self.change.notify_all();
        (state.is_open || !state.items.is_empty()).then(|| take(&mut state.items))
    }

    /// Either side may.
    pub fn close(&self) {
        self.state().is_open = false;
        self.change.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Which propagators are waiting to run, and which changes wake which.

use super::queue::Queue;
use super::{Change, Priority, Var};

const EVENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Asleep,
    Queued,
    Entailed,
}

/// The listeners of each variable in turn: those of `Fixed`, then `Bounds`, then `Domain`.
/// An event reaches those from its own group to the end of the variable's.
pub(super) struct Listeners<T> {
    listeners: Vec<T>,
    group_starts: Vec<u32>,
}

impl<T: Copy> Listeners<T> {
    pub fn new(
        var_count: usize,
        watches: impl DoubleEndedIterator<Item = ((Var, Change), T)> + Clone,
    ) -> Self {
        let group = |(var, event): (Var, Change)| var.index() * EVENTS + event as usize;
        let mut group_starts = vec![0; var_count * EVENTS + 1];
        watches.clone().for_each(|(watch, _)| group_starts[group(watch)] += 1);
        for place in 1..group_starts.len() {
            group_starts[place] += group_starts[place - 1];
        }
        let mut listeners: Vec<_> = watches.clone().map(|(_, listener)| listener).collect();
        for (watch, listener) in watches.rev() {
            group_starts[group(watch)] -= 1;
            listeners[group_starts[group(watch)] as usize] = listener;
        }
        Self { listeners, group_starts }
    }

    /// What `new` was given, in order of variable.
    pub fn watches(&self) -> impl Iterator<Item = ((Var, Change), T)> {
        self.group_starts.windows(2).enumerate().flat_map(|(group, ends)| {
            let event = [Change::Fixed, Change::Bounds, Change::Domain][group % EVENTS];
            let listeners = &self.listeners[ends[0] as usize..ends[1] as usize];
            listeners.iter().map(move |&it| ((Var((group / EVENTS) as u32), event), it))
        })
    }

    #[inline]
    pub fn of(&self, var: Var, event: Change) -> &[T] {
        let starts = &self.group_starts[var.index() * EVENTS..][..=EVENTS];
        &self.listeners[starts[event as usize] as usize..starts[EVENTS] as usize]
    }
}

pub(super) struct Agenda {
    pub states: Vec<(State, Priority)>,
    queues: [Queue; Priority::COUNT],
    pub watchers: Listeners<u32>,
}

impl Agenda {
    /// All are waiting to run.
    pub fn new(priorities: &[Priority], watchers: Listeners<u32>) -> Self {
        let mut queues = std::array::from_fn(|priority| {
            Queue::with_room(priorities.iter().filter(|&&it| it as usize == priority).count())
        });
        (0..).zip(priorities).for_each(|(id, &priority)| queues[priority as usize].push(id));
        let states = priorities.iter().map(|&priority| (State::Queued, priority)).collect();
        Self { states, queues, watchers }
    }

    /// Takes in further propagators, which alone are then waiting to run.
    pub fn extend(&mut self, more: &Self, watchers: Listeners<u32>) {
        let priorities: Vec<_> = self.states.iter().chain(&more.states).map(|it| it.1).collect();
        let known = std::mem::replace(self, Self::new(&priorities, watchers)).states;
        self.clear();
        self.states[..known.len()].copy_from_slice(&known);
        for (id, (state, priority)) in (0..).zip(&mut self.states).skip(known.len()) {
            *state = State::Queued;
            self.queues[*priority as usize].push(id);
        }
    }

    #[inline]
    pub fn wake(&mut self, var: Var, event: Change) {
        for &id in self.watchers.of(var, event) {
            let (state, priority) = &mut self.states[id as usize];
            if *state == State::Asleep {
                *state = State::Queued;
                self.queues[*priority as usize].push(id);
            }
        }
    }

    #[inline]
    pub fn next(&mut self) -> Option<u32> {
        self.queues.iter_mut().find_map(Queue::pop)
    }

    #[inline]
    pub fn set(&mut self, id: u32, state: State) {
        self.states[id as usize].0 = state;
    }

    #[inline]
    pub fn has_only_last(&self) -> bool {
        self.queues[..Priority::Last as usize].iter().all(Queue::is_empty)
    }

    pub fn clear(&mut self) {
        while let Some(id) = self.next() {
            self.set(id, State::Asleep);
        }
    }
}

//! Transitions grouped so that one step moves many states at once.
//!
//! Sets of states are rows of words. A band holds the transitions on one symbol that go from one
//! word to one word and move their bit equally far:
//!
//! ```text
//! states    0 1 1 0 1 0
//! mask      1 1 0 0 1 0    these have a transition to the next state
//! reached   0 0 1 0 0 1
//! ```
//!
//! An automaton that is mostly a chain has a few bands in all, and none has more than transitions.

use super::edge::Edge;
use crate::terms::Sorting;

#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub symbol: u32,
    /// The word that it leads to.
    pub to: u32,
    turn: u32,
    mask: u64,
}

impl Band {
    /// By word of states: the bands that leave it, in order of symbol.
    pub fn group(edges: &[Vec<Edge>]) -> Vec<Box<[Self]>> {
        let key = |band: &Self| (band.symbol, band.to, band.turn);
        let of_word = |states: &[Vec<Edge>]| {
            let singles = (0..).zip(states).flat_map(|(bit, edges)| {
                edges.iter().map(move |&Edge { symbol, to }| Self {
                    symbol,
                    to: to / 64,
                    turn: to.wrapping_sub(bit) % 64,
                    mask: 1 << bit,
                })
            });
            let mut singles: Vec<_> = singles.collect();
            singles.order_by_key(key);
            let merged = |run: &[Self]| Self { mask: run.iter().map(|it| it.mask).sum(), ..run[0] };
            singles.chunk_by(|a, b| key(a) == key(b)).map(merged).collect()
        };
        edges.chunks(64).map(of_word).collect()
    }

    /// Where it takes these states.
    #[inline]
    pub fn forwards(&self, states: u64) -> u64 {
        (states & self.mask).rotate_left(self.turn)
    }

    /// The states that it takes to these.
    #[inline]
    pub fn backwards(&self, states: u64) -> u64 {
        states.rotate_right(self.turn) & self.mask
    }
}

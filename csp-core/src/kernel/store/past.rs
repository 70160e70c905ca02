//! What the log tells of the domains as they were.

use super::Store;
use super::moves::Chain;
use super::position::{NEVER, Position};
use crate::terms::{Literal, Sense, Var};

/// A literal that holds, and the entry from which on it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub literal: Literal,
    pub position: Position,
}

/// Values from `first` to `last` that went together: by an entry, or else before the log began.
pub(in crate::kernel) struct Hole {
    pub first: i64,
    pub last: i64,
    pub position: Option<Position>,
}

impl Store {
    /// The bounds that hold whatever search decides.
    #[inline]
    pub fn root_bounds(&self, var: Var) -> (i64, i64) {
        let root = &self.log.tracks[var.index()].root;
        (root.min, root.max)
    }

    /// The bounds of a Boolean just before the entry `at`.
    #[inline]
    pub(in crate::kernel) fn boolean_before(&self, var: Var, at: Position) -> (i64, i64) {
        let track = &self.log.tracks[var.index()];
        (
            track.root.min + i64::from(track.lower.latest < at),
            track.root.max - i64::from(track.upper.latest < at),
        )
    }

    /// The least value just before the entry `at`.
    #[inline]
    pub(in crate::kernel) fn min_before(&self, var: Var, at: Position) -> i64 {
        self.bound_before(&self.log.tracks[var.index()].lower, self.slots[var.index()].min, at)
    }

    #[inline]
    pub(in crate::kernel) fn max_before(&self, var: Var, at: Position) -> i64 {
        self.bound_before(&self.log.tracks[var.index()].upper, self.slots[var.index()].max, at)
    }

    #[inline]
    fn bound_before(&self, chain: &Chain, mut bound: i64, at: Position) -> i64 {
        if chain.latest < at {
            return bound;
        }
        let mut latest = chain.latest;
        if let moves @ [first, ..] = self.log.moves.of(chain) {
            if first.position < at {
                return moves[moves.partition_point(|it| it.position < at)].from;
            }
            latest = first.position;
        }
        while latest != NEVER && latest >= at {
            let entry = self.log.entry(latest);
            (latest, bound) = (entry.previous, entry.other);
        }
        bound
    }

    /// How a value within the root's bounds went, unless it is there or a bound passed over it.
    #[inline]
    pub(in crate::kernel) fn hole(&self, var: Var, value: i64) -> Option<Hole> {
        if let Some(position) = self.log.removal(var, value) {
            let entry = self.log.entry(position);
            let (first, last) = (entry.literal.value, entry.other);
            return Some(Hole { first, last, position: Some(position) });
        }
        let root = &self.log.tracks[var.index()].root;
        let (first, last) = if root.is_narrow() {
            (root.word >> (value - root.base) & 1 == 0).then_some((value, value))?
        } else {
            self.holes[root.holes as usize].around(value)?
        };
        Some(Hole { first, last, position: None })
    }

    /// The entries that removed values from `first` to `last`, all within the root's bounds.
    pub(in crate::kernel) fn removals(
        &self,
        var: Var,
        (first, last): (i64, i64),
        mut visit: impl FnMut(Position),
    ) {
        if self.log.tracks[var.index()].has_table() {
            (first..=last).filter_map(|value| self.log.removal(var, value)).for_each(visit);
        } else if first <= last {
            for (_, &position) in self.log.ranges.range((var, first)..=(var, i64::MAX)) {
                if self.log.entry(position).literal.value > last {
                    break;
                }
                visit(position);
            }
        }
    }

    /// Since when a literal that holds has held, unless it does at the root. The fact's literal is
    /// the same, but in the words of its entry where that differs.
    #[inline]
    pub fn fact(&self, literal: Literal) -> Option<Fact> {
        let Literal { var, sense, value } = literal;
        let track = &self.log.tracks[var.index()];
        let (min, max) = (track.root.min, track.root.max);
        let position = match sense {
            _ if min == max => return None,
            Sense::AtLeast if value <= min => return None,
            Sense::AtMost if value >= max => return None,
            Sense::Different if value < min || value > max => return None,
            _ if track.is_boolean() => {
                return Some(self.whole(track.lower.latest.min(track.upper.latest)));
            }
            Sense::AtLeast => self.first_passing(&track.lower, |before| before >= value),
            Sense::AtMost => self.first_passing(&track.upper, |before| before <= value),
            Sense::Equal => track.equal,
            Sense::Different => match self.hole(var, value) {
                Some(hole) => return hole.position.map(|position| self.whole(position)),
                None if value < self.slots[var.index()].min => {
                    self.first_passing(&track.lower, |before| before > value)
                }
                None => self.first_passing(&track.upper, |before| before < value),
            },
        };
        Some(Fact { literal, position })
    }

    /// All that an entry says.
    #[inline]
    pub fn whole(&self, position: Position) -> Fact {
        Fact { literal: self.log.entry(position).literal, position }
    }

    /// The last of a bound's entries before which it had not passed.
    #[inline]
    fn first_passing(&self, chain: &Chain, had_passed: impl Fn(i64) -> bool) -> Position {
        let mut position = chain.latest;
        if let moves @ [_, later @ ..] = self.log.moves.of(chain) {
            position = moves[later.partition_point(|it| !had_passed(it.from))].position;
        }
        while had_passed(self.log.entry(position).other) {
            position = self.log.entry(position).previous;
        }
        position
    }

    /// Adds the grounds of a fact whose entry follows from its variable's own earlier ones.
    pub fn explain_entailed(&self, Fact { literal, position }: Fact, facts: &mut Vec<Fact>) {
        let (entry, var) = (self.log.entry(position), literal.var);
        let (value, before) = (entry.literal.value, entry.other);
        let equal = self.log.tracks[var.index()].equal;
        if entry.cause == super::Cause::Value {
            facts.push(self.whole(equal));
        } else if entry.literal.sense == Sense::Equal {
            facts.extend(self.fact(Literal::at_least(var, value)));
            facts.extend(self.fact(Literal::at_most(var, value)));
        } else {
            facts.extend(self.fact(Literal { value: before, ..entry.literal }));
            let needed = if literal.sense == entry.literal.sense { literal.value } else { value };
            let passed = if value > before { (before, needed - 1) } else { (needed + 1, before) };
            self.removals(var, passed, |position| facts.push(self.whole(position)));
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Domain;
    use crate::terms::Meter;

    #[test]
    fn the_past_of_a_bound_that_crept_is_that_of_its_entries() {
        for mut rng in (0..20).map(Rng::with_seed) {
            let mut store = Store::new(&vec![Domain::from(0..=2000); 3], Meter::unlimited());
            store.start_log();
            // By entry: the bounds before it.
            let mut history = Vec::new();
            for _ in 0..30 {
                if store.level() > 0 && rng.u32(..3) == 0 {
                    store.pop_level(|_| ());
                    history.truncate(store.log.len() as usize);
                } else {
                    store.push_level();
                }
                let (var, rises) = (Var(rng.u32(..3)), rng.bool());
                for _ in 0..rng.u32(..25) {
                    let ((min, max), step) = (store.bounds(var), rng.i64(1..=2));
                    let literal = match rises {
                        true => Literal::at_least(var, min + step),
                        false => Literal::at_most(var, max - step),
                    };
                    history.push([0, 1, 2].map(|var| store.bounds(Var(var))));
                    store.impose(literal).unwrap();
                }
            }
            for var in (0..3).map(Var) {
                let (min, max) = store.bounds(var);
                let lower = (1..=min).map(|value| (Literal::at_least(var, value), 1));
                let upper = (max..2000).map(|value| (Literal::at_most(var, value), -1));
                for (literal, sign) in lower.chain(upper) {
                    let first = store.log.entries.iter().map(|it| it.literal).position(|it| {
                        (it.var, it.sense) == (var, literal.sense)
                            && sign * it.value >= sign * literal.value
                    });
                    assert_eq!(store.fact(literal).map(|it| it.position as usize), first);
                }
                for (at, bounds) in (0..).zip(&history) {
                    let before = (store.min_before(var, at), store.max_before(var, at));
                    assert_eq!(before, bounds[var.index()]);
                }
            }
        }
    }
}

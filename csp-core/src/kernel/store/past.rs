//! What the log tells of the domains as they were.

use super::Store;
use super::log::{NEVER, Position};
use crate::terms::{Literal, Sense, Var};

/// So many of a bound's entries are read one by one. Most bounds have fewer.
const NEAR: usize = 16;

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
        (track.root.min + i64::from(track.lower < at), track.root.max - i64::from(track.upper < at))
    }

    /// The least value just before the entry `at`.
    #[inline]
    pub(in crate::kernel) fn min_before(&self, var: Var, at: Position) -> i64 {
        self.bound_before(self.log.tracks[var.index()].lower, self.slots[var.index()].min, at)
    }

    #[inline]
    pub(in crate::kernel) fn max_before(&self, var: Var, at: Position) -> i64 {
        self.bound_before(self.log.tracks[var.index()].upper, self.slots[var.index()].max, at)
    }

    #[inline]
    fn bound_before(&self, mut latest: Position, mut bound: i64, at: Position) -> i64 {
        // A bound that has crept has many entries. Then the first one from `at` on is near, so the
        // log is read forwards too.
        let mut next = at;
        while latest != NEVER && latest >= at {
            let (entry, early) = (self.log.entry(latest), self.log.entry(next));
            if early.literal.var == entry.literal.var && early.literal.sense == entry.literal.sense
            {
                return early.other;
            }
            (latest, bound, next) = (entry.previous, entry.other, next + 1);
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
            _ if track.is_boolean() => return Some(self.whole(track.lower.min(track.upper))),
            Sense::AtLeast => self.first_passing(track.lower, |before| before >= value),
            Sense::AtMost => self.first_passing(track.upper, |before| before <= value),
            Sense::Equal => track.equal,
            Sense::Different => match self.hole(var, value) {
                Some(hole) => return hole.position.map(|position| self.whole(position)),
                None if value < self.slots[var.index()].min => {
                    self.first_passing(track.lower, |before| before > value)
                }
                None => self.first_passing(track.upper, |before| before < value),
            },
        };
        Some(Fact { literal, position })
    }

    /// All that an entry says.
    #[inline]
    pub fn whole(&self, position: Position) -> Fact {
        Fact { literal: self.log.entry(position).literal, position }
    }

    /// Goes back through a bound's entries for as long as the one before had passed too.
    #[inline]
    fn first_passing(&self, mut position: Position, had_passed: impl Fn(i64) -> bool) -> Position {
        for _ in 0..NEAR {
            if !had_passed(self.log.entry(position).other) {
                return position;
            }
            position = self.log.entry(position).previous;
        }
        self.bisect(position, &had_passed)
    }

    /// The same for a bound that has crept. Its entries lie close, so the log can be halved.
    #[cold]
    fn bisect(&self, mut position: Position, had_passed: &dyn Fn(i64) -> bool) -> Position {
        let (Literal { var, sense, .. }, mut low) = (self.log.entry(position).literal, 0);
        while had_passed(self.log.entry(position).other) {
            position = self.log.entry(position).previous;
            let middle = low + (position - low) / 2;
            // The bound's first entry from the middle on is looked for from both sides.
            let (mut early, mut late) = (middle, position);
            let first = loop {
                let (literal, previous) =
                    (self.log.entry(early).literal, self.log.entry(late).previous);
                if (literal.var, literal.sense) == (var, sense) {
                    break early;
                } else if previous == NEVER || previous < middle {
                    break late;
                }
                (early, late) = (early + 1, previous);
            };
            if had_passed(self.log.entry(first).literal.value) {
                position = first;
            } else {
                low = first + 1;
            }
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
    fn a_fact_about_a_bound_that_crept_is_at_the_first_entry_that_says_so() {
        for mut rng in (0..20).map(Rng::with_seed) {
            let mut store = Store::new(&vec![Domain::from(0..=2000); 3], Meter::unlimited());
            store.start_log();
            for _ in 0..30 {
                let (var, rises) = (Var(rng.u32(..3)), rng.bool());
                for _ in 0..rng.u32(..25) {
                    let ((min, max), step) = (store.bounds(var), rng.i64(1..=2));
                    let literal = match rises {
                        true => Literal::at_least(var, min + step),
                        false => Literal::at_most(var, max - step),
                    };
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
            }
        }
    }
}

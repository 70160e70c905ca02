//! The pairs of values that "at most one of these places" forbids.

use super::facts::Fact;
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Slot, Sum};
use crate::terms::{Relation, Sorting, Test};

/// `x`, `y` and `c` for a pair with `x = y + c`, then the value of `x`, and the fact.
type Pair = ((Slot, Slot, i128), i64, usize);

pub(super) struct Exclusions(Vec<Pair>);

/// The forbidden pairs with one `x`, `y` and `c`.
pub(super) struct Diagonal<'a>(&'a [Pair]);

impl Exclusions {
    pub fn effort(facts: &[Fact], ids: &[usize]) -> usize {
        ids.iter().map(|&id| facts[id].places.len().pow(2) / 2).sum()
    }

    pub fn new(facts: &[Fact], ids: &[usize]) -> Self {
        let mut pairs = Vec::new();
        for &id in ids {
            for (at, &(y, b)) in facts[id].places.iter().enumerate() {
                let earlier = facts[id].places[..at].iter().filter(|place| place.0 != y);
                pairs.extend(earlier.map(|&(x, a)| ((x, y, i128::from(a) - i128::from(b)), a, id)));
            }
        }
        pairs.order();
        Self(pairs)
    }

    pub fn diagonals(&self) -> impl Iterator<Item = Diagonal<'_>> {
        self.0.chunk_by(|a, b| a.0 == b.0).map(Diagonal)
    }
}

impl Diagonal<'_> {
    /// Whether it has every pair that the domains allow.
    pub fn is_full<'d>(&self, domain: impl Fn(Slot) -> &'d Domain) -> bool {
        let (x, y, offset) = self.0[0].0;
        let meeting = domain(x).intersection(&domain(y).moved(false, offset));
        meeting.difference(&self.0.iter().map(|pair| pair.1).collect()).is_empty()
    }

    pub fn facts(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|pair| pair.2)
    }

    pub fn disequality(&self) -> (Rule, Vec<Sum>) {
        let (x, y, offset) = self.0[0].0;
        let sum = Sum::from(x).minus(&y.into()).plus_constant(-offset);
        (Rule::Holds(Test::Compare(Relation::Different)), vec![sum])
    }
}

//! What the operands that have been read still mean for the rest. Counting reads each constraint's
//! operands one at a time, and merges the partial solutions that leave equal residues.

mod values;

pub(crate) use self::values::Values;
use crate::Domain;

/// A residue, as numbers. Equal states at one step must allow the same values of the unread
/// operands. The more often the converse holds too, the faster the count.
pub(crate) type State = Vec<i64>;

/// In a state, stands for an operand that is unread or no longer matters. No operand has this value.
pub(crate) const BLANK: i64 = i64::MIN;
/// The bounds that rule out nothing.
pub(crate) const ANY: (i64, i64) = (Domain::MIN, Domain::MAX);
/// The bounds that rule out everything.
pub(crate) const NONE: (i64, i64) = (1, 0);

/// A constraint as an automaton that can read its operands in any order.
pub(crate) trait Residue: Send {
    /// Which operands should be read close together. It guides the order, and may be rough.
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        vec![Tie::among(0..domains.len(), f64::INFINITY)]
    }

    /// Whether the other operands leave at most one value for the one at `place`.
    fn determines(&self, _place: usize) -> bool {
        false
    }

    /// Prepares for an order, and gives the state before the first step.
    fn begin(&mut self, reading: &Reading) -> State;

    /// Takes the value of the operand at `reading.order[step]`, which is in its domain. It may
    /// answer `false` once the constraint cannot hold, and at the last step it must.
    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool;

    /// Bounds on the values that `read` accepts next, so that a wide domain is not tried in full.
    fn bounds(&self, _reading: &Reading, _step: usize, _state: &[i64]) -> (i64, i64) {
        ANY
    }

    /// How many rows, or pairs of an operand and a value, `ties` and `begin` list, if that can be
    /// far more than the operands. They cannot be interrupted, so counting asks first.
    fn pairs_listed(&self, _domains: &[Domain]) -> u64 {
        0
    }

    /// How many reads it is worth to list all states beforehand and merge those that mean the same.
    fn reads_to_minimise(&self) -> usize {
        1 << 11
    }
}

/// An order in which to read operands. Those that are fixed come first.
#[derive(Default)]
pub(crate) struct Reading {
    /// By place.
    pub domains: Vec<Domain>,
    /// By step: the operand's place.
    pub order: Vec<usize>,
    /// By place: the step that reads it.
    pub steps: Vec<usize>,
}

impl Reading {
    pub fn is_last(&self, step: usize) -> bool {
        step + 1 == self.order.len()
    }

    /// For each step, `add` folded over the places that are read after it.
    pub fn after_each<T: Copy>(&self, none: T, add: impl Fn(T, usize) -> T) -> Vec<T> {
        let mut totals = vec![none; self.order.len()];
        for step in (1..totals.len()).rev() {
            totals[step - 1] = add(totals[step], self.order[step]);
        }
        totals
    }
}

/// Operands that cost states for as long as some are read and some are not.
pub(crate) struct Tie {
    /// Each operand's place, and the most that it adds to the number of states.
    pub members: Vec<(usize, f64)>,
    /// The most states that they can cost.
    pub states: f64,
}

impl Tie {
    /// Operands whose states may multiply.
    pub fn among(places: impl IntoIterator<Item = usize>, states: f64) -> Self {
        Self { members: places.into_iter().map(|place| (place, f64::INFINITY)).collect(), states }
    }

    /// Operands that each add 0 or 1 to a total.
    pub fn counting(places: impl IntoIterator<Item = usize>, states: f64) -> Self {
        Self { members: places.into_iter().map(|place| (place, 1.0)).collect(), states }
    }
}

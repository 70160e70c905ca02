use std::fmt;

use crate::kernel::{Cell, Conflict, Store, View};

/// What a [`Propagator`](super::Propagator) works on: the domains of its operands, by position,
/// and its state. A call that would leave a domain empty fails instead; pass that on with `?`.
///
/// A position beyond the operands or the state panics, as with a slice.
///
/// ```
/// use csp_core::{Conflict, Change, Model, Operands, Propagator, custom};
///
/// /// Neighbours differ. The state counts the leading operands that have been dealt with.
/// struct NoRepeats;
///
/// impl Propagator for NoRepeats {
///     fn is_satisfied(&self, values: &[i64]) -> bool {
///         values.windows(2).all(|pair| pair[0] != pair[1])
///     }
///
///     fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
///         for place in operands.state(0) as usize + 1..operands.len() {
///             let Some(previous) = operands.value(place - 1) else { break };
///             operands.remove(place, previous)?;
///             operands.set_state(0, place as i64);
///         }
///         Ok(())
///     }
///
///     fn wakes_on(&self) -> Change {
///         Change::Fixed
///     }
///
///     fn initial_state(&self) -> Vec<i64> {
///         vec![0]
///     }
/// }
///
/// let mut model = Model::new();
/// let stripes: [_; 4] = model.int_vars(1..=3);
/// model.post(custom(stripes, NoRepeats));
/// assert_eq!(model.compile()?.solutions().count(), 3 * 2 * 2 * 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub struct Operands<'a> {
    pub(super) store: &'a mut Store,
    pub(super) views: &'a [View],
    pub(super) state: &'a [Cell],
}

impl Operands<'_> {
    /// How many operands there are.
    pub fn len(&self) -> usize {
        self.views.len()
    }

    /// Whether there is no operand.
    pub fn is_empty(&self) -> bool {
        self.views.is_empty()
    }

    /// The operand's least value.
    pub fn min(&self, place: usize) -> i64 {
        self.store.min(self.views[place])
    }

    /// The operand's greatest value.
    pub fn max(&self, place: usize) -> i64 {
        self.store.max(self.views[place])
    }

    /// The operand's value, if only one is left.
    pub fn value(&self, place: usize) -> Option<i64> {
        self.store.value(self.views[place])
    }

    /// How many values the operand has left.
    pub fn size(&self, place: usize) -> u64 {
        self.store.size(self.views[place])
    }

    /// Whether the operand can still be `value`.
    pub fn contains(&self, place: usize, value: i64) -> bool {
        self.store.contains(self.views[place], value)
    }

    /// The operand's values in ascending order.
    pub fn values(&self, place: usize) -> impl Iterator<Item = i64> {
        self.store.values(self.views[place])
    }

    /// Removes the operand's values below `min`.
    pub fn set_min(&mut self, place: usize, min: i64) -> Result<(), Conflict> {
        self.store.set_min(self.views[place], min)
    }

    /// Removes the operand's values above `max`.
    pub fn set_max(&mut self, place: usize, max: i64) -> Result<(), Conflict> {
        self.store.set_max(self.views[place], max)
    }

    /// Removes all of the operand's values but `value`.
    pub fn fix(&mut self, place: usize, value: i64) -> Result<(), Conflict> {
        self.store.fix(self.views[place], value)
    }

    /// Removes `value` from the operand, if it is there.
    pub fn remove(&mut self, place: usize, value: i64) -> Result<(), Conflict> {
        self.store.remove(self.views[place], value)
    }

    /// Shows `keep` each of the operand's values, and removes those that it rejects.
    pub fn retain(
        &mut self,
        place: usize,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let mut next = Some(self.min(place));
        while let Some(value) = next {
            self.spend(self.len())?;
            if !keep(self, value) {
                self.remove(place, value)?;
            }
            next = self.store.first_from(self.views[place], value + 1);
        }
        Ok(())
    }

    /// A number of the [state](super::Propagator::initial_state).
    pub fn state(&self, index: usize) -> i64 {
        self.store.cell(self.state[index])
    }

    /// Changes a number of the state, until search backtracks past this point.
    pub fn set_state(&mut self, index: usize, value: i64) {
        self.store.set_cell(self.state[index], value);
    }

    /// Accounts for about `steps` elementary steps, and fails if the search has reached a limit or
    /// been cancelled. Call it as you go in a run that can take milliseconds.
    pub fn spend(&mut self, steps: usize) -> Result<(), Conflict> {
        self.store.spend(steps)
    }
}

/// Lists the domains.
impl fmt::Debug for Operands<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.views.iter().map(|&view| self.store.domain(view))).finish()
    }
}

use std::sync::Arc;

use super::{ANY, BLANK, NONE, Reading, Residue, State};
use crate::constraints::Global;

/// Finds the last operand from those before it, if it has a value at all.
type Function = Box<dyn Fn(&[i64]) -> Option<i64> + Send>;

/// The residue that suits any constraint: the values read so far, judged when all are there.
pub(crate) struct Values<G: ?Sized> {
    global: Arc<G>,
    function: Option<(usize, Function)>,
}

impl<G: Global + ?Sized> Values<G> {
    pub fn of(global: Arc<G>) -> Box<dyn Residue> {
        Box::new(Self { global, function: None })
    }

    /// For a constraint whose last operand is a function of the so many `arguments` before it.
    pub fn of_function(
        global: Arc<G>,
        arguments: usize,
        function: impl Fn(&[i64]) -> Option<i64> + Send + 'static,
    ) -> Box<dyn Residue> {
        Box::new(Self { global, function: Some((arguments, Box::new(function))) })
    }
}

impl<G: Global + ?Sized> Residue for Values<G> {
    fn determines(&self, place: usize) -> bool {
        self.function.as_ref().is_some_and(|&(result, _)| place == result)
    }

    fn begin(&mut self, reading: &Reading) -> State {
        vec![BLANK; reading.order.len()]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        state[reading.order[step]] = value;
        !reading.is_last(step) || self.global.is_satisfied(state)
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        match &self.function {
            Some((result, function)) if reading.is_last(step) && reading.order[step] == *result => {
                function(state).map_or(NONE, |value| (value, value))
            }
            _ => ANY,
        }
    }

    /// Nothing merges otherwise.
    fn reads_to_minimise(&self) -> usize {
        1 << 17
    }
}

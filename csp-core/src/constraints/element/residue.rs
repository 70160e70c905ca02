//! What is left of an indexing: the items that may yet be chosen.

use crate::Domain;
use crate::constraints::residue::{ANY, BLANK, Reading, Residue, State, Tie};

/// Before the index is read, a state has each operand's value. After it, it is the index and
/// whichever of the value and the chosen item came first, and is empty once they have matched.
pub(super) struct Choice;

const INDEX: usize = 0;
const VALUE: usize = 1;
const ITEMS: usize = 2;

impl Residue for Choice {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let is_in_reach = |&place: &usize| domains[INDEX].contains((place - ITEMS) as i64);
        let items = (ITEMS..domains.len()).filter(is_in_reach);
        vec![Tie::among([INDEX, VALUE].into_iter().chain(items), f64::INFINITY)]
    }

    fn determines(&self, place: usize) -> bool {
        place == VALUE
    }

    fn begin(&mut self, reading: &Reading) -> State {
        vec![BLANK; reading.order.len()]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let place = reading.order[step];
        let mut met = [BLANK; 2];
        if step < reading.steps[INDEX] {
            if place == VALUE || reading.domains[INDEX].contains((place - ITEMS) as i64) {
                state[place] = value;
            }
            return true;
        } else if place == INDEX {
            let Some(&item) = super::index::item_at(&state[ITEMS..], value) else { return false };
            met = [state[VALUE], item];
            state.truncate(2);
            state[INDEX] = if item == BLANK { value } else { BLANK };
            state[VALUE] = met[0].max(item);
        } else if !state.is_empty() && (place == VALUE || state[INDEX] == (place - ITEMS) as i64) {
            met = [std::mem::replace(&mut state[VALUE], value), value];
            if place != VALUE {
                state[INDEX] = BLANK;
            }
        }
        if met.contains(&BLANK) {
            return true;
        }
        state.clear();
        met[0] == met[1]
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        let is_due = reading.order[step] == VALUE && step > reading.steps[INDEX];
        if is_due && state[VALUE] != BLANK { (state[VALUE], state[VALUE]) } else { ANY }
    }
}

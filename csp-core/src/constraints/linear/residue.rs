//! What is left of a sum: the amount that the unread terms must make up.

use super::division::{ceil_div, floor_div};
use super::form::Linear;
use crate::Domain;
use crate::constraints::residue::{ANY, BLANK, Reading, Residue, State, Tie};
use crate::terms::{Link, Relation, term_range};

/// The operands are the terms' variables, and then the Boolean that is tied to the comparison.
pub(crate) struct Remainder {
    linear: Linear,
    /// With none, the Boolean is the constant 1.
    link: Option<Link>,
    /// By step: the least and greatest sum of the terms after it.
    rest: Vec<(i128, i128)>,
}

/// A state is empty once the constraint is sure to hold. Otherwise it has these entries. The truth
/// of the comparison is `BLANK` while it depends on the remainder, which takes two.
const BOOLEAN: usize = 0;
const TRUTH: usize = 1;
const HIGH: usize = 2;
const LOW: usize = 3;

fn remainder(state: &[i64]) -> i128 {
    i128::from(state[HIGH]) << 64 | i128::from(state[LOW] as u64)
}

fn set_remainder(state: &mut [i64], remainder: i128) {
    (state[HIGH], state[LOW]) = ((remainder >> 64) as i64, remainder as i64);
}

impl Remainder {
    pub fn new(linear: &Linear, link: Option<Link>) -> Self {
        Self { linear: linear.clone(), link, rest: Vec::new() }
    }

    fn range(&self, place: usize, domains: &[Domain]) -> (i128, i128) {
        let Some(&(coefficient, _)) = self.linear.terms.get(place) else { return (0, 0) };
        term_range(coefficient.into(), &domains[place]).expect("presolve refuses overflow")
    }

    /// Whether the comparison holds, if the terms after `step` cannot change that.
    fn truth(&self, step: usize, remainder: i128) -> Option<bool> {
        let (least, most) = self.rest[step];
        let relation = self.linear.relation;
        let is_settled = remainder < least
            || remainder > most
            || least == most
            || (relation == Relation::AtMost && remainder == most);
        is_settled.then(|| relation.holds(least, remainder))
    }
}

impl Residue for Remainder {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let ranges = || (0..domains.len()).map(|place| self.range(place, domains));
        let (least, most) = ranges().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let slack = (self.linear.rhs - least).min(most - self.linear.rhs).max(1);
        let spans = ranges().map(|(low, high)| (high - low).max(1) as f64);
        vec![Tie { members: spans.enumerate().collect(), states: slack as f64 + 1.0 }]
    }

    fn determines(&self, place: usize) -> bool {
        match self.link {
            None => self.linear.relation == Relation::Equal,
            Some(link) => link == Link::Iff && place == self.linear.terms.len(),
        }
    }

    fn begin(&mut self, reading: &Reading) -> State {
        self.rest = reading.after_each((0, 0), |(least, most), place| {
            let (low, high) = self.range(place, &reading.domains);
            (least + low, most + high)
        });
        let mut state = vec![BLANK; 4];
        set_remainder(&mut state, self.linear.rhs);
        state
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        if state.is_empty() {
            return true;
        }
        let term = self.linear.terms.get(reading.order[step]);
        if term.is_none() {
            state[BOOLEAN] = value;
        }
        if state[TRUTH] == BLANK {
            let added = term.map_or(0, |term| i128::from(term.0) * i128::from(value));
            let left = remainder(state) - added;
            let truth = self.truth(step, left);
            state[TRUTH] = truth.map_or(BLANK, i64::from);
            set_remainder(state, if truth.is_some() { 0 } else { left });
        }
        match (state[BOOLEAN], state[TRUTH], self.link) {
            (0, _, Some(Link::Implies)) | (_, 1, Some(Link::Implies)) => state.clear(),
            (BLANK, _, _) | (_, BLANK, _) => {}
            (boolean, truth, _) if boolean == truth => state.clear(),
            _ => return false,
        }
        true
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        let (Some(&(coefficient, _)), [1, BLANK, ..]) =
            (self.linear.terms.get(reading.order[step]), state)
        else {
            return ANY;
        };
        let (least, most) = self.rest[step];
        let (low, high) = match self.linear.relation {
            Relation::Equal => (remainder(state) - most, remainder(state) - least),
            Relation::AtMost => (-i128::MAX, remainder(state) - least),
            Relation::Different => return ANY,
        };
        let (low, high) = if coefficient < 0 { (-high, -low) } else { (low, high) };
        let factor = i128::from(coefficient).abs();
        let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (clamp(ceil_div(low, factor)), clamp(floor_div(high, factor)))
    }
}

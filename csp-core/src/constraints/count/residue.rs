//! What is left of a count: how many more of the unread items must have the value.

use crate::Domain;
use crate::constraints::residue::{ANY, BLANK, Reading, Residue, State, Tie};

/// The residue of a count whose value has this domain.
pub(super) fn of_count(value: &Domain) -> Box<dyn Residue> {
    match value.value() {
        Some(value) => Box::new(Occurrences::new(vec![value], 1)),
        None => Box::new(OpenValue),
    }
}

/// The operands are a total for each value, and then the items. A state has for each value its
/// occurrences so far, less its total if that has been read.
pub(super) struct Occurrences {
    values: Vec<i64>,
    /// The places before the first total, which are passed over.
    skipped: usize,
    /// By value and step: how many later items may have it.
    chances: Vec<Vec<u32>>,
}

impl Occurrences {
    pub fn new(values: Vec<i64>, skipped: usize) -> Self {
        Self { values, skipped, chances: Vec::new() }
    }

    fn first_item(&self) -> usize {
        self.skipped + self.values.len()
    }
}

impl Residue for Occurrences {
    fn pairs_listed(&self, domains: &[Domain]) -> u64 {
        domains.len() as u64 * self.values.len() as u64
    }

    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let tie = |(total, &value): (usize, &i64)| {
            let items =
                (self.first_item()..domains.len()).filter(|&it| domains[it].contains(value));
            let most = domains[total].bounds().1.max(1) as f64;
            let mut tie = Tie::counting(items, most + 1.0);
            tie.members.push((total, most));
            tie
        };
        (self.skipped..).zip(&self.values).map(tie).collect()
    }

    fn determines(&self, place: usize) -> bool {
        (self.skipped..self.first_item()).contains(&place)
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let chances = |&value: &i64| {
            let may_have =
                |it: usize| it >= self.first_item() && reading.domains[it].contains(value);
            reading.after_each(0, |chances, place| chances + u32::from(may_have(place)))
        };
        self.chances = self.values.iter().map(chances).collect();
        vec![0; self.values.len()]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let place = reading.order[step];
        state.iter_mut().enumerate().all(|(bin, excess)| {
            let total = self.skipped + bin;
            if place == total {
                *excess -= value;
            } else if place >= self.first_item() {
                *excess += i64::from(value == self.values[bin]);
            }
            let is_read = reading.steps[total] <= step;
            let (least, most) = if is_read { (0, 0) } else { reading.domains[total].bounds() };
            *excess <= most && *excess + i64::from(self.chances[bin][step]) >= least
        })
    }

    fn bounds(&self, reading: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        let place = reading.order[step];
        if !self.determines(place) {
            return ANY;
        }
        let bin = place - self.skipped;
        (state[bin], state[bin] + i64::from(self.chances[bin][step]))
    }
}

/// For a count whose value is open. The operands are the value, the total and the items. A state
/// is the value, the occurrences less the total, and in ascending order the items that came
/// before the value.
struct OpenValue;

impl Residue for OpenValue {
    fn determines(&self, place: usize) -> bool {
        place == 1
    }

    fn begin(&mut self, _: &Reading) -> State {
        vec![BLANK, 0]
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        match reading.order[step] {
            0 => {
                state[0] = value;
                state[1] += state.drain(2..).filter(|&item| item == value).count() as i64;
            }
            1 => state[1] -= value,
            _ if state[0] != BLANK => state[1] += i64::from(value == state[0]),
            _ => state.insert(2 + state[2..].partition_point(|&item| item < value), value),
        }
        !reading.is_last(step) || state[1] == 0
    }
}

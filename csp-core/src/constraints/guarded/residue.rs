//! What is left of a guarded constraint: the rule's residue, until the rule breaks.

use crate::Domain;
use crate::constraints::residue::{ANY, Reading, Residue, State, Tie};

/// A state is the rule's, followed by `RUNNING`. It is `[BROKEN]` if the guard must be false, and
/// empty if it is.
pub(super) struct Unless {
    rule: Box<dyn Residue>,
    /// Without the guard, which is the last operand.
    reading: Reading,
    guard_step: usize,
}

const RUNNING: i64 = 1;
const BROKEN: i64 = 0;

impl Unless {
    pub fn new(rule: Box<dyn Residue>) -> Self {
        Self { rule, reading: Reading::default(), guard_step: 0 }
    }
}

impl Residue for Unless {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let mut ties = self.rule.ties(&domains[..domains.len() - 1]);
        ties.extend(
            (domains[domains.len() - 1].len() > 1).then(|| Tie::counting(0..domains.len(), 2.0)),
        );
        ties
    }

    fn begin(&mut self, reading: &Reading) -> State {
        let guard = reading.order.len() - 1;
        self.guard_step = reading.steps[guard];
        let without_guard = |&step: &usize| step - usize::from(step > self.guard_step);
        self.reading = Reading {
            domains: reading.domains[..guard].to_vec(),
            order: reading.order.iter().copied().filter(|&place| place != guard).collect(),
            steps: reading.steps[..guard].iter().map(without_guard).collect(),
        };
        let mut state = self.rule.begin(&self.reading);
        state.push(RUNNING);
        state
    }

    fn read(&mut self, _: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        if step == self.guard_step && value == 0 {
            state.clear();
        } else if step != self.guard_step && state.last() == Some(&RUNNING) {
            state.pop();
            let own_step = step - usize::from(step > self.guard_step);
            if self.rule.read(&self.reading, own_step, value, state) {
                state.push(RUNNING);
            } else {
                *state = vec![BROKEN];
            }
        }
        step < self.guard_step || state.last() != Some(&BROKEN)
    }

    fn bounds(&self, _: &Reading, step: usize, state: &[i64]) -> (i64, i64) {
        match state.split_last() {
            Some((_, own)) if step > self.guard_step => {
                self.rule.bounds(&self.reading, step - 1, own)
            }
            _ => ANY,
        }
    }

    fn pairs_listed(&self, domains: &[Domain]) -> u64 {
        self.rule.pairs_listed(&domains[..domains.len() - 1])
    }

    fn reads_to_minimise(&self) -> usize {
        2 * self.rule.reads_to_minimise()
    }
}

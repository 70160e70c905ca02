//! A constraint as an automaton over its open variables, in the order of the diagram.

use super::levels::Levels;
use super::minimal::Minimal;
use crate::Domain;
use crate::constraints::residue::{Reading, State};
use crate::merging::component::Part;
use crate::terms::{Meter, Sorting, Stopped};

/// Each level reads one variable, which may be several operands.
pub(super) struct Reader {
    /// By level.
    pub vars: Vec<usize>,
    levels: Levels,
    /// With one, a state is the number of one of its nodes.
    minimal: Option<Minimal>,
}

impl Reader {
    /// Also gives the first state, unless the constraint cannot hold.
    pub fn new(
        part: Part,
        positions: &[usize],
        domains: &[Domain],
        automata: &mut Meter,
        meter: &mut Meter,
    ) -> Result<Option<(Self, State)>, Stopped> {
        let Part { mut residue, operands, .. } = part;
        meter.spend(256 + 64 * operands.len())?;
        let mut order: Vec<_> = (0..operands.len()).collect();
        order.order_by_key(|&place| operands[place].1.map(|var| positions[var]));
        let (mut steps, mut vars, mut starts) = (vec![0; order.len()], Vec::new(), Vec::new());
        for (step, &place) in order.iter().enumerate() {
            steps[place] = step;
            if let Some(var) = operands[place].1.filter(|var| vars.last() != Some(var)) {
                vars.push(var);
                starts.push(step);
            }
        }
        starts.push(order.len());
        let views = order.iter().map(|&place| operands[place].0).collect();
        let reading = Reading { domains: part.domains, order, steps };

        let mut state = residue.begin(&reading);
        for step in 0..starts[0] {
            meter.spend(8 + state.len())?;
            let (value, _) = reading.domains[reading.order[step]].bounds();
            if !residue.read(&reading, step, value, &mut state) {
                return Ok(None);
            }
        }
        let allowance = residue.reads_to_minimise();
        let levels = Levels { residue, reading, views, starts };
        let mut reader = Self { vars, levels, minimal: None };
        // With two variables, the diagram's own narrowing of the last does as well.
        if reader.vars.len() > 2 {
            let Self { vars, levels, .. } = &mut reader;
            reader.minimal =
                Minimal::new(levels, vars, &state, domains, allowance, automata, meter)?;
        }
        if reader.minimal.is_some() {
            state = vec![0];
        }
        Ok(Some((reader, state)))
    }

    /// Takes the value of the level's variable, and tells whether the constraint can still hold.
    #[inline]
    pub fn read(&mut self, level: usize, value: i64, state: &mut State) -> bool {
        if let Some(minimal) = &self.minimal {
            return minimal.follow(level, state[0], value).map(|to| state[0] = to).is_some();
        }
        self.levels.read(level, value, state)
    }

    /// Bounds on the values that `read` accepts.
    pub fn bounds(&self, level: usize, state: &[i64]) -> (i64, i64) {
        if let Some(minimal) = &self.minimal {
            return minimal.bounds(level, state[0]);
        }
        self.levels.bounds(level, state)
    }
}

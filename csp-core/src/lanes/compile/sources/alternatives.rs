//! Booleans of which exactly one is true are one variable in disguise.

use super::{Source, Sources};
use crate::constraints::Form;
use crate::constraints::parts::Part;
use crate::kernel::Var;
use crate::terms::{Relation, Sorting};

/// More Booleans in one row would halve the number of lanes.
const MAX_ALTERNATIVES: usize = 32;

impl Sources {
    /// Gives one source to each set of two-valued sources of which exactly one must be switched
    /// on, with a place for each. Tells whether there was any.
    pub(super) fn gather_alternatives(&mut self, parts: &[(Vec<Var>, Part)]) -> bool {
        let mut sets: Vec<_> =
            parts.iter().filter(|it| self.alternatives(&it.1).is_some()).collect();
        // Where sets overlap, prefer those that another part uses whole: they spell out a number.
        sets.order_by_cached_key(|(vars, part)| {
            let uses_whole = |(others, other): &(Vec<Var>, Part)| {
                let missing = vars.iter().filter(|var| others.binary_search(var).is_err());
                !std::ptr::eq(part, other) && missing.take(2).count() < 2
            };
            !parts.iter().any(uses_whole)
        });
        for (_, part) in &sets {
            let Some(switches) = self.alternatives(part) else { continue };
            let (count, gathered) = (switches.len(), self.list.len());
            self.list.push(Source { mask: u64::MAX >> (64 - count), ..Source::default() });
            for (own, &(source, [off, on])) in switches.iter().enumerate() {
                let matches: Vec<_> =
                    (0..count).map(|at| if at == own { on } else { off }).collect();
                self.transfer(source, gathered, &matches);
            }
        }
        !sets.is_empty()
    }

    /// If the part says that exactly one of some sources is on: each, with its places off and on.
    fn alternatives(&self, part: &Part) -> Option<Vec<(usize, [usize; 2])>> {
        let Part::Form(Form::Linear(linear)) = part else { return None };
        (linear.relation == Relation::Equal).then_some(())?;
        let (mut switches, mut total) = (Vec::<(usize, [usize; 2])>::new(), linear.rhs);
        for &(weight, var) in &linear.terms {
            let Some(source) = self.source_of[var.index()] else {
                self.wide.binary_search(&var).err()?;
                total -= i128::from(weight) * i128::from(self.values[var.index()]);
                continue;
            };
            let Source { mask, is_pinned, .. } = self.list[source];
            (mask.count_ones() == 2 && !is_pinned && switches.iter().all(|it| it.0 != source))
                .then_some(())?;
            let share =
                |place: usize| i128::from(weight) * i128::from(self.tables[var.index()][place]);
            let mut ends = [mask.trailing_zeros(), mask.ilog2()].map(|place| place as usize);
            ends.order_by_key(|&place| share(place));
            (share(ends[1]) - share(ends[0]) == 1 && switches.len() < MAX_ALTERNATIVES)
                .then_some(())?;
            total -= share(ends[0]);
            switches.push((source, ends));
        }
        if total == switches.len() as i128 - 1 {
            switches.iter_mut().for_each(|switch| switch.1.reverse());
            total = 1;
        }
        (total == 1 && switches.len() > 2).then_some(switches)
    }
}

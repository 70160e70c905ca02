//! One try at a puzzle: change a sketch until its solution is forced, and then thin its clues out.

use super::openness::{Compiled, Skill};
use super::{Dice, Layout};
use crate::setting::Impasse;
use crate::setting::oracle::Clock;

/// A sketch is given up after so many changes in a row that force nothing more. A new one is then
/// mostly quicker.
const PATIENCE: usize = 300;
/// So many refusals to make a change count as one change. They cost next to nothing.
const REFUSALS: usize = 32;

pub(super) struct Draft<'a> {
    pub skill: Skill,
    pub dice: Dice,
    pub clock: &'a Clock,
}

impl Draft<'_> {
    fn open(&self, layout: &impl Layout) -> Result<Option<Vec<usize>>, Impasse> {
        Compiled::new(layout)?.open(self.skill, self.clock)
    }

    /// Keeps each change that leaves no more open than there was.
    pub fn force<L: Layout>(&mut self, mut layout: L) -> Result<Option<L>, Impasse> {
        let Some(mut open) = self.open(&layout)? else { return Ok(None) };
        let mut idle = 0;
        while !open.is_empty() {
            if idle == PATIENCE {
                log::debug!("a sketch is given up with {} wrong values left", open.len());
                return Ok(None);
            }
            idle += 1;
            self.clock.check()?;
            let mut change = || layout.changed(*self.dice.pick(&open)?, &mut self.dice);
            if let Some(next) = (0..REFUSALS).find_map(|_| change())
                && let Some(left) = self.open(&next)?
                && left.len() <= open.len()
            {
                idle *= usize::from(left.len() == open.len());
                (layout, open) = (next, left);
            }
        }
        Ok(Some(layout))
    }

    /// The clues that can go, one after another. The first mostly can, so they are tried in batches.
    pub fn spare_clues(&mut self, layout: &impl Layout) -> Result<Vec<usize>, Impasse> {
        let (mut layout, mut spare) = (layout.clone(), Vec::new());
        let clues = layout.loose_clues(&mut self.dice);
        let (mut rest, mut batch) = (&clues[..], clues.len().div_ceil(4));
        while !rest.is_empty() {
            let (tried, later) = rest.split_at(batch.min(rest.len()));
            let thinner = without(&layout, tried);
            if self.open(&thinner)?.is_some_and(|open| open.is_empty()) {
                spare.extend(tried);
                (layout, rest) = (thinner, later);
            } else if tried.len() == 1 {
                rest = later;
            }
            batch = batch.div_ceil(2);
        }
        Ok(spare)
    }
}

pub(super) fn without<L: Layout>(layout: &L, clues: &[usize]) -> L {
    let mut layout = layout.clone();
    clues.iter().for_each(|&clue| layout.remove(clue));
    layout
}

//! One try at a puzzle: change a sketch until its solution is forced, and then thin its clues out.

use std::mem::take;

use super::openness::{Compiled, Openness};
use super::player::{Skill, Trial};
use super::{Dice, Layout, descend, switches};
use crate::setting::Impasse;
use crate::setting::oracle::Clock;

/// A sketch is given up after so many changes in a row that force nothing more. A new one is then
/// mostly quicker.
const PATIENCE: usize = 300;
/// So many refusals to make a change count as one change. They cost next to nothing.
const REFUSALS: usize = 32;

pub(super) const REFUTED: &str = "the rules refute the solution that the layout gives";

pub(super) struct Drafter<'a> {
    pub skill: Skill,
    pub dice: Dice,
    pub clock: &'a Clock,
    /// Those that solved the latest layout that was kept.
    pub trials: Vec<Trial>,
    /// How many its answer has.
    pub places: usize,
}

impl Drafter<'_> {
    /// The places that a layout leaves open, unless they are too many to keep it.
    fn open(
        &mut self,
        layout: &impl Layout,
        skill: Skill,
        most: usize,
    ) -> Result<Option<Vec<usize>>, Impasse> {
        let compiled = Compiled::new(layout)?;
        let open = compiled.open(skill, &self.trials, self.clock)?;
        let Some(Openness { places, trials }) = open.filter(|it| it.places.len() <= most) else {
            return Ok(None);
        };
        (self.trials, self.places) = (trials, compiled.solution.len());
        Ok(Some(places))
    }

    /// With a change near one of some places.
    fn changed<L: Layout>(&mut self, layout: &L, places: &[usize]) -> Result<Option<L>, Impasse> {
        self.clock.check()?;
        Ok((0..REFUSALS).find_map(|_| layout.changed(*self.dice.pick(places)?, &mut self.dice)))
    }

    /// With a change anywhere, if its solution is then still forced.
    pub fn varied<L: Layout>(&mut self, layout: &L) -> Result<Option<L>, Impasse> {
        let places = Vec::from_iter(0..self.places);
        let Some(next) = self.changed(layout, &places)? else { return Ok(None) };
        Ok(self.open(&next, self.skill, 0)?.map(|_| next))
    }

    /// Keeps each change that leaves no more open than there was.
    pub fn force<L: Layout>(&mut self, layout: L) -> Result<L, Impasse> {
        // What a few trials leave open is too much a matter of luck to compare two layouts by.
        let skill = if self.skill == Skill::FewTrials { Skill::Trials } else { self.skill };
        let Some(open) = self.open(&layout, skill, usize::MAX)? else {
            return Err(Impasse::GivenUp(REFUTED));
        };
        let changed = |(layout, open): &(L, Vec<usize>)| {
            let Some(next) = self.changed(layout, open)? else { return Ok(None) };
            Ok(self.open(&next, skill, open.len())?.map(|left| (next, left)))
        };
        let (layout, open) =
            descend::<_, Impasse>((layout, open), PATIENCE, |it| it.1.len() as f64, changed)?;
        if !open.is_empty() {
            log::debug!("a sketch is given up with {} wrong values left", open.len());
            return Err(Impasse::GivenUp("no change left a draft with one solution"));
        }
        Ok(layout)
    }

    /// The clues that can go, one after another. The first mostly can, so they are tried in batches.
    pub fn spare_clues(&mut self, layout: &impl Layout) -> Result<Vec<usize>, Impasse> {
        let clues = layout.loose_clues(&mut self.dice);
        // A search needs a model of its own to be quick.
        if self.skill != Skill::Search
            && !clues.is_empty()
            && let Some(rules) = layout.separate(&clues)
        {
            let can_go = switches::sift(rules, self.skill, take(&mut self.trials), self.clock)?;
            return Ok(clues.into_iter().zip(can_go).filter(|it| it.1).map(|it| it.0).collect());
        }
        let (mut layout, mut spare) = (layout.clone(), Vec::new());
        let (mut rest, mut batch) = (&clues[..], clues.len().div_ceil(4));
        while !rest.is_empty() {
            let (tried, later) = rest.split_at(batch.min(rest.len()));
            let thinner = without(&layout, tried);
            if self.open(&thinner, self.skill, 0)?.is_some() {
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

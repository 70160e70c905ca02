//! Squares built by formula, which give the search a square to start from.

mod bimagic;
mod classical;
mod draw;
mod fit;
mod relabelling;

use fastrand::Rng;

use self::draw::below;
use crate::symmetry::Motion;
use crate::{Grid, Puzzle, Rule};

impl Puzzle {
    /// A solution built by formula, if the values are evenly spaced and a formula for the order and
    /// the rules happens to agree with the givens. A `seed` rearranges it. From a pool it takes
    /// the first run of evenly spaced values that holds the givens and has the right sum.
    ///
    /// ```
    /// use magic_model::{Puzzle, Rule};
    ///
    /// let mut puzzle = Puzzle::new(12)?;
    /// puzzle.add_rule(Rule::MostPerfect)?;
    /// assert!(puzzle.faults(&puzzle.construction(None).unwrap()).is_empty());
    /// # Ok::<(), magic_model::PuzzleError>(())
    /// ```
    pub fn construction(&self, seed: Option<u64>) -> Option<Grid<i64>> {
        let values = self.even_run()?;
        let mut rng = Rng::with_seed(seed.unwrap_or_default());
        let mut ranks = self.ranks_by_formula(&mut rng)?;
        if seed.is_some() {
            ranks = self.rearranged(&ranks, &mut rng);
        }
        self.solution_from(&ranks, values)
    }

    /// As [`construction`](Self::construction), but if that disagrees with the givens, looks for a
    /// symmetry of the rules that makes it agree. Finding none proves nothing.
    ///
    /// ```
    /// use magic_model::{Cell, Puzzle, Rule};
    ///
    /// let mut puzzle = Puzzle::new(7)?;
    /// puzzle.add_rule(Rule::Pandiagonal)?;
    /// puzzle.give(Cell::new(1, 1), 5)?;
    /// assert_eq!(puzzle.construction(None), None);
    /// assert!(puzzle.faults(&puzzle.fitted_construction(None).unwrap()).is_empty());
    /// # Ok::<(), magic_model::PuzzleError>(())
    /// ```
    pub fn fitted_construction(&self, seed: Option<u64>) -> Option<Grid<i64>> {
        self.construction(seed).or_else(|| {
            let values = self.even_run()?;
            let ranks = fit::fitted(self, values, &mut Rng::with_seed(seed.unwrap_or_default()))?;
            self.solution_from(&ranks, values)
        })
    }

    /// One value for each cell, evenly spaced, so that their ranks may stand for them.
    fn even_run(&self) -> Option<&[i64]> {
        let total = self.total();
        self.values().as_slice().windows(self.order().pow(2)).find(|run| {
            let (first, last) = (run[0], run[run.len() - 1]);
            total.is_none_or(|total| (first + last) * run.len() as i64 == 2 * total)
                && run.windows(3).all(|three| three[1] - three[0] == three[2] - three[1])
                && self.givens().all(|(_, given)| (first..=last).contains(&given))
        })
    }

    /// The ranks from 0 in a square that obeys the rules, if a formula gives one that does.
    fn ranks_by_formula(&self, rng: &mut Rng) -> Option<Grid<usize>> {
        let associative = self.has_rule(Rule::Associative);
        if self.has_rule(Rule::Bimagic) {
            bimagic::square(self.order(), associative, rng)
        } else {
            Some(classical::square(self.order(), associative))
        }
    }

    fn solution_from(&self, ranks: &Grid<usize>, values: &[i64]) -> Option<Grid<i64>> {
        let square = ranks.map(|&rank| values[rank]);
        self.faults(&square).is_empty().then_some(square)
    }

    /// Moves the cells at random, in a way that keeps the rules.
    fn rearranged(&self, ranks: &Grid<usize>, rng: &mut Rng) -> Grid<usize> {
        let order = self.order();
        let wraps = self.has_rule(Rule::Pandiagonal) || self.has_rule(Rule::MostPerfect);
        let motion = Motion::random(order, !wraps, rng);
        let shifts = if wraps && !self.has_rule(Rule::Associative) { order } else { 1 };
        let motion = motion.shifted(below(shifts, rng), below(shifts, rng));
        Grid::from_fn(order, |cell| ranks[motion.apply(cell)])
    }
}

//! One pass of every constraint over a vector of nodes. Nothing here branches on a domain.
//!
//! A sweep need not reach a fixpoint. It must only reject each node that is fully fixed when the
//! sweep begins and breaks a constraint.

mod all_different;
mod distance;
mod relation;
mod sum;

use super::program::{Program, RowId};
use super::strategy::Strategy;
use super::vector::{Vector, Word};

/// What the sweep knows about one variable, in each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Row<W: Word> {
    pub mask: W::Block,
    /// The mask if it had one value when the sweep began, and else 0.
    pub fixed: W::Block,
    /// The places of the lowest and highest bit, while sums tighten them.
    low: W::Block,
    high: W::Block,
}

pub(super) struct Sweep<'a, V: Vector> {
    pub rows: &'a mut [Row<V::Word>],
    /// Not zero in the lanes that have failed. An empty mask is a failure too.
    pub failed: V,
}

impl<V: Vector> Sweep<'_, V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(&mut self, program: &Program, strategy: &Strategy) {
        for group in &program.groups {
            match (group.is_shifted, group.is_tight && strategy.counts_values) {
                (false, false) => self.all_different::<false, false>(group),
                (false, true) => self.all_different::<false, true>(group),
                (true, false) => self.all_different::<true, false>(group),
                (true, true) => self.all_different::<true, true>(group),
            }
        }
        self.read_bounds(&program.bounded);
        for equations in [&program.equations, &strategy.implied] {
            for equation in equations {
                if equation.minus.is_empty() {
                    self.equation::<false>(equation);
                } else {
                    self.equation::<true>(equation);
                }
            }
        }
        for comparison in &program.comparisons {
            self.comparison(comparison);
        }
        self.write_bounds(&program.bounded);
        for distance in &program.distances {
            self.distance(distance);
        }
        for relation in &program.relations {
            self.relation(relation);
        }
        for table in &program.tables {
            self.table(table);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(&self, block: &<V::Word as Word>::Block) -> V {
        V::load(self.failed.simd(), block.as_ref())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn zero(&self) -> V {
        self.failed.bits(0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mask(&self, row: RowId) -> V {
        self.load(&self.rows[row as usize].mask)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_mask(&mut self, row: RowId, mask: V) {
        mask.store(self.rows[row as usize].mask.as_mut());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep(&mut self, row: RowId, allowed: V) {
        self.set_mask(row, self.mask(row) & allowed);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fail(&mut self, lanes: V) {
        self.failed = self.failed | lanes;
    }
}

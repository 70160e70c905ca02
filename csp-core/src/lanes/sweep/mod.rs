//! One pass of every constraint over a vector of nodes. Only `equation` branches on a domain.
//!
//! A sweep need not reach a fixpoint. It must only reject each node that is fully fixed when the
//! sweep begins and breaks a constraint.

mod all_different;
mod diagram;
mod distance;
mod extras;
mod logic;
mod numbers;
mod relation;
mod sum;

use super::program::{Program, RowId, Span};
use super::strategy::Strategy;
use super::vector::{Vector, Word};
use super::walk::Walk;

/// What the sweep knows about one variable, in each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row<W: Word> {
    pub mask: W::Block,
    /// The mask if it had one value when the sweep began, and else 0.
    pub fixed: W::Block,
    /// The places of the lowest and highest bit, while sums tighten them. A span has only these.
    low: W::Block,
    high: W::Block,
}

pub(super) struct Sweep<'a, V: Vector> {
    pub rows: &'a mut [Row<V::Word>],
    pub walk: &'a mut Walk,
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
        for overlap in &strategy.extras.overlaps {
            self.overlap(overlap);
        }
        for sets in &strategy.extras.sets {
            self.sets(sets);
        }
        for likeness in &program.likenesses {
            self.likeness(likeness);
        }
        for selection in &program.selections {
            self.selection(selection);
        }
        if program.works_on_bounds() || !strategy.extras.bounded.is_empty() {
            self.run_on_bounds(program, strategy);
        }
        for distance in &program.distances {
            self.distance(distance);
        }
        for relation in &program.relations {
            self.relation(relation);
        }
        for table in &program.tables {
            self.table(table);
        }
        for diagram in &program.diagrams {
            self.diagram(diagram);
        }
    }

    /// What gives a value comes before what uses it, as far as that goes by kind.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn run_on_bounds(&mut self, program: &Program, strategy: &Strategy) {
        for rows in [&program.bounded, &strategy.extras.bounded] {
            self.read_bounds(rows);
        }
        for lookup in &program.lookups {
            self.lookup(lookup);
        }
        for equations in [&program.equations, &strategy.implied, &strategy.extras.equations] {
            for equation in equations {
                if equation.minus.is_empty() {
                    self.equation::<false>(equation);
                } else {
                    self.equation::<true>(equation);
                }
            }
        }
        for sum in &strategy.extras.sums {
            self.distinct_sum(sum);
        }
        for (sums, clauses) in [(&program.conditions, &program.clauses[..]), (&program.sums, &[])] {
            for sum in sums {
                self.sum(sum);
            }
            for clause in clauses {
                self.clause(clause);
            }
        }
        for &product in &program.products {
            self.product(product);
        }
        for greatest in &program.greatests {
            self.greatest(greatest);
        }
        for call in &program.calls {
            self.call(call);
        }
        for rows in [&program.bounded, &strategy.extras.bounded] {
            self.write_bounds(rows);
        }
        for span in &program.spans {
            let (low, high) = self.bounds(span.row);
            let upper = high.exceeds(low) & low.bits(Span::UPPER_HALF);
            self.set_mask(span.row, upper | (!low.exceeds(high) & low.bits(Span::LOWER_HALF)));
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
    pub fn keep(&mut self, row: RowId, allowed: V) {
        self.set_mask(row, self.mask(row) & allowed);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fail(&mut self, lanes: V) {
        self.failed = self.failed | lanes;
    }
}

//! A problem as the lane engine sees it: rows of bit masks, and operations on them.

mod extras;
mod operations;
mod rows;
mod sums;

use std::sync::{Arc, OnceLock};

pub(super) use self::extras::{Aligned, DistinctSum, Extras, MAX_RUNS, Overlap, Run, Sets};
pub(super) use self::operations::{
    Call, Clause, Diagonal, Diagram, Distance, Greatest, Group, Guard, Likeness, Literal, Lookup,
    Number, Pick, Relation, Selection, Shapes, Step, Table,
};
pub(super) use self::rows::{Difference, Home, Image, RowId, RowInfo, Span, bits_where, places};
pub(super) use self::sums::{Divisor, Equation, RECIPROCAL_BITS, Sum, Weighted};
use super::cover::Cover;
use super::peers::Peers;
use super::strategy::{MAX_HANDICAP, Strategy};
use crate::kernel::{Var, View};

/// The bits in a word. The fewer, the less a vector costs.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    #[default]
    U16 = 16,
    U32 = 32,
    U64 = 64,
}

#[derive(Default)]
pub(crate) struct Program {
    /// If not, propagation at the root failed and nothing else here means anything.
    pub(super) is_viable: bool,
    /// With one, each row is a Boolean, there are no operations, and a search of its own runs.
    pub(super) cover: Option<Cover>,
    /// With them, a search begins one node at a time.
    pub(super) peers: Option<Peers>,

    pub(super) rows: Vec<RowInfo>,
    pub(super) spans: Vec<Span>,
    pub(super) images: Vec<Image>,
    pub(super) differences: Vec<Difference>,
    /// By `Var`.
    pub(super) homes: Vec<Home>,
    /// By `Var`: its value if it is fixed at the root.
    pub(super) constants: Vec<i64>,
    /// In ascending order: the variables that lack some of their values in the program's solutions.
    pub(super) loose: Vec<Var>,
    /// The narrowest word that holds every row, group and sum.
    pub(super) width: Width,

    pub(super) groups: Vec<Group>,
    pub(super) likenesses: Vec<Likeness>,
    pub(super) selections: Vec<Selection>,
    pub(super) lookups: Vec<Lookup>,
    pub(super) equations: Vec<Equation>,
    /// The sums that a Boolean switches on or off.
    pub(super) conditions: Vec<Sum>,
    pub(super) clauses: Vec<Clause>,
    pub(super) sums: Vec<Sum>,
    /// Two factors and their product.
    pub(super) products: Vec<[Number; 3]>,
    pub(super) greatests: Vec<Greatest>,
    pub(super) calls: Vec<Call>,
    /// The rows, other than spans, whose bounds those operations use.
    pub(super) bounded: Vec<RowId>,
    pub(super) distances: Vec<Distance>,
    pub(super) relations: Vec<Relation>,
    pub(super) tables: Vec<Table>,
    pub(super) diagrams: Vec<Diagram>,

    /// Each row that is determined once the others of some list are, with that list.
    pub(super) functions: Vec<(RowId, Vec<RowId>)>,
    /// The rows of each constraint.
    pub(super) scopes: Vec<Vec<RowId>>,
    /// Every row, in an order that completes constraints early.
    pub(super) closing_order: Vec<RowId>,
    /// What questions without a projection begin with.
    pub(super) first_strategy: OnceLock<Arc<Strategy>>,
    /// What strategies may add.
    pub(super) extras: OnceLock<Arc<Extras>>,
    /// For each open operand of a group: its row, and its value at bit 0.
    pub(super) places: Vec<(View, (RowId, i64))>,
}

impl Program {
    /// Sees to it that a word has so many bits, which are at most 64.
    pub(super) fn widen(&mut self, bits: u32) {
        let needed = match bits {
            ..=16 => Width::U16,
            17..=32 => Width::U32,
            _ => Width::U64,
        };
        self.width = self.width.max(needed);
    }

    /// How many words a node has: a mask for each row, and then two bounds for each span.
    pub(super) fn lines(&self) -> usize {
        self.rows.len() + 2 * self.spans.len()
    }

    /// The line of a span's low bound. The high one is next.
    pub(super) fn low_line(&self, span: usize) -> usize {
        self.rows.len() + 2 * span
    }

    pub(super) fn row(&self, var: Var) -> Option<RowId> {
        match *self.homes.get(var.index())? {
            Home::Constant | Home::Difference => None,
            Home::Row(row) => Some(row),
            Home::Span(span) => Some(self.spans[span].row),
            Home::Image(image) => Some(self.images[image].row),
        }
    }

    pub(super) fn constant(&self, var: Var) -> Option<i64> {
        matches!(self.homes[var.index()], Home::Constant).then(|| self.constants[var.index()])
    }

    /// The row that rises with a view, if its variable has one, and the value at bit 0.
    pub(super) fn own_row(&self, view: View) -> Option<(RowId, i64)> {
        let Home::Row(row) = self.homes[view.var.index()] else { return None };
        (!view.negated).then(|| (row, view.outer(self.rows[row as usize].base)))
    }

    /// Whether it has anything that runs while the rows' bounds are at hand. Lookups,
    /// equations, products, maxima and calls need no mention, as their rows are `bounded` or spans.
    #[inline]
    pub(super) fn works_on_bounds(&self) -> bool {
        let Self { bounded, spans, conditions, clauses, sums, .. } = self;
        bounded.len() + spans.len() + conditions.len() + clauses.len() + sums.len() > 0
    }

    /// Gives each variable its least value in a node, and tells whether all rows are fixed.
    #[inline]
    pub(super) fn read(&self, word: impl Fn(usize) -> u64, values: &mut [i64]) -> bool {
        let mut open = 0;
        for (line, row) in self.rows.iter().enumerate() {
            let mask = word(line);
            open |= mask & (mask - 1);
            if let Some(var) = row.var {
                values[var.index()] = row.base + i64::from(mask.trailing_zeros());
            }
        }
        for (index, span) in self.spans.iter().enumerate() {
            if let Some(var) = span.var {
                let low = word(self.low_line(index)) as i64;
                values[var.index()] = self.rows[span.row as usize].base + low;
            }
        }
        for image in &self.images {
            let place = word(image.row as usize).trailing_zeros();
            values[image.var.index()] = image.values[place as usize];
        }
        for &Difference { var, x, y } in &self.differences {
            values[var.index()] = values[x.index()] - values[y.index()];
        }
        open == 0
    }

    /// A span has two halves however many values it has, so it waits for the other rows.
    pub(super) fn handicap(&self, row: usize, wanted: u32) -> u32 {
        if self.rows[row].is_span { MAX_HANDICAP } else { wanted.min(MAX_HANDICAP) }
    }

    /// About how many vector instructions one sweep takes, without what strategies add.
    pub(super) fn cost(&self) -> u64 {
        fn total<T>(operations: &[T], cost: impl Fn(&T) -> usize) -> usize {
            operations.iter().map(cost).sum()
        }
        let shapes = |it: &Shapes| it.diagonals.len() + it.antidiagonals.len() + it.blocks.len();
        let sum = |it: &Sum| 25 * (it.terms.len() + 1) + 20 * it.literals.len();
        let costs = [
            30 * (self.rows.len() + self.spans.len()) + 18 * self.bounded.len(),
            total(&self.groups, |it| 8 * it.members.len()),
            30 * self.likenesses.len() + 80 * self.distances.len(),
            total(&self.selections, |it| 20 * it.picks.len()),
            total(&self.lookups, |it| 10 * it.levels.len()),
            total(&self.equations, |it| it.cost() as usize),
            total(&self.conditions, sum) + total(&self.sums, sum),
            total(&self.clauses, |it| 16 + 12 * it.literals.len()),
            50 * self.products.len() + 250 * self.calls.len(),
            total(&self.greatests, |it| 25 * (it.items.len() + 1)),
            total(&self.relations, |it| 8 * (2 + shapes(&it.shapes))),
            total(&self.tables, |it| 6 * it.boxes.len()),
            total(&self.diagrams, |it| 4 * it.steps.len() + 8 * it.labels.len()),
        ];
        costs.iter().sum::<usize>() as u64
    }
}

impl Strategy {
    /// About how many vector instructions a step takes.
    pub(super) fn cost(&self, program: &Program) -> u64 {
        let counted = program.groups.iter().filter(|group| group.is_tight && self.counts_values);
        let counted: usize = counted.map(|group| group.members.len() + 2).sum();
        let placed = self.by_place.iter().map(|&group| program.groups[group].members.len() + 3);
        let implied = self.implied.iter().map(Equation::cost).sum::<u64>() + self.extras.cost();
        program.cost() + implied + (8 * counted + 20 * placed.sum::<usize>()) as u64
    }
}

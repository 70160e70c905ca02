//! A problem as the lane engine sees it: rows of bit masks, and operations on them.

mod operations;
mod sums;

use std::sync::{Arc, OnceLock};

pub(super) use self::operations::{
    Call, Clause, Diagonal, Distance, Greatest, Group, Guard, Likeness, Literal, Lookup, Number,
    Pick, Relation, Selection, Shapes, Table,
};
pub(super) use self::sums::{Divisor, Equation, RECIPROCAL_BITS, Sum, Weighted};
use super::cover::Cover;
use super::opening::Peers;
use super::strategy::Strategy;
use crate::kernel::Var;

/// The index of a row. A row holds one open variable's domain for each node.
pub(super) type RowId = u32;

/// A branching key has this many bits for the row.
pub(super) const ROW_BITS: u32 = 10;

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
    /// Whether some row, group or sum needs more than 32 bits.
    pub(super) is_wide: bool,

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

    /// Each row that is determined once the others of some list are, with that list.
    pub(super) functions: Vec<(RowId, Vec<RowId>)>,
    /// The rows of each constraint.
    pub(super) scopes: Vec<Vec<RowId>>,
    /// Every row, in an order that completes constraints early.
    pub(super) closing_order: Vec<RowId>,
    /// What questions without a projection begin with.
    pub(super) first_strategy: OnceLock<Arc<Strategy>>,
}

#[derive(Clone, Copy)]
pub(super) struct RowInfo {
    /// The variable of the problem whose value is `base` plus the place of the row's bit, if any.
    pub var: Option<Var>,
    pub base: i64,
    /// The domain at the root.
    pub mask: u64,
    pub is_span: bool,
}

/// Where a variable's value is found.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Constant,
    Row(RowId),
    /// These two have a place in `Program::spans` or `Program::images`.
    Span(usize),
    Image(usize),
    Difference,
}

/// A row for more values than a mask holds. A node keeps only its bounds, counted from the row's
/// base. Its mask has a bit for each half of them, so that choosing a value bisects it.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub row: RowId,
    pub var: Option<Var>,
    /// The high bound at the root.
    pub width: u64,
}

impl Span {
    pub const LOWER_HALF: u64 = 0b01;
    pub const UPPER_HALF: u64 = 0b10;

    pub fn mask(low: u64, high: u64) -> u64 {
        if low < high { Self::LOWER_HALF | Self::UPPER_HALF } else { u64::from(low == high) }
    }
}

/// A variable that is a function of one row, and takes no room of its own.
pub(super) struct Image {
    pub var: Var,
    pub row: RowId,
    /// By place.
    pub values: Vec<i64>,
}

/// `var = x − y`. It has no row, and gets its value when a solution is read.
#[derive(Clone, Copy)]
pub(super) struct Difference {
    pub var: Var,
    pub x: Var,
    pub y: Var,
}

/// The places of the bits of a mask, in ascending order.
pub(super) fn places(mask: u64) -> impl Iterator<Item = u32> + Clone {
    let rests = std::iter::successors(Some(mask), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
}

/// The bits of a mask whose places pass a test.
pub(super) fn bits_where(mask: u64, mut passes: impl FnMut(usize) -> bool) -> u64 {
    places(mask).fold(0, |bits, place| bits | u64::from(passes(place as usize)) << place)
}

impl Program {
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
        ];
        costs.iter().sum::<usize>() as u64
    }
}

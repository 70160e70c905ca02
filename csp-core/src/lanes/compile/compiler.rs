//! A program in the making, with the rows that it has so far.

use super::shapes::Grid;
use super::unfit::{TOO_LARGE, TOO_WIDE, Unfit};
use crate::Domain;
use crate::kernel::Var;
use crate::lanes::key::MAX_ROWS;
use crate::lanes::program::{Home, Program, RowId, RowInfo, Shapes, Span};
use crate::terms::{Limits, Map};

pub(super) struct Compiler<'a> {
    pub program: Program,
    pub limits: &'a Limits,
    /// By `Var`, like the next three, with the helpers of the parts after the problem's own.
    pub domains: Vec<Domain>,
    pub row_of: Vec<Option<RowId>>,
    /// Its value at each place of its row. It is empty for a span.
    pub tables: Vec<Vec<i64>>,
    /// Room for an assignment, in which the fixed variables have their values.
    pub values: Vec<i64>,
    /// The rows made for functions of other rows: whether it is a span, its source and its places.
    pub derived: Map<(bool, RowId, Vec<u64>), RowId>,
    pub constant_row: Option<RowId>,
    pub tabulator: Tabulator,
}

/// What tabulating keeps from one constraint to the next.
#[derive(Default)]
pub(super) struct Tabulator {
    pub assignments: u64,
    /// Models repeat a few relations many times.
    pub covers: Map<Grid, Shapes>,
}

impl<'a> Compiler<'a> {
    pub fn new(domains: Vec<Domain>, own_vars: usize, limits: &'a Limits) -> Self {
        let values: Vec<_> = domains.iter().map(|domain| domain.bounds().0).collect();
        let (homes, constants) = (vec![Home::Constant; own_vars], values[..own_vars].to_vec());
        Self {
            program: Program { is_viable: true, homes, constants, ..Program::default() },
            limits,
            row_of: vec![None; domains.len()],
            tables: Vec::new(),
            domains,
            values,
            derived: Map::default(),
            constant_row: None,
            tabulator: Default::default(),
        }
    }

    pub fn check_size(&self) -> Result<(), Unfit> {
        if self.program.rows.len() > MAX_ROWS { Err(TOO_LARGE) } else { Ok(()) }
    }

    pub fn add_row(&mut self, var: Option<Var>, base: i64, mask: u64) -> RowId {
        self.program.rows.push(RowInfo { var, base, mask, is_span: false });
        self.program.rows.len() as RowId - 1
    }

    pub fn add_span(&mut self, var: Option<Var>, base: i64, width: u64) -> Result<RowId, Unfit> {
        self.make_room(width.into())?;
        let row = self.add_row(None, base, Span::mask(0, width));
        self.program.rows[row as usize].is_span = true;
        self.program.spans.push(Span { row, var, width });
        Ok(row)
    }

    /// Sees to it that a word can hold the sum or difference of a few numbers of this size.
    pub fn make_room(&mut self, magnitude: u128) -> Result<(), Unfit> {
        (magnitude < 1 << 61).then_some(()).ok_or(TOO_WIDE)?;
        self.program.widen(u128::BITS - magnitude.leading_zeros() + 3);
        Ok(())
    }

    pub fn row(&self, var: Var) -> Option<RowId> {
        self.row_of[var.index()]
    }

    pub fn info(&self, row: RowId) -> RowInfo {
        self.program.rows[row as usize]
    }
}

//! Bounds reasoning on a sum of any length.

use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use super::Linear;
use crate::kernel::{Cell, Conflict, Filter, Propagated, Rest, Store, Var, View};
use crate::terms::Relation;

/// `i64` where that cannot overflow, and else `i128`.
pub(super) trait Number:
    Copy
    + Ord
    + From<i64>
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + Send
    + 'static
{
    const FITS_A_CELL: bool;

    /// The number must fit.
    fn narrowed(number: i128) -> Self;
}

impl Number for i64 {
    const FITS_A_CELL: bool = true;

    fn narrowed(number: i128) -> Self {
        number as Self
    }
}

impl Number for i128 {
    const FITS_A_CELL: bool = false;

    fn narrowed(number: i128) -> Self {
        number
    }
}

/// From this many terms, setting the fixed ones aside saves more than it costs.
const LONG: usize = 8;

#[derive(Clone, Copy)]
struct Term {
    coefficient: i64,
    var: Var,
}

impl Term {
    #[inline]
    fn range<N: Number>(self, store: &Store) -> (N, N) {
        let (min, max) = store.bounds(self.var);
        let ends = (N::from(self.coefficient) * min.into(), N::from(self.coefficient) * max.into());
        (ends.0.min(ends.1), ends.0.max(ends.1))
    }

    /// The variable, turned so that the term grows with it.
    #[inline]
    fn rising(self) -> View {
        View { var: self.var, negated: self.coefficient < 0, offset: 0 }
    }
}

pub(super) struct Sum<N> {
    /// In a long sum, the terms known to be fixed are moved to the front.
    terms: Box<[Term]>,
    /// For a long sum: how many terms are at the front, and their total.
    fixed: Option<(Cell, Cell)>,
    relation: Relation,
    rhs: N,
}

/// The state of `Σ terms − rhs`.
pub(super) struct Survey<N> {
    min: N,
    max: N,
    /// The greatest span of any one term.
    widest: N,
    /// The terms before this are fixed.
    start: usize,
}

impl<N: Number> Sum<N> {
    pub fn new(linear: &Linear, store: &mut Store) -> Self {
        let is_long = N::FITS_A_CELL && linear.terms.len() >= LONG;
        Self {
            terms: linear
                .terms
                .iter()
                .map(|&(coefficient, var)| Term { coefficient, var })
                .collect(),
            fixed: is_long.then(|| (store.new_cell(0), store.new_cell(0))),
            relation: linear.relation,
            rhs: N::narrowed(linear.rhs),
        }
    }

    #[inline]
    pub fn survey(&mut self, store: &mut Store) -> Survey<N> {
        let (known, known_total) =
            self.fixed.map_or((0, 0), |(count, total)| (store.cell(count), store.cell(total)));
        let (mut start, mut total) = (known as usize, N::from(known_total));
        let (mut min, mut max, mut widest) = (-self.rhs, -self.rhs, N::from(0));
        for place in known as usize..self.terms.len() {
            let (low, high) = self.terms[place].range::<N>(store);
            if self.fixed.is_some() && low == high {
                self.terms.swap(start, place);
                (start, total) = (start + 1, total + low);
            } else {
                (min, max, widest) = (min + low, max + high, widest.max(high - low));
            }
        }
        if let Some(cells) = self.fixed.filter(|_| start != known as usize) {
            store.set_cell(cells.0, start as i64);
            store.set_cell(cells.1, total.into() as i64);
        }
        Survey { min: min + total, max: max + total, widest, start }
    }

    /// Whether the constraint is sure to hold or sure to fail.
    #[inline]
    pub fn truth(&self, survey: &Survey<N>) -> Option<bool> {
        let (zero, min, max) = (N::from(0), survey.min, survey.max);
        match self.relation {
            Relation::AtMost => (max <= zero || min > zero).then_some(max <= zero),
            relation if min > zero || max < zero => Some(relation == Relation::Different),
            relation => (min == max).then_some(relation == Relation::Equal),
        }
    }

    /// Propagates the constraint, or its negation.
    #[inline]
    pub fn enforce(&self, holds: bool, survey: &Survey<N>, store: &mut Store) -> Propagated {
        match self.truth(survey) {
            Some(truth) if truth == holds => return Ok(Rest::Entailed),
            Some(_) => return Err(Conflict),
            None => {}
        }
        let terms = &self.terms[survey.start..];
        let (rise, fall) = match (self.relation, holds) {
            (Relation::AtMost, true) => (-survey.min, survey.widest),
            (Relation::AtMost, false) => (survey.widest, survey.max - N::from(1)),
            (Relation::Equal, true) | (Relation::Different, false) => (-survey.min, survey.max),
            _ => return exclude(terms, survey, store),
        };
        let is_exact = survey.widest <= rise.min(fall) || tighten(terms, rise, fall, store)?;
        // An inequality moves only the bounds that it does not read.
        Ok(if is_exact || self.relation == Relation::AtMost {
            Rest::Fixpoint
        } else {
            Rest::Unsettled
        })
    }
}

/// Keeps each term within `rise` of its least value and within `fall` of its greatest. Tells
/// whether each bound landed just there, for then no other can move again.
#[inline]
fn tighten<N: Number>(
    terms: &[Term],
    rise: N,
    fall: N,
    store: &mut Store,
) -> Result<bool, Conflict> {
    let mut is_exact = true;
    for term in terms {
        let (low, high) = term.range::<N>(store);
        if high - low > rise.min(fall) {
            let (view, size) = (term.rising(), term.coefficient.abs());
            let steps = |room: N| {
                let room = room.min(high - low);
                (if size == 1 { room } else { room / size.into() }).into() as u64
            };
            let (min, max) = store.bounds(view);
            let wanted = (
                max.saturating_sub_unsigned(steps(fall)),
                min.saturating_add_unsigned(steps(rise)),
            );
            store.set_bounds(view, wanted.0, wanted.1)?;
            is_exact &= size == 1 && store.bounds(view) == wanted;
        }
    }
    Ok(is_exact)
}

/// Once one term is open, removes the value that would make the sum zero.
fn exclude<N: Number>(terms: &[Term], survey: &Survey<N>, store: &mut Store) -> Propagated {
    let open = terms.iter().find(|term| !store.is_fixed(term.var));
    let Some(term) = open.filter(|_| survey.max - survey.min == survey.widest) else {
        return Ok(Rest::Fixpoint);
    };
    let (view, size) = (term.rising(), N::from(term.coefficient.abs()));
    if survey.min % size == N::from(0) {
        let steps = (-survey.min / size).into() as u64;
        store.remove(view, store.min(view).saturating_add_unsigned(steps))?;
    }
    Ok(Rest::Entailed)
}

impl<N: Number> Filter for Sum<N> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let survey = self.survey(store);
        self.enforce(true, &survey, store)
    }
}

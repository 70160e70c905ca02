//! Bounds reasoning on a sum, by a pass over its terms.

use super::form::Linear;
use super::number::Number;
use super::reasons::Demand;
use super::reifiable::Reifiable;
use super::term::Term;
use crate::kernel::{Cell, Conflict, Inequality, Literal, Propagated, Reason, Rest, Store};
use crate::terms::Relation;

/// From this many terms, setting the fixed ones aside saves more than it costs.
const MIN_SORTED_TERMS: usize = 8;

pub(super) struct Sum<N> {
    /// In a long sum, the terms known to be fixed are moved to the front.
    terms: Box<[Term]>,
    /// For a long sum: how many terms are at the front, and their total.
    fixed: Option<(Cell, Cell)>,
    relation: Relation,
    rhs: N,
}

/// The state of `Σ terms − rhs`.
struct Survey<N> {
    min: N,
    max: N,
    /// The greatest span of any one term.
    widest: N,
    /// The terms before this are fixed.
    start: usize,
}

impl<N: Number> Sum<N> {
    pub fn new(linear: &Linear, store: &mut Store) -> Self {
        let is_long = N::FITS_A_CELL && linear.terms.len() >= MIN_SORTED_TERMS;
        Self {
            terms: Term::all_of(linear),
            fixed: is_long.then(|| (store.new_cell(0), store.new_cell(0))),
            relation: linear.relation,
            rhs: N::narrowed(linear.rhs),
        }
    }

    #[inline]
    fn survey(&mut self, store: &mut Store) -> Survey<N> {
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

    fn demand(&self, holds: bool) -> Demand<'_, N> {
        Demand { terms: &self.terms, relation: self.relation, rhs: self.rhs, holds }
    }
}

impl<N: Number> Reifiable for Sum<N> {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let survey = self.survey(store);
        truth(self.relation, survey.min, survey.max)
    }

    #[inline(always)]
    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        let Survey { min, max, widest, start } = self.survey(store);
        if let Some(truth) = truth(self.relation, min, max) {
            return if truth == holds { Ok(Rest::Entailed) } else { Err(Conflict) };
        }
        let terms = &self.terms[start..];
        let Some((rise, fall)) = room(self.relation, holds, (min, max), widest) else {
            let open = terms.iter().find(|term| !store.is_fixed(term.var));
            let last = open.filter(|_| max - min == widest);
            return last.map_or(Ok(Rest::Fixpoint), |term| term.avoid(-min, store));
        };
        let is_exact = widest <= rise.min(fall) || tighten(terms, rise, fall, store)?;
        // An inequality moves only the bounds that it does not read.
        Ok(if is_exact || self.relation == Relation::AtMost {
            Rest::Fixpoint
        } else {
            Rest::Unsettled
        })
    }

    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()> {
        self.demand(holds).refute(reason)
    }

    fn inequality(&self, holds: bool, bound: Literal) -> Option<Inequality> {
        self.demand(holds).inequality(bound)
    }
}

/// Whether a number from `min` to `max` is sure to stand in the relation to 0, or sure not to.
#[inline]
pub(super) fn truth<N: Number>(relation: Relation, min: N, max: N) -> Option<bool> {
    let zero = N::from(0);
    match relation {
        Relation::AtMost => (max <= zero || min > zero).then_some(max <= zero),
        relation if min > zero || max < zero => Some(relation == Relation::Different),
        relation => (min == max).then_some(relation == Relation::Equal),
    }
}

/// How far a sum from `min` to `max` may rise from the one and fall from the other, unless it is a
/// disequality. `free` stands for no limit.
#[inline]
pub(super) fn room<N: Number>(
    relation: Relation,
    holds: bool,
    (min, max): (N, N),
    free: N,
) -> Option<(N, N)> {
    match (relation, holds) {
        (Relation::AtMost, true) => Some((-min, free)),
        (Relation::AtMost, false) => Some((free, max - N::from(1))),
        (Relation::Equal, true) | (Relation::Different, false) => Some((-min, max)),
        _ => None,
    }
}

/// Keeps each term within `rise` of its least value and within `fall` of its greatest. Tells
/// whether each bound landed just there, for then no other can move again.
#[inline]
pub(super) fn tighten<N: Number>(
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

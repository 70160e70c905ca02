//! One term of a sum, as a propagator keeps it.

use super::form::Linear;
use super::number::Number;
use crate::kernel::{Propagated, Rest, Store, Var, View};

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub coefficient: i64,
    pub var: Var,
}

impl Term {
    pub fn all_of(linear: &Linear) -> Box<[Self]> {
        linear.terms.iter().map(|&(coefficient, var)| Self { coefficient, var }).collect()
    }

    /// The view without its offset.
    pub fn of_view(view: View) -> Self {
        Self { coefficient: if view.negated { -1 } else { 1 }, var: view.var }
    }

    #[inline]
    pub fn span<N: Number>(self, store: &Store) -> N {
        let (low, high) = self.range::<N>(store);
        high - low
    }

    /// Removes the value that puts the term just `rise` above its least, which settles the sum.
    pub fn avoid<N: Number>(self, rise: N, store: &mut Store) -> Propagated {
        let (view, size) = (self.rising(), N::from(self.coefficient.abs()));
        if rise % size == N::from(0) {
            let steps = (rise / size).into() as u64;
            store.remove(view, store.min(view).saturating_add_unsigned(steps))?;
        }
        Ok(Rest::Entailed)
    }

    #[inline]
    pub fn range<N: Number>(self, store: &Store) -> (N, N) {
        let (min, max) = store.bounds(self.var);
        let ends = (N::from(self.coefficient) * min.into(), N::from(self.coefficient) * max.into());
        (ends.0.min(ends.1), ends.0.max(ends.1))
    }

    /// The variable, turned so that the term grows with it.
    #[inline]
    pub fn rising(self) -> View {
        View::signed(self.var, self.coefficient < 0)
    }
}

//! Unit constraints on two or three variables, which most models are made of.

use super::reasons::Demand;
use super::term::Term;
use crate::kernel::{
    Change, Conflict, Filter, Inequality, Installer, Literal, Priority, Propagated, Reason, Rest,
    Store, Var, View,
};
use crate::terms::Sorting;

/// `x ≤ y`
pub(super) struct AtMost(pub View, pub View);

impl Filter for AtMost {
    #[inline]
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self(x, y) = *self;
        store.set_max(x, store.max(y))?;
        store.set_min(y, store.min(x))?;
        Ok(if store.max(x) <= store.min(y) { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self(x, y) = *self;
        let (least, most) = (reason.min(x), reason.max(y));
        // Any bound between the two will do. The supposed one costs nothing, so the other yields.
        let bound = if reason.subject() == Some(x.var) { least - 1 } else { most };
        (least > most).then(|| {
            reason.cite(Literal::at_least(x, bound + 1));
            reason.cite(Literal::at_most(y, bound));
        })
    }

    fn inequality(&self, _: Literal, _: &Store) -> Option<Inequality> {
        Some(self.as_inequality())
    }
}

impl AtMost {
    pub fn as_inequality(&self) -> Inequality {
        let Self(x, y) = *self;
        let sign = |view: View| if view.negated { -1 } else { 1 };
        let limit = i128::from(y.offset) - i128::from(x.offset);
        let terms = vec![(sign(x), x.var), (-sign(y), y.var)];
        Inequality { terms, limit, conditions: Vec::new() }
    }
}

/// `x ≠ y`
pub(super) struct Different(pub View, pub View);

impl Filter for Different {
    #[inline]
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self(x, y) = *self;
        match (store.value(x), store.value(y)) {
            (Some(value), _) => store.remove(y, value)?,
            (_, Some(value)) => store.remove(x, value)?,
            _ => return Ok(Rest::Fixpoint),
        }
        Ok(Rest::Entailed)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self(x, y) = *self;
        let value = reason.value(x).filter(|&value| reason.value(y) == Some(value))?;
        reason.cite(Literal::equal(x, value));
        reason.cite(Literal::equal(y, value));
        Some(())
    }
}

/// `views` must sum to 0.
pub(super) fn install_zero_sum(mut views: [View; 3], installer: &mut Installer) {
    if views.iter().filter(|view| view.negated).count() > 1 {
        views = views.map(View::negative);
    }
    views.order_by_key(|view| view.negated);
    let (vars, offset) = (views.map(|view| view.var), views.iter().map(|view| view.offset).sum());
    let watching = if views[2].negated {
        installer.add(Priority::Constant, ZeroSum::<true> { vars, offset })
    } else {
        installer.add(Priority::Constant, ZeroSum::<false> { vars, offset })
    };
    watching.watch(&vars, Change::Bounds);
}

/// `x + y ± z + offset = 0`, by bounds. With the signs known, no step asks for them.
struct ZeroSum<const SUBTRACTS: bool> {
    vars: [Var; 3],
    offset: i64,
}

impl<const SUBTRACTS: bool> Filter for ZeroSum<SUBTRACTS> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let [x, y, z] = self.vars;
        let (x, y, z) = (x.into(), y.into(), View::signed(z, SUBTRACTS));
        let (a, b, c) = (store.bounds(x), store.bounds(y), store.bounds(z));
        let (below, above) = (a.0 + b.0 + c.0 + self.offset, a.1 + b.1 + c.1 + self.offset);
        let is_exact = fit(x, a, below, above, store)?
            & fit(y, b, below, above, store)?
            & fit(z, c, below, above, store)?;
        // Only a bound that fell into a hole and went further can move the others again.
        Ok(match (is_exact, below == above) {
            (false, _) => Rest::Unsettled,
            (true, false) => Rest::Fixpoint,
            (true, true) => Rest::Entailed,
        })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        Demand::equation(&self.terms(), -self.offset).refute(reason)
    }

    fn inequality(&self, bound: Literal, _: &Store) -> Option<Inequality> {
        Demand::equation(&self.terms(), -self.offset).inequality(bound)
    }
}

impl<const SUBTRACTS: bool> ZeroSum<SUBTRACTS> {
    fn terms(&self) -> [Term; 3] {
        let [x, y, z] = self.vars.map(View::from);
        [x, y, View { negated: SUBTRACTS, ..z }].map(Term::of_view)
    }
}

/// Narrows a term of a sum that ranges from `below` to `above` and must be 0. Tells whether its
/// bounds landed just where they were sent.
#[inline(always)]
fn fit(
    term: View,
    (min, max): (i64, i64),
    below: i64,
    above: i64,
    store: &mut Store,
) -> Result<bool, Conflict> {
    let wanted = (min.max(max - above), max.min(min - below));
    if wanted == (min, max) {
        return Ok(true);
    }
    store.set_bounds(term, wanted.0, wanted.1)?;
    Ok(store.bounds(term) == wanted)
}

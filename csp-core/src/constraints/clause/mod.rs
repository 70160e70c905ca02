//! Constraints on Booleans. Neither can act while two of its literals are open, so each keeps two
//! open ones at the front and looks no further until one of those is fixed.

mod cnf;
mod residue;
pub(crate) mod system;

use std::sync::Arc;

use smallvec::SmallVec;

pub(super) use self::cnf::{Cnf, MAX_TABULATED};
use super::linear::{self, Linear};
use super::{Affine, Constraint, Global, Relaxer};
use crate::constraints::parts::{Parts, compare};
use crate::constraints::residue::Residue;
use crate::kernel::{
    Change, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::{Phrases, Relation, Sorting};
use crate::{Condition, Domain, Expr};

/// At least one of `literals`, which are Booleans or conditions, is true.
///
/// ```
/// use csp_core::{Model, clause};
///
/// let mut model = Model::new();
/// let [tea, coffee, milk] = model.bool_vars();
/// model.post(clause([tea, coffee]));
/// model.post(clause([!coffee, milk]));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn clause(literals: impl IntoIterator<Item = impl Into<Condition>>) -> Constraint {
    Constraint::global(Clause, literals.into_iter().map(Into::into))
}

/// The number of true `literals` is odd or, if `odd` is false, even.
///
/// ```
/// use csp_core::{Model, parity};
///
/// let mut model = Model::new();
/// let switches: [_; 4] = model.bool_vars();
/// model.post(parity(switches, true));
/// assert_eq!(model.compile()?.solutions().count(), 8);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn parity(literals: impl IntoIterator<Item = impl Into<Condition>>, odd: bool) -> Constraint {
    Constraint::global(Parity { odd }, literals.into_iter().map(Into::into))
}

pub(crate) struct Clause;

impl Global for Clause {
    fn kind(&self) -> &'static str {
        "clause"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.contains(&1)
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let any = crate::any_of(operands.iter().cloned().map(Condition::of_truth));
        Some(words.condition(&any.expr, &any.test))
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Bit::Any))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts.require(compare([View::constant(1)], Relation::AtMost, views.iter().copied()))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        relaxer.at_most(Affine::number(1), Affine::total(views.iter().copied()));
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        if installer.learns() {
            return installer.add_clause(views.iter().map(|&view| Literal::is_true(view)));
        }
        let mut literals: SmallVec<[_; 8]> = views.into();
        literals.retain(|literal| installer.store.max(*literal) == 1);
        literals.order();
        literals.dedup();
        let watching = match literals[..] {
            [] => return linear::install(&Linear::FALSE, installer),
            [a] => installer.add(Priority::Constant, Binary(a, View::constant(0))),
            [a, b] => installer.add(Priority::Constant, Binary(a, b)),
            _ => installer.add(Priority::Constant, Long(Watched::new(&literals))),
        };
        watching.watch(&literals, Change::Fixed);
    }
}

struct Binary(View, View);

impl Filter for Binary {
    fn run(&mut self, store: &mut Store) -> Propagated {
        match (store.value(self.0), store.value(self.1)) {
            (None, None) => return Ok(Rest::Fixpoint),
            (Some(0), _) => store.fix(self.1, 1)?,
            (_, Some(0)) => store.fix(self.0, 1)?,
            _ => {}
        }
        Ok(Rest::Entailed)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        cite_all_false([self.0, self.1].into_iter(), reason)
    }
}

fn cite_all_false(mut literals: impl Iterator<Item = View>, reason: &mut Reason) -> Option<()> {
    literals.try_for_each(|literal| (reason.max(literal) == 0).then(|| reason.cite_max(literal)))
}

struct Long(Watched);

impl Filter for Long {
    fn run(&mut self, store: &mut Store) -> Propagated {
        for watch in 0..2 {
            if !self.0.renew(watch, |literal| store.max(literal) == 1) {
                return store.fix(self.0.front[1 - watch], 1).map(|()| Rest::Entailed);
            }
            if store.is_fixed(self.0.front[watch]) {
                return Ok(Rest::Entailed);
            }
        }
        Ok(Rest::Fixpoint)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        cite_all_false(self.0.all(), reason)
    }
}

/// A parity of up to so many open literals is posted as clauses: 16 of them, at most.
const SHORT_PARITY: usize = 5;

pub(crate) struct Parity {
    pub odd: bool,
}

impl Global for Parity {
    fn kind(&self) -> &'static str {
        "parity"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(
            words
                .applied(if self.odd { "an odd number of" } else { "an even number of" }, operands)
                .replacen('(', " (", 1),
        )
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.iter().sum::<i64>() % 2 == i64::from(self.odd)
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(residue::Bit::Parity { odd: self.odd }))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts.parity(views, self.odd)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let store = &installer.store;
        let open = || views.iter().filter(|&&view| !store.is_fixed(view));
        if installer.learns() && open().count() <= SHORT_PARITY {
            let literals: SmallVec<[_; 8]> = open().map(|&view| Literal::is_true(view)).collect();
            let known = views.iter().filter(|&&view| store.min(view) == 1).count() as u32;
            let allows = |row: u32| (known + row.count_ones()) % 2 == u32::from(self.odd);
            return Cnf::tabulated(&literals, allows).post(None, installer);
        }
        // Two constants make the wanted parity even, and see to it that there are two literals.
        let literals = [views, &[View::constant(self.odd.into()), View::constant(0)]].concat();
        installer
            .add(Priority::Constant, Even(Watched::new(&literals)))
            .watch(views, Change::Fixed);
    }
}

struct Even(Watched);

impl Filter for Even {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let open = [0, 1].map(|watch| self.0.renew(watch, |literal| !store.is_fixed(literal)));
        if open == [true, true] {
            return Ok(Rest::Fixpoint);
        }
        let Watched { front: [a, b], ref rest, .. } = self.0;
        let (last, other) = if open[0] { (a, b) } else { (b, a) };
        let others = rest.iter().fold(store.min(other), |sum, &literal| sum ^ store.min(literal));
        store.fix(last, others).map(|()| Rest::Entailed)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let mut parity = 0;
        for literal in self.0.all() {
            parity ^= reason.value(literal)?;
            reason.cite_domain(literal);
        }
        (parity == 1).then_some(())
    }
}

/// Two literals or more. Their order needs no restoring, since backtracking only opens literals.
struct Watched {
    front: [View; 2],
    rest: Box<[View]>,
    /// Where the last search of `rest` ended. Going on from there keeps a whole branch linear.
    cursor: usize,
}

impl Watched {
    fn new(literals: &[View]) -> Self {
        Self { front: [literals[0], literals[1]], rest: literals[2..].into(), cursor: 0 }
    }

    fn all(&self) -> impl Iterator<Item = View> {
        self.front.iter().chain(&self.rest).copied()
    }

    /// Makes a front literal a usable one, if need be from the rest, and tells whether it could.
    #[inline]
    fn renew(&mut self, watch: usize, is_usable: impl Fn(View) -> bool) -> bool {
        if is_usable(self.front[watch]) {
            return true;
        }
        let mut places = (self.cursor..self.rest.len()).chain(0..self.cursor);
        let Some(place) = places.find(|&place| is_usable(self.rest[place])) else { return false };
        std::mem::swap(&mut self.front[watch], &mut self.rest[place]);
        self.cursor = place;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{clause, parity};
    use crate::Constraint;
    use crate::testing::{Draw, Harness, Strength, check_clauses};

    fn check(build: impl Fn(&mut Draw) -> Constraint) {
        Harness { own_reasons: 95, ..Harness::new(Strength::Domain) }.check(&build);
        check_clauses(Strength::Domain, 50, build);
    }

    #[test]
    fn clauses_are_domain_consistent() {
        check(|draw| clause(draw.literals(0..=5)));
    }

    #[test]
    fn parity_is_domain_consistent() {
        check(|draw| parity(draw.literals(0..=6), draw.rng.bool()));
    }
}

//! Dictionary order on arrays.

mod parts;
mod residue;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Constraint, Global, exprs};
use crate::Domain;
use crate::Expr;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::Phrases;

/// `left` comes strictly before `right` in dictionary order, where a prefix comes first.
///
/// ```
/// use csp_core::{Model, lex_less};
///
/// let mut model = Model::new();
/// let [hour, minute] = [model.int_var(0..24), model.int_var(0..60)];
/// model.post(lex_less([hour, minute], [1, 30]));
/// assert_eq!(model.compile()?.solutions().count(), 90);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn lex_less(
    left: impl IntoIterator<Item = impl Into<Expr>>,
    right: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    ordered(exprs(left).collect(), exprs(right), true)
}

/// `left` equals `right` or comes before it in dictionary order.
///
/// ```
/// use csp_core::{Model, lex_at_most};
///
/// // Strings of three beads, counting each and its mirror image once.
/// let mut model = Model::new();
/// let [a, b, c] = model.bool_vars();
/// model.post(lex_at_most([a, b, c], [c, b, a]));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn lex_at_most(
    left: impl IntoIterator<Item = impl Into<Expr>>,
    right: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    ordered(exprs(left).collect(), exprs(right), false)
}

fn ordered(left: Vec<Expr>, right: impl Iterator<Item = Expr>, is_strict: bool) -> Constraint {
    Constraint::global(Lex { left_length: left.len(), is_strict }, left.into_iter().chain(right))
}

/// The operands are the left array, then the right.
struct Lex {
    left_length: usize,
    is_strict: bool,
}

impl Lex {
    fn accepts(&self, order: Ordering) -> bool {
        if self.is_strict { order.is_lt() } else { order.is_le() }
    }
}

impl Global for Lex {
    fn kind(&self) -> &'static str {
        if self.is_strict { "lex_less" } else { "lex_at_most" }
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(words.applied_to_lists(self.kind(), operands.split_at(self.left_length)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (left, right) = values.split_at(self.left_length);
        self.accepts(left.cmp(right))
    }

    fn slope(&self, _: &[f64]) -> f64 {
        1.0
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        let lengths = [self.left_length, domains.len() - self.left_length];
        Some(Box::new(residue::Undecided {
            lengths,
            may_tie: self.accepts(lengths[0].cmp(&lengths[1])),
        }))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let (left, right) = views.split_at(self.left_length);
        parts::ordered(left, right, self.accepts(left.len().cmp(&right.len())), parts)
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (left, right) = views.split_at(self.left_length);
        let pairs = left.iter().zip(right).filter(|(x, y)| x != y);
        let pairs: Box<[_]> = pairs.map(|(&x, &y)| [x, y]).collect();
        let filter = LexFilter {
            pairs: pairs.clone(),
            may_tie: self.accepts(left.len().cmp(&right.len())),
            tied: installer.store.new_cell(0),
        };
        installer.add(Priority::Linear, filter).watch(pairs.as_flattened(), Change::Bounds);
    }
}

/// After Frisch, Hnich, Kiziltan, Miguel and Walsh: only the first pair that can differ is pruned.
struct LexFilter {
    pairs: Box<[[View; 2]]>,
    /// Whether the constraint holds if every pair is equal.
    may_tie: bool,
    /// How many leading pairs are fixed and equal.
    tied: Cell,
}

impl Filter for LexFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let at_best = |store: &Store, &[x, y]: &[View; 2]| store.min(x).cmp(&store.max(y));
        for place in store.cell(self.tied) as usize..self.pairs.len() {
            let [x, y] = self.pairs[place];
            let (least, greatest) = (store.min(x), store.max(y));
            if least >= greatest {
                store.fix(x, greatest)?;
                store.fix(y, least)?;
                store.set_cell(self.tied, place as i64 + 1);
                continue;
            }
            let mut later = self.pairs[place + 1..].iter().map(|pair| at_best(store, pair));
            let may_tie = later.find(|order| order.is_ne()).map_or(self.may_tie, Ordering::is_lt);
            let gap = i64::from(!may_tie);
            store.set_max(x, greatest - gap)?;
            store.set_min(y, least + gap)?;
            return Ok(if store.max(x) < store.min(y) { Rest::Entailed } else { Rest::Fixpoint });
        }
        if self.may_tie { Ok(Rest::Entailed) } else { Err(Conflict) }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        for &[x, y] in &self.pairs {
            if reason.cite_above(x, y, 1).is_some() {
                return Some(());
            }
            reason.cite_above(x, y, 0)?;
        }
        (!self.may_tie).then_some(())
    }
}

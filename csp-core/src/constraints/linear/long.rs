//! A sum so long that a run must look only at the terms that changed, and at those that it moves.

use super::form::Linear;
use super::reasons::Demand;
use super::reifiable::Reifiable;
use super::sum;
use super::term::Term;
use crate::kernel::{
    Cell, Conflict, Inbox, Inequality, Installer, Literal, Propagated, Reason, Rest, Store,
};
use crate::terms::Relation;

/// So many terms share a leaf of the tree: reading them costs about as much as a step down.
const LEAF: usize = 4;

/// `i64` arithmetic must be enough for it.
pub(super) struct LongSum {
    terms: Box<[Term]>,
    relation: Relation,
    rhs: i64,
    inbox: Inbox,
    /// By term: its least and greatest value when it was last looked at.
    seen: Box<[[Cell; 2]]>,
    /// The same for `Σ terms − rhs`.
    total: [Cell; 2],
    /// A binary tree over the terms, in which node `i` has the children `2i` and `2i + 1`. No
    /// term spans more than any node above it. A node is renewed only when it looks too wide.
    widest: Box<[Cell]>,
    /// The terms before this place are fixed.
    first_open: Cell,
}

impl LongSum {
    /// The next filter must be this one, and report the bounds of the terms in order.
    pub fn new(linear: &Linear, installer: &mut Installer) -> Self {
        let (terms, rhs) = (Term::all_of(linear), linear.rhs as i64);
        let (inbox, store) = (installer.new_inbox(terms.len()), &mut installer.store);
        let nodes = 2 * terms.len().div_ceil(LEAF).next_power_of_two();
        Self {
            relation: linear.relation,
            rhs,
            inbox,
            seen: terms.iter().map(|_| [0, 0].map(|it| store.new_cell(it))).collect(),
            total: [-rhs, -rhs].map(|it| store.new_cell(it)),
            widest: (0..nodes).map(|_| store.new_cell(i64::MAX)).collect(),
            first_open: store.new_cell(0),
            terms,
        }
    }

    /// The least and greatest value of `Σ terms − rhs`.
    #[inline]
    fn survey(&self, store: &mut Store) -> [i64; 2] {
        let mut total = self.total.map(|cell| store.cell(cell));
        while let Some(place) = store.next_changed(self.inbox) {
            let range: [i64; 2] = self.terms[place].range(store).into();
            for (end, cell) in self.seen[place].into_iter().enumerate() {
                if range[end] != store.cell(cell) {
                    total[end] += range[end] - store.cell(cell);
                    store.set_cell(cell, range[end]);
                }
            }
        }
        store.set_cell(self.total[0], total[0]);
        store.set_cell(self.total[1], total[1]);
        total
    }

    /// Does [`sum::tighten`] below a node, and gives a span that no term there then exceeds.
    fn tighten(&self, node: usize, room: (i64, i64), store: &mut Store) -> Result<i64, Conflict> {
        let known = store.cell(self.widest[node]);
        if known <= room.0.min(room.1) {
            return Ok(known);
        }
        store.spend(LEAF)?;
        let widest = match node.checked_sub(self.widest.len() / 2) {
            None => {
                self.tighten(2 * node, room, store)?.max(self.tighten(2 * node + 1, room, store)?)
            }
            Some(leaf) => {
                let terms = self.terms.chunks(LEAF).nth(leaf).unwrap_or_default();
                sum::tighten(terms, room.0, room.1, store)?;
                terms.iter().map(|term| term.span(store)).max().unwrap_or(0)
            }
        };
        store.set_cell(self.widest[node], widest);
        Ok(widest)
    }

    /// Some term must be open.
    fn exclude(&self, [min, max]: [i64; 2], store: &mut Store) -> Propagated {
        let known = store.cell(self.first_open) as usize;
        let fixed = self.terms[known..].iter().take_while(|term| store.is_fixed(term.var)).count();
        store.spend(fixed)?;
        store.set_cell(self.first_open, (known + fixed) as i64);
        let term = self.terms[known + fixed];
        if term.span::<i64>(store) < max - min {
            return Ok(Rest::Fixpoint);
        }
        term.avoid(-min, store)
    }

    fn demand(&self, holds: bool) -> Demand<'_, i64> {
        Demand { terms: &self.terms, relation: self.relation, rhs: self.rhs, holds }
    }
}

impl Reifiable for LongSum {
    fn truth(&mut self, store: &mut Store) -> Option<bool> {
        let [min, max] = self.survey(store);
        sum::truth(self.relation, min, max)
    }

    fn enforce(&mut self, holds: bool, store: &mut Store) -> Propagated {
        let [min, max] = self.survey(store);
        if let Some(truth) = sum::truth(self.relation, min, max) {
            return if truth == holds { Ok(Rest::Entailed) } else { Err(Conflict) };
        }
        let Some(room) = sum::room(self.relation, holds, (min, max), max - min) else {
            return self.exclude([min, max], store);
        };
        // Its own changes come back through the inbox.
        self.tighten(1, room, store).map(|_| Rest::Fixpoint)
    }

    fn refute(&self, holds: bool, reason: &mut Reason) -> Option<()> {
        self.demand(holds).refute(reason)
    }

    fn inequality(&self, holds: bool, bound: Literal) -> Option<Inequality> {
        self.demand(holds).inequality(bound)
    }
}

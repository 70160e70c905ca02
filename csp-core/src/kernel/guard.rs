use super::{Cell, Filter, Inbox, Inequality, Literal, Propagated, Reason, Rest, Store};

/// A propagator that runs only once a literal holds.
pub(super) struct Guarded {
    pub filter: Box<dyn Filter>,
    pub guard: Literal,
    /// Its inbox, and whether that has been filled since the literal came to hold.
    pub inbox: Option<(Inbox, Cell)>,
}

impl Filter for Guarded {
    fn run(&mut self, store: &mut Store) -> Propagated {
        match store.truth(self.guard) {
            None => return Ok(Rest::Fixpoint),
            Some(false) => return Ok(Rest::Entailed),
            Some(true) => {}
        }
        if let Some((inbox, is_filled)) = self.inbox.filter(|it| store.cell(it.1) == 0) {
            store.fill_inbox(inbox);
            store.set_cell(is_filled, 1);
        }
        self.filter.run(store)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        reason.cite(self.guard);
        self.filter.explain(reason)
    }

    fn inequality(&self, bound: Literal, store: &Store) -> Option<Inequality> {
        let mut inequality = self.filter.inequality(bound, store)?;
        inequality.conditions.push(self.guard);
        Some(inequality)
    }
}

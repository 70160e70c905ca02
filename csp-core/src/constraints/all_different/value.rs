use crate::event::{Cell, Filter, Propagated, Rest, Store, View};

/// Removes the value of each fixed operand from all the others.
pub(super) struct ValueFilter {
    /// Those whose value has been removed from the rest come first.
    views: Box<[View]>,
    done: Cell,
}

impl ValueFilter {
    pub fn new(views: &[View], store: &mut Store) -> Self {
        Self { views: views.into(), done: store.new_cell(0) }
    }
}

impl Filter for ValueFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let mut done = store.cell(self.done) as usize;
        let is_fixed = |store: &Store, view: &View| store.is_fixed(*view);
        let mut next = self.views[done..].iter().position(|view| is_fixed(store, view));
        while let Some(place) = next.take() {
            self.views.swap(done, done + place);
            let value = store.min(self.views[done]);
            done += 1;
            store.spend(self.views.len() - done)?;
            for (place, view) in self.views[done..].iter().enumerate() {
                store.remove(*view, value)?;
                if next.is_none() && is_fixed(store, view) {
                    next = Some(place);
                }
            }
        }
        store.set_cell(self.done, done as i64);
        Ok(if done + 1 >= self.views.len() { Rest::Entailed } else { Rest::Fixpoint })
    }
}

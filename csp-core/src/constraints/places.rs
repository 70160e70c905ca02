//! Finding a variable among many operands.

use crate::kernel::{Var, View};

/// It is sorted on first use, so that a search that never asks pays nothing.
#[derive(Default)]
pub(super) struct Places(Vec<(Var, u32)>);

impl Places {
    /// The first of `views`, which are the same in every call, that is a view of `var`.
    pub fn find(&mut self, views: &[View], var: Var) -> Option<usize> {
        if self.0.is_empty() {
            self.0.extend(views.iter().map(|view| view.var).zip(0..));
            self.0.sort_unstable();
        }
        let &(found, place) = self.0.get(self.0.partition_point(|it| it.0 < var))?;
        (found == var).then_some(place as usize)
    }
}

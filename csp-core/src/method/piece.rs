use std::iter::successors;
use std::sync::Arc;

use crate::kernel::Decision;

/// The part of the search space where some decisions hold. Pieces share their common beginnings.
#[derive(Clone, Default)]
pub(crate) struct Piece(Option<Arc<(Decision, Piece)>>);

impl Piece {
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        successors(self.0.as_deref(), |link| link.1.0.as_deref()).map(|link| link.0)
    }

    pub fn and(&self, decision: Decision) -> Self {
        Self(Some(Arc::new((decision, self.clone()))))
    }
}

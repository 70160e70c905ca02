use super::View;

/// One side of a choice in the search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub view: View,
    pub comparison: Comparison,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Different,
    AtMost,
    Above,
}

impl Decision {
    pub fn new(view: impl Into<View>, comparison: Comparison, value: i64) -> Self {
        Self { view: view.into(), comparison, value }
    }

    pub fn opposite(self) -> Self {
        let comparison = match self.comparison {
            Comparison::Equal => Comparison::Different,
            Comparison::Different => Comparison::Equal,
            Comparison::AtMost => Comparison::Above,
            Comparison::Above => Comparison::AtMost,
        };
        Self { comparison, ..self }
    }

    /// Whether the decision lets its variable take the value `inner`.
    pub fn allows(self, inner: i64) -> bool {
        let value = self.view.outer(inner);
        match self.comparison {
            Comparison::Equal => value == self.value,
            Comparison::Different => value != self.value,
            Comparison::AtMost => value <= self.value,
            Comparison::Above => value > self.value,
        }
    }
}

use super::{Literal, Sense, View};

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
    /// Not from the value to this one. Only an assumption is such, and it has no opposite.
    Outside(i64),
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
            Comparison::Outside(_) => unreachable!("search makes no such choice"),
        };
        Self { comparison, ..self }
    }

    /// What it says, which must not be [`Comparison::Outside`].
    #[inline]
    pub fn literal(self) -> Literal {
        let Self { view, comparison, value } = self;
        match comparison {
            Comparison::Equal => Literal::equal(view, value),
            Comparison::Different => Literal::different(view, value),
            Comparison::AtMost => Literal::at_most(view, value),
            Comparison::Above => Literal::at_least(view, value.saturating_add(1)),
            Comparison::Outside(_) => unreachable!("no literal says so much"),
        }
    }

    /// Whether the decision lets its variable take the value `inner`.
    pub fn allows(self, inner: i64) -> bool {
        let value = self.view.outer(inner);
        match self.comparison {
            Comparison::Equal => value == self.value,
            Comparison::Different => value != self.value,
            Comparison::AtMost => value <= self.value,
            Comparison::Above => value > self.value,
            Comparison::Outside(last) => value < self.value || value > last,
        }
    }
}

impl From<Literal> for Decision {
    #[inline]
    fn from(Literal { var, sense, value }: Literal) -> Self {
        match sense {
            Sense::Equal => Self::new(var, Comparison::Equal, value),
            Sense::Different => Self::new(var, Comparison::Different, value),
            Sense::AtMost => Self::new(var, Comparison::AtMost, value),
            Sense::AtLeast => Self::new(var, Comparison::Above, value.saturating_sub(1)),
        }
    }
}

use std::ops::Not;

/// An integer variable, made by [`Model::int_var`](crate::Model::int_var).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntVar {
    pub(crate) model: ModelId,
    pub(crate) index: u32,
}

impl IntVar {
    /// The variable's position in its model, counting from 0 in order of creation.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A Boolean variable or, after `!`, its negation. In arithmetic it counts as 0 or 1.
///
/// ```
/// use csp_core::{Model, clause};
///
/// let mut model = Model::new();
/// let [rain, wet] = model.bool_vars();
/// model.post(clause([!rain, wet]));
/// assert_eq!(model.compile()?.solutions().count(), 3);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoolVar {
    pub(crate) var: IntVar,
    pub(crate) negated: bool,
}

impl BoolVar {
    /// The 0-or-1 variable beneath. `b` and `!b` share it, so it is 1 when `!b` is false.
    pub fn var(self) -> IntVar {
        self.var
    }
}

impl Not for BoolVar {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// Identifies a posted constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub(crate) u32);

impl ConstraintId {
    /// The constraint's position in its model, counting from 0 in order of posting.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Tells one model's variables from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelId(u32);

impl ModelId {
    pub fn fresh() -> Self {
        use std::sync::atomic::{AtomicU32, Ordering};
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

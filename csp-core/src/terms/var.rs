use std::ops::Not;
use std::sync::Arc;

/// An integer variable, made by [`Model::int_var`](crate::Model::int_var).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntVar {
    pub(crate) model: ModelId,
    pub(crate) index: u32,
}

impl IntVar {
    /// The variable's position in its model, counting from 0 in order of creation.
    #[inline]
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
    #[inline]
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

/// Which variables a model has: those that it made, and those made before it was cloned.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lineage {
    /// The maker of the last variables.
    latest: ModelId,
    /// The makers before it, each with the index at which its variables end.
    earlier: Option<Arc<[(ModelId, u32)]>>,
}

impl Lineage {
    pub fn new(maker: ModelId) -> Self {
        Self { latest: maker, earlier: None }
    }

    /// Notes who makes the next variable, and gives that variable.
    pub fn extend(&mut self, maker: ModelId, index: u32) -> IntVar {
        if maker != self.latest {
            let earlier = self.earlier().iter().copied().chain([(self.latest, index)]);
            *self = Self { latest: maker, earlier: Some(earlier.collect()) };
        }
        IntVar { model: maker, index }
    }

    #[inline]
    pub fn var(&self, index: u32) -> IntVar {
        let earlier = self.earlier();
        let maker = earlier.get(earlier.partition_point(|&(_, end)| end <= index));
        IntVar { model: maker.map_or(self.latest, |it| it.0), index }
    }

    /// Whether this is the variable at its index, provided that there is one.
    #[inline]
    pub fn has(&self, var: IntVar) -> bool {
        var.model == self.latest || self.var(var.index) == var
    }

    #[inline]
    fn earlier(&self) -> &[(ModelId, u32)] {
        self.earlier.as_deref().unwrap_or_default()
    }
}

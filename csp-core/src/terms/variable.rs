use super::{BoolVar, IntVar};

/// An [`IntVar`], a [`BoolVar`] or a reference to either. Nothing else can implement it.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let coins = model.bool_var_vec(3);
/// let problem = model.compile()?;
/// let solver = problem.solver().given([(!coins[0], true)])?.project(&coins[..2])?;
/// assert!(solver.solutions().map(|solution| solution[coins[0]]).eq([false, false]));
/// # Ok::<(), csp_core::Error>(())
/// ```
pub trait Variable: Copy + sealed::Sealed {
    /// `i64` or `bool`.
    type Value: Into<i64>;
}

pub(crate) mod sealed {
    use super::IntVar;

    pub trait Sealed {
        /// The variable beneath, and whether this stands for 1 minus it.
        fn parts(&self) -> (IntVar, bool);
    }
}

/// The variable beneath, and the number that it has when `var` has `value`.
pub(crate) fn assignment<V: Variable>((var, value): (V, V::Value)) -> (IntVar, i64) {
    let ((var, is_negated), value) = (var.parts(), value.into());
    (var, if is_negated { 1 - value } else { value })
}

impl Variable for IntVar {
    type Value = i64;
}

impl Variable for BoolVar {
    type Value = bool;
}

impl<V: Variable> Variable for &V {
    type Value = V::Value;
}

impl sealed::Sealed for IntVar {
    fn parts(&self) -> (IntVar, bool) {
        (*self, false)
    }
}

impl sealed::Sealed for BoolVar {
    fn parts(&self) -> (IntVar, bool) {
        (self.var, self.negated)
    }
}

impl<V: Variable> sealed::Sealed for &V {
    fn parts(&self) -> (IntVar, bool) {
        V::parts(self)
    }
}

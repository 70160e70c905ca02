//! Values and sets of values, looked up by the model's variables.

use std::fmt;
use std::ops::Index;

use crate::kernel::Var;
use crate::terms::Lineage;
use crate::{BoolVar, Domain, Expr, IntVar, NoValue, Problem};

/// A value for every variable of a model. Index it by a variable.
///
/// Solutions of one model are ordered by their values, in the order that the variables were made.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let x = model.int_var(4..=4);
/// let is_big = model.reify(x.at_least(10));
/// let solution = model.compile()?.solutions().next().unwrap();
/// assert_eq!((solution[x], solution[is_big], solution[!is_big]), (4, false, true));
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    model: Lineage,
    pub(crate) values: Box<[i64]>,
}

impl Solution {
    pub(crate) fn blank(problem: &Problem) -> Self {
        Self { model: problem.model.lineage().clone(), values: vec![0; problem.views.len()].into() }
    }

    #[inline]
    pub(crate) fn fill(&mut self, problem: &Problem, value_of: impl Fn(Var) -> i64) {
        for (value, view) in self.values.iter_mut().zip(&problem.views) {
            *value = view.outer(value_of(view.var));
        }
    }

    /// The variable's value, unless it is not a variable of the compiled model.
    #[inline]
    pub fn get(&self, var: IntVar) -> Option<i64> {
        entry(&self.model, &self.values, var).copied()
    }

    /// The value of an expression, such as `x + y`.
    ///
    /// # Panics
    ///
    /// If a variable is not one of the compiled model's, or there is no value within `i64`.
    pub fn value(&self, expr: impl Into<Expr>) -> i64 {
        let narrow = |value| i64::try_from(value).map_err(|_| NoValue::Overflow);
        let value = self.evaluate(expr).and_then(narrow);
        value.unwrap_or_else(|cause| panic!("the expression has no value within i64: {cause}"))
    }

    /// The value of an expression that may have none, or may be beyond `i64`.
    ///
    /// # Errors
    ///
    /// After a division by 0 or an index out of range, beyond `i128`, or if a variable is not one of
    /// the compiled model's.
    pub fn evaluate(&self, expr: impl Into<Expr>) -> Result<i128, NoValue> {
        let expr = [expr.into()];
        let is_own = Expr::scope(&expr).all(|var| self.get(var).is_some());
        if is_own { expr[0].evaluate(|var| self[var]) } else { Err(NoValue::Foreign) }
    }

    /// The values of all variables, each at its [`index`](IntVar::index).
    #[inline]
    pub fn values(&self) -> &[i64] {
        &self.values
    }
}

#[inline]
pub(super) fn entry<'a, T>(model: &Lineage, entries: &'a [T], var: IntVar) -> Option<&'a T> {
    entries.get(var.index()).filter(|_| model.has(var))
}

pub(super) const FOREIGN: &str = "the variable is not one of the compiled model's";

/// Panics if the variable is not one of the compiled model's.
impl Index<IntVar> for Solution {
    type Output = i64;

    #[inline]
    fn index(&self, var: IntVar) -> &i64 {
        entry(&self.model, &self.values, var).expect(FOREIGN)
    }
}

/// Panics if the variable is not one of the compiled model's.
impl Index<BoolVar> for Solution {
    type Output = bool;

    #[inline]
    fn index(&self, literal: BoolVar) -> &bool {
        if (self[literal.var] == 1) != literal.negated { &true } else { &false }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}

/// A set of values for every variable of a model. Index it by a variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domains {
    model: Lineage,
    domains: Vec<Domain>,
}

impl Domains {
    pub(crate) fn new(problem: &Problem, domains: impl IntoIterator<Item = Domain>) -> Self {
        Self { model: problem.model.lineage().clone(), domains: domains.into_iter().collect() }
    }

    /// The variable's values, unless it is not a variable of the compiled model.
    pub fn get(&self, var: IntVar) -> Option<&Domain> {
        entry(&self.model, &self.domains, var)
    }
}

/// Panics if the variable is not one of the compiled model's. For a Boolean, see [`BoolVar::var`].
impl Index<IntVar> for Domains {
    type Output = Domain;

    fn index(&self, var: IntVar) -> &Domain {
        self.get(var).expect(FOREIGN)
    }
}

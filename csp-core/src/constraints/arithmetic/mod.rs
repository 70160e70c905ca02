//! Functions that are not linear.

mod absolute;
mod bounds;
mod gate;
mod operation;
mod pairs;
mod power;
mod reasons;
mod relax;
mod span;
#[cfg(test)]
mod tests;
mod unbounded;

use std::sync::Arc;

pub(crate) use self::absolute::Absolute;
use self::gate::Gate;
pub(crate) use self::operation::Operation;
use self::pairs::Pairs;
pub(crate) use self::unbounded::Interval;
use super::{Constraint, Global, Relaxer};
use crate::Domain;
use crate::Expr;
use crate::constraints::parts::{Part, Parts};
use crate::constraints::residue::{Residue, Values};
use crate::kernel::{Change, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View};
use crate::terms::Function;
use crate::terms::Phrases;

/// `|x| = result`
///
/// ```
/// use csp_core::{Model, abs};
///
/// let mut model = Model::new();
/// let [x, y] = model.int_vars(1..=6);
/// model.post(abs(x - y, 4));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn abs(x: impl Into<Expr>, result: impl Into<Expr>) -> Constraint {
    Constraint::global(Absolute, [x.into(), result.into()])
}

/// `x · y = product`
///
/// ```
/// use csp_core::{Model, times};
///
/// let mut model = Model::new();
/// let [x, y] = model.int_vars(2..=1000);
/// model.post(times(x, y, 391));
/// model.post(x.at_most(y));
/// assert_eq!(model.compile()?.solutions().map(|it| it[x]).collect::<Vec<_>>(), [17]);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn times(x: impl Into<Expr>, y: impl Into<Expr>, product: impl Into<Expr>) -> Constraint {
    Constraint::global(Operation::Times, [x.into(), y.into(), product.into()])
}

/// `x / y = quotient`, rounding towards zero. `y` is not 0.
///
/// ```
/// use csp_core::{Model, div};
///
/// let mut model = Model::new();
/// let quotient = model.int_var(-9..=9);
/// model.post(div(-7, 2, quotient));
/// assert_eq!(model.compile()?.solutions().next().unwrap()[quotient], -3);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn div(x: impl Into<Expr>, y: impl Into<Expr>, quotient: impl Into<Expr>) -> Constraint {
    Constraint::global(Operation::Div, [x.into(), y.into(), quotient.into()])
}

/// `x % y = remainder`, with the sign of `x` as in Rust. `y` is not 0.
///
/// ```
/// use csp_core::{Model, modulo};
///
/// let mut model = Model::new();
/// let things = model.int_var(1..=100);
/// for (group, left_over) in [(3, 2), (5, 3), (7, 2)] {
///     model.post(modulo(things, group, left_over));
/// }
/// assert_eq!(model.compile()?.solutions().next().unwrap()[things], 23);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn modulo(x: impl Into<Expr>, y: impl Into<Expr>, remainder: impl Into<Expr>) -> Constraint {
    Constraint::global(Operation::Modulo, [x.into(), y.into(), remainder.into()])
}

/// `base` to the `exponent` is `power`. `0^0` is 1, and a negative exponent `e` gives `1 / base^|e|`
/// rounded towards zero.
///
/// ```
/// use csp_core::{Model, pow};
///
/// let mut model = Model::new();
/// let [base, exponent] = model.int_vars(2..=1_000_000);
/// model.post(pow(base, exponent, 4096));
/// assert_eq!(model.compile()?.solutions().count(), 5);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn pow(base: impl Into<Expr>, exponent: impl Into<Expr>, power: impl Into<Expr>) -> Constraint {
    Constraint::global(Operation::Pow, [base.into(), exponent.into(), power.into()])
}

impl Global for Operation {
    fn kind(&self) -> &'static str {
        match self {
            Self::Times => "times",
            Self::Div => "div",
            Self::Modulo => "modulo",
            Self::Pow => "pow",
        }
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let function = match self {
            Self::Times => Function::Times,
            Self::Div => Function::Div,
            Self::Modulo => Function::Rem,
            Self::Pow => Function::Pow,
        };
        Some(words.equation(function, operands, 2))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.apply(values[0], values[1]) == Some(values[2])
    }

    fn slope(&self, magnitudes: &[f64]) -> f64 {
        if let Self::Pow = self { f64::INFINITY } else { magnitudes[0].min(magnitudes[1]) + 2.0 }
    }

    fn function(&self) -> Option<Operation> {
        Some(*self)
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        let operation = *self;
        Some(Values::of_function(self, 2, move |it| operation.apply(it[0], it[1])))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        let (inputs, is_product) = ([views[0], views[1]], matches!(*self, Self::Times));
        let apply = Arc::new(move |x, y| self.apply(x, y));
        parts.add(Part::Function { inputs, result: views[2], apply, is_product })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        relax::relax(*self, [views[0], views[1], views[2]], relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (x, y, z) = (views[0], views[1], views[2]);
        let is_boolean = |view| installer.store.bounds(view) == (0, 1);
        let (operation, views) = match *self {
            Self::Times if x == y => (Self::Pow, [x, View::constant(2), z]),
            Self::Times if is_boolean(x) || is_boolean(y) => {
                let (switch, input) = if is_boolean(x) { (x, y) } else { (y, x) };
                let filter = Gate { switch, input, output: z };
                installer.add(Priority::Constant, filter).watch(views, Change::Domain);
                return;
            }
            operation => (operation, [x, y, z]),
        };
        let wants_domain = installer.consistency == crate::Consistency::Domain;
        let filter = OperationFilter { operation, views, pairs: Pairs::default(), wants_domain };
        installer.add(Priority::Linear, filter).watch(&views, Change::Domain);
    }
}

/// Narrows bounds until the arguments have few enough values to try them all.
struct OperationFilter {
    operation: Operation,
    views: [View; 3],
    pairs: Pairs,
    wants_domain: bool,
}

impl Filter for OperationFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { operation, views, .. } = *self;
        if Pairs::are_worth_trying(views, self.wants_domain, store) {
            return self.pairs.try_all(operation, views, store);
        }
        let hull = operation.hull(views.map(|view| (view, &*store)));
        for (view, span) in views.into_iter().zip(hull.0) {
            store.set_bounds(view, span.min, span.max)?;
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self { operation, views, .. } = *self;
        reasons::by_bounds(operation, views, reason)
            .or_else(|| reasons::by_pairs(operation, views, reason))
    }
}

//! A constraint with a propagator written outside this crate.

mod evidence;
mod operands;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::evidence::Citation;
pub use self::evidence::Evidence;
pub use self::operands::Operands;
use super::{Constraint, Global};
use crate::Expr;
use crate::kernel::{
    Cell, Change, Conflict, Filter, Installer, Priority, Propagated, Reason, Rest, Store, View,
};

/// A constraint of your own, to be posted with [`custom`].
///
/// The value is a definition that all threads share. Whatever changes during search belongs in
/// the [state](Self::initial_state), which the engine holds and restores.
///
/// ```
/// use csp_core::{Conflict, Change, Model, Operands, Propagator, custom};
///
/// /// Each operand exceeds the one before it by at least this much.
/// struct Spaced(i64);
///
/// impl Propagator for Spaced {
///     fn is_satisfied(&self, values: &[i64]) -> bool {
///         values.windows(2).all(|pair| pair[0] + self.0 <= pair[1])
///     }
///
///     fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
///         for place in 1..operands.len() {
///             operands.set_min(place, operands.min(place - 1) + self.0)?;
///             operands.set_max(place - 1, operands.max(place) - self.0)?;
///         }
///         Ok(())
///     }
///
///     fn wakes_on(&self) -> Change {
///         Change::Bounds
///     }
/// }
///
/// let mut model = Model::new();
/// let trees: [_; 3] = model.int_vars(0..=7);
/// model.post(custom(trees, Spaced(3)));
/// assert_eq!(model.compile()?.solutions().count(), 4);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub trait Propagator: Send + Sync + 'static {
    /// The constraint's meaning, given a value for each operand. The engine asks before it accepts
    /// a solution, so [`propagate`](Self::propagate) may remove as little as it likes.
    fn is_satisfied(&self, values: &[i64]) -> bool;

    /// Removes values that are in no solution, or fails if it sees that there is none. It runs at
    /// the start and after each [waking](Self::wakes_on) change, its own included, so it need not
    /// loop until nothing changes.
    fn propagate(&self, operands: &mut Operands<'_>) -> Result<(), Conflict>;

    /// Tells a search that learns why [`propagate`](Self::propagate) removed a value or failed, and
    /// returns whether it could. The less it cites, the more the search learns. It may be asked long
    /// after the run, so it has no state. By default, and after `false`, every domain is blamed.
    fn explain(&self, _evidence: &mut Evidence<'_>) -> bool {
        false
    }

    /// The least change to an operand that is worth a run. By default any change is.
    fn wakes_on(&self) -> Change {
        Change::Domain
    }

    /// The numbers that [`Operands::state`] starts from. By default there are none.
    fn initial_state(&self) -> Vec<i64> {
        Vec::new()
    }

    /// What errors and traces call this kind of constraint.
    fn kind(&self) -> &'static str {
        "custom"
    }
}

/// `items` satisfy `propagator`, which knows them by their positions.
///
/// ```
/// use csp_core::{Conflict, Model, Operands, Propagator, custom};
///
/// struct Even;
///
/// impl Propagator for Even {
///     fn is_satisfied(&self, values: &[i64]) -> bool {
///         values[0] % 2 == 0
///     }
///
///     fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
///         operands.retain(0, |_, value| value % 2 == 0)
///     }
/// }
///
/// let mut model = Model::new();
/// let [x, y] = model.int_vars(1..=6);
/// model.post(custom([x + y], Even));
/// assert_eq!(model.compile()?.solutions().count(), 18);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn custom(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    propagator: impl Propagator,
) -> Constraint {
    Constraint::global(Custom(propagator), items)
}

struct Custom<P>(P);

impl<P: Propagator> Global for Custom<P> {
    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.0.is_satisfied(values)
    }

    fn must_propagate(&self) -> bool {
        true
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let state = self.0.initial_state().into_iter();
        let state = state.map(|value| installer.store.new_cell(value)).collect();
        let event = self.0.wakes_on();
        let filter = CustomFilter {
            custom: self,
            views: views.into(),
            state,
            values: Vec::new(),
            cited: Vec::new(),
        };
        installer.add(Priority::Costly, filter).watch(views, event);
    }
}

struct CustomFilter<P> {
    custom: Arc<Custom<P>>,
    views: Box<[View]>,
    state: Box<[Cell]>,
    values: Vec<i64>,
    cited: Vec<Citation>,
}

impl<P: Propagator> Filter for CustomFilter<P> {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { custom, views, state, values, .. } = self;
        custom.0.propagate(&mut Operands { store, views, state })?;
        values.clear();
        values.extend(views.iter().map_while(|&view| store.value(view)));
        if values.len() < views.len() {
            Ok(Rest::Unsettled)
        } else if custom.is_satisfied(values) {
            Ok(Rest::Entailed)
        } else {
            Err(Conflict)
        }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        evidence::gather(&self.views, &mut self.cited, reason, |it| self.custom.0.explain(it))
    }
}

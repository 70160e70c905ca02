//! All-different with values that may repeat.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{DomainFilter, ValueFilter};
use crate::constraints::backoff::add_strong;
use crate::constraints::parts::Parts;
use crate::constraints::residue::Residue;
use crate::constraints::{Constraint, Global, Relaxer};
use crate::kernel::{Change, Installer, Priority, View};
use crate::terms::Phrases;
use crate::{Domain, Expr};

/// No two of `items` are equal, unless their value is in `exceptions`.
///
/// It offers [`Consistency::Domain`](crate::Consistency::Domain), and by default reasons so for as
/// long as that prunes.
///
/// ```
/// use csp_core::{Model, all_different_except};
///
/// // Three guests and two rooms, where 0 means going home.
/// let mut model = Model::new();
/// let rooms: [_; 3] = model.int_vars(0..=2);
/// model.post(all_different_except(rooms, [0]));
/// assert_eq!(model.compile()?.solutions().count(), 13);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn all_different_except(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    exceptions: impl Into<Domain>,
) -> Constraint {
    Constraint::global(Except(exceptions.into()), items)
}

struct Except(Domain);

impl Global for Except {
    fn kind(&self) -> &'static str {
        "all_different_except"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        Some(format!("all_different_except({}, {})", words.array(operands), self.0))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let bound = values.iter().copied().filter(|&value| !self.0.contains(value));
        super::is_satisfied(&bound.collect::<SmallVec<[_; 16]>>())
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Box::new(super::residue::Taken::new(self.0.clone())))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        super::parts::except(views, &self.0, parts)
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        super::relax(views, &self.0, relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let filter = ValueFilter::new(views, self.0.clone(), &mut installer.store);
        installer.add(Priority::Linear, filter).watch(views, Change::Fixed);
        let filter = DomainFilter::new(views, &self.0, &mut installer.store);
        add_strong(filter, views, installer);
    }
}

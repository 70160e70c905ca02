//! Facts about variables, and the check that a model owns those that a caller gives.

use crate::terms::assignment;
use crate::{Domain, Error, IntVar, Model, Variable};

/// A variable, and the values that are left to it.
pub(super) type Fact = (IntVar, Domain);

pub(super) fn own(model: &Model, var: IntVar, role: &str) -> Result<IntVar, Error> {
    model.owns(var).then_some(var).ok_or_else(|| Error::ForeignVariable { used_in: role.into() })
}

pub(super) fn own_vars(
    model: &Model,
    vars: impl IntoIterator<Item = impl Variable>,
    role: &str,
) -> Result<Vec<IntVar>, Error> {
    vars.into_iter().map(|var| own(model, var.parts().0, role)).collect()
}

pub(super) fn own_facts<V: Variable>(
    model: &Model,
    values: impl IntoIterator<Item = (V, V::Value)>,
    role: &str,
) -> Result<Vec<Fact>, Error> {
    let fact = |(var, value): (IntVar, i64)| Ok((own(model, var, role)?, [value].into()));
    values.into_iter().map(assignment).map(fact).collect()
}

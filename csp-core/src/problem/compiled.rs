//! A constraint after presolve, and where it came from.

use super::graph::{Origins, union};
use crate::Consistency;
use crate::constraints::Form;

#[derive(Clone)]
pub(crate) struct Compiled {
    pub form: Form,
    pub consistency: Consistency,
    /// The model's constraints from which this one follows, given the compiled domains and the
    /// aliases. There are none only for the failure that stands for an empty declared domain,
    /// and for what defines an objective.
    pub origins: Origins,
    /// Whether the other constraints imply this one, so that it only speeds up search.
    pub is_implied: bool,
}

impl Compiled {
    pub fn new(form: Form, origins: Origins) -> Self {
        Self { form, consistency: Consistency::Auto, origins, is_implied: false }
    }

    /// One that takes the place of these.
    pub fn merged<'a>(form: Form, sources: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::new(form, union(sources.into_iter().map(|it| &it.origins)))
    }

    /// One that follows from these.
    pub fn implied<'a>(form: Form, sources: impl IntoIterator<Item = &'a Self>) -> Self {
        Self { is_implied: true, ..Self::merged(form, sources) }
    }
}

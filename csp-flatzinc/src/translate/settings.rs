//! The choices in how a program is stated as a model.

use std::collections::BTreeSet;

use csp_core::Domain;

use crate::names::Names;

#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// Names cost time and memory, so most runs have none.
    pub names: Option<&'a Names>,
    pub free_search: bool,
    /// By variable: what replaces the domain of one that was declared without bounds.
    pub ranges: &'a [Option<Domain>],
    /// Whether some of those ranges were only assumed.
    pub has_assumed_bounds: bool,
    /// Whether only such a range keeps the objective from improving for ever.
    pub is_objective_unlimited: bool,
    /// An objective that every solution must improve on.
    pub to_beat: Option<i64>,
    /// If given, just the constraints of these names and the plumbing are stated.
    pub only: Option<&'a BTreeSet<String>>,
    /// Whether no explanation is to list any of the program's constraints.
    pub is_all_plumbing: bool,
}

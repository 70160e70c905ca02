//! How far an enumeration has got.

use crate::Problem;
use crate::kernel::{Decision, Var};
use crate::learn::splits::Path;
use crate::problem::Query;

pub(super) struct Enumeration {
    /// Sorted.
    pub chosen: Vec<Var>,
    pub path: Path,
    /// How many solutions clauses rule out, and with how many atoms.
    pub blocked: (u32, usize),
    pub most_blocked: u32,
    /// The values of the chosen variables in the last solution.
    pub values: Vec<i64>,
}

impl Enumeration {
    pub fn new(problem: &Problem, query: &Query) -> Self {
        let mut chosen = query.chosen_vars(problem);
        chosen.retain(|&var| var != Var::ZERO);
        Self {
            chosen,
            path: Path::default(),
            blocked: (0, 0),
            most_blocked: problem.thresholds.max_blocked,
            values: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        (self.path, self.blocked) = Default::default();
    }

    pub fn is_chosen(&self, decision: &Decision) -> bool {
        self.chosen.binary_search(&decision.view.var).is_ok()
    }
}

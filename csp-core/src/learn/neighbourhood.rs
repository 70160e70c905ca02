//! Which variables keep their values from the best solution for one run.
//!
//! They are kept by ordinary decisions, so what the run learns holds everywhere, and a conflict can
//! free one of them.

use crate::Problem;
use crate::kernel::{Var, View};
use crate::problem::Query;
use crate::terms::Rng;

#[derive(Default)]
pub(super) struct Neighbourhood {
    /// The variables that the caller branches on, or else all of the model's.
    pool: Vec<Var>,
    pub kept: Vec<Var>,
}

impl Neighbourhood {
    pub fn new(problem: &Problem, query: &Query, objective: View) -> Self {
        let mut pool: Vec<_> = query.phases.iter().flat_map(|it| &it.0).map(|it| it.var).collect();
        pool.retain(|&var| var != objective.var);
        if pool.is_empty() {
            pool.extend(problem.own_vars().filter(|&var| var != objective.var));
        }
        Self { pool, kept: Vec::new() }
    }

    /// Frees a twentieth to a half of the pool: scattered, or one stretch, since variables that are
    /// declared together tend to belong together.
    pub fn draw(&mut self, rng: &mut Rng) {
        self.kept.clone_from(&self.pool);
        if rng.below(2) == 0 {
            rng.shuffle(&mut self.kept);
        } else {
            self.kept.rotate_left(rng.below(self.pool.len() as u32 + 1) as usize);
        }
        self.kept.truncate(self.pool.len() * (50 + rng.below(46)) as usize / 100);
        rng.shuffle(&mut self.kept);
    }
}

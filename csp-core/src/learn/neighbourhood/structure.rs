//! What neighbourhoods need to know of a problem's shape.

use crate::Problem;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::kernel::{Var, View};
use crate::terms::Relation;

pub(super) struct Structure {
    /// By constraint its variables, and by variable its constraints.
    pub scopes: Vec<Box<[Var]>>,
    pub uses: Vec<Vec<u32>>,
    /// The successors of each tour.
    pub tours: Vec<Box<[View]>>,
    /// Each Boolean that says whether one variable is some way before another, with those two.
    pub orders: Vec<[Var; 3]>,
}

impl Structure {
    /// About the memory that one takes.
    pub fn bytes(problem: &Problem) -> usize {
        24 * problem.size as usize
    }

    pub fn of(problem: &Problem) -> Self {
        let (mut tours, mut orders) = (Vec::new(), Vec::new());
        let (mut scopes, mut uses) = (Vec::new(), vec![Vec::new(); problem.domains.len()]);
        for form in problem.constraints.iter().map(|it| &it.form) {
            let mut vars = form.vars();
            vars.retain(|var| problem.domains[var.index()].len() > 1);
            vars.iter().for_each(|var| uses[var.index()].push(scopes.len() as u32));
            scopes.push(vars.into());
            match form {
                Form::Global(global, views) if global.is_tour() && !views.is_empty() => {
                    tours.push(views[..].into())
                }
                Form::Reified {
                    linear: Linear { terms, relation: Relation::AtMost, .. },
                    literal,
                    ..
                } => {
                    if let [(1, a), (-1, b)] | [(-1, a), (1, b)] = terms[..] {
                        orders.push([literal.var, a, b]);
                    }
                }
                _ => {}
            }
        }
        Self { scopes, uses, tours, orders }
    }
}

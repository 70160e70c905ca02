//! The named rules, each compiled alone, so that none borrows from another.

use std::collections::BTreeMap;

use super::on_board;
use super::reader::Reader;
use crate::kernel::View;
use crate::model::Words;
use crate::{ConstraintId, Domain, Error, Model, Problem};

/// A variable that spans more than this was declared without thought of its bounds.
const WIDE: u64 = 1 << 16;

pub(in crate::setting) struct Rule {
    pub name: String,
    pub constraints: Vec<ConstraintId>,
}

/// The declared domains. A wide one is narrowed as by presolve, lest a rule overflow on its own.
pub(super) fn domains(problem: &Problem) -> Vec<Domain> {
    let domain = |(declared, view): (&Domain, &View)| {
        if declared.is_empty() || declared.bounds().1.abs_diff(declared.bounds().0) > WIDE {
            view.outer_domain(&problem.domains[view.var.index()])
        } else {
            declared.clone()
        }
    };
    problem.model.domains().iter().zip(&problem.views).map(domain).collect()
}

/// In order of their names.
pub(super) fn rules(model: &Model, domains: &[Domain]) -> Result<(Vec<Rule>, Vec<Reader>), Error> {
    let mut named = BTreeMap::<_, Vec<_>>::new();
    for id in model.constraint_ids() {
        named.entry(model.constraint_name(id)).or_default().push(id);
    }
    let (mut rules, mut readers) = (Vec::new(), Vec::new());
    for (name, constraints) in named {
        let mut scope: Vec<_> = model.scope_of(&constraints).into_iter().map(on_board).collect();
        scope.sort_unstable();
        let mut part = Model::new();
        let own: Vec<_> = scope.iter().map(|var| part.int_var(&domains[var.index()])).collect();
        for id in &constraints {
            let mut constraint = model.constraints()[id.index()].clone();
            for (_, var) in constraint.operands.iter_mut().flat_map(|expr| &mut expr.terms) {
                *var = own[scope.partition_point(|&it| it < on_board(*var))];
            }
            part.post(constraint).named(&name);
        }
        readers.extend(Reader::all(rules.len(), &part.compile()?, &scope));
        rules.push(Rule { name: Words::new(model).constraint(constraints[0]), constraints });
    }
    Ok((rules, readers))
}

//! The named rules, each compiled alone, so that none borrows from another.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::board::on_board;
use super::reader::Reader;
use crate::constraints::{Aspect, Rule as Kind};
use crate::kernel::{Var, View};
use crate::model::Words;
use crate::problem::Compiled;
use crate::terms::{Map, Set, ascending, by_key};
use crate::{Constraint, ConstraintId, Domain, Error, IntVar, Model, Problem};

/// A variable that spans more than this was declared without thought of its bounds.
const WIDE: u64 = 1 << 16;

pub(in crate::setting) struct Rule {
    pub name: String,
    pub constraints: Vec<ConstraintId>,
    /// Those, or one aspect of the only one.
    pub says: Vec<Constraint>,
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

pub(super) struct Rules {
    /// In order of their names.
    pub rules: Vec<Rule>,
    pub readers: Vec<Reader>,
    /// The variables that it leads nowhere to narrow: those that only one rule has, and those that
    /// stand for an expression, which each rule reads in their place.
    pub idle: FixedBitSet,
}

pub(super) fn rules(model: &Model, domains: &[Domain], answer: &[IntVar]) -> Result<Rules, Error> {
    let mut named = Map::<_, Vec<_>>::default();
    for id in model.constraint_ids() {
        named
            .entry((model.constraint_name(id), model.is_apart(id).then_some(id)))
            .or_default()
            .push(id);
    }
    let is_answer =
        |var: IntVar| answer.binary_search_by_key(&var.index(), |it| it.index()).is_ok();
    let meanings = model.meanings(is_answer);
    let each = by_key(named).into_iter().flat_map(|((name, _), constraints)| {
        let readings = aspects(model, &constraints, domains);
        readings.into_iter().map(move |says| (name.clone(), constraints.clone(), says))
    });
    let each = Vec::from_iter(each);
    let mut users = vec![0; domains.len()];
    for (.., says) in &each {
        ascending(says.iter().flat_map(Constraint::scope))
            .iter()
            .for_each(|var| users[var.index()] += 1);
    }
    let is_private = |var: IntVar| users[var.index()] <= 1 && !is_answer(var);

    let (mut rules, mut readers) = (Vec::new(), Vec::new());
    for (name, constraints, says) in each {
        let written = Vec::from_iter(&says);
        let (problem, scope) = compile(&name, &written, domains, |_| true)?;
        readers.extend(Reader::all(rules.len(), &problem, &scope));

        // It is also read without its helpers, so that a grade does not depend on how it is spelled.
        let defined = model.is_definition(constraints[0]).then(|| scope.last().copied()).flatten();
        let meaning =
            |var: IntVar| meanings[var.index()].clone().filter(|_| Some(on_board(var)) != defined);
        let vars = || scope.iter().map(|var| model.lineage().var(var.0));
        let has_meanings = vars().any(|var| meaning(var).is_some());
        if has_meanings || vars().any(is_private) {
            let whole = Constraint::substituted(&written, |var| meaning(var).unwrap_or(var.into()));
            let is_kept = |var| !is_private(var) || Some(on_board(var)) == defined;
            if let Ok((whole, kept)) = compile(&name, &Vec::from_iter(&whole), domains, is_kept)
                && (has_meanings || !scopes(&whole, &kept).is_subset(&scopes(&problem, &scope)))
            {
                readers.extend(Reader::all(rules.len(), &whole, &kept));
            }
        }
        rules.push(Rule { name: Words::new(model).constraint(constraints[0]), constraints, says });
    }
    let idle = model.vars().filter(|&var| is_private(var) || meanings[var.index()].is_some());
    let mut idle = FixedBitSet::from_iter(idle.map(IntVar::index));
    idle.grow(domains.len());
    Ok(Rules { rules, readers, idle })
}

/// The rules that some constraints are read as.
fn aspects(model: &Model, ids: &[ConstraintId], domains: &[Domain]) -> Vec<Vec<Constraint>> {
    let all = Vec::from_iter(ids.iter().map(|id| model.constraints()[id.index()].clone()));
    let aspects = match &all[..] {
        [Constraint { rule: Kind::Global(global), operands, .. }] => {
            global.aspects(operands, domains)
        }
        _ => None,
    };
    let constraint = |aspect| match aspect {
        Aspect::Zero(expr) => vec![expr.equals(0).into()],
        Aspect::Global(global, operands) => vec![Constraint::new(Kind::Global(global), operands)],
    };
    aspects.map_or_else(|| vec![all], |it| it.into_iter().map(constraint).collect())
}

/// A problem whose views are those of the kept variables, and those variables.
pub(super) fn compile(
    name: &str,
    constraints: &[&Constraint],
    domains: &[Domain],
    is_kept: impl Fn(IntVar) -> bool,
) -> Result<(Arc<Problem>, Vec<Var>), Error> {
    let key = |var: IntVar| (!is_kept(var), on_board(var));
    let scope = ascending(constraints.iter().flat_map(|it| it.scope()).map(key));
    let mut part = Model::new();
    let copies =
        Map::from_iter(scope.iter().map(|it| (it.1, part.int_var(&domains[it.1.index()]))));
    for constraint in Constraint::substituted(constraints, |var| copies[&on_board(var)].into()) {
        part.post(constraint).named(name);
    }
    let kept = Vec::from_iter(scope.iter().filter(|it| !it.0).map(|it| it.1));
    let mut problem = part.compile_keeping(kept.iter().map(|var| copies[var]))?;
    problem.views.truncate(kept.len());
    Ok((Arc::new(problem), kept))
}

/// For each constraint on two or more of the problem's own variables and no others: those.
fn scopes(problem: &Problem, scope: &[Var]) -> Set<Vec<Var>> {
    let board = Map::from_iter(problem.views.iter().map(|view| view.var).zip(scope));
    let own = |constraint: &Compiled| {
        let vars = constraint.form.vars().into_iter().filter(|&var| var != Var::ZERO);
        vars.map(|var| board.get(&var).map(|&&it| it)).collect::<Option<Vec<_>>>()
    };
    problem.constraints.iter().filter_map(own).filter(|vars| vars.len() > 1).collect()
}

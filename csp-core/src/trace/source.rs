//! A compiled constraint in the model's terms.

use super::Cause;
use std::sync::Arc;

use super::aliases::{Aliases, Sharers, sharers};
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::constraints::{Constraint, Rule};
use crate::kernel::{Var, View};
use crate::model::Words;
use crate::problem::Compiled;
use crate::terms::words::all_of;
use crate::terms::{Sorting, Test};
use crate::{ConstraintId, Expr, IntVar, Problem};

/// A piece of a nested constraint answers for all its variables, unless so many more are in other pieces.
const MAX_BYSTANDERS: usize = 64;

pub(super) struct Source {
    id: usize,
    /// Its origins, and the equations that tie their variables together. Sorted.
    pub constraints: Vec<ConstraintId>,
    /// The constraint that it is, if presolve has only put views in.
    pub origin: Option<ConstraintId>,
    /// For each of its variables, those of the origins that are views of it.
    vars: Sharers,
    /// The variables that it acts on. Elimination leaves fewer than its origins have.
    scope: Vec<IntVar>,
    /// What it says, if it rests on several constraints.
    pub restated: Option<Constraint>,
    /// The same in words, if it has several origins and any variable left.
    pub statement: Option<String>,
}

impl Source {
    pub fn new(problem: &Problem, aliases: &Aliases, id: usize) -> Self {
        let compiled = problem.all_constraints().nth(id).expect("an installed constraint");
        Self::of(problem, aliases, id, compiled)
    }

    /// An inequality that a search has derived from these compiled constraints.
    pub fn combined(
        problem: &Problem,
        aliases: &Aliases,
        id: usize,
        sum: Linear,
        from: &[usize],
    ) -> Self {
        let compiled =
            Compiled::implied(Form::Linear(sum), from.iter().map(|&it| &problem.constraints[it]));
        Self::of(problem, aliases, id, &compiled)
    }

    fn of(problem: &Problem, aliases: &Aliases, id: usize, compiled: &Compiled) -> Self {
        let mut vars = match compiled.origins[..] {
            [only] => match aliases.sharers(problem, only) {
                all if all.len() <= compiled.form.arity() + MAX_BYSTANDERS => all.clone(),
                all => {
                    let own = compiled.form.vars().into_iter().filter(|&var| var != Var::ZERO);
                    own.filter_map(|var| Some((var, all.get(&var)?.clone()))).collect()
                }
            },
            _ => sharers(problem, &compiled.origins),
        };
        let mut written = Vec::from_iter(vars.values().flatten().copied());
        written.order_by_key(|var| var.index());
        // It may act on another variable by way of a helper that equals it, or for an objective.
        let mut others = compiled.form.vars();
        others.retain(|var| problem.is_own(*var) && !vars.contains_key(var));
        let mut constraints = compiled.origins.to_vec();
        for var in others {
            let (subject, bindings) = aliases.representative(var);
            vars.extend(subject.map(|subject| (var, vec![subject])));
            constraints.extend(bindings.iter().filter(|_| !compiled.origins.is_empty()));
        }
        // Constants need no equation to agree.
        vars.swap_remove(&Var::ZERO);
        constraints.extend(vars.values().flat_map(|sharers| aliases.between(sharers)));
        constraints.order();
        constraints.dedup();

        let origin = compiled.origins.first().copied().filter(|_| compiled.origins.len() == 1);
        let mut source = Self {
            id,
            constraints,
            origin,
            vars,
            scope: Vec::new(),
            restated: None,
            statement: None,
        };
        if source.constraints.len() > 1 {
            source.restated = source.restate(problem, compiled);
        }
        if compiled.origins.len() == 1 {
            source.scope = written;
        } else {
            source.scope =
                compiled.form.vars().into_iter().flat_map(|it| source.subject(it)).collect();
            let telling = source.restated.as_ref().filter(|_| !source.scope.is_empty());
            let words = Words::new(&problem.model);
            let relation = || {
                let vars = all_of(&source.scope, |&var| words.variable(var));
                (source.scope.len() > 1).then(|| format!("a relation of {vars}"))
            };
            let is_of_parts = matches!(&compiled.form, Form::Linear(it) if it.vars().any(|var| !problem.is_own(var)));
            let of_parts = || is_of_parts.then(|| "a total of their terms".to_owned());
            source.statement =
                telling.map(|it| words.statement_of(it)).or_else(of_parts).or_else(relation);
            if source.scope.is_empty() {
                source.scope = written;
            }
        }
        source
    }

    pub fn cause(&self) -> Cause<'_> {
        match &self.constraints[..] {
            [] => Cause::Objective,
            &[only] => Cause::Constraint(only),
            from => Cause::Derived {
                id: self.id,
                from,
                scope: &self.scope,
                statement: self.statement.as_deref(),
            },
        }
    }

    /// The model's variable through which the constraint acts on `var`, unless that is hidden.
    pub fn subject(&self, var: Var) -> Option<IntVar> {
        self.vars.get(&var).map(|sharers| sharers[0])
    }

    fn restate(&self, problem: &Problem, compiled: &Compiled) -> Option<Constraint> {
        let expr = |view: View| {
            let var = self.subject(view.var)?;
            let own = problem.views[var.index()];
            Some(
                (var - own.offset) * if own.negated == view.negated { 1 } else { -1 } + view.offset,
            )
        };
        let operands = |views: &[View]| views.iter().map(|&view| expr(view)).collect::<Option<_>>();
        let (rule, operands): (_, Vec<Expr>) = match &compiled.form {
            Form::Linear(linear) => {
                let terms =
                    linear.terms.iter().map(|&(factor, var)| Some(expr(var.into())? * factor));
                let sum = terms.sum::<Option<Expr>>()? - i64::try_from(linear.rhs).ok()?;
                (Rule::Holds(Test::Compare(linear.relation)), vec![sum])
            }
            Form::AllDifferent(views) => (Rule::AllDifferent, operands(views)?),
            Form::Global(global, views) if compiled.is_implied => {
                (Rule::Global(Arc::clone(global)), operands(views)?)
            }
            _ => return None,
        };
        operands.iter().all(|expr| !expr.overflowed).then(|| Constraint::new(rule, operands))
    }
}

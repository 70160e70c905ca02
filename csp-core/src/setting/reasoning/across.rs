//! Rules that follow from several named ones: totals, counts and overlaps.

use super::rules::Rule;
use crate::constraints::{Form, Rule as Kind};
use crate::kernel::View;
use crate::model::Words;
use crate::problem::derive::insights;
use crate::terms::words::all_of;
use crate::terms::{Set, ascending};
use crate::{Constraint, Expr, Model, sum};

/// The rules behind it are named up to this length, and the rest are counted.
const NAMED_CHARACTERS: usize = 56;
/// A longer equation is left to the picture.
const LONGEST_EQUATION: usize = 64;

pub(super) fn rules(model: &Model) -> Vec<Rule> {
    let Ok(problem) = model.compile_with(&[], None) else { return Vec::new() };
    let words = Words::new(model);
    let operand = |view: &View| {
        let own =
            view.var.0.checked_sub(1).map_or(0.into(), |it| Expr::from(model.lineage().var(it)));
        view.offset + if view.negated { -own } else { own }
    };
    let constraint = |form: &Form| match form {
        Form::Linear(linear) => {
            let terms = linear.terms.iter().map(|&(factor, var)| factor * operand(&var.into()));
            Some(sum(terms).equals(i64::try_from(linear.rhs).ok()?).into())
        }
        Form::Global(global, views) => {
            Some(Constraint::new(Kind::Global(global.clone()), views.iter().map(operand)))
        }
        _ => None,
    };
    let rules =
        insights(&problem.constraints, &problem.domains).into_iter().filter_map(|insight| {
            // A variable that presolve made is nothing that the player could mark.
            let is_own = |form: &Form| form.vars().iter().all(|&var| problem.is_own(var));
            insight.forms.iter().all(is_own).then_some(())?;
            let says = insight.forms.iter().map(constraint).collect::<Option<Vec<_>>>()?;
            let names = Set::<_>::from_iter(insight.origins.iter().map(|&id| words.constraint(id)));
            let mut room = NAMED_CHARACTERS;
            let fits = |name: &&String| {
                room.checked_sub(name.chars().count()).map(|left| room = left).is_some()
            };
            let named = names.iter().take_while(fits).count().max(1);
            let rest = match names.len().saturating_sub(named) {
                0 => None,
                1 => Some("one more rule".to_owned()),
                rest => Some(format!("{rest} more rules")),
            };
            let names = all_of(names.into_iter().take(named).chain(rest), |it| it);
            let equation =
                matches!(insight.forms[0], Form::Linear(_)).then(|| words.statement_of(&says[0]));
            let name = match equation {
                Some(equation) if equation.chars().count() <= LONGEST_EQUATION => {
                    format!("{names} give {equation}")
                }
                Some(_) => format!("the totals of {names}"),
                None => names,
            };
            Some(Rule { name, constraints: ascending(insight.origins), says })
        });
    rules.collect()
}

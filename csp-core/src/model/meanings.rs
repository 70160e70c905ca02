//! What the variables from `define` and `reify` stand for.

use super::Model;
use crate::constraints::Rule;
use crate::{Condition, Expr, IntVar};

impl Model {
    /// By variable: for one that `define` or `reify` made, that has no name and is not `kept`, its
    /// expression in the other variables.
    pub(crate) fn meanings(&self, is_kept: impl Fn(IntVar) -> bool) -> Vec<Option<Expr>> {
        let mut meanings = vec![None::<Expr>; self.domains().len()];
        for (id, constraint) in self.constraint_ids().zip(self.constraints()) {
            let (var, expr) = match (&constraint.rule, &constraint.operands[..], self.reifies(id)) {
                (Rule::Defines, [var, expr], _) => (var.as_var(), expr.clone()),
                (Rule::Reified(test, _), [expr, _], var @ Some(_)) => {
                    (var, Condition { expr: expr.clone(), test: test.clone() }.into())
                }
                _ => continue,
            };
            let is_nameless = |var: &IntVar| self.parts.variable_names.get(var.index()).is_none();
            if let Some(var) = var.filter(|&var| !is_kept(var)).filter(is_nameless) {
                let meaning = |it: IntVar| meanings[it.index()].clone().unwrap_or(it.into());
                meanings[var.index()] = Expr::substituted(&[&expr], meaning).pop();
            }
        }
        meanings
    }
}

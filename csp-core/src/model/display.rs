//! A model as the list of its rules.

use std::fmt;

use super::{Model, Words};
use crate::constraints::Rule;
use crate::terms::Naming;

/// A line for each variable and then each constraint. Very long rules are cut short with `…`.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let [a, b] = model.int_vars(1..=9);
/// model.set_name(a, "a");
/// model.set_name(b, "b");
/// model.post((a - b).abs().at_least(5)).named("the green line");
/// assert_eq!(model.to_string(), "a is 1 to 9\nb is 1 to 9\nthe green line: |a - b| ≥ 5\n");
/// ```
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Words::new(self);
        let mut is_defined = vec![false; self.domains().len()];
        for constraint in self.constraints().iter().filter(|it| matches!(it.rule, Rule::Defines)) {
            constraint.operands[0].own_vars().for_each(|var| is_defined[var.index()] = true);
        }
        for var in
            self.vars().filter(|&var| !is_defined[var.index()] && self.stands_for(var).is_none())
        {
            let values = words.phrases().values(var, &self.domains()[var.index()]);
            writeln!(f, "{} is {values}", words.variable(var))?;
        }
        for id in self.constraint_ids() {
            match self.parts.constraint_names.get(id.index()) {
                _ if self.reifies(id).is_some_and(|var| self.stands_for(var).is_some()) => {}
                Some(_) => writeln!(f, "{}: {}", words.constraint(id), words.statement(id))?,
                None => writeln!(f, "{}", words.statement(id))?,
            }
        }
        Ok(())
    }
}

//! A model's variables and constraints as people read them.

use super::{Model, Parts};
use crate::constraints::{Rule, Why};
use crate::terms::words::{MOST_LISTED, Naming, Phrases, plain};
use crate::{Condition, Constraint, ConstraintId, Domain, IntVar};

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub model: &'a Model,
    /// What a variable is called, as in "the last cell".
    pub noun: &'a str,
}

impl Naming for Model {
    fn name(&self, var: IntVar) -> String {
        self.variable_name(var)
    }

    fn declared(&self, var: IntVar) -> &Domain {
        &self.domains()[var.index()]
    }

    fn stands_for(&self, var: IntVar) -> Option<Condition> {
        let Parts { reified, variable_names, constraints, .. } = &*self.parts;
        let (_, id) = reified[reified.binary_search_by_key(&var, |it| it.0).ok()?];
        match (&constraints[id.index()], variable_names.get(var.index())) {
            (Constraint { rule: Rule::Reified(test, _), operands, .. }, None) => {
                Some(Condition { expr: operands[0].clone(), test: test.clone() })
            }
            _ => None,
        }
    }
}

impl<'a> Words<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, noun: "variable" }
    }

    pub fn phrases(&self) -> Phrases<'a> {
        Phrases { names: self.model, noun: self.noun, nesting: 0 }
    }

    /// For reasoning in words about these domains.
    pub fn why(&self, domains: &'a [Domain]) -> Why<'a> {
        Why { words: self.phrases(), domains }
    }

    pub fn variable(&self, var: IntVar) -> String {
        self.phrases().variable(var)
    }

    pub fn constraint(&self, id: ConstraintId) -> String {
        match self.model.reifies(id) {
            Some(var) => format!("the meaning of {}", self.variable(var)),
            None => plain(self.model.constraint_name(id)),
        }
    }

    /// The names of some constraints, without repeats in a row: a loop posts many of one name.
    pub fn constraints(&self, ids: &[ConstraintId]) -> String {
        let (read, unread) = ids.split_at(ids.len().min(MOST_LISTED));
        let mut names: Vec<_> = read.iter().map(|&id| self.constraint(id)).collect();
        names.dedup();
        names.extend((!unread.is_empty()).then(|| format!("… ({} more)", unread.len())));
        names.join(", ")
    }

    /// What a constraint says, such as `a + b = 10`.
    pub fn statement(&self, id: ConstraintId) -> String {
        self.statement_of(&self.model.constraints()[id.index()])
    }

    pub fn statement_of(&self, constraint: &Constraint) -> String {
        self.phrases().statement(constraint)
    }
}

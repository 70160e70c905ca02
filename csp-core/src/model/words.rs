//! A model's variables and constraints as people read them.

use super::{Model, Parts};
use crate::constraints::{Rule, Why};
use crate::terms::words::{MOST_LISTED, plain};
use crate::terms::{Naming, Nested, Phrases};
use crate::{Condition, Constraint, ConstraintId, Domain, Expr, IntVar};

/// A longer statement would not leave a step on one line.
pub(crate) const MOST_CITED: usize = 60;

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub model: &'a Model,
    /// What a variable is called, as in "the last cell".
    pub noun: Option<&'a str>,
}

#[cfg(feature = "trace-files")]
impl Model {
    /// The constraint's name or, if it has none, what it says.
    pub(crate) fn constraint_label(&self, id: ConstraintId) -> String {
        let name = self.parts.constraint_names.get(id.index());
        name.map_or_else(|| Words::new(self).statement(id), str::to_owned)
    }
}

impl Naming for Model {
    fn name(&self, var: IntVar) -> String {
        self.variable_name(var)
    }

    fn value_name(&self, var: IntVar, value: i64) -> Option<&str> {
        self.value_name(var, value)
    }

    fn nested(&self, nested: &Nested, operands: &[Expr], words: &Phrases) -> String {
        words.statement(&Constraint::new(nested.rule().0.clone(), operands))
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
        Self { model, noun: None }
    }

    pub fn phrases(&self) -> Phrases<'a> {
        Phrases::new(self.model, self.noun)
    }

    /// For reasoning in words about these domains.
    pub fn why(&self, domains: &'a [Domain]) -> Why<'a> {
        Why { words: self.phrases(), declared: self.model.domains(), domains }
    }

    pub fn variable(&self, var: IntVar) -> String {
        self.phrases().variable(var)
    }

    pub fn value(&self, var: IntVar, value: i64) -> String {
        self.phrases().value(var, value)
    }

    pub fn values(&self, var: IntVar, domain: &Domain) -> String {
        self.phrases().values(var, domain)
    }

    /// `{1, 2, 5..9}` or `{red, green}`
    pub fn set(&self, var: IntVar, domain: &Domain) -> String {
        if !domain.iter().all(|value| self.model.value_name(var, value).is_some()) {
            return domain.to_string();
        }
        format!("{{{}}}", Vec::from_iter(domain.iter().map(|it| self.value(var, it))).join(", "))
    }

    /// A constraint's name or, if it has none, what it says.
    pub fn constraint(&self, id: ConstraintId) -> String {
        match (self.model.reifies(id), self.model.parts.constraint_names.get(id.index())) {
            (Some(var), _) => format!("the meaning of {}", self.variable(var)),
            (_, Some(name)) => plain(name.to_owned()),
            _ => self.statement(id),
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

    /// `a is 3 and |a - b| ≥ 5`, for a short nested constraint of a named rule, whose premises alone
    /// would not show how it acts.
    pub fn with_statement(&self, premises: String, constraint: &Constraint, rule: &str) -> String {
        let is_nested = constraint.operands.iter().any(|it| it.calls().next().is_some())
            || matches!((&constraint.rule, &constraint.operands[..]),
                (crate::constraints::Rule::Holds(crate::terms::Test::In(_)), [sum]) if sum.terms.len() > 1);
        let statement = is_nested.then(|| self.statement_of(constraint));
        match statement.filter(|it| it != rule && it.chars().count() <= MOST_CITED) {
            Some(statement) => format!("{premises}, and {statement}"),
            None => premises,
        }
    }

    pub fn statement_of(&self, constraint: &Constraint) -> String {
        self.phrases().statement(constraint)
    }
}

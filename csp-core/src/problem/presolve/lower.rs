//! Restates the model's constraints over the problem's variables, and judges overflow.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraints::linear::Linear;
use crate::constraints::member::Member;
use crate::constraints::{Constraint, Form, Rule, Scope};
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::terms::Terms;
use crate::terms::{Link, Relation, Test};
use crate::{Consistency, ConstraintId, Domain, Error, Expr, Problem};

/// Each method gives `None` on overflow.
struct Lowering<'a> {
    views: &'a [View],
    domains: &'a mut Vec<Domain>,
    hidden: &'a mut Vec<Expr>,
    /// What the current constraint has become so far.
    forms: Vec<Form>,
    /// Whether an operand is cut down to the range of a variable, rather than refused.
    clips: bool,
}

pub(super) fn lower(
    problem: &mut Problem,
    pending: &[ConstraintId],
    clips: bool,
) -> Result<(), Error> {
    let Problem { model, views, domains, hidden, constraints, .. } = problem;
    let mut lowering = Lowering { views, domains, hidden, forms: Vec::new(), clips };
    for &id in pending {
        let constraint = &model.constraints()[id.index()];
        lowering.constraint(constraint).ok_or_else(|| super::overflow(model, id))?;
        let consistency = constraint.consistency;
        let forms = lowering.forms.drain(..);
        constraints.extend(forms.map(|form| Compiled { consistency, ..compiled(form, [id]) }));
    }
    Ok(())
}

impl Problem {
    /// A view that equals the objective of `question`. If this problem has none, it comes with one
    /// that has one more hidden variable, and is otherwise the same.
    pub(crate) fn with_objective(
        &self,
        objective: &Expr,
        question: &str,
    ) -> Result<(View, Option<Self>), Error> {
        objective.terms.iter().try_for_each(|term| self.view_of(term.1, question).map(drop))?;
        let (mut domains, mut hidden) = (self.domains.clone(), self.hidden.clone());
        let mut lowering = Lowering {
            views: &self.views,
            domains: &mut domains,
            hidden: &mut hidden,
            forms: Vec::new(),
            clips: false,
        };
        let view =
            (lowering.view(objective).filter(|_| !objective.overflowed)).ok_or_else(|| {
                Error::Overflow { constraint: format!("the objective of `{question}`") }
            })?;
        let derived = lowering.forms.pop().map(|equation| Self {
            model: self.model.share(),
            views: self.views.clone(),
            domains,
            hidden,
            constraints: self.constraints.iter().cloned().chain([compiled(equation, [])]).collect(),
            equations: self.equations.clone(),
            deductions: self.deductions.clone(),
            aliases: self.aliases.clone(),
            cache: Default::default(),
        });
        Ok((view, derived))
    }
}

pub(super) fn compiled(form: Form, origins: impl IntoIterator<Item = ConstraintId>) -> Compiled {
    let mut origins: SmallVec<_> = origins.into_iter().collect();
    origins.sort_unstable();
    origins.dedup();
    Compiled { form, consistency: Consistency::Auto, origins, is_implied: false }
}

pub(super) fn fits_a_variable(min: i128, max: i128) -> bool {
    min >= Domain::MIN.into() && max <= Domain::MAX.into()
}

impl Lowering<'_> {
    fn constraint(&mut self, constraint: &Constraint) -> Option<()> {
        let operands = &constraint.operands;
        let form = match &constraint.rule {
            Rule::Holds(Test::Compare(relation)) => {
                Form::Linear(self.linear(self.terms(&operands[0])?, *relation)?)
            }
            Rule::Defines => {
                let difference = self.terms(&(&operands[1] - &operands[0]))?;
                Form::Linear(self.linear(difference, Relation::Equal)?)
            }
            Rule::Reified(Test::Compare(relation), link) => {
                let linear = self.linear(self.terms(&operands[0])?, *relation)?;
                let literal = self.view(&operands[1])?;
                match (literal.var, literal.offset, link) {
                    (Var::ZERO, 1, _) => Form::Linear(linear),
                    (Var::ZERO, _, Link::Iff) => Form::Linear(linear.negation()),
                    (Var::ZERO, _, Link::Implies) => return Some(()),
                    _ => Form::Reified { linear, literal, link: *link },
                }
            }
            Rule::Holds(Test::In(set)) => {
                let views = [self.view(&operands[0])?, View::constant(1)];
                Form::Global(Arc::new(Member { set: set.clone(), link: Link::Iff }), views.into())
            }
            Rule::Reified(Test::In(set), link) => {
                let member = Member { set: set.clone(), link: *link };
                Form::Global(Arc::new(member), self.scope(operands)?)
            }
            Rule::AllDifferent => Form::AllDifferent(self.scope(operands)?),
            Rule::Global(global) => Form::Global(Arc::clone(global), self.scope(operands)?),
            Rule::Malformed { .. } => unreachable!("refused before presolve"),
        };
        self.forms.push(form);
        Some(())
    }

    fn terms(&self, expr: &Expr) -> Option<Terms<Var>> {
        let mut constant = i128::from(expr.constant);
        let mut terms = SmallVec::with_capacity(expr.terms.len());
        for &(coefficient, var) in &expr.terms {
            let (coefficient, view) = (i128::from(coefficient), self.views[var.index()]);
            constant = constant.checked_add(coefficient * i128::from(view.offset))?;
            if view.var != Var::ZERO {
                terms.push((if view.negated { -coefficient } else { coefficient }, view.var));
            }
        }
        Some(Terms::new(terms, constant))
    }

    fn range(&self, sum: &Terms<Var>) -> Option<(i128, i128)> {
        sum.range(|var| &self.domains[var.index()])
    }

    fn linear(&self, sum: Terms<Var>, relation: Relation) -> Option<Linear> {
        self.range(&sum)?;
        let terms =
            sum.terms.iter().map(|&(coefficient, var)| Some((negatable(coefficient)?, var)));
        Some(Linear::new(terms.collect::<Option<_>>()?, relation, -sum.constant))
    }

    fn scope(&mut self, operands: &[Expr]) -> Option<Scope> {
        let mut views = Scope::with_capacity(operands.len());
        for operand in operands {
            views.push(self.view(operand)?);
        }
        Some(views)
    }

    /// A view that equals `expr`, of a new hidden variable if need be.
    fn view(&mut self, expr: &Expr) -> Option<View> {
        if let ([(1, var)], 0) = (&expr.terms[..], expr.constant) {
            return Some(self.views[var.index()]);
        }
        let mut sum = self.terms(expr)?;
        let (min, max) =
            self.range(&sum).filter(|&(min, max)| self.clips || fits_a_variable(min, max))?;
        match (&sum.terms[..], negatable(sum.constant).filter(|_| fits_a_variable(min, max))) {
            ([], Some(value)) => return Some(View::constant(value)),
            (&[(sign @ (1 | -1), var)], Some(offset)) => {
                return Some(View { var, negated: sign < 0, offset });
            }
            _ => {}
        }
        let var = Var(self.domains.len() as u32);
        self.domains.push(Some(Domain::clipped(min, max)).filter(|it| !it.is_empty())?.into());
        self.hidden.push(expr.clone());
        sum.terms.push((-1, var));
        let definition = self.linear(sum, Relation::Equal)?;
        self.forms.push(Form::Linear(definition));
        Some(var.into())
    }
}

fn negatable(number: i128) -> Option<i64> {
    i64::try_from(number).ok().filter(|&number| number != i64::MIN)
}

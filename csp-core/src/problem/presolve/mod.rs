//! From a model to a problem. No step takes more than about linear time, so compiling needs no
//! time limit; propagation to a fixpoint is left to the engines.

mod aliases;
mod bounds;
mod chains;
mod cliques;
mod differences;
pub(crate) mod implied;
mod lower;
pub(crate) mod totals;

pub(crate) use self::bounds::allowed_by;
use crate::constraints::Form;
use crate::constraints::Rule;
use crate::constraints::linear::Linear;
use crate::terms::Var;
use crate::{ConstraintId, Domain, Error, Model, Problem};

impl Model {
    /// Checks and simplifies the model, giving a problem that can be solved any number of times.
    ///
    /// # Errors
    ///
    /// If arithmetic could overflow, a variable comes from another model, or a constraint's
    /// arguments do not fit together.
    pub fn compile(&self) -> Result<Problem, Error> {
        self.compile_only(&self.constraint_ids().collect::<Vec<_>>())
    }

    /// Compiles the model as if only the `kept` constraints had been posted.
    pub(crate) fn compile_only(&self, kept: &[ConstraintId]) -> Result<Problem, Error> {
        if let Some(misuse) = self.misuse() {
            return Err(misuse.clone());
        }
        compile(self.share(), kept)
    }

    /// Compiles constraints that are known to be valid, with nothing folded, merged or derived. The
    /// variable `i` becomes `Var(i + 1)`. It serves only to explain, and so takes it that no operand
    /// goes beyond the range of a variable.
    pub(crate) fn compile_as_written(&self) -> Option<Problem> {
        let mut problem = Problem {
            model: self.share(),
            views: self.vars().map(|var| Var(var.index + 1).into()).collect(),
            domains: [[0].into()].into_iter().chain(self.domains().iter().cloned()).collect(),
            hidden: Vec::new(),
            constraints: Vec::new(),
            equations: Vec::new().into(),
            deductions: Vec::new(),
            aliases: Vec::new(),
            cache: Default::default(),
        };
        lower::lower(&mut problem, &Vec::from_iter(self.constraint_ids()), true).ok()?;
        Some(problem)
    }
}

fn compile(model: Model, kept: &[ConstraintId]) -> Result<Problem, Error> {
    validate(&model, kept)?;
    let mut pending = kept.to_vec();
    let mut domains = model.domains().to_vec();
    // The engines rely on domains that are not empty, so a failing constraint stands in.
    let mut has_empty_domain = false;
    for domain in domains.iter_mut().filter(|domain| domain.is_empty()) {
        (*domain, has_empty_domain) = ([0].into(), true);
    }

    let deductions = bounds::narrow(&model, &mut pending, &mut domains)?;
    let merged = aliases::merge(&model, &mut pending, domains);
    let mut problem = Problem {
        model,
        views: merged.views,
        domains: merged.domains,
        hidden: Vec::new(),
        constraints: Vec::with_capacity(pending.len()),
        equations: Default::default(),
        deductions,
        aliases: merged.aliases,
        cache: Default::default(),
    };
    if has_empty_domain {
        problem.constraints.push(lower::compiled(Form::Linear(Linear::FALSE), []));
    }
    lower::lower(&mut problem, &pending, false)?;
    cliques::merge(&mut problem);
    differences::add(&mut problem);
    Ok(problem)
}

fn validate(model: &Model, kept: &[ConstraintId]) -> Result<(), Error> {
    for (var, domain) in model.vars().zip(model.domains()) {
        if !domain.is_empty()
            && (domain.min() < Some(Domain::MIN) || domain.max() > Some(Domain::MAX))
        {
            return Err(Error::DomainTooWide { variable: model.variable_name(var) });
        }
    }
    for &id in kept {
        let constraint = &model.constraints()[id.index()];
        if let Rule::Malformed { reason, .. } = &constraint.rule {
            let (constraint, reason) = (model.constraint_name(id), reason.to_string());
            return Err(Error::Malformed { constraint, reason });
        }
        if !constraint.scope().all(|var| model.owns(var)) {
            return Err(Error::ForeignVariable { used_in: model.constraint_name(id) });
        }
        if constraint.operands.iter().any(|expr| expr.overflowed) {
            return Err(overflow(model, id));
        }
    }
    Ok(())
}

fn overflow(model: &Model, id: ConstraintId) -> Error {
    Error::Overflow { constraint: model.constraint_name(id) }
}

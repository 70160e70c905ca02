//! Adds an objective to a problem that is compiled.

use super::bounds::Narrowing;
use super::helpers::flatten;
use super::lower::Lowering;
use super::normalise::{Fault, Normaliser};
use crate::kernel::{Var, View};
use crate::problem::graph::Slot;
use crate::{Error, Expr, Problem};

impl Problem {
    /// A view that equals the objective of `question`. If this problem has none, it comes with one
    /// that has more helpers, and in which the objective has a value.
    pub(crate) fn with_objective(
        &self,
        objective: &Expr,
        question: &str,
    ) -> Result<(View, Option<Self>), Error> {
        if let Some(var) = objective.as_var() {
            return Ok((self.view_of(var, question)?, None));
        }
        let name = || format!("the objective of `{question}`");
        let error = |fault: Fault| match fault {
            Fault::Foreign => Error::ForeignVariable { used_in: format!("`{question}`") },
            fault => fault.in_constraint(name()),
        };
        let (mut graph, operands) = (self.graph.clone(), std::slice::from_ref(objective));
        let mut views = Vec::from_iter(
            self.views
                .iter()
                .copied()
                .map(Some)
                .chain(self.helpers.iter().map(|it| Some(it.as_ref()?.0))),
        );
        for (domain, view) in graph.domains.iter_mut().zip(&self.views) {
            *domain = view.outer_domain(&self.domains[view.var.index()]);
        }
        let owns = |var| self.model.owns(var);
        let mut normaliser =
            Normaliser::new(&mut graph, &owns, [operands].into_iter(), Default::default());
        let sum = normaliser.operands(operands).map_err(error)?.swap_remove(0);
        let claims = normaliser.claims;
        let wanted = [graph.view(sum)];
        let made = |slot: Slot| views.get(slot.index()).copied().flatten();
        let mut flat = flatten(&mut graph, claims, &wanted, &|slot| made(slot).is_some(), true);
        for (slot, _) in graph.nodes() {
            if let Some(view) = made(slot) {
                flat.domains[slot.index()] = view.outer_domain(&self.domains[view.var.index()]);
            }
        }
        let mut narrowing = Narrowing {
            domains: &mut flat.domains,
            deductions: &mut Vec::new(),
            may_narrow: &|slot| made(slot).is_none(),
        };
        narrowing.infer(&flat.statements, &graph);
        if flat.overflowing().is_some() {
            return Err(error(Fault::Overflow));
        }

        let (mut domains, mut hidden) = (self.domains.clone(), self.hidden.clone());
        let mut helpers = self.helpers.clone();
        helpers.resize(flat.owners.len(), None);
        views.resize(graph.domains.len(), None);
        for (((slot, _), owner), helper) in graph.nodes().zip(&flat.owners).zip(&mut helpers) {
            match (helper, owner) {
                (Some((_, earlier)), Some(_)) => earlier.is_shared = true,
                (helper, &Some(owner)) => {
                    let view = View::from(Var(domains.len() as u32));
                    (*helper, views[slot.index()]) = (Some((view, owner)), Some(view));
                    domains.push(flat.domains[slot.index()].clone());
                    hidden.push(slot);
                }
                _ => {}
            }
        }
        let (lowering, mut added) = (Lowering { views: &views, domains: &domains }, Vec::new());
        let view = (flat.statements.iter().try_for_each(|it| lowering.add(&it.0, &mut added)))
            .and_then(|()| lowering.view(&wanted[0]))
            .ok_or_else(|| error(Fault::Overflow))?;
        let derived = (!added.is_empty()).then(|| Self {
            size: 0,
            model: self.model.share(),
            graph,
            views: self.views.clone(),
            helpers,
            domains,
            hidden,
            constraints: self.constraints.iter().cloned().chain(added).collect(),
            implied: self.implied.clone(),
            deductions: self.deductions.clone(),
            aliases: self.aliases.clone(),
            thresholds: self.thresholds,
            cache: Default::default(),
        });
        Ok((view, derived.map(Self::measured)))
    }
}

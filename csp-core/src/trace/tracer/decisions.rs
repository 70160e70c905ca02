//! What a search imposes of its own accord, said of the model's variables.

use super::Tracer;
use crate::kernel::{self, Decision, Motive, View};
use crate::trace::suspect::Suspect;
use crate::trace::{Cause, Comparison, DecisionKind, Event};
use crate::{Constraint, Domain, IntVar};

impl Tracer<'_> {
    pub(super) fn show_decision(&mut self, decision: Decision, reason: Motive, depth: usize) {
        self.stage.shadow.set_depth(depth);
        let subject = self.subject(decision.view, reason);
        if reason == Motive::Improvement || subject.is_none() {
            let demand = self.literals.condition(decision.literal()).map(Constraint::from);
            if reason == Motive::Improvement {
                self.demand.clone_from(&demand);
            }
            self.suspect = Some(Suspect::Objective(demand));
        }
        match (reason, subject) {
            (Motive::Choice, Some(var)) => self.decide(DecisionKind::Choice, var, decision),
            (Motive::Refutation, Some(var)) => self.decide(DecisionKind::Refutation, var, decision),
            (Motive::Assumption, Some(var)) => self.decide(DecisionKind::Assumption, var, decision),
            (Motive::Improvement, Some(var)) => {
                let (comparison, value) = self.literals.restated(decision.literal(), var);
                let allowed = comparison.allowed(value);
                if !self.stage.shadow.domains[var.index()].intersection(&allowed).is_empty() {
                    self.stage.prune(var, &allowed, Cause::Objective);
                }
            }
            (_, None) => {
                let statement = &self.literals.statement(decision.literal()).unwrap_or_default();
                let cause = match reason {
                    Motive::Choice => None,
                    Motive::Improvement => Some(Cause::Objective),
                    _ => Some(Cause::Explored),
                };
                self.stage.show(Event::Auxiliary { statement, cause });
            }
        }
    }

    /// The model's variable that a decision is about, if there is one.
    fn subject(&mut self, view: View, reason: Motive) -> Option<IntVar> {
        if reason == Motive::Assumption {
            self.assumed += 1;
            if let Some(&given) = self.givens.get(self.assumed - 1) {
                return Some(given);
            }
        }
        let sharers = self.literals.sharers(view.var);
        let same = |var: &&IntVar| {
            let own = self.stage.problem.views[var.index()];
            own == view || (reason == Motive::Improvement && own == view.negative())
        };
        sharers.iter().find(same).or(sharers.first()).copied()
    }

    fn decide(&mut self, kind: DecisionKind, var: IntVar, decision: Decision) {
        let view = self.stage.problem.views[var.index()];
        let (comparison, value, allowed) = match (decision.comparison, decision.value) {
            (kernel::Comparison::Outside(last), first) => {
                (Comparison::NotIn, first, Domain::from(first..=last).complement())
            }
            // A given may be so far out that it has no literal.
            (kernel::Comparison::Equal, value) if view == decision.view => {
                (Comparison::Equal, value, [value].into())
            }
            _ => {
                let (comparison, value) = self.literals.restated(decision.literal(), var);
                (comparison, value, comparison.allowed(value))
            }
        };
        let removed = &self.stage.shadow.narrow(var, &allowed);
        self.stage.show(Event::Decision { kind, var, comparison, value, removed });
        if self.stage.shadow.domains[var.index()].is_empty() {
            self.suspect = Some(Suspect::Emptied(var, removed.clone()));
        } else {
            self.stage.spread(var);
        }
    }
}

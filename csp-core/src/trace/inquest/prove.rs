//! From the log of a failed propagation to the steps that the failure rests on.

use std::collections::BTreeMap;

use super::Inquest;
use super::proof::{Inference, Proof};
use crate::kernel::{Cause, Fact, Position, Sense, Store, Var};
use crate::terms::{Map, ascending, by_key};
use crate::{Domain, Expr, IntVar};

/// An entry that the failure rests on: as much of it as is needed, and what that follows from.
struct Need {
    fact: Fact,
    grounds: Vec<Fact>,
}

/// The values that a fact leaves its variable.
fn allowed(Fact { literal, position }: Fact, store: &Store) -> Domain {
    let (entry, value) = (store.log.entry(position), literal.value);
    match literal.sense {
        _ if entry.is_gap() => Domain::from(entry.literal.value..=entry.other).complement(),
        Sense::Equal => [value].into(),
        Sense::Different => Domain::from([value]).complement(),
        Sense::AtLeast => (value..=i64::MAX).into(),
        Sense::AtMost => (i64::MIN..=value).into(),
    }
}

impl Inquest {
    /// The constraint of the excerpt that made an entry, unless it was supposed or merely entailed.
    fn author(&self, position: Position) -> Option<usize> {
        match self.network.store.log.entry(position).cause {
            Cause::Filter(id) => Some(self.network.constraint(id)),
            Cause::Clause(id) => Some(id as usize),
            _ => None,
        }
    }

    fn grounds(&mut self, fact: Fact) -> Vec<Fact> {
        let mut grounds = Vec::new();
        match self.network.store.log.entry(fact.position).cause {
            Cause::Filter(id) => _ = self.network.explain(id, Some(fact), &mut grounds),
            Cause::Holes | Cause::Value | Cause::Bounds => {
                self.network.store.explain_entailed(fact, &mut grounds);
            }
            _ => {}
        }
        grounds
    }

    /// The entries that some facts rest on, themselves included, in order.
    fn needs(&mut self, facts: &[Fact]) -> Vec<Need> {
        let (mut pending, mut needs) = (BTreeMap::new(), Vec::<Need>::new());
        loop {
            for &fact in needs.last().map_or(facts, |need| &need.grounds) {
                let known = pending.entry(fact.position).or_insert(fact);
                if *known != fact {
                    *known = self.network.store.whole(fact.position);
                }
            }
            let Some((_, fact)) = pending.pop_last() else { break };
            needs.push(Need { fact, grounds: self.grounds(fact) });
        }
        needs.reverse();
        needs
    }

    /// The model's variable that this one is, unless it is hidden.
    fn original(&self, var: Var) -> Option<IntVar> {
        self.originals.get(var.index().checked_sub(1)?).copied()
    }

    /// The model's variables that some facts are about.
    fn cited(&self, facts: &[Fact]) -> impl Iterator<Item = IntVar> {
        facts.iter().flat_map(|fact| {
            let var = fact.literal.var;
            let hidden = self.problem.slot_of(var).map(|slot| self.problem.expr_in(slot));
            let within = hidden.into_iter().flat_map(|it| Expr::scope(std::slice::from_ref(it)));
            within.map(|var| self.originals[var.index()]).chain(self.original(var))
        })
    }

    /// Just after a propagator has failed.
    pub(super) fn prove(&mut self) -> Proof {
        let (culprit, mut conflict) = (self.network.culprit.expect("a failure"), Vec::new());
        self.network.explain(culprit, None, &mut conflict);
        let (mut needs, culprit) = (self.needs(&conflict), self.network.constraint(culprit));

        let mut supposed = Map::default();
        let store = &self.network.store;
        for &Need { fact, .. } in &needs {
            if store.log.entry(fact.position).cause == Cause::Choice {
                let var = fact.literal.var;
                let left = supposed
                    .entry(var)
                    .or_insert_with(|| self.problem.domains[var.index()].clone());
                *left = left.intersection(&allowed(fact, store));
            }
        }
        // What the failing constraint deduces last is part of its failure.
        while let Some(need) =
            needs.pop_if(|need| self.author(need.fact.position).is_none_or(|it| it == culprit))
        {
            conflict.extend(need.grounds);
        }
        let mut inferences = self.inferences(needs);
        let (constraints, premises) =
            (self.origins[culprit].clone(), ascending(self.cited(&conflict)));
        inferences.push(Inference { constraints, premises, narrows: None });
        let supposed =
            by_key(supposed).into_iter().flat_map(|(var, left)| Some((self.original(var)?, left)));
        Proof { supposed: supposed.collect(), inferences }
    }

    /// A step for each run of entries in which one constraint narrows one variable.
    fn inferences(&mut self, needs: Vec<Need>) -> Vec<Inference> {
        let (mut domains, mut inferences) = (self.problem.domains.clone(), Vec::<Inference>::new());
        for Need { fact, grounds } in needs {
            let Some(author) = self.author(fact.position) else { continue };
            let var = fact.literal.var;
            let before = domains[var.index()].clone();
            domains[var.index()] = before.intersection(&allowed(fact, &self.network.store));
            let Some(original) = self.original(var).filter(|_| domains[var.index()] != before)
            else {
                continue;
            };
            let mut premises: Vec<_> = self.cited(&grounds).collect();
            premises.extend(self.complete(fact, &mut domains));
            let constraints = self.origins[author].clone();
            let goes_on = |last: &mut Inference| {
                last.constraints == constraints
                    && last.narrows.as_ref().map(|it| it.0) == Some(original)
            };
            premises.extend(inferences.pop_if(goes_on).into_iter().flat_map(|last| last.premises));
            let narrows = Some((original, domains[var.index()].clone()));
            inferences.push(Inference { constraints, premises: ascending(premises), narrows });
        }
        inferences
    }

    /// Applies whatever else was done to the variable along with this fact, if that rests on nothing
    /// new, and gives its premises. "x must be 3" reads better than the "x is at most 7" that would do.
    fn complete(&mut self, fact: Fact, domains: &mut [Domain]) -> Vec<IntVar> {
        let (var, author) = (fact.literal.var, self.author(fact.position));
        let is_alongside = |&position: &Position| {
            self.network.store.log.entry(position).literal.var == var
                && self.author(position).is_none_or(|it| Some(it) == author)
        };
        let first =
            (0..=fact.position).rev().take_while(is_alongside).last().unwrap_or(fact.position);
        let mut alongside: Vec<_> =
            (first..self.network.store.log.len()).take_while(is_alongside).collect();
        alongside.retain(|&position| self.author(position).is_some());
        let mut premises = Vec::new();
        for position in alongside {
            let whole = self.network.store.whole(position);
            let (grounds, store) = (self.grounds(whole), &self.network.store);
            let holds = |&it: &Fact| {
                domains[it.literal.var.index()].difference(&allowed(it, store)).is_empty()
            };
            if grounds.iter().all(holds) {
                domains[var.index()] = domains[var.index()].intersection(&allowed(whole, store));
                premises.extend(self.cited(&grounds));
            }
        }
        premises
    }
}

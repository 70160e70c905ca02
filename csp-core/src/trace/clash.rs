//! Which values clash in a failure, in words.

use std::sync::{Mutex, PoisonError};

use super::inquest::{Clash, Inquest, Reach};
use crate::model::Words;
use crate::terms::words::listed;
use crate::terms::{Map, Meter};
use crate::{Constraint, ConstraintId, Domain, IntVar, Model};

/// The steps that the words for one failure may take: a few hundredths of a second.
const EFFORT: u64 = 1 << 24;
/// So that memory stays flat, the inquests are dropped when there are this many.
const MOST_KEPT: usize = 1 << 10;

pub(super) struct Clashes<'a> {
    model: &'a Model,
    /// By the constraints that they are about. Observers ask through a shared reference.
    inquests: Mutex<Map<Vec<ConstraintId>, Option<Inquest>>>,
}

impl<'a> Clashes<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, inquests: Mutex::default() }
    }

    /// Why some constraints cannot hold within the domains. `rule` is what they come to, if known.
    pub fn word(
        &self,
        ids: &[ConstraintId],
        rule: Option<&Constraint>,
        domains: &[Domain],
    ) -> Option<String> {
        let words = Words::new(self.model);
        if let Some(argument) = rule.and_then(|rule| words.why(domains).fails(rule)) {
            return Some(argument);
        }
        let mut within = match self.investigate(ids, domains) {
            Some(Clash::Needs(var, needed)) => {
                let (name, left) = (words.variable(var), words.values(var, &domains[var.index()]));
                return Some(format!(
                    "{name} would have to be {}, but it is {left}",
                    words.values(var, &needed)
                ));
            }
            Some(Clash::Within(within)) => within,
            None => Vec::new(),
        };
        let mut scope = self.model.scope_of(ids);
        scope.extend(rule.filter(|_| ids.is_empty()).into_iter().flat_map(Constraint::scope));
        // No reason cites a variable that was declared with one value.
        let is_told = within.is_empty();
        scope.retain(|var| is_told || self.model.domains()[var.index()].len() == 1);
        within.extend(scope.into_iter().map(|var| (var, domains[var.index()].clone())));
        let say = |(var, left): &(IntVar, Domain)| {
            let (name, lost) =
                (words.variable(*var), self.model.domains()[var.index()].difference(left));
            match domains[var.index()].value() {
                Some(value) => format!("{name} is {}", words.value(*var, value)),
                None if (1..left.len().min(4)).contains(&lost.len()) => {
                    format!("{name} is not {}", words.values(*var, &lost))
                }
                None => format!("{name} is {}", words.values(*var, left)),
            }
        };
        let state = (!within.is_empty()).then(|| listed(&within, "; ", say));
        match (state, rule.map(|rule| words.statement_of(rule))) {
            (Some(state), Some(rule)) => {
                Some(format!("{state}, which leaves no way to meet {rule}"))
            }
            (None, Some(_)) => Some("it is always false".to_owned()),
            (state, None) => state,
        }
    }

    fn investigate(&self, ids: &[ConstraintId], domains: &[Domain]) -> Option<Clash> {
        let ids = Some(ids).filter(|ids| !ids.is_empty())?;
        let mut inquests = self.inquests.lock().unwrap_or_else(PoisonError::into_inner);
        if inquests.len() == MOST_KEPT {
            inquests.clear();
        }
        let open = || Inquest::new(self.model, ids, Reach::Thorough, Meter::with_budget(EFFORT));
        let inquest = inquests.entry(ids.to_vec()).or_insert_with(open).as_mut()?;
        inquest.clash(domains, Meter::with_budget(EFFORT))
    }
}

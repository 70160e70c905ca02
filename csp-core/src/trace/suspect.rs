//! What is behind a failure that no propagator or nogood reports.

use super::Cause;
use super::clash::Clashes;
use crate::model::Words;
use crate::terms::ascending;
use crate::terms::words::all_of;
use crate::{Constraint, Domain, IntVar};

/// A loop is told by the variables of so many last changes.
const MOST_RECENT: usize = 16;

/// What a failure would be put down to, if it came now.
pub(super) enum Suspect {
    /// A decision has taken all these values of a variable.
    Emptied(IntVar, Domain),
    /// What the objective has just been asked to do.
    Objective(Option<Constraint>),
    /// Propagation is under way, and these have changed last.
    Loop(Vec<IntVar>),
    Found,
}

impl Suspect {
    /// The suspect once propagation has changed these variables too.
    pub fn moved(earlier: Option<Self>, vars: impl Iterator<Item = IntVar>) -> Self {
        let mut recent = if let Some(Self::Loop(recent)) = earlier { recent } else { Vec::new() };
        recent.extend(vars);
        recent.drain(..recent.len().saturating_sub(MOST_RECENT));
        Self::Loop(recent)
    }

    pub fn cause(&self) -> Cause<'static> {
        match self {
            Self::Emptied(..) => Cause::EmptyDomain,
            Self::Objective(_) => Cause::Objective,
            Self::Loop(_) => Cause::Loop,
            Self::Found => Cause::Found,
        }
    }

    pub fn why(&self, words: Words, clashes: &Clashes, domains: &[Domain]) -> Option<String> {
        match self {
            Self::Emptied(var, had) if had.is_empty() => {
                Some(format!("{} is declared with no value", words.variable(*var)))
            }
            Self::Emptied(var, had) => {
                Some(format!("{} can only be {}", words.variable(*var), words.values(*var, had)))
            }
            Self::Objective(demand) => clashes.word(&[], demand.as_ref(), domains),
            Self::Loop(recent) => {
                let vars = ascending(recent);
                let names =
                    Some(all_of(vars, |&var| words.variable(var))).filter(|it| !it.is_empty())?;
                Some(format!("the bounds of {names} push each other until no value is left"))
            }
            Self::Found => None,
        }
    }
}

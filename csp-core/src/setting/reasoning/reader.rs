//! One rule, read in one way.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::isolated::{Choice, Isolated};
use super::permutation::Permutation;
use crate::constraints::Form;
use crate::kernel::{Conflict, Store, Var};
use crate::problem::Compiled;
use crate::setting::Impasse;
use crate::setting::oracle::Clock;
use crate::{Consistency, Domain, Problem};

/// The terms of a sum whose combinations can be kept in mind.
const SHORT_SUM: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::setting) enum Strength {
    /// In a permutation, the values that are filled in are struck from the rest.
    Strike,
    /// In a permutation, a value has one place left.
    Place,
    /// The weakest propagators of any other rule.
    Simple,
    /// The strongest propagators.
    Full,
    /// The same of a rule with a long sum, whose combinations nobody goes through within a trial.
    LongSum,
    /// What follows from several rules.
    Across,
}

impl Strength {
    pub(super) const COUNT: usize = 6;
    pub(super) const COMBINATIONS: [Self; 2] = [Self::Full, Self::LongSum];
    /// All that a player does without stopping to think.
    pub(super) const PLAIN: [Self; 3] = [Self::Strike, Self::Place, Self::Simple];
}

pub(in crate::setting) struct Reader {
    pub rule: usize,
    pub strength: Strength,
    /// In ascending order.
    pub vars: Vec<Var>,
    method: Method,
}

enum Method {
    Permutation(Permutation),
    Isolated(Box<Isolated>),
}

impl Reader {
    /// The readers of a rule that is compiled over copies of `scope`.
    pub(super) fn all(rule: usize, problem: &Arc<Problem>, scope: &[Var]) -> Vec<Self> {
        let network = |strength| Self::isolated(rule, strength, problem, scope);
        let is_long = |it: &Compiled| match &it.form {
            Form::Linear(sum) | Form::Reified { linear: sum, .. } => {
                sum.vars().filter(|var| problem.domains[var.index()].len() > 2).count() > SHORT_SUM
            }
            _ => false,
        };
        let has_long_sum = problem.constraints.iter().any(is_long);
        let mut readers =
            vec![network(if has_long_sum { Strength::LongSum } else { Strength::Full })];
        match Permutation::of(problem, scope) {
            None => readers.push(network(Strength::Simple)),
            Some((permutation, vars)) => {
                readers.extend([Strength::Strike, Strength::Place].map(|strength| {
                    let method = Method::Permutation(permutation.clone());
                    Self { rule, strength, vars: vars.clone(), method }
                }));
            }
        }
        readers
    }

    pub(super) fn isolated(
        rule: usize,
        strength: Strength,
        problem: &Arc<Problem>,
        scope: &[Var],
    ) -> Self {
        let consistency: Choice = match strength {
            Strength::Simple => |_| Consistency::Value,
            Strength::Across => |form| {
                if matches!(form, Form::Linear(_)) {
                    Consistency::Bounds
                } else {
                    Consistency::Domain
                }
            },
            _ => |_| Consistency::Domain,
        };
        let method = Method::Isolated(Box::new(Isolated::new(problem, consistency)));
        Self { rule, strength, vars: scope.to_vec(), method }
    }

    pub(super) fn set_up(&mut self, clock: &Clock) -> Result<(), Impasse> {
        match &mut self.method {
            Method::Permutation(_) => Ok(()),
            Method::Isolated(isolated) => isolated.set_up(clock),
        }
    }

    /// Works out what the rule leaves of the board. Without `written`, all that is fixed is.
    pub(super) fn read(
        &mut self,
        board: &Store,
        written: Option<&FixedBitSet>,
    ) -> Result<(), Conflict> {
        match &mut self.method {
            Method::Permutation(permutation) => {
                permutation.load(&self.vars, board, written);
                if self.strength == Strength::Strike {
                    permutation.strike()
                } else {
                    permutation.place()
                }
            }
            Method::Isolated(isolated) => isolated.read(&self.vars, board),
        }
    }

    /// The variable in this place has changed on the board.
    pub(super) fn hear(&mut self, place: usize) {
        if let Method::Isolated(isolated) = &mut self.method {
            isolated.unread.insert(place);
        }
    }

    /// Forgets what it read on the board's levels above this one.
    pub(super) fn retreat(&mut self, level: u32) {
        if let Method::Isolated(isolated) = &mut self.method {
            isolated.retreat(level);
        }
    }

    /// Visits the places of the variables that it has just found something out about.
    pub(super) fn offers(&self, board: &Store, visit: impl FnMut(usize)) {
        match &self.method {
            Method::Permutation(it) => {
                (0..self.vars.len()).filter(|at| it.found >> at & 1 == 1).for_each(visit)
            }
            Method::Isolated(isolated) => (isolated.changed.ones())
                .filter(|&place| isolated.size(place) < board.size(self.vars[place]))
                .for_each(visit),
        }
    }

    pub(super) fn narrow(&self, place: usize, board: &mut Store) -> Result<(), Conflict> {
        let var = self.vars[place].into();
        match &self.method {
            Method::Permutation(it) => board.keep_bits(var, it.base, it.masks[place]),
            Method::Isolated(isolated) => isolated.narrow(place, board, var),
        }
    }

    /// What it leaves of the variable in this place.
    pub fn left(&self, place: usize) -> Domain {
        match &self.method {
            Method::Permutation(permutation) => permutation.values(permutation.masks[place]),
            Method::Isolated(isolated) => isolated.left(place),
        }
    }

    /// The values of a permutation that it has found no place for.
    pub fn homeless(&self) -> Domain {
        match &self.method {
            Method::Permutation(permutation) => permutation.homeless(),
            Method::Isolated(_) => Domain::default(),
        }
    }
}

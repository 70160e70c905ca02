//! One rule, read in one way.

use fixedbitset::FixedBitSet;

use super::permutation::Permutation;
use crate::kernel::{Conflict, Network, NoHook, Store, Var, View};
use crate::terms::Meter;
use crate::{Consistency, Domain, Problem};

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
}

impl Strength {
    pub(super) const COUNT: usize = 4;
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
    /// The rule alone, and what stands for each variable there. Its levels follow the board's.
    Network(Box<Network>, Vec<View>),
}

impl Reader {
    /// The readers of a rule that is compiled over copies of `scope`.
    pub(super) fn all(rule: usize, problem: &Problem, scope: &[Var]) -> Vec<Self> {
        let network = |strength, consistency| {
            let mut installer = problem.installer(Meter::unlimited());
            // `Auto` skips runs as it sees fit, and a grade must not depend on what was asked for.
            installer.consistency = consistency;
            problem.constraints.iter().for_each(|it| it.form.install(&mut installer));
            let mut network = Box::new(Network::new(installer));
            // If this fails there is no solution, and so nothing is ever read.
            let _ = network.propagate(&mut NoHook);
            let method = Method::Network(network, problem.views.clone());
            Self { rule, strength, vars: scope.to_vec(), method }
        };
        let mut readers = vec![network(Strength::Full, Consistency::Domain)];
        match Permutation::of(problem, scope) {
            None => readers.push(network(Strength::Simple, Consistency::Value)),
            Some((permutation, vars)) => {
                readers.extend([Strength::Strike, Strength::Place].map(|strength| {
                    let method = Method::Permutation(permutation.clone());
                    Self { rule, strength, vars: vars.clone(), method }
                }));
            }
        }
        readers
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
            Method::Network(network, views) => {
                while network.store.level() < board.level() {
                    network.push_level();
                }
                for (&var, &view) in self.vars.iter().zip(&*views) {
                    copy(board, var.into(), &mut network.store, view)?;
                }
                network.propagate(&mut NoHook)
            }
        }
    }

    /// Forgets what it read on the board's levels above this one.
    pub(super) fn retreat(&mut self, level: u32) {
        if let Method::Network(network, _) = &mut self.method {
            while network.store.level() > level {
                network.pop_level();
            }
        }
    }

    /// The places of the variables that it has just found something out about.
    pub(super) fn offers(&self, board: &Store) -> impl Iterator<Item = usize> {
        (0..self.vars.len()).filter(move |&place| match &self.method {
            Method::Permutation(permutation) => permutation.has_found(place),
            Method::Network(network, views) => {
                network.store.size(views[place]) < board.size(self.vars[place])
            }
        })
    }

    pub(super) fn narrow(&self, place: usize, board: &mut Store) -> Result<(), Conflict> {
        let var = self.vars[place].into();
        match &self.method {
            Method::Permutation(it) => board.keep_bits(var, it.base, it.masks[place]),
            Method::Network(network, views) => copy(&network.store, views[place], board, var),
        }
    }

    /// What it leaves of the variable in this place.
    pub fn left(&self, place: usize) -> Domain {
        match &self.method {
            Method::Permutation(permutation) => permutation.values(permutation.masks[place]),
            Method::Network(network, views) => network.store.domain(views[place]),
        }
    }

    /// The values of a permutation that it has found no place for.
    pub fn homeless(&self) -> Domain {
        match &self.method {
            Method::Permutation(permutation) => permutation.homeless(),
            Method::Network(..) => Domain::default(),
        }
    }
}

/// Narrows a view of one store to the values of a view of another.
#[inline]
fn copy(from: &Store, source: View, to: &mut Store, target: View) -> Result<(), Conflict> {
    let Some(base) = to.window(target) else { return to.intersect(target, &from.domain(source)) };
    let lost = to.bits(target, base) & !from.bits(source, base);
    if lost == 0 { Ok(()) } else { to.remove_bits(target, base, lost) }
}

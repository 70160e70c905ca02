//! A rule's own propagators, kept in step with the board.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::constraints::Form;
use crate::kernel::{Conflict, Installer, Network, NoHook, Store, Var, View};
use crate::setting::Impasse;
use crate::setting::oracle::Clock;
use crate::terms::Meter;
use crate::{Consistency, Domain, Problem};

/// How strongly each constraint is to be read.
pub(super) type Choice = fn(&Form) -> Consistency;

/// It handles only what has changed, as one rule may cover the whole board.
pub(super) struct Isolated {
    /// What the network is made from, until it is. That waits for a question, which has limits.
    plan: Option<(Arc<Problem>, Choice)>,
    /// Its levels follow the board's.
    network: Network,
    /// By place: what stands for that variable here.
    views: Vec<View>,
    /// By variable of the network: its places.
    places: Vec<SmallVec<[usize; 1]>>,
    /// The places that may have changed on the board since they were read.
    pub unread: FixedBitSet,
    /// The places that may have changed here in the last reading.
    pub changed: FixedBitSet,
}

impl Isolated {
    pub fn new(problem: &Arc<Problem>, consistency: Choice) -> Self {
        let none = FixedBitSet::with_capacity(problem.views.len());
        Self {
            plan: Some((Arc::clone(problem), consistency)),
            network: Network::new(Installer::new(Store::new(&[], Meter::unlimited()))),
            views: problem.views.clone(),
            places: Vec::new(),
            unread: none.clone(),
            changed: none,
        }
    }

    pub fn set_up(&mut self, clock: &Clock) -> Result<(), Impasse> {
        let Some((problem, consistency)) = &self.plan else { return Ok(()) };
        let mut installer = problem.installer(Meter::new(&clock.0));
        // `Auto` skips runs as it sees fit, and a grade must not depend on what was asked for.
        for constraint in &problem.constraints {
            installer.consistency = consistency(&constraint.form);
            if !installer.admits(constraint.form.arity()) {
                break;
            }
            constraint.form.install(&mut installer);
        }
        let mut network = Network::new(installer);
        // If this fails there is no solution, and so nothing is ever read.
        let _ = network.propagate(&mut NoHook);
        clock.check()?;
        (network.store.meter, network.touched) = (Meter::unlimited(), Some(Vec::new()));
        self.places = vec![SmallVec::new(); network.store.var_count()];
        (0..).zip(&self.views).for_each(|(at, view)| self.places[view.var.index()].push(at));
        (self.network, self.plan) = (network, None);
        Ok(())
    }

    pub fn read(&mut self, vars: &[Var], board: &Store) -> Result<(), Conflict> {
        if self.network.store.level() == 0 {
            self.unread.insert_range(..);
        }
        while self.network.store.level() < board.level() {
            self.network.push_level();
        }
        std::mem::swap(&mut self.changed, &mut self.unread);
        self.unread.clear();
        for place in self.changed.ones() {
            copy(board, vars[place].into(), &mut self.network.store, self.views[place])?;
        }
        self.network.propagate(&mut NoHook)?;
        let touched = self.network.touched.iter_mut().flat_map(|touched| touched.drain(..));
        touched.flat_map(|var| &self.places[var.index()]).for_each(|&it| self.changed.insert(it));
        Ok(())
    }

    pub fn retreat(&mut self, level: u32) {
        while self.network.store.level() > level {
            self.network.pop_level();
        }
        self.network.touched.iter_mut().for_each(Vec::clear);
    }

    pub fn size(&self, place: usize) -> u64 {
        self.network.store.size(self.views[place])
    }

    pub fn left(&self, place: usize) -> Domain {
        self.network.store.domain(self.views[place])
    }

    pub fn narrow(&self, place: usize, board: &mut Store, var: View) -> Result<(), Conflict> {
        copy(&self.network.store, self.views[place], board, var)
    }
}

/// Narrows a view of one store to the values of a view of another.
#[inline]
fn copy(from: &Store, source: View, to: &mut Store, target: View) -> Result<(), Conflict> {
    if let Some(value) = from.value(source) {
        return to.fix(target, value);
    }
    let Some(base) = to.window(target) else { return to.intersect(target, &from.domain(source)) };
    let lost = to.bits(target, base) & !from.bits(source, base);
    if lost == 0 { Ok(()) } else { to.remove_bits(target, base, lost) }
}

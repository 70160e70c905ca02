//! Every node must be within reach of every other.

use crate::constraints::algorithms::{Components, Edges};
use crate::constraints::known::Known;
use crate::kernel::{Conflict, Filter, Propagated, Reason, Rest, Standing, Store, View};

/// Fails when some node can no longer be reached from another.
pub(super) struct Connected {
    successors: Box<[View]>,

    components: Components,
}

/// The edges as the domains have them, since a list could take gigabytes.
struct Successors<'a>(&'a [View]);

impl Edges for Successors<'_> {
    fn node_count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn edge_from(&self, node: usize, cursor: usize, store: &Store) -> Option<(usize, usize)> {
        store.first_from(self.0[node], cursor as i64).map(|next| (next as usize, next as usize))
    }
}

impl Connected {
    pub fn new(views: &[View]) -> Self {
        Self { successors: views.into(), components: Components::default() }
    }

    /// The nodes that no chain of edges leads to from the first, and those that one does.
    fn split(
        &self,
        reason: &Reason,
        is_edge: impl Fn(usize, usize) -> bool,
    ) -> Option<(Vec<usize>, Vec<usize>)> {
        let (mut apart, mut reached): (Vec<_>, _) = ((1..self.successors.len()).collect(), vec![0]);
        let mut done = 0;
        while let Some(&from) = reached.get(done) {
            reason.may_scan(apart.len())?;
            reached.extend(apart.extract_if(.., |to| is_edge(from, *to)));
            done += 1;
        }
        Some((apart, reached))
    }
}

impl Filter for Connected {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.components.find(&Successors(&self.successors), store)?;
        // Reading an edge from a domain costs a further step.
        store.spend(self.successors.iter().map(|&view| store.size(view) as usize).sum())?;
        let is_connected = (1..self.successors.len()).all(|node| self.components.joins(0, node));
        if is_connected { Ok(Rest::Fixpoint) } else { Err(Conflict) }
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let is_edge = |from: usize, to: usize| {
            reason.standing(self.successors[from], to as i64) == Standing::Present
        };
        let (mut outside, mut inside) = self.split(reason, is_edge)?;
        if outside.is_empty() {
            (inside, outside) = self.split(reason, |to, from| is_edge(from, to))?;
        }
        // No edge leaves these nodes.
        (!inside.is_empty()).then_some(())?;
        let outside = outside.iter().map(|&node| node as i64);
        inside.iter().try_for_each(|&node| {
            reason.may_scan(outside.len())?;
            reason.cite_lacking(self.successors[node], outside.clone())
        })
    }
}

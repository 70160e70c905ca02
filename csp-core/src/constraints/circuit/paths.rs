//! No cycle may close before it has every node.

use crate::Domain;
use crate::constraints::all_different::clash;
use crate::constraints::open::Open;
use crate::kernel::{Cell, Conflict, Filter, Literal, Propagated, Reason, Rest, Store, View};

/// Joins the fixed edges into paths, and keeps each from closing before it has every node.
pub(super) struct Paths {
    successors: Box<[View]>,
    /// The nodes that end a path.
    ends: Open<usize>,
    /// By node: the start of the path that it ends.
    start_of: Box<[Cell]>,
    /// By node: the end of the path that it starts, or `INNER`.
    end_of: Box<[Cell]>,
}

const INNER: i64 = -1;

impl Paths {
    pub fn new(views: &[View], store: &mut Store) -> Self {
        let mut cells = || (0..views.len() as i64).map(|node| store.new_cell(node)).collect();
        let (start_of, end_of) = (cells(), cells());
        Self { successors: views.into(), ends: Open::new(0..views.len(), store), start_of, end_of }
    }

    /// The fixed edges from one of `starts` run into a cycle that misses some node.
    fn short_cycle(
        &self,
        starts: impl IntoIterator<Item = usize>,
        reason: &mut Reason,
    ) -> Option<()> {
        let nodes = self.successors.len();
        // By node: how many had been passed when a walk came to it.
        let (mut arrivals, mut passed) = (vec![None; nodes], Vec::new());
        for start in starts {
            let (known, mut next) = (passed.len(), Some(start));
            while let Some(node) = next.filter(|&node| arrivals[node].is_none()) {
                arrivals[node] = Some(passed.len());
                let value = reason.value(self.successors[node]);
                passed.push((self.successors[node], value));
                next = value.and_then(|it| usize::try_from(it).ok()).filter(|&it| it < nodes);
            }
            if let Some(first) =
                next.and_then(|node| arrivals[node]).filter(|&first| first >= known)
                && passed.len() - first < nodes
            {
                for &(view, value) in &passed[first..] {
                    reason.cite(Literal::equal(view, value?));
                }
                return Some(());
            }
        }
        None
    }

    /// Some successor is no node.
    fn dead_end(&self, reason: &mut Reason) -> Option<()> {
        let last = self.successors.len() as i64 - 1;
        let mut views = self.successors.iter();
        let &view =
            views.find(|&&view| reason.first_from(view, 0).is_none_or(|node| node > last))?;
        reason.cite_absent(view, 0, last);
        Some(())
    }
}

impl Filter for Paths {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let nodes = self.successors.len();
        let mut paths = self.ends.items(store).len();
        if paths == nodes && nodes > 0 {
            for (node, &view) in (0..).zip(&self.successors) {
                store.set_bounds(view, 0, nodes as i64 - 1)?;
                if nodes > 1 {
                    store.remove(view, node)?;
                }
            }
        }
        self.ends.sweep(store, |store, node| {
            let Some(next) = store.value(self.successors[node]) else { return Ok(false) };
            let start = store.cell(self.start_of[node]);
            let end = store.cell(self.end_of[next as usize]);
            if end == INNER {
                return Err(Conflict);
            }
            store.set_cell(self.end_of[next as usize], INNER);
            store.set_cell(self.end_of[start as usize], end);
            store.set_cell(self.start_of[end as usize], start);
            paths -= 1;
            if paths > 1 {
                store.remove(self.successors[end as usize], start)?;
            }
            Ok(true)
        })?;
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let subject = self.successors.iter().position(|view| Some(view.var) == reason.subject());
        (subject.and_then(|node| self.short_cycle([node], reason)))
            .or_else(|| clash(&self.successors, &Domain::default(), reason))
            .or_else(|| self.short_cycle(0..self.successors.len(), reason))
            .or_else(|| self.dead_end(reason))
    }
}

//! One tour through some of the nodes.

use std::sync::Arc;

use super::algorithms::refill;
use super::backoff::add_strong;
use super::circuit::Ends;
use super::known::Known;
use super::residue::Residue;
use super::scene::Scene;
use super::{Constraint, Global, Relaxer, all_different};
use crate::kernel::{
    Change, Conflict, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::{Domain, Expr};

/// The nodes `i`, counted from 0, whose `successors[i]` is not `i` form one cycle, or there are none.
///
/// A [`Consistency`](crate::Consistency) applies to the successors being all different.
///
/// ```
/// use csp_core::{Model, subcircuit};
///
/// let mut model = Model::new();
/// let next_town: [_; 4] = model.int_vars(0..4);
/// model.post(subcircuit(next_town));
/// assert_eq!(model.compile()?.solutions().count(), 1 + 6 + 8 + 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn subcircuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    Constraint::global(Subcircuit, successors)
}

/// Two searches, and for each listed successor an entry in their lists of both directions.
const BYTES_PER_NODE: usize = 2 * 96;
const BYTES_PER_SUCCESSOR: usize = 2 * 16;

struct Subcircuit;

impl Global for Subcircuit {
    fn kind(&self) -> &'static str {
        "subcircuit"
    }

    fn is_satisfied(&self, next: &[i64]) -> bool {
        let toured: Vec<_> = (0..).zip(next).filter(|(node, next)| node != *next).collect();
        let Some(&(start, _)) = toured.first() else { return true };
        let mut node = start;
        (1..=toured.len()).all(|steps| {
            node = next[node as usize];
            (0..next.len() as i64).contains(&node) && (node == start) == (steps == toured.len())
        })
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let split =
            Tour::new(&scene.views, &scene.store, 0).split(0..scene.views.len(), &scene.store)?;
        Some(format!("no way would lead from {} to {}", scene.node(split.0), scene.node(split.1)))
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        Some(Ends::of_tour(true))
    }

    fn is_tour(&self) -> bool {
        true
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        super::circuit::relax(views, relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let listed = installer.thresholds.listed_successors;
        let bytes = BYTES_PER_NODE + BYTES_PER_SUCCESSOR * listed as usize;
        if installer.store.reserve(bytes * views.len()).is_err() {
            return;
        }
        // This one runs first, so the others see only successors that are nodes.
        let chains = Chains {
            tour: Tour::new(views, &installer.store, listed),
            is_entered: Vec::new(),
            chain_of: Vec::new(),
        };
        installer.add(Priority::Linear, chains).watch(views, Change::Domain);
        all_different::install(views, installer);
        add_strong(Reach(Tour::new(views, &installer.store, listed)), views, installer);
    }
}

struct Tour {
    next: Box<[View]>,
    /// The nodes of the last search, and then the others.
    nodes: Vec<usize>,
    /// By node: its place in `nodes`.
    places: Vec<usize>,
    reached: usize,
    /// If each node has few successors: by node, those that may come before it and after it.
    neighbours: Option<Vec<[Vec<usize>; 2]>>,
    /// The most values that a search reads at one node.
    reads: usize,
}

impl Tour {
    /// It lists the successors if no node has more than so many.
    fn new(views: &[View], store: &Store, listed: u64) -> Self {
        let list = || {
            let mut neighbours = vec![[Vec::new(), Vec::new()]; views.len()];
            for (from, &view) in views.iter().enumerate() {
                for to in store.values(view).filter(|to| (0..views.len() as i64).contains(to)) {
                    neighbours[to as usize][0].push(from);
                    neighbours[from][1].push(to as usize);
                }
            }
            neighbours
        };
        let neighbours = views.iter().all(|&view| store.size(view) <= listed).then(list);
        let reads = if neighbours.is_some() { listed as usize } else { views.len() };
        Self {
            next: views.into(),
            nodes: Vec::new(),
            places: Vec::new(),
            reached: 0,
            neighbours,
            reads,
        }
    }

    fn is_toured(&self, node: usize, known: &impl Known) -> bool {
        !known.has(self.next[node], node as i64)
    }

    /// Finds the nodes that `start` can reach or, going backwards, that can reach it.
    fn search(&mut self, start: usize, is_forward: bool, known: &impl Known) -> Option<()> {
        let Self { next, nodes, places, reached, neighbours, .. } = self;
        for list in [&mut *nodes, &mut *places] {
            list.clear();
            list.extend(0..next.len());
        }
        nodes.swap(0, start);
        places.swap(0, start);
        let mut done = 0;
        *reached = 1;
        while done < *reached {
            let node = nodes[done];
            let listed = neighbours.as_ref().map(|it| &it[node][usize::from(is_forward)]);
            let turns = listed.map_or(*reached..next.len(), |list| 0..list.len());
            known.may_scan(turns.len())?;
            for turn in turns {
                let other = listed.map_or_else(|| nodes[turn], |list| list[turn]);
                let (from, to) = if is_forward { (node, other) } else { (other, node) };
                if places[other] >= *reached && known.has(next[from], to as i64) {
                    let displaced = nodes[*reached];
                    nodes.swap(*reached, places[other]);
                    places.swap(displaced, other);
                    *reached += 1;
                }
            }
            done += 1;
        }
        Some(())
    }

    /// Two toured nodes, and no way from the first to the second. The last search is then from the
    /// first. It looks near the `starts` first.
    fn split(
        &mut self,
        starts: impl IntoIterator<Item = usize>,
        known: &impl Known,
    ) -> Option<(usize, usize)> {
        let mut starts = starts.into_iter().chain(0..self.next.len());
        let start = starts.find(|&node| self.is_toured(node, known))?;
        let mut missed = |start, is_forward| {
            self.search(start, is_forward, known)?;
            self.nodes[self.reached..].iter().copied().find(|&node| self.is_toured(node, known))
        };
        let from = match missed(start, true) {
            Some(to) => return Some((start, to)),
            None => missed(start, false)?,
        };
        Some((from, missed(from, true)?))
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let subject = self.next.iter().position(|view| Some(view.var) == reason.subject());
        let (from, to) = self.split(subject, reason)?;
        for node in [from, to] {
            reason.cite(Literal::different(self.next[node], node as i64));
        }
        let (inside, outside) = self.nodes.split_at(self.reached);
        for &node in inside {
            let view = self.next[node];
            if let Some(value) = reason.value(view) {
                reason.cite(Literal::equal(view, value));
                continue;
            }
            let others = self.neighbours.as_ref().map_or(outside, |it| &it[node][1]);
            reason.may_scan(others.len())?;
            for &to in others.iter().filter(|&&to| self.places[to] >= self.reached) {
                reason.cite(Literal::different(view, to as i64));
            }
        }
        Some(())
    }
}

/// Keeps each chain of fixed successors from closing while a toured node is outside it.
struct Chains {
    tour: Tour,
    is_entered: Vec<bool>,
    /// By node: where its chain starts.
    chain_of: Vec<Option<usize>>,
}

impl Filter for Chains {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { tour, is_entered, chain_of } = self;
        let count = tour.next.len();
        tour.next.iter().try_for_each(|&view| store.set_bounds(view, 0, count as i64 - 1))?;
        let after = |node: usize, store: &Store| store.value(tour.next[node]).map(|it| it as usize);
        refill(is_entered, count, false);
        refill(chain_of, count, None);
        for next in (0..count).filter_map(|node| after(node, store)) {
            if std::mem::replace(&mut is_entered[next], true) {
                // All-different is about to fail.
                return Ok(Rest::Unsettled);
            }
        }
        let toured = (0..count).filter(|&node| tour.is_toured(node, store)).count();
        // The open chains come first, so that what is left of the fixed nodes lies on cycles.
        for start in (0..count).filter(|&node| !is_entered[node]).chain(0..count) {
            if chain_of[start].is_some() || after(start, store).is_none_or(|next| next == start) {
                continue;
            }
            let (mut end, mut length) = (start, 0);
            while let Some(next) = after(end, store).filter(|_| chain_of[end].is_none()) {
                chain_of[end] = Some(start);
                (end, length) = (next, length + 1);
            }
            if end == start {
                let mut others = (0..count).filter(|&node| chain_of[node] != Some(start));
                others.try_for_each(|node| store.fix(tour.next[node], node as i64))?;
            } else if toured > length + usize::from(tour.is_toured(end, store)) {
                store.remove(tour.next[end], start as i64)?;
            }
            if store.has_changed() {
                break;
            }
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.tour.explain(reason)
    }
}

/// Leaves out each node that cannot both reach the tour and be reached from it.
struct Reach(Tour);

impl Filter for Reach {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let (count, tour) = (self.0.next.len(), &mut self.0);
        let Some(start) = (0..count).find(|&node| tour.is_toured(node, store)) else {
            return Ok(Rest::Fixpoint);
        };
        for is_forward in [true, false] {
            store.spend(count * tour.reads)?;
            if tour.search(start, is_forward, store).is_none() {
                // The meter must know of the limit, or this would pass for a conflict.
                _ = store.meter.check();
                return Err(Conflict);
            }
            let mut missed = tour.nodes[tour.reached..].iter();
            missed.try_for_each(|&node| store.fix(tour.next[node], node as i64))?;
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        self.0.explain(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::subcircuit;
    use crate::Consistency;
    use crate::testing::{Harness, Strength};

    #[test]
    fn has_just_the_tours() {
        let harness = Harness {
            space: 1500,
            is_adaptive: true,
            own_reasons: 70,
            ..Harness::new(Strength::Checking)
        };
        harness.check(|draw| {
            let length = draw.length(0..=6) as u32;
            let values =
                -i64::from(draw.one_in(4))..=i64::from(length.max(1) - draw.rng.u32(0..=1));
            let strength = draw.pick(&[Consistency::Auto, Consistency::Value, Consistency::Domain]);
            subcircuit(draw.operands(length..=length, values)).with_consistency(strength)
        });
    }
}

//! Regions that are as large as the number in each of their nodes.

use std::sync::Arc;

use super::flood::{Flood, Step};
use super::residue::Patches;
use super::topology::{Graph, Part};
use crate::constraints::algorithms::ones;
use crate::constraints::known::Known;
use crate::constraints::residue::Residue;
use crate::constraints::scene::Scene;
use crate::constraints::{Constraint, Global, exprs};
use crate::kernel::{
    Cell, Change, Conflict, Filter, Inbox, Installer, Literal, Priority, Propagated, Reason, Rest,
    Store, Var, View,
};
use crate::terms::Sorting;
use crate::{Domain, Expr};

/// Room is sought for each size up to this that a node may have, and for all larger ones together.
/// That costs its square, and puzzles have few larger regions.
const MAX_SOUGHT: i64 = 12;

/// Neighbours with equal `sizes` are in one region, which has that many nodes, as in fillomino.
/// A node with the size 0 is in no region.
///
/// ```
/// use csp_core::Model;
/// use csp_core::graph::{Grid, regions_by_size};
///
/// let mut model = Model::new();
/// let sizes = model.int_var_vec(4, 1..=4);
/// model.post(regions_by_size(&Grid::new(2, 2), sizes));
/// assert_eq!(model.compile()?.solutions().count(), 5);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn regions_by_size(
    graph: &Graph,
    sizes: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let sizes: Vec<_> = exprs(sizes).collect();
    match graph.misfit(sizes.len(), None) {
        Some(reason) => Constraint::malformed("regions_by_size", reason),
        None => Constraint::global(BySize(graph.clone()), sizes),
    }
}

struct BySize(Graph);

impl Global for BySize {
    fn kind(&self) -> &'static str {
        "regions_by_size"
    }

    fn is_satisfied(&self, sizes: &[i64]) -> bool {
        let mut flood = Flood::default();
        self.0.nodes().zip(sizes).filter(|it| *it.1 != 0).all(|(node, &size)| {
            if flood.has_met(node) {
                return true;
            }
            flood.fill(&self.0, node, usize::MAX, |it, _| {
                Step::enter_if(sizes[it.to as usize] == size)
            });
            flood.nodes.len() as i64 == size
        })
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let mut survey = Survey::new(&self.0, &scene.views);
        self.0.nodes().find_map(|node| {
            let size = survey.size(node, &scene.store)?;
            let verb = match survey.fault(node, size, &scene.store)? {
                Fault::TooLarge => "have",
                Fault::Cramped | Fault::Pocket => "have room for only",
            };
            let (name, count) = (scene.node(node as usize), survey.flood.nodes.len());
            Some(format!("the region of {name} would {verb} {}, not {size}", scene.nodes(count)))
        })
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        (!domains.is_empty()).then(|| Patches::of(&self.0, None))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (is_bounded, inbox) = (installer.store.new_cell(0), installer.new_inbox(views.len()));
        let survey = Survey::new(&self.0, views);
        let mut by_var = Vec::from_iter(views.iter().map(|view| view.var).zip(0..));
        by_var.order();
        let (exits, waiting, latest) = Default::default();
        let filter = Growth { survey, inbox, is_bounded, exits, waiting, latest, by_var };
        installer.add(Priority::Costly, filter).report(views, Change::Domain);
    }
}

enum Fault {
    TooLarge,
    Cramped,
    /// It is cramped whichever size it has from this one.
    Pocket,
}

struct Survey {
    graph: Graph,
    views: Box<[View]>,
    flood: Flood,
    ways: Vec<(Part, u64)>,
}

impl Survey {
    fn new(graph: &Graph, views: &[View]) -> Self {
        Self {
            graph: graph.clone(),
            views: views.into(),
            flood: Flood::default(),
            ways: Vec::new(),
        }
    }

    fn size(&self, node: Part, known: &impl Known) -> Option<i64> {
        known.only(self.views[node as usize]).filter(|&size| size > 0)
    }

    /// Floods the nodes that are sure to be in the region, and tells whether they fit its size.
    fn fits(&mut self, node: Part, size: i64, known: &impl Known) -> bool {
        let Self { graph, views, flood, .. } = self;
        flood.fill(graph, node, size as usize, |link, _| {
            Step::enter_if(known.only(views[link.to as usize]) == Some(size))
        })
    }

    /// What keeps the node from having this size. The flood then holds the nodes that show it.
    fn fault(&mut self, node: Part, size: i64, known: &impl Known) -> Option<Fault> {
        if !self.fits(node, size, known) {
            return Some(Fault::TooLarge);
        }
        let Self { graph, views, flood, .. } = self;
        let is_enclosed = flood.fill(graph, node, size as usize - 1, |link, _| {
            Step::enter_if(known.has(views[link.to as usize], size))
        });
        (is_enclosed && size > 1).then_some(Fault::Cramped)
    }

    /// Whether fewer than `least` nodes can be reached that may have that size or more. The flood
    /// then holds them.
    fn is_pocket(&mut self, node: Part, least: i64, known: &impl Known) -> bool {
        let Self { graph, views, flood, .. } = self;
        let may_be_large = |node: Part| known.range(views[node as usize]).1 >= least;
        least > 1
            && flood
                .fill(graph, node, least as usize - 1, |it, _| Step::enter_if(may_be_large(it.to)))
    }

    /// The sizes up to [`MAX_SOUGHT`] that a node may have and that may have a fault, as bits. One
    /// flood clears most: it enters each node once, with the sizes that all on its way may have.
    fn doubtful(&mut self, node: Part, store: &Store) -> u64 {
        let Self { graph, views, flood, ways } = self;
        let sizes = |node: Part| store.bits(views[node as usize], 0) & ((2 << MAX_SOUGHT) - 1);
        let (own, stamp) = (sizes(node), flood.new_stamp(graph));
        let beside = graph.links(node).iter().map(|link| sizes(link.to));
        let joining = beside.filter(|it| it.is_power_of_two()).fold(0, |all, it| all | it);
        let (mut cramped, mut room, mut done) = (own & !0b11, [1; MAX_SOUGHT as usize + 1], 0);
        flood.marks[node as usize] = stamp;
        ways.clear();
        ways.push((node, own));
        while let Some(&(from, way)) = ways.get(done).filter(|_| cramped != 0) {
            done += 1;
            for link in graph.links(from) {
                let mark = &mut flood.marks[link.to as usize];
                let shared = if *mark == stamp { 0 } else { way & cramped & sizes(link.to) };
                if shared != 0 {
                    *mark = stamp;
                    ways.push((link.to, shared));
                }
                for size in ones(shared) {
                    room[size] += 1;
                    cramped &= !(u64::from(room[size] == size) << size);
                }
            }
        }
        cramped | own & joining & !0b11
    }

    /// The neighbours of the flood, with repeats.
    fn border(&self) -> impl Iterator<Item = Part> {
        let links = self.flood.nodes.iter().flat_map(|&node| self.graph.links(node));
        links.map(|link| link.to).filter(|&node| !self.flood.has(node))
    }

    fn around(&self, node: Part) -> impl Iterator<Item = Part> {
        [node].into_iter().chain(self.graph.links(node).iter().map(|link| link.to))
    }
}

/// Looks at the regions beside each change: where they cannot grow, and where they must.
struct Growth {
    survey: Survey,
    inbox: Inbox,
    is_bounded: Cell,
    exits: Vec<Part>,
    waiting: Vec<Part>,
    /// The node that it last looked at, which is where a failure is.
    latest: Part,
    /// Sorted.
    by_var: Vec<(Var, Part)>,
}

impl Growth {
    /// Rules out the sizes for which an undecided node has no room.
    fn starve(&mut self, node: Part, store: &mut Store) -> Result<(), Conflict> {
        let survey = &mut self.survey;
        let view = survey.views[node as usize];
        let mut least = store.max(view).min(MAX_SOUGHT).max(store.min(view));
        store.spend((least * least.min(MAX_SOUGHT)) as usize)?;
        let doubtful = survey.doubtful(node, store);
        let has_room = least <= MAX_SOUGHT && doubtful >> least == 0 && store.contains(view, least);
        while !has_room && survey.is_pocket(node, least, store) {
            store.set_max(view, least - 1)?;
            least = store.max(view);
        }
        for size in ones(doubtful).map(|it| it as i64) {
            if store.contains(view, size) && survey.fault(node, size, store).is_some() {
                store.remove(view, size)?;
            }
        }
        Ok(())
    }

    fn grow(&mut self, node: Part, store: &mut Store) -> Result<(), Conflict> {
        let Self { survey, exits, .. } = self;
        let Some(size) = survey.size(node, store) else { return self.starve(node, store) };
        store.spend(size as usize)?;
        if survey.fault(node, size, store).is_some() {
            return Err(Conflict);
        }
        survey.fits(node, size, store);
        let is_full = survey.flood.nodes.len() as i64 == size;
        exits.clear();
        exits.extend(survey.border().filter(|&it| store.contains(survey.views[it as usize], size)));
        exits.sort_unstable();
        exits.dedup();
        if let (&[only], false) = (&exits[..], is_full) {
            return store.fix(survey.views[only as usize], size);
        }
        for &exit in &*exits {
            store.spend(size as usize)?;
            if !survey.fits(exit, size, store) {
                store.remove(survey.views[exit as usize], size)?;
            }
        }
        Ok(())
    }
}

impl Filter for Growth {
    fn run(&mut self, store: &mut Store) -> Propagated {
        if store.cell(self.is_bounded) == 0 {
            let most = self.survey.graph.node_count() as i64;
            self.survey.views.iter().try_for_each(|&view| store.set_bounds(view, 0, most))?;
            store.set_cell(self.is_bounded, 1);
        }
        self.waiting.clear();
        while let Some(changed) = store.next_changed(self.inbox) {
            self.waiting.extend(self.survey.around(changed as Part));
        }
        self.waiting.order();
        self.waiting.dedup();
        while let Some(node) = self.waiting.pop() {
            self.latest = node;
            self.grow(node, store)?;
        }
        Ok(Rest::Unsettled)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let survey = &mut self.survey;
        let place = self.by_var.binary_search_by_key(&reason.subject(), |it| Some(it.0));
        let centre = place.map_or(self.latest, |place| self.by_var[place].1);
        let near = Vec::from_iter(
            survey.graph.nodes().nth(centre as usize).into_iter().flat_map(|it| survey.around(it)),
        );
        let (node, size, fault) =
            near.into_iter().chain(survey.graph.nodes()).find_map(|node| {
                let least = reason.bounds(survey.views[node as usize]).0;
                if survey.is_pocket(node, least, reason) {
                    return Some((node, least, Fault::Pocket));
                }
                let size = survey.size(node, reason)?;
                Some((node, size, survey.fault(node, size, reason)?))
            })?;
        let has_size = |node: Part| Literal::equal(survey.views[node as usize], size);
        match fault {
            Fault::TooLarge => survey.flood.nodes.iter().for_each(|&it| reason.cite(has_size(it))),
            Fault::Pocket => {
                let views = &survey.views;
                let most = survey.border().map(|it| reason.bounds(views[it as usize]).1).max();
                let least = most.unwrap_or(0).max(survey.flood.nodes.len() as i64) + 1;
                reason.cite(Literal::at_least(views[node as usize], least));
                survey
                    .border()
                    .for_each(|it| reason.cite(Literal::at_most(views[it as usize], least - 1)));
            }
            Fault::Cramped => {
                reason.cite(has_size(node));
                survey.border().for_each(|it| reason.cite(!has_size(it)));
            }
        }
        Some(())
    }
}

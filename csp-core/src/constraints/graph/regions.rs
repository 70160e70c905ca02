//! Numbered regions, each connected and of its own size.

use std::sync::Arc;

use super::cut::Cut;
use super::flood::{Flood, Step};
use super::residue::Patches;
use super::selection::Selection;
use super::topology::{Graph, Part};
use super::{connect, size};
use crate::constraints::residue::Residue;
use crate::constraints::scene::Scene;
use crate::constraints::{Aspect, Constraint, Global, exprs};
use crate::kernel::{Installer, Literal, Store, View};
use crate::{Domain, Expr};

/// For each `i`, counted from 0, the nodes with the label `i` are connected, and there are
/// `sizes[i]` of them. A node with any other label is in no region. Regions may touch.
///
/// ```
/// use csp_core::Model;
/// use csp_core::graph::{Grid, regions};
///
/// let mut model = Model::new();
/// let owners = model.int_var_vec(6, 0..2);
/// model.post(regions(&Grid::new(2, 3), owners, [3, 3]));
/// assert_eq!(model.compile()?.solutions().count(), 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn regions(
    graph: &Graph,
    labels: impl IntoIterator<Item = impl Into<Expr>>,
    sizes: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let labels: Vec<_> = exprs(labels).collect();
    match graph.misfit(labels.len(), None) {
        Some(reason) => Constraint::malformed("regions", reason),
        None => Constraint::global(Regions(graph.clone()), labels.into_iter().chain(exprs(sizes))),
    }
}

/// The operands are the labels and then the sizes.
struct Regions(Graph);

impl Regions {
    /// For each region: the nodes that may be in it, those as a graph of their own, and its size.
    /// Each is made when it is asked for, as all together may be far larger than the operands.
    fn each<'a>(&'a self, views: &'a [View], store: &Store) -> Each<'a> {
        let (labels, sizes) = views.split_at(self.0.node_count());
        let mut each = Each {
            graph: &self.0,
            labels,
            sizes,
            label: 0,
            waiting: vec![Vec::new(); sizes.len()],
            last: None,
        };
        (0..labels.len()).for_each(|node| each.queue(node, store));
        each
    }
}

struct Each<'a> {
    graph: &'a Graph,
    labels: &'a [View],
    sizes: &'a [View],
    /// The label of the next region.
    label: usize,
    /// By label: the nodes for which it is the next that they may have.
    waiting: Vec<Vec<usize>>,
    /// The last region's nodes and their graph, which the next shares if it has the same.
    last: Option<(Vec<usize>, Graph)>,
}

impl Each<'_> {
    fn queue(&mut self, node: usize, store: &Store) {
        let label = store.first_from(self.labels[node], self.label as i64);
        if let Some(nodes) = label.and_then(|it| self.waiting.get_mut(usize::try_from(it).ok()?)) {
            nodes.push(node);
        }
    }

    fn next(&mut self, store: &Store) -> Option<(&[usize], Selection, View)> {
        let (label, mut nodes) = (self.label, std::mem::take(self.waiting.get_mut(self.label)?));
        nodes.sort_unstable();
        self.label += 1;
        nodes.iter().for_each(|&node| self.queue(node, store));
        self.last.take_if(|last| last.0 != nodes);
        let (nodes, graph) = self.last.get_or_insert_with(|| {
            let graph = self.graph.among(&nodes);
            (nodes, graph)
        });
        let literals = nodes.iter().map(|&node| Literal::equal(self.labels[node], label as i64));
        Some((nodes, Selection::new(graph.clone(), literals), self.sizes[label]))
    }
}

impl Global for Regions {
    fn kind(&self) -> &'static str {
        "regions"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (labels, sizes) = values.split_at(self.0.node_count());
        let mut flood = Flood::default();
        // By label: the size of its region, once that has been met.
        let mut found = vec![None; sizes.len()];
        for (node, &label) in self.0.nodes().zip(labels) {
            let Some(size) = usize::try_from(label).ok().and_then(|it| found.get_mut(it)) else {
                continue;
            };
            if !flood.has_met(node) {
                flood.fill(&self.0, node, usize::MAX, |link, _| {
                    Step::enter_if(labels[link.to as usize] == label)
                });
                if size.replace(flood.nodes.len() as i64).is_some() {
                    return false;
                }
            }
        }
        found.iter().zip(sizes).all(|(found, &size)| found.unwrap_or(0) == size)
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let mut regions = self.each(&scene.views, &scene.store);
        let is_alone = regions.sizes.len() == 1;
        (0..regions.sizes.len()).find_map(|label| {
            let (nodes, selection, size) = &regions.next(&scene.store)?;
            let name = |part: Part| scene.node(nodes[part as usize]);
            let count = |is_chosen| {
                selection
                    .parts()
                    .filter(|&it| selection.truth(it, &scene.store) == Some(is_chosen))
                    .count()
            };
            let (chosen, room) = (count(true), nodes.len() - count(false));
            let (least, most) = scene.store.bounds(*size);
            let region = if is_alone { "it".to_owned() } else { format!("region {label}") };
            if chosen as i64 > most {
                Some(format!(
                    "{region} would have {}, but may have only {most}",
                    scene.nodes(chosen)
                ))
            } else if (room as i64) < least {
                Some(format!(
                    "{region} would have room for {}, but needs {least}",
                    scene.nodes(room)
                ))
            } else {
                let cut = Cut::in_words(selection, &scene.store, name)?;
                Some(if is_alone { cut } else { format!("in {region}, {cut}") })
            }
        })
    }

    fn aspects(&self, operands: &[Expr], domains: &[Domain]) -> Option<Vec<Aspect>> {
        let (labels, sizes) = operands.split_at(self.0.node_count());
        let vars = labels.iter().map(Expr::as_var).collect::<Option<Vec<_>>>()?;
        let alone = |(label, size): (i64, &Expr)| {
            let nodes = (0..vars.len()).filter(|&node| domains[vars[node].index()].contains(label));
            let nodes = Vec::from_iter(nodes);
            let operands = nodes.iter().map(|&node| vars[node] - label).chain([size.clone()]);
            Aspect::Global(Arc::new(Self(self.0.among(&nodes))), operands.collect())
        };
        Some((0..).zip(sizes).map(alone).collect())
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        (!domains.is_empty())
            .then(|| Patches::of(&self.0, Some(domains.len() - self.0.node_count())))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (mut regions, mut known) = (self.each(views, &installer.store), None::<Graph>);
        while let Some((_, selection, size)) = regions.next(&installer.store) {
            let graph = &selection.graph;
            let is_shared = known.replace(graph.clone()).is_some_and(|it| it.is_shared_with(graph));
            if installer
                .store
                .reserve(selection.bytes() + if is_shared { 0 } else { graph.bytes() })
                .is_err()
            {
                return;
            }
            size::install(&selection, size, installer);
            connect::install(&selection, installer);
        }
    }
}

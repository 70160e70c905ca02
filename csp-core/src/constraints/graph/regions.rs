//! Numbered regions, each connected and of its own size.

use std::sync::Arc;

use super::cut::Cut;
use super::flood::{Flood, Step};
use super::residue::Patches;
use super::selection::Selection;
use super::topology::{Graph, Part};
use super::{connect, size};
use crate::constraints::residue::Residue;
use crate::constraints::wording::Scene;
use crate::constraints::{Constraint, Global, exprs};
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
    fn each(&self, views: &[View], store: &Store) -> Vec<(Vec<usize>, Selection, View)> {
        let (labels, sizes) = views.split_at(self.0.node_count());
        let mut members = vec![Vec::new(); sizes.len()];
        for (node, &view) in labels.iter().enumerate() {
            let from =
                |label: i64| store.first_from(view, label).filter(|&it| it < sizes.len() as i64);
            let labels = std::iter::successors(from(0), |label| from(label + 1));
            labels.for_each(|label| members[label as usize].push(node));
        }
        let regions = (0..).zip(members).zip(sizes).map(|((label, nodes), &size)| {
            let literals = nodes.iter().map(|&node| Literal::equal(labels[node], label));
            let selection = Selection::new(self.0.among(&nodes), literals);
            (nodes, selection, size)
        });
        regions.collect()
    }
}

impl Global for Regions {
    fn kind(&self) -> &'static str {
        "regions"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (labels, sizes) = values.split_at(self.0.node_count());
        let mut flood = Flood::default();
        (0..).zip(sizes).all(|(label, &size)| {
            let is_in = |node: Part| labels[node as usize] == label;
            let mut members = self.0.nodes().filter(|&node| is_in(node));
            let Some(first) = members.next() else { return size == 0 };
            flood.fill(&self.0, first, usize::MAX, |link, _| Step::enter_if(is_in(link.to)));
            flood.nodes.len() as i64 == size && members.all(|node| flood.has(node))
        })
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let regions = self.each(&scene.views, &scene.store);
        regions.iter().enumerate().find_map(|(label, (nodes, selection, size))| {
            let name = |part: Part| scene.node(nodes[part as usize]);
            let count = |is_chosen| {
                selection
                    .parts()
                    .filter(|&it| selection.truth(it, &scene.store) == Some(is_chosen))
                    .count()
            };
            let (chosen, room) = (count(true), nodes.len() - count(false));
            let (least, most) = scene.store.bounds(*size);
            if chosen as i64 > most {
                Some(format!("region {label} would have {chosen} nodes, but may have only {most}"))
            } else if (room as i64) < least {
                Some(format!("region {label} would have room for {room} nodes, but needs {least}"))
            } else {
                Some(format!(
                    "in region {label}, {}",
                    Cut::in_words(selection, &scene.store, name)?
                ))
            }
        })
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        (!domains.is_empty())
            .then(|| Patches::of(&self.0, Some(domains.len() - self.0.node_count())))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        for (_, selection, size) in self.each(views, &installer.store) {
            size::install(&selection, size, installer);
            connect::install(&selection, installer);
        }
    }
}

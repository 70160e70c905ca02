//! Chosen nodes and edges that have some shape.

use std::sync::Arc;

use super::connect;
use super::cut::Cut;
use super::cycles::{self, Cycle};
use super::flood::{Flood, Step};
use super::residue::Strands;
use super::selection::Selection;
use super::shape::{Shape, Subgraph};
use super::topology::{Graph, Part};
use crate::constraints::linear::install_sum;
use crate::constraints::residue::Residue;
use crate::constraints::scene::Scene;
use crate::constraints::{Aspect, Constraint, Global, Relaxer};
use crate::kernel::{Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View};
use crate::terms::Relation;
use crate::terms::words::{MOST_NAMED, all_of};
use crate::{Domain, Expr, sum};

impl Subgraph {
    pub fn over(
        graph: &Graph,
        shape: Shape,
        nodes: Vec<Expr>,
        edges: Option<Vec<Expr>>,
    ) -> Constraint {
        let subgraph = Self { graph: graph.clone(), shape, counts_edges: true };
        match graph.misfit(nodes.len(), edges.as_ref().map(Vec::len)) {
            Some(reason) => Constraint::malformed(subgraph.kind(), reason),
            None => {
                Constraint::global(subgraph, nodes.into_iter().chain(edges.unwrap_or_default()))
            }
        }
    }

    fn selection(&self, views: &[View]) -> Selection {
        Selection::new(self.graph.clone(), views.iter().map(|&view| Literal::is_true(view)))
    }
}

impl Global for Subgraph {
    fn kind(&self) -> &'static str {
        match self.shape {
            Shape::Area => "connected",
            Shape::Connected => "connected_by_edges",
            Shape::Loop => "single_loop",
            Shape::Path(_) => "path",
            Shape::Tree => "tree",
        }
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        if values.iter().any(|value| !(0..=1).contains(value)) {
            return false;
        }
        let graph = &self.graph;
        let (nodes, edges) = values.split_at(graph.node_count());
        let [node_total, edge_total] = [nodes, edges].map(|it| it.iter().sum::<i64>());
        let is_chosen = |part: Part| values.get(part as usize) != Some(&0);
        let have_ends =
            edges.iter().zip(graph.edges()).all(|(&edge, &(a, b))| edge <= nodes[a].min(nodes[b]));
        let has_degree = |node: Part| {
            let degree = graph.links(node).iter().filter(|link| is_chosen(link.edge)).count();
            self.loose_ends(node)
                .is_none_or(|ends| degree as i64 + ends == 2 * nodes[node as usize])
        };
        let mut flood = Flood::default();
        if let Some(start) = graph.nodes().find(|&node| is_chosen(node)) {
            flood.fill(graph, start, usize::MAX, |link, _| {
                Step::enter_if(is_chosen(link.edge) && is_chosen(link.to))
            });
        }
        have_ends
            && graph.nodes().all(has_degree)
            && flood.nodes.len() as i64 == node_total
            && (self.shape != Shape::Loop || node_total > 0)
            && (self.shape != Shape::Tree || node_total == edge_total + 1)
    }

    fn obstacle(&self, scene: &Scene) -> Option<String> {
        let selection = self.selection(&scene.views);
        let name = |part: Part| match self.graph.ends(part) {
            Some([a, b]) => scene.name(part as usize, || format!("the edge from {a} to {b}")),
            None => scene.node(part as usize),
        };
        let (mut cycle, is_loop) = (Cycle::default(), self.shape == Shape::Loop);
        if !matches!(self.shape, Shape::Area | Shape::Connected)
            && (selection.parts())
                .any(|edge| cycle.find(&selection, &scene.store, edge, is_loop, &[]).is_some())
        {
            let missed = cycle.outsider.map(|node| format!(" without {}", name(node)));
            let edges = match cycle.edges[..] {
                [first, ..] if cycle.edges.len() > MOST_NAMED => {
                    format!("the {} edges from {} on", cycle.edges.len(), name(first))
                }
                _ => all_of(cycle.edges, name),
            };
            return Some(format!("{edges} would close a loop{}", missed.unwrap_or_default()));
        }
        Cut::in_words(&selection, &scene.store, name)
    }

    fn aspects(&self, operands: &[Expr], _: &[Domain]) -> Option<Vec<Aspect>> {
        let degree = |node: Part| {
            let edges = self.graph.links(node).iter().map(|link| &operands[link.edge as usize]);
            Some(Aspect::Zero(self.loose_ends(node)? + sum(edges) - 2 * &operands[node as usize]))
        };
        let rest = Self { graph: self.graph.clone(), shape: self.shape, counts_edges: false };
        let rest = Aspect::Global(Arc::new(rest), operands.to_vec());
        self.graph.nodes().map(degree).chain([Some(rest)]).collect()
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        (!domains.is_empty()).then(|| Strands::of(self))
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        self.relax_shape(views, relaxer);
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let is_wide = |&view: &View| installer.store.min(view) < 0 || installer.store.max(view) > 1;
        let wide: Box<[_]> = views.iter().copied().filter(is_wide).collect();
        if !wide.is_empty() {
            installer.add(Priority::Constant, Booleans(wide));
        }
        let (graph, selection) = (&self.graph, self.selection(views));
        for node in graph.nodes() {
            if installer.store.meter.stopped().is_some() {
                return;
            }
            if let Some(ends) = self.loose_ends(node).filter(|_| self.counts_edges) {
                let edges = graph.links(node).iter().map(|link| (1, views[link.edge as usize]));
                let terms = edges.chain([(-2, views[node as usize])]);
                install_sum(terms, Relation::Equal, -ends, installer);
            }
        }
        if matches!(self.shape, Shape::Loop | Shape::Tree) {
            let nodes = views[..graph.node_count()].iter().map(|&view| (-1, view));
            install_sum(nodes, Relation::AtMost, -1, installer);
        }
        if !matches!(self.shape, Shape::Area | Shape::Connected) {
            cycles::install(&selection, self.shape == Shape::Loop, installer);
        }
        connect::install(&selection, installer);
    }
}

/// Confines operands to 0 and 1.
struct Booleans(Box<[View]>);

impl Filter for Booleans {
    fn run(&mut self, store: &mut Store) -> Propagated {
        self.0.iter().try_for_each(|&view| store.set_bounds(view, 0, 1)).map(|()| Rest::Entailed)
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let stray =
            self.0.iter().find(|&&it| reason.first_from(it, 0).is_none_or(|min| min > 1))?;
        reason.cite_absent(*stray, 0, 1);
        Some(())
    }
}

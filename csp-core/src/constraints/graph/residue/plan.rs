//! What each step of a reading does to the rim.
//!
//! Fixed operands are read first, which would put them all on the rim at once. Their values are
//! known, so each waits instead for the first open operand that touches it.

use crate::constraints::graph::topology::{Graph, Link, Part};
use crate::constraints::residue::Reading;

/// Nodes are known by their places on the rim. With no value given, it is the one just read.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// This node takes the last place.
    Enter(Part),
    Node(usize, Option<i64>),
    /// Where edges have no operands, it comes after both its nodes.
    Edge([usize; 2], Option<i64>),
    Leave(usize),
}

#[derive(Default)]
pub(super) struct Step {
    pub actions: Vec<Action>,
    /// The length of the rim before them.
    pub rim: usize,
}

/// Leaves out each link that cannot join its ends, for which `may_join` is false.
pub(super) fn plan(
    graph: &Graph,
    has_edges: bool,
    reading: &Reading,
    may_join: impl Fn(Part, Link) -> bool,
) -> Vec<Step> {
    let matters = |node, link: Link| (has_edges || link.to != node) && may_join(node, link);
    let links = |node| graph.links(node).iter().copied().filter(|&it| matters(node, it)).collect();
    let links: Vec<Vec<_>> = graph.nodes().map(links).collect();
    let parts = graph.node_count() + if has_edges { graph.edges().len() } else { 0 };
    let mut planner = Planner {
        graph,
        has_edges,
        fixed: reading.domains[..parts].iter().map(|domain| domain.value()).collect(),
        left: links.iter().map(|links| 1 + links.len()).collect(),
        links: &links,
        is_done: vec![false; parts],
        rim: Vec::new(),
        due: Vec::new(),
        actions: Vec::new(),
    };
    let step = |&place: &usize| {
        let rim = planner.rim.len();
        let is_open = planner.fixed.get(place) == Some(&None);
        Step { actions: planner.take(is_open.then_some(place as Part)), rim }
    };
    let mut steps: Vec<_> = reading.order.iter().map(step).collect();
    // What no open operand touches starts and ends with an empty rim, so it can go first.
    let untouched = planner.take(graph.nodes());
    steps[0].actions.splice(..0, untouched);
    steps
}

struct Planner<'a> {
    graph: &'a Graph,
    has_edges: bool,
    /// By part.
    fixed: Vec<Option<i64>>,
    is_done: Vec<bool>,
    /// By node.
    links: &'a [Vec<Link>],
    /// By node: how many of its links and itself are not done.
    left: Vec<usize>,
    rim: Vec<Part>,
    due: Vec<Part>,
    actions: Vec<Action>,
}

impl Planner<'_> {
    /// The actions for `parts`, and for the fixed parts that they touch.
    fn take(&mut self, parts: impl IntoIterator<Item = Part>) -> Vec<Action> {
        self.due.extend(parts);
        while let Some(part) = self.due.pop() {
            if std::mem::replace(&mut self.is_done[part as usize], true) {
                continue;
            }
            match self.graph.ends(part) {
                None => self.take_node(part),
                Some(ends) if self.links[ends[0] as usize].iter().any(|it| it.edge == part) => {
                    self.take_edge(ends, self.fixed[part as usize]);
                }
                Some(_) => {}
            }
        }
        std::mem::take(&mut self.actions)
    }

    fn take_node(&mut self, node: Part) {
        let place = self.place(node);
        self.actions.push(Action::Node(place, self.fixed[node as usize]));
        for link in &self.links[node as usize] {
            if !self.has_edges && self.is_done[link.to as usize] {
                self.take_edge([node, link.to], None);
            }
        }
        self.tick(node);
    }

    fn take_edge(&mut self, ends: [Part; 2], value: Option<i64>) {
        let places = ends.map(|node| self.place(node));
        self.actions.push(Action::Edge(places, value));
        ends.into_iter().for_each(|node| self.tick(node));
    }

    /// Puts the node on the rim if it is not there.
    fn place(&mut self, node: Part) -> usize {
        self.rim.iter().rposition(|&it| it == node).unwrap_or_else(|| {
            let next = |link: &Link| if self.has_edges { link.edge } else { link.to };
            let touched = self.links[node as usize].iter().map(next).chain([node]);
            self.due.extend(touched.filter(|&part| self.fixed[part as usize].is_some()));
            self.actions.push(Action::Enter(node));
            self.rim.push(node);
            self.rim.len() - 1
        })
    }

    fn tick(&mut self, node: Part) {
        self.left[node as usize] -= 1;
        if self.left[node as usize] == 0 {
            let place = self.place(node);
            self.rim.remove(place);
            self.actions.push(Action::Leave(place));
        }
    }
}

//! Why chosen nodes cannot be connected: a wall of lost parts between two of them.

use super::flood::{Flood, Step};
use super::selection::Selection;
use super::topology::Part;
use crate::constraints::known::Known;
use crate::terms::words::{MOST_NAMED, all_of};

/// Each side is flooded this far at first, and then so many times farther, so that the search costs
/// about as much as the smaller side.
const FIRST_REACH: usize = 16;
const REACH_GROWTH: usize = 4;
/// Holes are looked for up to this many times the size of the side that they lie in.
const HOLE_REACH: usize = 8;

#[derive(Default)]
pub(super) struct Cut {
    /// Two chosen nodes.
    pub sides: [Part; 2],
    /// Lost parts, one of which is on every way between the two.
    pub wall: Vec<Part>,
    flood: Flood,
    inside: Vec<Part>,
}

impl Cut {
    /// Looks for one round the smallest area that holds one of the `seeds` and a chosen node.
    /// `hints` are nodes that may be chosen, the best to cite first.
    pub fn find(
        &mut self,
        selection: &Selection,
        known: &impl Known,
        seeds: &[Part],
        hints: &[Part],
    ) -> Option<()> {
        let is_chosen = |node: &Part| selection.is_chosen(*node, known);
        let graph = &selection.graph;
        let (mut reach, mut is_unfinished) = (FIRST_REACH, true);
        while std::mem::take(&mut is_unfinished) {
            let round = self.flood.new_stamp(graph);
            for &seed in seeds {
                if self.flood.marks[seed as usize] >= round || selection.is_lost(seed, known) {
                    continue;
                }
                let is_enclosed = self.flood.fill(graph, seed, reach, |link, mark| {
                    match selection.is_passable(link, known) {
                        // That flood was in the same area, and found it too large.
                        true if mark >= round => Step::Stop,
                        is_passable => Step::enter_if(is_passable),
                    }
                });
                is_unfinished |= !is_enclosed;
                let chosen =
                    self.flood.nodes.iter().copied().filter(|it| is_enclosed && is_chosen(it));
                if let Some(inner) = chosen.min_by_key(|&node| selection.age(node, true, known)) {
                    let mut all = hints.iter().copied().chain(graph.nodes());
                    let outer = all.find(|node| !self.flood.has(*node) && is_chosen(node))?;
                    self.sides = [inner, outer];
                    self.trace_wall(selection, known);
                    return Some(());
                }
            }
            reach *= REACH_GROWTH;
        }
        None
    }

    /// Lists the border of the area just flooded, but for what only fences off holes in it.
    fn trace_wall(&mut self, selection: &Selection, known: &impl Known) {
        let Self { sides, wall, flood, inside } = self;
        let graph = &selection.graph;
        std::mem::swap(inside, &mut flood.nodes);
        let area = flood.marks[sides[0] as usize];
        let [walled, outer, hole] = [(); 3].map(|()| flood.new_stamp(graph));
        let links = || inside.iter().flat_map(|&node| graph.links(node));
        // Of a lost node and its lost edge, the earlier is likely the cause of the other.
        wall.clear();
        for link in links() {
            let mark = &mut flood.marks[link.to as usize];
            if *mark < area
                && selection.is_lost(link.to, known)
                && (!selection.is_lost(link.edge, known)
                    || selection.age(link.to, false, known)
                        <= selection.age(link.edge, false, known))
            {
                *mark = walled;
                wall.push(link.to);
            }
        }

        flood.marks[sides[1] as usize] = outer;
        let mut leads_out = |node: Part| {
            if flood.marks[node as usize] < area {
                let is_hole = flood.fill(graph, node, HOLE_REACH * inside.len(), |_, mark| {
                    if mark == outer { Step::Stop } else { Step::enter_if(mark < area) }
                });
                for &node in &flood.nodes {
                    flood.marks[node as usize] = if is_hole { hole } else { outer };
                }
            }
            flood.marks[node as usize] == outer
        };
        wall.retain(|&node| graph.links(node).iter().any(|link| leads_out(link.to)));
        wall.extend(links().filter(|link| leads_out(link.to)).map(|link| link.edge));
    }

    /// `a would be cut off from b by c and d`
    pub fn in_words(
        selection: &Selection,
        known: &impl Known,
        name: impl Fn(Part) -> String,
    ) -> Option<String> {
        let mut cut = Self::default();
        cut.find(selection, known, &Vec::from_iter(selection.graph.nodes()), &[])?;
        if cut.wall.len() > MOST_NAMED {
            cut.wall.clear();
        }
        let by = if cut.wall.is_empty() { "" } else { " by " };
        let [inner, outer] = cut.sides.map(&name);
        cut.wall.sort_unstable();
        Some(format!("{inner} would be cut off from {outer}{by}{}", all_of(cut.wall, name)))
    }
}

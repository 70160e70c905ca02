//! A graph without what has long been decided. Most of a puzzle soon is, and a walk need not see it.

use super::mirror::Mirror;
use super::selection::Selection;
use super::topology::{Link, Part};
use crate::terms::Partition;

/// It is brought up to date after so many walks, and twice as many each time that search has undone
/// what it rested on.
const FIRST_PERIOD: u32 = 4;
/// It is made anew only if that drops one in so many of the parts that it has.
const MIN_SHRINKAGE: usize = 6;

/// Lost parts are left out, and chosen nodes that are joined are one node, their *leader*.
pub(super) struct Skeleton {
    /// By node.
    pub leaders: Vec<Part>,
    /// By leader: how many nodes it stands for, and where its links start.
    pub sizes: Vec<u32>,
    starts: Vec<u32>,
    links: Vec<Link>,
    /// It rests on so many of the mirror's first parts.
    basis: usize,
    /// So many have stayed decided through the walks of this period.
    lasting: usize,
    walks: u32,
    period: u32,
}

impl Skeleton {
    pub fn new() -> Self {
        let (leaders, sizes, starts, links) = Default::default();
        Self {
            leaders,
            sizes,
            starts,
            links,
            basis: 0,
            lasting: usize::MAX,
            walks: 0,
            period: FIRST_PERIOD,
        }
    }

    /// Backtracking has left so many parts decided.
    #[inline]
    pub fn note_decided(&mut self, count: usize) {
        self.lasting = self.lasting.min(count);
    }

    /// Makes it fit for the next walk.
    pub fn prepare(&mut self, selection: &Selection, mirror: &Mirror) {
        self.walks += 1;
        let (lasting, is_undone) = (self.lasting.min(mirror.decided()), self.lasting < self.basis);
        if is_undone || self.starts.is_empty() {
            self.period = self.period.saturating_mul(1 + u32::from(is_undone));
            self.build(selection, &mirror.trail()[..lasting], mirror);
        } else if self.walks < self.period {
            return;
        } else if MIN_SHRINKAGE * (lasting - self.basis) > selection.literals.len() - self.basis {
            self.build(selection, &mirror.trail()[..lasting], mirror);
        }
        (self.walks, self.lasting) = (0, usize::MAX);
    }

    fn build(&mut self, selection: &Selection, decided: &[Part], mirror: &Mirror) {
        let (graph, mut states) = (&selection.graph, vec![None; mirror.states.len()]);
        decided.iter().for_each(|&part| states[part as usize] = mirror.state(part));
        let state = |part: Part| states[part as usize];
        let edges = (graph.nodes().end..)
            .zip(graph.edges())
            .map(|(edge, &(a, b))| (edge, a as Part, b as Part));
        let live = edges
            .filter(|&(edge, a, b)| [edge, a, b].into_iter().all(|it| state(it) != Some(false)));
        let mut partition = Partition::new(graph.node_count());
        for (edge, a, b) in live.clone() {
            let is_usable = state(edge) == Some(true) || !selection.chooses_edges();
            if is_usable && state(a) == Some(true) && state(b) == Some(true) {
                partition.join(a as usize, b as usize);
            }
        }
        let Self { leaders, sizes, starts, links, .. } = self;
        *leaders = (0..graph.node_count()).map(|node| partition.root(node) as Part).collect();
        (*sizes, *starts) = (vec![0; leaders.len()], vec![0; leaders.len() + 1]);
        leaders.iter().for_each(|&leader| sizes[leader as usize] += 1);
        let apart = live
            .map(|(edge, a, b)| (edge, leaders[a as usize], leaders[b as usize]))
            .filter(|it| it.1 != it.2);
        let ends =
            apart.flat_map(|(edge, a, b)| [(a, Link { to: b, edge }), (b, Link { to: a, edge })]);
        ends.clone().for_each(|(from, _)| starts[from as usize] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        *links = vec![Link { to: 0, edge: 0 }; starts[leaders.len()] as usize];
        for (from, link) in ends {
            starts[from as usize] -= 1;
            links[starts[from as usize] as usize] = link;
        }
        self.basis = decided.len();
    }

    #[inline]
    pub fn links(&self, node: Part) -> &[Link] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

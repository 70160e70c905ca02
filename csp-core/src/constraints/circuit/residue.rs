//! What is left of a circuit: the two ends of each path so far.

use crate::Domain;
use crate::constraints::residue::{Reading, Residue, State, Tie};

/// A state lists the paths that have an edge, in ascending order. Each ends at an unread node.
pub(in crate::constraints) struct Ends {
    /// Whether a node may stay out of the tour by leading to itself.
    may_skip: bool,
    /// By step: the nodes that no later operand can lead to, unless an earlier step has them.
    last_chances: Vec<Vec<usize>>,
}

/// The only entry of the state once a tour has closed. It is no path.
const CLOSED: i64 = -1;

impl Ends {
    pub fn of_tour(may_skip: bool) -> Box<dyn Residue> {
        Box::new(Self { may_skip, last_chances: Vec::new() })
    }
}

fn path(start: usize, end: usize) -> i64 {
    (end as i64) << 32 | start as i64
}

fn start_of(path: i64) -> usize {
    path as u32 as usize
}

fn end_of(path: i64) -> usize {
    (path >> 32) as usize
}

/// By node: those that may lead to it.
fn predecessors(domains: &[Domain]) -> Vec<Vec<usize>> {
    let nodes = Domain::from(0..domains.len() as i64);
    let mut lists = vec![Vec::new(); domains.len()];
    for (from, domain) in domains.iter().enumerate() {
        domain.intersection(&nodes).iter().for_each(|to| lists[to as usize].push(from));
    }
    lists
}

/// Where the path that starts at `node` ends, if nothing leads to it once `step` is read.
fn end_from(node: usize, reading: &Reading, step: usize, state: &[i64]) -> Option<usize> {
    match state.iter().find(|&&it| start_of(it) == node || end_of(it) == node) {
        Some(&path) => (start_of(path) == node).then(|| end_of(path)),
        None => (reading.steps[node] > step).then_some(node),
    }
}

impl Residue for Ends {
    fn ties(&self, domains: &[Domain]) -> Vec<Tie> {
        let around =
            |(node, from): (usize, Vec<usize>)| Tie::among([vec![node], from].concat(), 4.0);
        predecessors(domains).into_iter().enumerate().map(around).collect()
    }

    fn pairs_listed(&self, domains: &[Domain]) -> u64 {
        domains.iter().map(|domain| domain.len().min(domains.len() as u64)).sum()
    }

    fn begin(&mut self, reading: &Reading) -> State {
        self.last_chances = vec![Vec::new(); reading.order.len()];
        for (node, from) in predecessors(&reading.domains).iter().enumerate() {
            let last = from.iter().map(|&it| reading.steps[it]).max();
            self.last_chances[last.unwrap_or(0)].push(node);
        }
        Vec::new()
    }

    fn read(&mut self, reading: &Reading, step: usize, value: i64, state: &mut State) -> bool {
        let Some(to) = usize::try_from(value).ok().filter(|&to| to < reading.order.len()) else {
            return false;
        };
        let from = reading.order[step];
        if state[..] == [CLOSED] {
            return to == from;
        }
        let arriving = state.iter().position(|&path| end_of(path) == from);
        let start = arriving.map_or(from, |at| start_of(state.remove(at)));
        if to == start && !(self.may_skip && to == from) {
            state.push(CLOSED);
            return state.len() == 1 && (self.may_skip || reading.is_last(step));
        } else if to != start {
            let Some(end) = end_from(to, reading, step, state) else { return false };
            match state.binary_search_by_key(&end, |&path| end_of(path)) {
                Ok(at) => state[at] = path(start, end),
                Err(at) => state.insert(at, path(start, end)),
            }
        }
        self.last_chances[step].iter().all(|&node| end_from(node, reading, step, state).is_none())
    }
}

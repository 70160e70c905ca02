//! A component as the search for an order sees it: nodes, and ties that cost states while cut.

use crate::merging::component::{Component, Known};
use crate::merging::role::Role;
use crate::terms::{Sorting, ascending};

/// A helper that is a function of at most so many nodes is no node itself: it is read as soon as
/// they are, so they stand for it in its ties.
const MAX_INPUTS: usize = 4;
/// No estimate needs to tell larger numbers of states apart, and sums of these stay exact.
const MAX_SPAN: f64 = (1u64 << 40) as f64;

/// A logarithm to base 2, in 256ths.
pub(super) type Bits = i64;

/// Linear between powers of two, and unlike `f64::log2` the same on every machine.
pub(super) fn log(number: f64) -> Bits {
    (number.to_bits() as i64 - 1f64.to_bits() as i64) >> (f64::MANTISSA_DIGITS - 1 - 8)
}

/// The inverse of `log`. Past any feasible size it grows only linearly, so as not to overflow.
pub(super) fn exp(bits: Bits) -> f64 {
    let tame = bits.min(900 << 8);
    let power = f64::from_bits(((tame << (f64::MANTISSA_DIGITS - 1 - 8)) as u64) + 1f64.to_bits());
    power * (1 + bits - tame) as f64
}

pub(super) struct Tie {
    /// Distinct nodes, each with the most that it adds to the number of states.
    pub members: Vec<(usize, i64)>,
    pub cap: Bits,
}

pub(super) struct Graph {
    /// By node: its variable.
    pub vars: Vec<usize>,
    /// By node: the size of its domain.
    pub bits: Vec<Bits>,
    pub ties: Vec<Tie>,
    /// By node: its ties, each with its span there.
    pub ties_of: Vec<Vec<(usize, i64)>>,
    /// By node: variables that are no nodes, each with those that it follows, this node among them.
    pub followers: Vec<Vec<(usize, Vec<usize>)>>,
}

impl Graph {
    pub fn new(component: &Component, roles: &[Role]) -> Self {
        let (vars, inputs) = contract(component, roles);
        let bits_of = |var: usize| log(component.domains[var].len() as f64);
        let mut ties = Vec::new();
        for part in &component.parts {
            for tie in part.residue.ties(&part.domains) {
                let (mut members, mut bits) = (Vec::new(), 0);
                for (place, span) in tie.members {
                    let Some(var) = part.operands[place].1 else { continue };
                    members.extend(inputs[var].iter().map(|&it| (it, span.min(MAX_SPAN) as i64)));
                    bits += bits_of(var);
                }
                members.order();
                members.dedup_by_key(|member| member.0);
                if members.len() > 1 {
                    ties.push(Tie { members, cap: log(tie.states).min(bits / 2) });
                }
            }
        }
        Self::of(vars, ties, bits_of).without_followers(bits_of)
    }

    fn of(vars: Vec<usize>, ties: Vec<Tie>, bits_of: impl Fn(usize) -> Bits) -> Self {
        let mut ties_of = vec![Vec::new(); vars.len()];
        for (id, tie) in ties.iter().enumerate() {
            tie.members.iter().for_each(|&(node, span)| ties_of[node].push((id, span)));
        }
        let (bits, followers) =
            (vars.iter().map(|&var| bits_of(var)).collect(), vec![Vec::new(); vars.len()]);
        Self { vars, bits, ties, ties_of, followers }
    }

    /// The few nodes that are all that `node` is tied to, if they are tied to each other anyway.
    /// Like a helper, it is then best read right after them. Ties of a single bit are passed over.
    fn leaders(&self, node: usize) -> Option<Vec<usize>> {
        let is_slight =
            |tie: usize| self.members(tie).len() > MAX_INPUTS + 1 && self.ties[tie].cap <= log(2.0);
        let ties = self.ties_of[node].iter().map(|it| it.0).filter(|&tie| !is_slight(tie));
        let longest = ties.clone().max_by_key(|&tie| self.members(tie).len())?;
        let is_within =
            |tie| self.members(tie).all(|it| self.members(longest).any(|other| other == it));
        let is_follower = self.members(longest).len() <= MAX_INPUTS + 1 && { ties }.all(is_within);
        is_follower.then(|| self.members(longest).filter(|&it| it != node).collect())
    }

    fn without_followers(self, bits_of: impl Fn(usize) -> Bits) -> Self {
        let (mut followers, mut is_follower) =
            (vec![Vec::new(); self.len()], vec![false; self.len()]);
        for node in 0..self.len() {
            let leaders = self.leaders(node).filter(|it| it.iter().all(|&it| !is_follower[it]));
            let Some(leaders) = leaders.filter(|_| followers[node].is_empty()) else { continue };
            is_follower[node] = true;
            let follower = (self.vars[node], leaders.iter().map(|&it| self.vars[it]).collect());
            leaders.iter().for_each(|&leader| followers[leader].push(follower.clone()));
        }
        let kept: Vec<_> = (0..self.len()).filter(|&node| !is_follower[node]).collect();
        let mut ties = self.ties;
        for tie in &mut ties {
            tie.members.retain_mut(|it| kept.binary_search(&it.0).map(|node| it.0 = node).is_ok());
        }
        ties.retain(|tie| tie.members.len() > 1);
        let followers = kept.iter().map(|&node| std::mem::take(&mut followers[node])).collect();
        Self {
            followers,
            ..Self::of(kept.iter().map(|&it| self.vars[it]).collect(), ties, bits_of)
        }
    }

    pub fn len(&self) -> usize {
        self.vars.len()
    }

    /// The members of all ties: about what one pass over the graph costs.
    pub fn size(&self) -> usize {
        self.len() + self.ties_of.iter().map(Vec::len).sum::<usize>()
    }

    pub fn members(&self, tie: usize) -> impl ExactSizeIterator<Item = usize> {
        self.ties[tie].members.iter().map(|member| member.0)
    }
}

/// The variables that are nodes, and for each variable the nodes that stand for it.
fn contract(component: &Component, roles: &[Role]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let count = component.vars.len();
    let mut is_helper = vec![false; count];
    for part in &component.parts {
        for &(var, is_determined) in &part.vars {
            is_helper[var] |= is_determined && (!part.is_symmetric || roles[var] != Role::Chosen);
        }
    }
    let mut known = Known::new(component);
    known.learn((0..count).filter(|&var| !is_helper[var]));
    (0..count).for_each(|var| known.learn([var]));

    let mut inputs = vec![Vec::new(); count];
    for (var, part) in known.history {
        let arguments = part.iter().flat_map(|&part| &component.parts[part].vars);
        let all = ascending(arguments.flat_map(|it| &inputs[it.0]).copied());
        inputs[var] = if (1..=MAX_INPUTS).contains(&all.len()) { all } else { vec![var] };
    }
    let vars: Vec<_> = (0..count).filter(|&var| inputs[var] == [var]).collect();
    inputs.iter_mut().flatten().for_each(|var| *var = vars.partition_point(|it| it < var));
    (vars, inputs)
}

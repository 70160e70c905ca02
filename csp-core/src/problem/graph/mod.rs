//! A model's rules as one graph, in which equal parts are one node.
//!
//! Every node has a value in every assignment: where a function has none, a stand-in takes its
//! place and a condition says so. Nodes come after their operands, so a loop visits them in order.

mod functions;
mod logic;
mod unary;

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::{SmallVec, smallvec};

pub(crate) use self::functions::Partial;
pub(crate) use self::logic::{allowed_by, negation};
use crate::constraints::Rule;
use crate::terms::{Function, Map, Range, Relation, Sorting, Terms, Test};
use crate::{Consistency, ConstraintId, Domain, Expr, IntVar, sum};

/// The most that a sole variable may span, and the most nodes that a function of it may have, for
/// the work on each node to stay small.
const MAX_SPAN: u64 = 64;
const MAX_NODES: u8 = 16;

/// A variable of the model, by its index, or a node. Those come after all the variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A *view* is a sum of at most one term, with a coefficient of ±1. A *literal* is a view that is
/// always 0 or 1.
pub(crate) type Sum = Terms<Slot>;

/// The model's constraints from which something follows, in ascending order.
pub(crate) type Origins = SmallVec<[ConstraintId; 4]>;

/// Its operands are views, except that of a `Sum` or a comparison.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub function: Function,
    pub operands: Box<[Sum]>,
}

/// Something that must hold. Its operands are views, except that of a comparison.
#[derive(Clone)]
pub(crate) struct Statement {
    pub rule: Rule,
    pub operands: Box<[Sum]>,
    pub consistency: Consistency,
    pub origins: Origins,
    /// Whether the other statements imply this one.
    pub is_implied: bool,
}

impl Statement {
    pub fn new(rule: Rule, operands: impl Into<Box<[Sum]>>, origins: Origins) -> Self {
        let (operands, consistency) = (operands.into(), Consistency::Auto);
        Self { rule, operands, consistency, origins, is_implied: false }
    }

    /// That a sum stands in a relation to 0.
    pub fn compare(sum: Sum, relation: Relation, origins: Origins) -> Self {
        Self::new(Rule::Holds(Test::Compare(relation)), [sum], origins)
    }

    /// With repeats.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + Clone {
        slots(&self.operands)
    }

    /// The sum that it compares with 0, and how.
    pub fn comparison(&self) -> Option<(&Sum, Relation)> {
        match self.rule {
            Rule::Holds(Test::Compare(relation)) => Some((&self.operands[0], relation)),
            _ => None,
        }
    }
}

pub(crate) fn slots(sums: &[Sum]) -> impl Iterator<Item = Slot> + Clone {
    sums.iter().flat_map(|sum| &sum.terms).map(|term| term.1)
}

pub(crate) fn union<'a>(all: impl IntoIterator<Item = &'a Origins>) -> Origins {
    let mut origins: Origins = all.into_iter().flatten().copied().collect();
    origins.order();
    origins.dedup();
    origins
}

/// The only variable that a node depends on, and how many nodes it takes to evaluate.
#[derive(Clone, Copy)]
struct Sole(Slot, u8);

#[derive(Clone, Default)]
pub(crate) struct Graph {
    /// By slot. The ends of `i64` stand for no bound.
    pub domains: Vec<Domain>,
    nodes: Vec<Node>,
    /// By node.
    soles: Vec<Option<Sole>>,
    /// The hashes and places of the nodes that may be shared. Growing it then reads no node.
    table: HashTable<(u64, u32)>,
}

impl Graph {
    pub fn new(domains: Vec<Domain>) -> Self {
        Self { domains, ..Self::default() }
    }

    pub fn var_count(&self) -> usize {
        self.domains.len() - self.nodes.len()
    }

    pub fn is_var(&self, slot: Slot) -> bool {
        slot.index() < self.var_count()
    }

    pub fn node(&self, slot: Slot) -> Option<&Node> {
        self.nodes.get(slot.index().checked_sub(self.var_count())?)
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (Slot, &Node)> + ExactSizeIterator {
        (self.var_count() as u32..self.domains.len() as u32).map(Slot).zip(&self.nodes)
    }

    pub fn domain(&self, slot: Slot) -> &Domain {
        &self.domains[slot.index()]
    }

    pub fn range(&self, sum: &Sum) -> Range {
        range(sum, &self.domains)
    }

    /// The sum's value, if it has only one.
    pub fn value(&self, sum: &Sum) -> Option<i128> {
        self.range(sum).value()
    }

    /// Fixes a variable that no statement has and no question is about.
    pub fn retire(&mut self, var: Slot) {
        self.domains[var.index()] = [self.domain(var).bounds().0].into();
    }

    /// Later nodes share nothing with the earlier ones.
    pub fn stop_sharing(&mut self) {
        self.table = HashTable::new();
    }

    pub fn find(&self, node: &Node) -> Option<Slot> {
        self.find_hashed(FixedState::default().hash_one(node), node)
    }

    fn find_hashed(&self, hash: u64, node: &Node) -> Option<Slot> {
        let (_, place) = self.table.find(hash, |it| self.nodes[it.1 as usize] == *node)?;
        Some(Slot(self.var_count() as u32 + place))
    }

    /// The node as it stands, or the one that equals it.
    fn add(&mut self, function: Function, operands: impl Into<Box<[Sum]>>) -> Sum {
        let node = Node { function, operands: operands.into() };
        let hash = FixedState::default().hash_one(&node);
        if let Some(slot) = self.find_hashed(hash, &node) {
            return slot.into();
        }
        let range = node.range(&self.domains);
        if let Some(value) = range.value().filter(|_| range.is_within(Domain::MIN, Domain::MAX)) {
            return Sum::constant(value);
        }
        let (slot, place) = (Slot(self.domains.len() as u32), self.nodes.len() as u32);
        self.soles.push(self.sole_of(&node));
        self.domains.push(range.into());
        self.nodes.push(node);
        self.table.insert_unique(hash, (hash, place), |it| it.0);
        slot.into()
    }

    fn sole(&self, slot: Slot) -> Option<Sole> {
        match slot.index().checked_sub(self.var_count()) {
            Some(place) => self.soles[place],
            None => {
                let (min, max) = self.domain(slot).bounds();
                (max.abs_diff(min) < MAX_SPAN).then_some(Sole(slot, 0))
            }
        }
    }

    fn sole_among(&self, function: &Function, operands: &[Sum]) -> Option<Sole> {
        if matches!(function, Function::Holds(nested) if nested.rule().0.is_opaque()) {
            return None;
        }
        let mut soles = slots(operands).map(|slot| self.sole(slot));
        let add = |Sole(var, size): Sole, next: Option<Sole>| {
            next.filter(|it| it.0 == var).map(|it| Sole(var, size.saturating_add(it.1)))
        };
        let first = soles.next()??;
        soles.try_fold(first, add)
    }

    fn sole_of(&self, node: &Node) -> Option<Sole> {
        let sole = self.sole_among(&node.function, &node.operands);
        sole.filter(|it| it.1 < MAX_NODES).map(|Sole(var, size)| Sole(var, size + 1))
    }

    /// By slot: how many operands refer to it, of the statements and the nodes that those need.
    pub fn uses<'a>(&self, statements: impl IntoIterator<Item = &'a Statement>) -> Vec<u32> {
        let mut uses = vec![0; self.domains.len()];
        statements.into_iter().flat_map(Statement::slots).for_each(|it| uses[it.index()] += 1);
        for (slot, node) in self.nodes().rev() {
            if uses[slot.index()] > 0 {
                slots(&node.operands).for_each(|it| uses[it.index()] += 1);
            }
        }
        uses
    }

    /// By slot: what it stands for, given the model's variables.
    pub fn expressions(&self, vars: impl Iterator<Item = IntVar>) -> Vec<Expr> {
        let mut all = Vec::from_iter(vars.map(Expr::from));
        for node in &self.nodes {
            let number = |it: i128| {
                let constant = i64::try_from(it);
                Expr { overflowed: constant.is_err(), ..constant.unwrap_or(0).into() }
            };
            let expr = |it: &Sum| {
                sum(it.terms.iter().map(|term| &all[term.1.index()] * number(term.0)))
                    + number(it.constant)
            };
            let operands = Vec::from_iter(node.operands.iter().map(expr));
            all.push(Expr::call(node.function.clone(), operands));
        }
        all
    }
}

impl Node {
    pub fn range(&self, domains: &[Domain]) -> Range {
        let ranges = self.operands.iter().map(|operand| range(operand, domains));
        let ranges: SmallVec<[_; 4]> = match (&self.function, &self.operands[..]) {
            (Function::Times, [x, y]) if x == y => ranges.map(Range::abs).collect(),
            _ => ranges.collect(),
        };
        self.function.range(&ranges)
    }
}

/// No domain is empty.
pub(crate) fn range(sum: &Sum, domains: &[Domain]) -> Range {
    let term = |&(factor, slot): &(i128, Slot)| Range::from(&domains[slot.index()]).scaled(factor);
    sum.terms.iter().map(term).fold(Range::of(sum.constant), Range::plus)
}

/// What `sum ≤ 0` leaves of each slot. One is bounded if all the other terms have a least value.
pub(crate) fn room(
    sum: &Sum,
    domains: &[Domain],
    is_wanted: impl Fn(Slot) -> bool,
) -> Vec<(Slot, Range)> {
    let least = |&(factor, slot): &(i128, Slot)| {
        let least = Range::from(&domains[slot.index()]).scaled(factor).min;
        (least > Range::ALL.min).then_some(least)
    };
    let infinite = sum.terms.iter().filter(|term| least(term).is_none()).count();
    let slack = sum.terms.iter().filter_map(least).try_fold(-sum.constant, i128::checked_sub);
    let bound = |term @ &(factor, slot): &(i128, Slot)| {
        let own = least(term);
        (is_wanted(slot) && infinite == usize::from(own.is_none())).then_some(())?;
        let most = slack?.checked_add(own.unwrap_or(0))?.div_euclid(factor.abs());
        Some((slot, Range::new(Range::ALL.min, most).scaled(factor.signum())))
    };
    sum.terms.iter().filter_map(bound).collect()
}

impl Sum {
    /// The slot, if that is all it is.
    pub fn bare(&self) -> Option<Slot> {
        self.only().filter(|&slot| *self == slot.into())
    }

    /// With other sums in the place of some slots, unless that overflows.
    pub fn substituted(&self, copies: &Map<Slot, Self>) -> Option<Self> {
        let term = |&(factor, slot): &(i128, Slot)| {
            copies.get(&slot).unwrap_or(&slot.into()).scaled(factor)
        };
        let terms = self.terms.iter().map(term).collect::<Option<Vec<_>>>()?;
        Self::total(&terms).plus_constant(self.constant).scaled(1)
    }
}

impl From<Slot> for Sum {
    fn from(slot: Slot) -> Self {
        Self { terms: smallvec![(1, slot)], constant: 0 }
    }
}

impl From<IntVar> for Slot {
    fn from(var: IntVar) -> Self {
        Self(var.index)
    }
}

//! Some statements with their variables numbered from 0, so that equal ones are evaluated once.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Domain;
use crate::constraints::Rule;
use crate::constraints::clause::Clause;
use crate::problem::graph::{Graph, Node, Slot, Statement, Sum, slots};
use crate::terms::{Range, Test};

/// More nodes than this are no rule of a puzzle, and finding them all would not be linear.
const MAX_NODES: usize = 512;

/// Its slots are the variables and then the nodes.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape {
    domains: Vec<Domain>,
    nodes: Vec<Node>,
    checks: Vec<(Check, Box<[Sum]>)>,
}

/// A global constraint equals only itself, as its data cannot be compared.
struct Check(Rule);

impl Check {
    fn key(&self) -> (&'static str, Option<&Test>, *const ()) {
        let (test, data) = match &self.0 {
            Rule::Holds(test) | Rule::Reified(test, _) => (Some(test), std::ptr::null()),
            Rule::Global(global) if !global.is::<Clause>() => (None, Arc::as_ptr(global).cast()),
            _ => (None, std::ptr::null()),
        };
        (self.0.kind(), test, data)
    }
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Check {}

impl Hash for Check {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// Every assignment of some variables, and whether it is allowed.
#[derive(Default)]
pub(super) struct Listing {
    pub arity: usize,
    /// The assignments, end to end.
    pub values: Vec<i64>,
    pub allowed: Vec<bool>,
    /// By assignment: the first operand of the first statement.
    pub results: Vec<i128>,
}

impl Shape {
    /// Unless there are too many nodes, or some number is too large to be sure of.
    pub fn new(graph: &Graph, scope: &[Slot], statements: &[&Statement]) -> Option<Self> {
        let mut cone = Vec::new();
        let mut pending = Vec::from_iter(statements.iter().flat_map(|it| it.slots()));
        while let Some(slot) = pending.pop() {
            if let (Some(node), Err(place)) = (graph.node(slot), cone.binary_search(&slot)) {
                let fits = Range::from(graph.domain(slot)).is_within(Domain::MIN, Domain::MAX);
                (fits && cone.len() < MAX_NODES).then_some(())?;
                cone.insert(place, slot);
                pending.extend(slots(&node.operands));
            }
        }
        let local = |sum: &Sum| {
            graph.range(sum).is_within(i64::MIN, i64::MAX).then_some(())?;
            let mut local = Sum::constant(sum.constant);
            for &(factor, slot) in &sum.terms {
                let place = scope
                    .binary_search(&slot)
                    .or_else(|_| cone.binary_search(&slot).map(|it| scope.len() + it));
                match place {
                    Ok(place) => local.terms.push((factor, Slot(place as u32))),
                    Err(_) => local.constant += factor * i128::from(graph.domain(slot).value()?),
                }
            }
            Some(local)
        };
        let all = |sums: &[Sum]| sums.iter().map(local).collect::<Option<Box<[_]>>>();
        let node = |&slot: &Slot| {
            let Node { function, operands } = graph.node(slot)?;
            Some(Node { function: function.clone(), operands: all(operands)? })
        };
        let check = |it: &&Statement| Some((Check(it.rule.clone()), all(&it.operands)?));
        Some(Self {
            domains: scope.iter().map(|&var| graph.domain(var).clone()).collect(),
            nodes: cone.iter().map(node).collect::<Option<_>>()?,
            checks: statements.iter().map(check).collect::<Option<_>>()?,
        })
    }

    fn assignments(&self) -> u64 {
        self.domains.iter().map(Domain::len).product()
    }

    pub fn effort(&self) -> u64 {
        let operands =
            self.nodes.iter().map(|it| &it.operands).chain(self.checks.iter().map(|it| &it.1));
        self.assignments() * operands.map(|it| 1 + it.len() as u64).sum::<u64>()
    }

    pub fn evaluate(&self) -> Listing {
        let choices = Vec::from_iter(self.domains.iter().map(|it| Vec::from_iter(it.iter())));
        let mut listing = Listing { arity: choices.len(), ..Listing::default() };
        let (mut values, mut operands) = (Vec::<i128>::new(), Vec::new());
        let load = |operands: &mut Vec<i128>, sums: &[Sum], values: &[i128]| {
            operands.clear();
            operands.extend(sums.iter().map(|sum| sum.value(|slot| values[slot.index()])));
        };
        // By slot: the first variable that it depends on. The first changes most often.
        let mut firsts = Vec::from_iter(0..choices.len());
        for node in &self.nodes {
            firsts.push(slots(&node.operands).map(|it| firsts[it.index()]).min().unwrap_or(0));
        }
        values
            .extend(choices.iter().map(|it| i128::from(it[0])).chain(self.nodes.iter().map(|_| 0)));
        let (mut places, mut changed) = (vec![0; choices.len()], choices.len());
        for _ in 0..self.assignments() {
            listing.values.extend(values[..choices.len()].iter().map(|&it| it as i64));
            for (slot, node) in
                (choices.len()..).zip(&self.nodes).filter(|it| firsts[it.0] <= changed)
            {
                load(&mut operands, &node.operands, &values);
                values[slot] = node.function.apply(&operands).expect("a node has a value");
            }
            let first = self.checks[0].1.first();
            listing.results.extend(first.map(|sum| sum.value(|slot| values[slot.index()])));
            listing.allowed.push(self.checks.iter().all(|(check, sums)| {
                load(&mut operands, sums, &values);
                check.0.holds(&operands)
            }));
            for (var, (place, choices)) in places.iter_mut().zip(&choices).enumerate() {
                *place = if *place + 1 < choices.len() { *place + 1 } else { 0 };
                (values[var], changed) = (choices[*place].into(), var);
                if *place > 0 {
                    break;
                }
            }
        }
        listing
    }
}

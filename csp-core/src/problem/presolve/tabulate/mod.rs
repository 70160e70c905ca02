//! Makes one relation of all that is said about a few small variables, by trying every assignment.
//! Nothing of the spelling is then left, and the relation is read for what it is.

mod reading;
mod shape;

use std::rc::Rc;

use indexmap::map::Entry;
use smallvec::SmallVec;

use self::reading::Reading;
use self::shape::{Listing, Shape};
use super::rewrite::replace;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Origins, Slot, Statement, Sum, slots, union};
use crate::terms::{Function, Map, Relation, Sorting, Test};

/// Four digits of a sudoku are the most that a relation may be over.
const MAX_VARIABLES: usize = 5;
const MAX_ASSIGNMENTS: u64 = 1 << 13;
/// The engines keep a relation of two in a word for each value.
const MAX_VALUES: u64 = 64;
/// Inequalities between larger domains are mostly times, on which learning does far better with
/// bounds than with values.
const MAX_ORDERED_VALUES: u64 = 16;
/// So many literals of a clause and its parts are looked into, as those may be shared without end.
const MAX_LINKS: usize = 32;
/// Evaluations of a node or an operand, in all and for each statement: some 10 ms, and about as
/// long again as the other passes take. Equal shapes are evaluated once.
const BASE_EFFORT: u64 = 1 << 20;
const EFFORT_PER_STATEMENT: u64 = 64;

/// Open variables, in ascending order.
pub(super) type Scope = SmallVec<[Slot; MAX_VARIABLES]>;

pub(super) struct Tabulator {
    /// By node, so far: its variables, if they are few and small.
    scopes: Vec<Option<Scope>>,
    readings: Map<Shape, Option<Rc<Reading>>>,
    listings: Map<Shape, Listing>,
    effort_left: u64,
}

impl Tabulator {
    pub fn new(statements: &[Statement]) -> Self {
        let effort_left = BASE_EFFORT + EFFORT_PER_STATEMENT * statements.len() as u64;
        Self { scopes: Vec::new(), readings: Map::default(), listings: Map::default(), effort_left }
    }

    fn joined(&self, graph: &Graph, slots: impl Iterator<Item = Slot>) -> Option<Scope> {
        let (mut scope, mut assignments) = (Scope::new(), 1);
        for slot in slots {
            let own = match slot.index().checked_sub(graph.var_count()) {
                Some(node) => &self.scopes[node].as_ref()?[..],
                None if graph.domain(slot).value().is_some() => continue,
                None => &[slot],
            };
            for &var in own {
                if let Err(place) = scope.binary_search(&var) {
                    let domain = graph.domain(var);
                    let is_small = domain.ranges().nth(MAX_VALUES as usize).is_none()
                        && domain.len() <= MAX_VALUES;
                    assignments *= is_small.then(|| domain.len())?;
                    (scope.len() < MAX_VARIABLES && assignments <= MAX_ASSIGNMENTS).then_some(())?;
                    scope.insert(place, var);
                }
            }
        }
        Some(scope)
    }

    /// The variables of some slots, if they are few and small.
    pub fn scope_of(
        &mut self,
        graph: &Graph,
        operands: impl Iterator<Item = Slot>,
    ) -> Option<Scope> {
        while let Some(node) = graph.node(Slot((graph.var_count() + self.scopes.len()) as u32)) {
            let is_opaque =
                matches!(&node.function, Function::Holds(it) if it.rule().0.is_opaque());
            self.scopes.push(self.joined(graph, slots(&node.operands)).filter(|_| !is_opaque));
        }
        self.joined(graph, operands)
    }

    /// The variables of a statement that can be tabulated.
    pub fn scope(&mut self, graph: &Graph, statement: &Statement) -> Option<Scope> {
        let is_fit = !statement.rule.is_opaque() && !matches!(statement.rule, Rule::Defines);
        self.scope_of(graph, statement.slots().filter(|_| is_fit)).filter(|_| is_fit)
    }

    fn read(&mut self, shape: Shape) -> Option<Rc<Reading>> {
        if let Some(known) = self.readings.get(&shape) {
            return known.clone();
        }
        self.effort_left = self.effort_left.checked_sub(shape.effort())?;
        let reading = Reading::of(&shape.evaluate()).map(Rc::new);
        self.readings.insert(shape, reading.clone());
        reading
    }

    fn list(&mut self, shape: Shape) -> Option<&Listing> {
        Some(match self.listings.entry(shape) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.effort_left = self.effort_left.checked_sub(new.key().effort())?;
                let listing = new.key().evaluate();
                new.insert(listing)
            }
        })
    }

    /// The assignments of some variables that statements about just those allow, unless there are
    /// more than `most`.
    pub fn rows(
        &mut self,
        graph: &Graph,
        scope: &[Slot],
        statements: &[&Statement],
        most: u64,
    ) -> Option<Vec<&[i64]>> {
        let listing = self.list(Shape::new(graph, scope, statements)?)?;
        if listing.allowed.iter().filter(|&&it| it).count() as u64 > most {
            return None;
        }
        let rows = listing.values.chunks(scope.len()).zip(&listing.allowed);
        Some(rows.filter(|it| *it.1).map(|it| it.0).collect())
    }

    /// Each pair of values of two variables, and what a sum over just those then comes to.
    pub fn points(
        &mut self,
        graph: &Graph,
        scope: [Slot; 2],
        sum: &Sum,
    ) -> Option<Vec<(i64, i64, i128)>> {
        let statement = Statement::compare(sum.clone(), Relation::Equal, Origins::new());
        let listing = self.list(Shape::new(graph, &scope, &[&statement])?)?;
        let rows = listing.values.chunks(2).zip(&listing.results);
        Some(rows.map(|(row, &result)| (row[0], row[1], result)).collect())
    }

    /// Whether a statement by itself would become a relation.
    pub fn takes(&mut self, graph: &Graph, statement: &Statement) -> bool {
        let shape =
            self.scope(graph, statement).and_then(|it| Shape::new(graph, &it, &[statement]));
        shape.and_then(|shape| self.read(shape)).is_some()
    }

    /// Unless it `merges`, each of the model's constraints stays apart from the others.
    pub fn run(mut self, graph: &mut Graph, statements: &mut Vec<Statement>, merges: bool) {
        let mut small = Vec::new();
        for (place, statement) in statements.iter().enumerate() {
            let scope = self.scope(graph, statement).filter(|it| may_gain(graph, statement, it));
            let scope = scope.filter(|it| !(merges && self.is_count(graph, statement, it)));
            small.extend(scope.map(|scope| (scope, place)));
        }
        self.spare_linked(graph, statements, &mut small);
        self.spare_shared(graph, statements, &mut small);
        small.order();

        let mut groups = Vec::from_iter(small.chunk_by(|a, b| {
            a.0 == b.0 && (merges || statements[a.1].origins == statements[b.1].origins)
        }));
        groups.order_by_key(|group| group[0].0.len());
        let mut replacements = Vec::new();
        for group in groups {
            let (scope, members) =
                (&group[0].0, Vec::from_iter(group.iter().map(|it| &statements[it.1])));
            let shape =
                is_worthwhile(graph, scope, &members).then(|| Shape::new(graph, scope, &members));
            let Some(reading) = shape.flatten().and_then(|shape| self.read(shape)) else {
                continue;
            };
            let origins = union(members.iter().map(|it| &it.origins));
            let mut new = reading.statements(graph, scope, &origins);
            if !merges {
                graph.stop_sharing();
            }
            // Disequalities may be part of a clique, which a table would hide.
            let kept = members.iter().filter(|it| reading.is_table() && is_disequality(graph, it));
            new.extend(kept.map(|&it| Statement { is_implied: true, ..it.clone() }));
            replacements.push((group[0].1, new));
            replacements.extend(group[1..].iter().map(|it| (it.1, Vec::new())));
        }
        replace(statements, replacements);
    }

    /// Whether it counts one test for each of three or more variables. That prunes as its table
    /// would, which has a row for nearly every assignment.
    fn is_count(&self, graph: &Graph, statement: &Statement, scope: &Scope) -> bool {
        let variables = |&(factor, slot): &(i128, Slot)| {
            let (min, max) = graph.domain(slot).bounds();
            let own = self.joined(graph, [slot].into_iter())?.len();
            (own == 0 || (own == 1 && factor.abs() == 1 && max.abs_diff(min) == 1)).then_some(own)
        };
        let sum = statement.comparison().filter(|_| scope.len() > 2);
        sum.and_then(|it| it.0.terms.iter().map(variables).sum()) == Some(scope.len())
    }

    /// Leaves alone each clause over several variables with a condition that a clause over others
    /// has too. Learning reasons about that condition, and tables would hide it.
    fn spare_linked(
        &self,
        graph: &Graph,
        statements: &[Statement],
        small: &mut Vec<(Scope, usize)>,
    ) {
        let is_compound = |slot: &Slot| {
            let node = slot.index().checked_sub(graph.var_count());
            node.is_some_and(|node| self.scopes[node].as_ref().is_some_and(|it| it.len() > 1))
        };
        let conditions = |(scope, place): &(Scope, usize)| {
            let statement = &statements[*place];
            let is_clause = scope.len() > 2 && statement.rule.is_clause();
            let mut found = Vec::from_iter(statement.slots().filter(|_| is_clause));
            let mut next = 0;
            while let Some(&slot) = found.get(next).filter(|_| next < MAX_LINKS) {
                let junction = graph.node(slot).filter(|it| it.function.is_truth());
                found.extend(junction.into_iter().flat_map(|it| slots(&it.operands)));
                next += 1;
            }
            let is_truth = |slot: &Slot| graph.node(*slot).is_some_and(|it| it.function.is_truth());
            found.into_iter().filter(is_truth).filter(is_compound)
        };
        // By condition: the scope of its clauses, unless they have several.
        let mut users = Map::<_, _>::default();
        for entry in &*small {
            for slot in conditions(entry) {
                let user = users.entry(slot).or_insert_with(|| Some(entry.0.clone()));
                user.take_if(|scope| *scope != entry.0);
            }
        }
        small.retain(|entry| conditions(entry).all(|slot| users[&slot].is_some()));
    }

    /// Leaves alone each statement with a part that a larger one needs a helper for anyway. Only
    /// through that helper do the two prune for each other.
    fn spare_shared(
        &self,
        graph: &Graph,
        statements: &[Statement],
        small: &mut Vec<(Scope, usize)>,
    ) {
        if graph.nodes().len() == 0 {
            return;
        }
        let is_large = |place: &usize| small.binary_search_by_key(place, |it| it.1).is_err();
        let uses =
            graph.uses((0..statements.len()).filter(is_large).map(|place| &statements[place]));
        // By slot: whether it is or has such a part.
        let mut is_tied = vec![false; uses.len()];
        for ((slot, node), scope) in graph.nodes().zip(&self.scopes) {
            let is_compound = scope.as_ref().is_none_or(|scope| scope.len() > 1);
            is_tied[slot.index()] = (is_compound && uses[slot.index()] > 0)
                || slots(&node.operands).any(|it| is_tied[it.index()]);
        }
        small.retain(|it| !statements[it.1].slots().any(|slot| is_tied[slot.index()]));
    }
}

fn is_plain(graph: &Graph, statement: &Statement) -> bool {
    statement.slots().all(|slot| graph.is_var(slot))
}

fn is_disequality(graph: &Graph, statement: &Statement) -> bool {
    matches!(statement.comparison(), Some((_, Relation::Different))) && is_plain(graph, statement)
}

/// Plain statements about Booleans are at their best as they are, and so are plain equations of
/// two, which may become views.
fn may_gain(graph: &Graph, statement: &Statement, scope: &Scope) -> bool {
    let is_boolean = scope.iter().all(|&var| graph.domain(var).len() == 2);
    let is_link = scope.len() == 2 && matches!(statement.comparison(), Some((_, Relation::Equal)));
    !(is_plain(graph, statement) && (is_boolean || is_link || scope.len() < 2))
}

/// How many helpers a statement would need for its functions, up to 2.
fn helpers(graph: &Graph, statement: &Statement) -> usize {
    let (mut count, mut pending): (_, SmallVec<[Slot; 8]>) = (0, statement.slots().collect());
    while let Some(slot) = pending.pop().filter(|_| count < 2) {
        let Some(node) = graph.node(slot) else { continue };
        let is_free = match node.function {
            Function::Sum => true,
            Function::Test(Test::In(_)) => {
                statement.rule.is_clause() && slots(&node.operands).all(|it| graph.is_var(it))
            }
            _ => false,
        };
        count += usize::from(!is_free);
        pending.extend(slots(&node.operands));
    }
    count
}

/// Whether it is an inequality, or a choice between some.
fn is_ordering(graph: &Graph, statement: &Statement) -> bool {
    let is_at_most = |literal| {
        let test = graph.as_test(literal);
        test.is_none_or(|(test, sum)| {
            test == Test::Compare(Relation::AtMost) && sum.terms.iter().all(|it| graph.is_var(it.1))
        }) && graph.truth_node(literal).is_none_or(|it| matches!(it.0.function, Function::Test(_)))
    };
    match &statement.rule {
        Rule::Holds(Test::Compare(Relation::AtMost))
        | Rule::Reified(Test::Compare(Relation::AtMost), _) => is_plain(graph, statement),
        rule => rule.is_clause() && statement.operands.iter().all(is_at_most),
    }
}

fn is_worthwhile(graph: &Graph, scope: &Scope, members: &[&Statement]) -> bool {
    let is_large = scope.iter().any(|&var| graph.domain(var).len() > MAX_ORDERED_VALUES);
    if is_large && members.iter().all(|it| is_ordering(graph, it) || is_disequality(graph, it)) {
        return false;
    }
    let helpers: usize = members.iter().map(|it| helpers(graph, it)).sum();
    let is_global = |it: &Statement| matches!(it.rule, Rule::Global(_)) && !it.rule.is_clause();
    // A function of plain operands has a propagator of its own, whose result needs no helper.
    let is_function = |it: &Statement| matches!(it.comparison(), Some((sum, Relation::Equal)) if sum.terms.len() <= 2);
    match (scope.len(), members) {
        (..=2, [only]) => {
            helpers > 0 || is_global(only) || matches!(only.rule, Rule::Holds(Test::In(_)))
        }
        (..=2, _) => !members.iter().all(|it| is_disequality(graph, it)),
        // A clause with one comparison prunes as a table would, and gives shorter reasons.
        (_, [only]) => helpers > usize::from(is_function(only) || only.rule.is_clause()),
        _ => helpers > 0,
    }
}

//! Reads statements as "so many of these variables have these values".

use crate::Domain;
use crate::constraints::{Operands, Rule};
use crate::problem::graph::{Graph, Node, Slot, Statement, Sum, allowed_by, negation, slots};
use crate::terms::{Function, Link, Map, Range, Sorting, Test};

/// The most places that one global constraint is read as: those of a permutation of 256.
const MAX_PLACES: usize = 1 << 16;

/// The most values of one variable in a fact. One that stands for a pair, as in Langford's, has two.
const MAX_VALUES: u64 = 3;

/// So many literals within a clause's own are looked into, as those may be shared without end.
const MAX_DISJUNCTS: usize = 256;

/// A variable and one of its values.
type Place = (Slot, i64);

/// How many of some places may be taken. A statement says no more than its facts.
pub(super) struct Fact {
    pub statement: usize,
    /// In ascending order.
    pub places: Vec<Place>,
    pub allows_none: bool,
    pub allows_one: bool,
    /// Whether it may allow two or more.
    pub allows_more: bool,
}

impl Fact {
    /// For a test of `factor · taken + constant`.
    fn new(
        statement: usize,
        mut places: Vec<Place>,
        test: &Test,
        factor: i128,
        constant: i128,
    ) -> Option<Self> {
        places.order();
        places.windows(2).all(|pair| pair[0] != pair[1]).then_some(())?;
        let more =
            Range::new(2, places.len().max(2) as i128).scaled(factor).plus(Range::of(constant));
        Some(Self {
            statement,
            allows_none: test.passes(constant),
            allows_one: test.passes(factor + constant),
            allows_more: places.first().map(|it| it.0) != places.last().map(|it| it.0)
                && test.verdict(more) != Some(false),
            places,
        })
    }

    /// In ascending order.
    pub fn vars(&self) -> Vec<Slot> {
        self.places.chunk_by(|a, b| a.0 == b.0).map(|own| own[0].0).collect()
    }

    /// The value of all its places, if they have the same.
    pub fn value(&self) -> Option<i64> {
        let value = self.places.first()?.1;
        self.places.iter().all(|place| place.1 == value).then_some(value)
    }
}

pub(super) struct Reader<'a> {
    pub graph: &'a Graph,
    /// For the model's Booleans that stand for a test of one variable: the values that pass.
    reified: Map<Slot, (Slot, Domain)>,
    /// By variable: whether no question is about it, and one operand alone has it.
    is_free: Vec<bool>,
}

impl<'a> Reader<'a> {
    /// `is_kept` is by variable.
    pub fn new(graph: &'a Graph, statements: &[Statement], is_kept: Option<&[bool]>) -> Self {
        let reified = |statement: &Statement| {
            let (Rule::Reified(test, Link::Iff), [sum, literal]) =
                (&statement.rule, &statement.operands[..])
            else {
                return None;
            };
            let (var, [(sign, boolean)]) =
                (sum.only()?, <[_; 1]>::try_from(&literal.terms[..]).ok()?);
            let allowed = allowed_by(sum, test, graph.domain(var)).filter(|_| graph.is_var(var))?;
            Some((boolean, (var, if sign < 0 { allowed.complement() } else { allowed })))
        };
        let is_free = is_kept.map_or_else(Vec::new, |is_kept| {
            is_kept.iter().zip(graph.uses(statements)).map(|it| !it.0 && it.1 == 1).collect()
        });
        Self { graph, reified: statements.iter().filter_map(reified).collect(), is_free }
    }

    /// In the order of their statements.
    pub fn all_facts(&self, statements: &[Statement]) -> Vec<Fact> {
        let each = statements.iter().enumerate().filter_map(|(place, it)| self.facts(place, it));
        each.flatten().collect()
    }

    /// The literals of a clause, with those of any clauses within it in their place.
    pub fn disjuncts(&self, literals: &[Sum]) -> Vec<Sum> {
        let (mut found, mut pending, mut room) = (Vec::new(), literals.to_vec(), MAX_DISJUNCTS);
        while let Some(literal) = pending.pop() {
            match self.graph.truth_node(&literal) {
                Some((Node { function: Function::Any, operands }, false))
                    if operands.len() <= room =>
                {
                    room -= operands.len();
                    pending.extend_from_slice(operands);
                }
                _ => found.push(literal),
            }
        }
        found
    }

    /// The variable or node that a slot is a test of, and the values for which it is 1.
    fn membership(&self, slot: Slot) -> Option<(Slot, &Domain)> {
        match self.graph.node(slot).map(|node| (&node.function, &node.operands[..])) {
            Some((Function::Test(Test::In(set)), [sum])) if sum.constant == 0 => {
                let [(1, var)] = sum.terms[..] else { return None };
                Some((var, set))
            }
            Some(_) => None,
            None => self.reified.get(&slot).map(|(var, set)| (*var, set)),
        }
    }

    /// Adds the places that a term of ±1 is greatest at, and gives its least value.
    pub fn add_places(&self, sign: i128, slot: Slot, places: &mut Vec<Place>) -> Option<i128> {
        let (min, max) = self.graph.domain(slot).bounds();
        if min == max {
            return sign.checked_mul(min.into());
        }
        (sign.abs() == 1 && max.abs_diff(min) == 1).then_some(())?;
        let (var, values) = match (self.membership(slot), sign > 0) {
            (None, is_up) => {
                self.graph.is_var(slot).then(|| (slot, [if is_up { max } else { min }].into()))?
            }
            (Some((var, set)), true) if set.len() == 1 => (var, set.clone()),
            (Some((var, set)), true) => (var, self.graph.domain(var).intersection(set)),
            (Some((var, set)), false) => (var, self.graph.domain(var).difference(set)),
        };
        (values.len() <= MAX_VALUES).then_some(())?;
        places.extend(values.iter().map(|value| (var, value)));
        Some(if sign > 0 { min.into() } else { -i128::from(max) })
    }

    /// For a test of a sum of literals. It is read the way round that has the fewest places.
    fn of_literals(&self, statement: usize, test: &Test, sum: &Sum) -> Option<Fact> {
        let read = |side: i128| {
            let mut places = Vec::new();
            let leasts = sum
                .terms
                .iter()
                .map(|&(sign, slot)| self.add_places(side * sign, slot, &mut places));
            let least: i128 = leasts.sum::<Option<_>>()?;
            Fact::new(statement, places, test, side, sum.constant + side * least)
        };
        [1, -1]
            .into_iter()
            .filter_map(read)
            .min_by_key(|fact| (fact.places.len(), fact.allows_more))
    }

    /// The places at which views have a value, and how many numbers have it.
    fn places_of(&self, views: &[Sum], value: i128) -> Option<(Vec<Place>, i128)> {
        let (mut places, mut fixed) = (Vec::new(), 0);
        for view in views {
            match view.terms[..] {
                [(sign, var)] if self.graph.is_var(var) => {
                    places.push((var, (sign * (value - view.constant)).try_into().ok()?));
                }
                [] => fixed += i128::from(view.constant == value),
                _ => return None,
            }
        }
        Some((places, fixed))
    }

    fn facts(&self, place: usize, statement: &Statement) -> Option<Vec<Fact>> {
        let operands = &statement.operands[..];
        let has_test = |sums: &[Sum]| slots(sums).any(|slot| self.membership(slot).is_some());
        let fact = match (&statement.rule, operands) {
            (Rule::Holds(test), [sum]) if sum.terms.len() > 1 && has_test(operands) => {
                self.of_literals(place, test, sum)
            }
            (Rule::Holds(test), [sum]) => {
                let node =
                    self.graph.node(sum.only()?).filter(|it| it.function == Function::Count)?;
                let (places, fixed) =
                    self.places_of(&node.operands[1..], self.graph.value(&node.operands[0])?)?;
                let factor = sum.terms[0].0;
                Fact::new(place, places, test, factor, sum.constant + factor * fixed)
            }
            (rule, _) if rule.is_clause() => {
                let is_plain = slots(operands).all(|slot| self.graph.is_var(slot));
                (!is_plain || has_test(operands)).then_some(())?;
                let literals = Some(self.disjuncts(operands)).filter(|it| has_test(it))?;
                let none = negation(Sum::total(&literals));
                self.of_literals(place, &Test::In((i64::MIN..=0).into()), &none)
            }
            (Rule::Global(global), _) => {
                let number =
                    |it: &Sum| self.graph.value(it).and_then(|value| value.try_into().ok());
                let free = |it: &Sum| {
                    let [(sign, var)] = it.terms[..] else { return None };
                    let is_free = self.is_free.get(var.index()) == Some(&true);
                    is_free.then(|| self.graph.domain(var).moved(sign < 0, it.constant))
                };
                let tallies = global.tallies(&Operands {
                    count: operands.len(),
                    number: &|place| number(&operands[place]),
                    free: &|place| free(&operands[place]),
                })?;
                let items = &operands[tallies.items];
                (tallies.totals.len() * items.len() <= MAX_PLACES).then_some(())?;
                let fact = |&(value, total): &(i64, i64)| {
                    let (places, fixed) = self.places_of(items, value.into())?;
                    Fact::new(place, places, &Test::In([total].into()), 1, fixed)
                };
                return tallies.totals.iter().map(fact).collect();
            }
            _ => None,
        };
        Some(vec![fact?])
    }
}

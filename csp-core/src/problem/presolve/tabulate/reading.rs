//! Recognises what a list of allowed assignments says.

use super::shape::Listing;
use crate::constraints::{Rule, all_different};
use crate::problem::graph::{Graph, Origins, Slot, Statement, Sum};
use crate::terms::{Map, Relation, Test};
use crate::{Domain, table};

/// A relation of two is read as up to so many disequalities, which cliques may then take: queens
/// need three, and five on a torus.
const MAX_DISEQUALITIES: u64 = 6;
/// A longer table of three or more runs slower than the rule as it was written.
const MAX_ROWS: usize = 512;

pub(super) struct Reading {
    /// By variable: the values that have a partner, unless they all have.
    supported: Vec<Option<Domain>>,
    /// What else it says, of those values.
    meaning: Meaning,
}

enum Meaning {
    /// The variables with these signs add up to something that, with each constant, stands in its
    /// relation to 0. With -1 it is the negative that does.
    Sum(Vec<i8>, Vec<(i8, i128, Relation)>),
    /// Some variable differs from its value here.
    Clause(Vec<Option<i64>>),
    Global(Rule),
}

type Rows<'a> = Vec<&'a [i64]>;

/// Its values, in ascending order. They are far fewer than the rows.
fn column(rows: &Rows, place: usize) -> Vec<i64> {
    let mut values = Vec::new();
    for row in rows {
        if let Err(at) = values.binary_search(&row[place]) {
            values.insert(at, row[place]);
        }
    }
    values
}

impl Reading {
    /// Unless it is best left as it was written.
    pub fn of(Listing { arity, values, allowed, .. }: &Listing) -> Option<Self> {
        let rows = |wanted: bool| {
            let places = (0..allowed.len()).filter(|&it| allowed[it] == wanted);
            Vec::from_iter(places.map(|place| &values[place * arity..][..*arity]))
        };
        let (good, mut bad) = (rows(true), rows(false));
        if good.is_empty() {
            let never = Meaning::Sum(Vec::new(), vec![(1, 1, Relation::Equal)]);
            return Some(Self { supported: Vec::new(), meaning: never });
        }
        let columns = Vec::from_iter((0..*arity).map(|place| column(&good, place)));
        let domains = Vec::from_iter(columns.iter().map(|values| Domain::from(&values[..])));
        let lacks = |row: &[i64], place: usize| columns[place].binary_search(&row[place]).is_err();
        let narrowed =
            |place: usize| bad.iter().any(|row| lacks(row, place)).then(|| domains[place].clone());
        let supported = Vec::from_iter((0..*arity).map(narrowed));
        bad.retain(|row| !(0..*arity).any(|place| supported[place].is_some() && lacks(row, place)));

        let is_boolean = domains.iter().all(|domain| domain.len() <= 2);
        let meaning = if bad.is_empty() {
            Meaning::Sum(Vec::new(), Vec::new())
        } else if let Some(clause) = is_boolean.then(|| as_clause(&bad, &domains)).flatten() {
            clause
        } else if let Some(simple) =
            as_sum(&good, &bad, *arity).or_else(|| as_clause(&bad, &domains))
        {
            simple
        } else if good.iter().all(|row| all_different::is_satisfied(row))
            && !bad.iter().any(|row| all_different::is_satisfied(row))
        {
            Meaning::Global(Rule::AllDifferent)
        } else if !is_boolean && (*arity == 2 || good.len() <= MAX_ROWS) {
            Meaning::Global(table(vec![0; *arity], good).rule)
        } else {
            return None;
        };
        Some(Self { supported, meaning })
    }

    pub fn is_table(&self) -> bool {
        matches!(self.meaning, Meaning::Global(Rule::Global(_)))
    }

    pub fn statements(
        &self,
        graph: &mut Graph,
        scope: &[Slot],
        origins: &Origins,
    ) -> Vec<Statement> {
        let state = |rule, operands: Vec<Sum>| Statement::new(rule, operands, origins.clone());
        let within = |(domain, &var): (&Option<Domain>, &Slot)| {
            Some(state(Rule::Holds(Test::In(domain.clone()?)), vec![var.into()]))
        };
        let mut statements = Vec::from_iter(self.supported.iter().zip(scope).filter_map(within));
        match &self.meaning {
            Meaning::Sum(signs, limits) => {
                statements.extend(limits.iter().map(|&(side, constant, relation)| {
                    let terms =
                        signs.iter().zip(scope).map(|(&sign, &var)| ((sign * side).into(), var));
                    Statement::compare(
                        Sum::new(terms.collect(), constant),
                        relation,
                        origins.clone(),
                    )
                }))
            }
            Meaning::Clause(values) => {
                let differs = |(&value, &var): (&Option<i64>, &Slot)| {
                    Some(graph.test(&Test::In(Domain::from([value?]).complement()), var.into()))
                };
                let literals = Vec::from_iter(values.iter().zip(scope).filter_map(differs));
                statements.extend(graph.clause(literals).map(|open| state(Rule::clause(), open)));
            }
            Meaning::Global(rule) => {
                statements.push(state(rule.clone(), scope.iter().map(|&var| var.into()).collect()));
            }
        }
        statements
    }
}

/// If all that is forbidden is one value each of some variables.
fn as_clause(bad: &Rows, domains: &[Domain]) -> Option<Meaning> {
    let values =
        Vec::from_iter((0..domains.len()).map(|place| Domain::from(column(bad, place)).value()));
    let free = values.iter().zip(domains).filter(|it| it.0.is_none());
    (free.map(|it| it.1.len()).product::<u64>() == bad.len() as u64)
        .then_some(Meaning::Clause(values))
}

/// If a sum of the variables, with some signs, tells the allowed from the forbidden.
fn as_sum(good: &Rows, bad: &Rows, arity: usize) -> Option<Meaning> {
    // A difference comes before a sum, as a relation that is both is more likely meant so.
    let signs_of = |code: usize| {
        Vec::from_iter((0..arity as u32).map(|it| [-1, 1, 0][code / 3_usize.pow(it) % 3]))
    };
    let all = (0..3_usize.pow(arity as u32)).map(signs_of);
    all.filter(|signs| signs.iter().find(|&&it| it != 0) == Some(&1)).find_map(|signs| {
        let total = |row: &&[i64]| {
            let terms =
                row.iter().zip(&signs).map(|(&value, &sign)| i128::from(value) * i128::from(sign));
            i32::try_from(terms.sum::<i128>()).ok().map(i64::from)
        };
        // Both kinds of row are taken in turn, as most signs soon give one total to both.
        let mut verdicts = Map::default();
        for place in 0..good.len().max(bad.len()) {
            for (row, is_good) in [(good.get(place), true), (bad.get(place), false)] {
                if let Some(row) = row {
                    (*verdicts.entry(total(row)?).or_insert(is_good) == is_good).then_some(())?;
                }
            }
        }
        let [allowed, forbidden] = [true, false]
            .map(|kind| verdicts.iter().filter(|it| *it.1 == kind).map(|it| *it.0).collect());
        Some(Meaning::Sum(signs, limits(&allowed, &forbidden, arity)?))
    })
}

fn limits(allowed: &Domain, forbidden: &Domain, arity: usize) -> Option<Vec<(i8, i128, Relation)>> {
    let ((min, max), (low, high)) = (allowed.bounds(), forbidden.bounds());
    let differences =
        || forbidden.iter().map(|it| (1, -i128::from(it), Relation::Different)).collect();
    let (at_most, at_least) =
        ((1, -i128::from(max), Relation::AtMost), (-1, min.into(), Relation::AtMost));
    let is_interval = forbidden.intersection(&(min..=max).into()).is_empty();
    Some(match is_interval {
        _ if min == max => vec![(1, -i128::from(min), Relation::Equal)],
        _ if low == high => differences(),
        true if low > max => vec![at_most],
        true if high < min => vec![at_least],
        true if arity > 2 => vec![at_least, at_most],
        false if arity == 2 && forbidden.len() <= MAX_DISEQUALITIES => differences(),
        _ => return None,
    })
}

//! Recognises all-different in what is said about how often values occur: as counts, as sums of
//! `x = v`, or as "each value somewhere".

mod distinct;
mod exclusion;
mod facts;
pub(super) mod one_hot;
mod sums;

use self::exclusion::Exclusions;
use self::facts::{Fact, Reader};
use super::rewrite::replace;
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Graph, Slot, Statement, Sum, union};
use crate::terms::{Map, Set, Sorting, Test};

/// Places looked at, in all and for each that the facts have. It allows 100 queens.
const BASE_EFFORT: usize = 1 << 20;
const EFFORT_PER_PLACE: usize = 16;

type Claim = (Rule, Vec<Sum>);

struct Search<'a> {
    graph: &'a Graph,
    statements: &'a [Statement],
    facts: &'a [Fact],
    /// By fact: whether the new statements imply it.
    is_absorbed: Vec<bool>,
    /// Each with the place of a statement that it comes from.
    new: Vec<(usize, Statement)>,
    effort_left: usize,
}

/// Tells whether it found any. `is_kept` is by variable.
pub(super) fn recognise(
    graph: &mut Graph,
    statements: &mut Vec<Statement>,
    is_kept: Option<&[bool]>,
) -> bool {
    sums::restate(graph, statements);
    let reader = Reader::new(graph, statements, is_kept);
    let has_distinct = distinct::restate(&reader, statements);
    let facts = &reader.all_facts(statements)[..];
    let places: usize = facts.iter().map(|fact| fact.places.len()).sum();
    let mut search = Search {
        graph,
        statements,
        facts,
        is_absorbed: vec![false; facts.len()],
        new: Vec::new(),
        effort_left: BASE_EFFORT + EFFORT_PER_PLACE * places,
    };
    search.permutations();
    search.disequalities();

    let mut changes = Map::<usize, Vec<_>>::default();
    let mut first = 0;
    for own in facts.chunk_by(|a, b| a.statement == b.statement) {
        if !search.is_absorbed[first..][..own.len()].contains(&false) {
            changes.insert(own[0].statement, Vec::new());
        }
        first += own.len();
    }
    for (place, statement) in search.new {
        changes.entry(place).or_insert_with(|| vec![statements[place].clone()]).push(statement);
    }
    let has_found = has_distinct || !changes.is_empty();
    replace(statements, changes.into_iter().collect());
    has_found
}

impl Search<'_> {
    fn add(&mut self, sources: &[usize], new: impl IntoIterator<Item = Claim>) {
        let places = || sources.iter().map(|&fact| self.facts[fact].statement);
        let origins = union(places().map(|place| &self.statements[place].origins));
        let place = places().min().expect("a fact");
        let state = |(rule, operands)| (place, Statement::new(rule, operands, origins.clone()));
        self.new.extend(new.into_iter().map(state));
    }

    fn spend(&mut self, effort: usize) -> Option<()> {
        self.effort_left = self.effort_left.checked_sub(effort)?;
        Some(())
    }

    /// Looks at the facts within the variables of each that needs a place.
    fn permutations(&mut self) -> Option<()> {
        let facts = self.facts;
        let mut by_first = Map::<Slot, Vec<usize>>::default();
        for (id, fact) in facts.iter().enumerate().filter(|it| !it.1.places.is_empty()) {
            by_first.entry(fact.places[0].0).or_default().push(id);
        }
        let mut seeds = Vec::from_iter((0..facts.len()).filter(|&id| !facts[id].allows_none));
        seeds.order_by_key(|&id| std::cmp::Reverse(facts[id].places.len()));
        let mut tried = Set::default();
        for seed in seeds {
            let vars = facts[seed].vars();
            if self.is_absorbed[seed] || vars.len() < 3 || !tried.insert(vars.clone()) {
                continue;
            }
            let near = vars.iter().filter_map(|var| by_first.get(var));
            self.spend(near.clone().map(Vec::len).sum())?;
            let is_within =
                |id: &usize| facts[*id].places.iter().all(|it| vars.binary_search(&it.0).is_ok());
            let within = Vec::from_iter(near.flatten().copied().filter(is_within));
            self.spend(within.len() * vars.len())?;
            self.of_values(&vars, &within).or_else(|| self.of_places(&vars, &within));
        }
        Some(())
    }

    /// So many variables that must take as many values between them take each once.
    fn of_values(&mut self, vars: &[Slot], within: &[usize]) -> Option<()> {
        let facts = self.facts;
        let valued = Vec::from_iter(within.iter().filter_map(|&id| Some((id, facts[id].value()?))));
        let (needed, values): (Vec<_>, Vec<_>) =
            valued.iter().filter(|it| !facts[it.0].allows_none).copied().unzip();
        let values = Some(Domain::from(values)).filter(|it| it.len() == vars.len() as u64)?;
        for (id, value) in valued {
            let fact = &facts[id];
            let is_listed = |var: &Slot| fact.places.binary_search(&(*var, value)).is_ok();
            let is_whole =
                vars.iter().all(|var| is_listed(var) || !self.graph.domain(*var).contains(value));
            self.is_absorbed[id] |= match values.contains(value) {
                true => fact.allows_one && (is_whole || fact.allows_none),
                false => fact.allows_none,
            };
        }
        let all = (Rule::AllDifferent, vars.iter().map(|&var| var.into()).collect());
        let narrowings = vars.iter().filter_map(|&var| self.narrowing(var, values.clone()));
        self.add(&needed, Vec::from_iter(narrowings.chain([all])));
        Some(())
    }

    /// The same for items with offsets. If the variables can serve only just as many facts as need
    /// a place, each serves all that it can, and none is served twice.
    fn of_places(&mut self, vars: &[Slot], within: &[usize]) -> Option<()> {
        let facts = self.facts;
        let is_needed =
            |id: &usize| !facts[*id].allows_none && facts[*id].allows_one && !self.is_absorbed[*id];
        let needed = Vec::from_iter(within.iter().copied().filter(is_needed));
        let mut served = Map::<Slot, Map<i64, usize>>::default();
        for &(var, value) in needed.iter().flat_map(|&id| &facts[id].places) {
            *served.entry(var).or_default().entry(value).or_default() += 1;
        }
        let most = |own: &Map<i64, usize>| own.values().copied().max().unwrap_or(0);
        (served.values().map(most).sum::<usize>() == needed.len() && served.len() == vars.len())
            .then_some(())?;
        let busiest = |own: &Map<i64, usize>| {
            let most = most(own);
            own.iter().filter(|it| *it.1 == most).map(|it| *it.0).collect::<Domain>()
        };
        let left = Map::from_iter(served.iter().map(|(&var, own)| (var, busiest(own))));
        self.spend(Exclusions::effort(facts, &needed))?;
        let exclusions = Exclusions::new(facts, &needed);
        let diagonals = Vec::from_iter(exclusions.diagonals());
        diagonals.iter().all(|it| it.is_full(|var| &left[&var])).then_some(())?;
        let narrowings = left.into_iter().filter_map(|(var, values)| self.narrowing(var, values));
        self.add(
            &needed,
            Vec::from_iter(narrowings.chain(diagonals.iter().map(|it| it.disequality()))),
        );
        needed.into_iter().for_each(|id| self.is_absorbed[id] = true);
        Some(())
    }

    fn narrowing(&self, var: Slot, values: Domain) -> Option<Claim> {
        let is_narrower = !self.graph.domain(var).difference(&values).is_empty();
        is_narrower.then(|| (Rule::Holds(Test::In(values)), vec![var.into()]))
    }

    /// Restates "at most one" as disequalities, where those say all of it. They then make cliques.
    fn disequalities(&mut self) -> Option<()> {
        let facts = self.facts;
        let is_exclusive = |id: &usize| !self.is_absorbed[*id] && !facts[*id].allows_more;
        let exclusive = Vec::from_iter((0..facts.len()).filter(is_exclusive));
        let is_plain = |id: usize| facts[id].allows_none && facts[id].allows_one;
        exclusive.iter().find(|&&id| is_plain(id) && facts[id].vars().len() > 2)?;
        self.spend(Exclusions::effort(facts, &exclusive))?;
        let exclusions = Exclusions::new(facts, &exclusive);
        let mut is_covered = vec![false; facts.len()];
        exclusive.iter().for_each(|&id| is_covered[id] = is_plain(id));
        for diagonal in
            exclusions.diagonals().filter(|it| !it.is_full(|var| self.graph.domain(var)))
        {
            diagonal.facts().for_each(|id| is_covered[id] = false);
        }
        for diagonal in exclusions.diagonals().filter(|it| it.facts().any(|id| is_covered[id])) {
            self.add(&Vec::from_iter(diagonal.facts()), [diagonal.disequality()]);
        }
        self.is_absorbed.iter_mut().zip(is_covered).for_each(|(it, is_covered)| *it |= is_covered);
        Some(())
    }
}

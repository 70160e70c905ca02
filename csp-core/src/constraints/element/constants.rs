//! An array of numbers, kept domain-consistent.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::index::item_at;
use crate::Domain;
use crate::Expr;
use crate::constraints::algorithms::Graph;
use crate::constraints::parts::Parts;
use crate::constraints::residue::{Residue, Values};
use crate::constraints::{Column, Global, Relaxer, ranked, table};
use crate::kernel::{
    Change, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Store, View,
};
use crate::terms::Phrases;
use crate::terms::{Function, Sorting};

/// A longer array becomes a table, which does not pass over the whole index in each run.
pub(super) const MAX_SHORT: usize = 512;

/// The operands are the index and the value.
pub(in crate::constraints) struct Constants {
    /// The numbers in ascending order, each once.
    distinct: Vec<i64>,
    /// The array, as places in `distinct`.
    ranks: Vec<u32>,
    places: OnceLock<Graph>,
}

impl Constants {
    pub fn new(numbers: &[i64]) -> Self {
        let (distinct, ranks) = ranked(numbers.iter().copied());
        Self { distinct, ranks, places: OnceLock::new() }
    }

    /// By rank: where the array has the number.
    fn places(&self) -> &Graph {
        self.places.get_or_init(|| {
            let rank = |&place: &u32| self.ranks[place as usize];
            let mut places: Vec<_> = (0..self.ranks.len() as u32).collect();
            places.order_by_key(rank);
            let mut graph = Graph::default();
            for run in places.chunk_by(|a, b| rank(a) == rank(b)) {
                graph.add_node(run.iter().copied());
            }
            graph
        })
    }
}

impl Global for Constants {
    fn kind(&self) -> &'static str {
        "element"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let items = self.ranks.iter().map(|&rank| self.distinct[rank as usize]);
        Some(words.equation(Function::Lookup(items.collect()), operands, 1))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        item_at(&self.ranks, values[0]).is_some_and(|&it| self.distinct[it as usize] == values[1])
    }

    fn residue(self: Arc<Self>, _: &[Domain]) -> Option<Box<dyn Residue>> {
        let array = Arc::clone(&self);
        let item = move |it: &[i64]| Some(array.distinct[*item_at(&array.ranks, it[0])? as usize]);
        Some(Values::of_function(self, 1, item))
    }

    fn decompose(self: Arc<Self>, views: &[View], parts: &mut Parts) -> Option<()> {
        parts.function([views[0]; 2], views[1], move |index, _| {
            item_at(&self.ranks, index).map(|&rank| self.distinct[rank as usize])
        })
    }

    fn relax(&self, views: &[View], relaxer: &mut dyn Relaxer) {
        let Some(places) = relaxer.afforded_values(views[0], 1) else {
            return;
        };
        let case = |place| {
            Some((
                Column::Test(Literal::equal(views[0], place)),
                self.distinct[*item_at(&self.ranks, place)? as usize],
            ))
        };
        relaxer.choice(views[1], &Vec::from_iter(places.into_iter().filter_map(case)));
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let pairs =
            (0..).zip(&self.ranks).map(|(place, &rank)| [place, self.distinct[rank as usize]]);
        if self.ranks.len() > MAX_SHORT {
            return table::install_pairs(pairs, views, installer);
        } else if table::add_pairs(pairs, views, installer) {
            return;
        }
        // The meter remembers a limit.
        _ = installer.store.reserve((1 + size_of::<u32>()) * self.distinct.len());
        let filter = Lookup {
            index: views[0],
            value: views[1],
            found: Vec::new(),
            is_found: vec![false; self.distinct.len()],
            array: self,
        };
        installer.add(Priority::Linear, filter).watch(views, Change::Domain);
    }
}

struct Lookup {
    array: Arc<Constants>,
    index: View,
    value: View,
    /// The ranks that the last run found both in the array and in the value's domain.
    found: Vec<u32>,
    is_found: Vec<bool>,
}

impl Filter for Lookup {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let Self { array, index, value, found, is_found } = self;
        found.drain(..).for_each(|rank| is_found[rank as usize] = false);
        store.set_bounds(*index, 0, array.ranks.len() as i64 - 1)?;
        let size = store.size(*value);
        store.retain(*index, |store, place| {
            let rank = array.ranks[place as usize] as usize;
            if !is_found[rank] && store.contains(*value, array.distinct[rank]) {
                is_found[rank] = true;
                found.push(rank as u32);
            }
            is_found[rank]
        })?;
        if found.len() as u64 != size {
            found.sort_unstable();
            store.keep_listed(*value, found.iter().map(|&rank| array.distinct[rank as usize]))?;
        }
        Ok(if found.len() == 1 { Rest::Entailed } else { Rest::Fixpoint })
    }

    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let Self { ref array, index, value, .. } = *self;
        if let Some(place) = reason.value(index).filter(|_| reason.subject() != Some(value.var)) {
            reason.cite(Literal::equal(index, place));
            let number = item_at(&array.ranks, place).map(|&rank| array.distinct[rank as usize]);
            return reason.cite_lacking(value, number);
        }
        // Each number that the value is free to have goes from it, or else all its places do.
        let (least, most) = reason.free_bounds(value);
        let first = array.distinct.partition_point(|&number| number < least);
        let (mut numbers, mut places) =
            (SmallVec::<[i64; 32]>::new(), SmallVec::<[i64; 32]>::new());
        for (rank, &number) in
            (first..).zip(&array.distinct[first..]).take_while(|it| *it.1 <= most)
        {
            let own = array.places().targets(rank).iter().map(|&place| i64::from(place));
            let last_to_go = own.clone().map(|place| reason.standing(index, place)).max()?;
            if last_to_go <= reason.standing(value, number) {
                places.extend(own);
            } else {
                numbers.push(number);
            }
        }
        reason.cite_lacking(value, numbers)?;
        reason.cite_lacking(index, places)
    }
}

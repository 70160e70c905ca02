//! A tally of solutions that are met one by one.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::count::{BYTES_PER_FREQUENCY, Tally, Wish};
use crate::kernel::Var;
use crate::solver::job::Job;
use crate::terms::Meter;

/// So many of a variable's lowest values are counted in an array, and any others in a map.
const LISTED_VALUES: usize = 256;

pub(super) struct Census {
    wish: Wish,
    pub found: u64,
    /// Each chosen variable, its least value, and the frequencies from there on.
    dense: Vec<(Var, i64, Vec<u64>)>,
    sparse: BTreeMap<(Var, i64), u64>,
    /// As many distinct solutions as samples are wanted, every such set being equally likely.
    reservoir: Vec<Vec<(Var, i64)>>,
    rng: Rng,
    /// It holds the memory of the counts and of the reservoir.
    meter: Meter,
}

impl Census {
    pub fn new(job: &Job, wish: Wish, rng: Rng) -> Self {
        let vars = (!wish.is_count_only()).then(|| job.settings.query.chosen_vars(job.problem));
        let row = |var: Var| (var, job.problem.domains[var.index()].bounds().0, Vec::new());
        let dense = vars.into_iter().flatten().map(row).collect();
        Self {
            wish,
            found: 0,
            dense,
            sparse: BTreeMap::new(),
            reservoir: Vec::new(),
            rng,
            meter: job.meter(),
        }
    }

    pub fn needs_values(&self) -> bool {
        !self.wish.is_count_only()
    }

    /// Looks at a solution, by `Var`, that `found` does not include yet.
    pub fn note(&mut self, values: &[i64]) {
        let (mut listed, known) = (0, self.sparse.len());
        for (var, least, counts) in self.dense.iter_mut().filter(|_| self.wish.frequencies) {
            let value = values[var.index()];
            match usize::try_from(value.abs_diff(*least)) {
                Ok(place @ ..LISTED_VALUES) => {
                    listed += (place + 1).saturating_sub(counts.len());
                    counts.resize(counts.len().max(place + 1), 0);
                    counts[place] += 1;
                }
                _ => *self.sparse.entry((*var, value)).or_default() += 1,
            }
        }
        let mut bytes =
            size_of::<u64>() * listed + BYTES_PER_FREQUENCY * (self.sparse.len() - known);
        let row = || self.dense.iter().map(|it| (it.0, values[it.0.index()])).collect();
        if self.reservoir.len() < self.wish.samples {
            bytes += size_of::<(Var, i64)>() * self.dense.len();
            self.reservoir.push(row());
        } else if let Ok(place) = usize::try_from(self.rng.u64(..=self.found))
            && let Some(slot) = self.reservoir.get_mut(place)
        {
            *slot = row();
        }
        // The job's limits keep the reason for stopping.
        _ = self.meter.reserve(bytes);
    }

    pub fn into_tally(mut self) -> Tally {
        let dense = self.dense.iter().flat_map(|(var, least, counts)| {
            (*least..).zip(counts).map(|(value, &count)| ((*var, value), count))
        });
        let counts = dense.chain(self.sparse).filter(|it| it.1 > 0);
        let frequencies = counts.map(|(key, count)| (key, count.into())).collect();

        // A draw repeats each earlier solution with a chance of one in `found`, and is otherwise new.
        self.rng.shuffle(&mut self.reservoir);
        let mut distinct = 0;
        let mut draw = |_| {
            let place = self.rng.u64(..self.found).min(distinct);
            distinct = distinct.max(place + 1);
            self.reservoir[place as usize].clone()
        };
        let samples = (0..self.wish.samples).filter(|_| self.found > 0).map(&mut draw).collect();
        Tally { count: self.found.into(), frequencies, samples }
    }
}

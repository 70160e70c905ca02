//! A tally of solutions that are met one by one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::kernel::Var;
use crate::method::{BYTES_PER_FREQUENCY, Question, Tally, TallyRequest};
use crate::solver::race::Race;
use crate::terms::{Map, Meter, Rng, Stopped};

/// So many of a variable's lowest values are counted in an array, and any others in a map.
const LISTED_VALUES: usize = 256;

pub(super) struct TallyBuilder {
    request: TallyRequest,
    found: u64,
    /// Each chosen variable, its least value, and the frequencies from there on.
    dense: Vec<(Var, i64, Vec<u64>)>,
    sparse: Map<(Var, i64), u64>,
    /// As many distinct solutions as samples are wanted, every such set being equally likely.
    reservoir: Vec<Vec<(Var, i64)>>,
    rng: Rng,
    /// It holds the memory of the counts and of the reservoir.
    meter: Meter,
}

impl TallyBuilder {
    pub fn new(question: &Question, request: TallyRequest, rng: Rng) -> Self {
        let vars = (!request.is_count_only()).then(|| question.query.chosen_vars(question.problem));
        let row = |var: Var| (var, question.problem.domains[var.index()].bounds().0, Vec::new());
        let dense = vars.into_iter().flatten().map(row).collect();
        Self {
            request,
            found: 0,
            dense,
            sparse: Map::default(),
            reservoir: Vec::new(),
            rng,
            meter: question.meter(),
        }
    }

    /// Runs the race to its end. `shared` is what all threads have found, which they keep up only
    /// under a limit on that, as the sharing is slow.
    pub fn take(&mut self, race: &mut Race, shared: &AtomicU64) -> Result<(), Stopped> {
        let (needs_values, is_capped) =
            (!self.request.is_count_only(), race.job.solution_limit.is_some());
        let mut found = 0;
        loop {
            if is_capped {
                race.job.check_solution_limit(shared.fetch_add(found, Relaxed) + found)?;
            }
            found = race.search(&mut needs_values.then_some(&mut |values| self.note(values)))?;
            self.found += found;
            if found == 0 {
                return Ok(());
            }
        }
    }

    /// Looks at a solution, by `Var`, that `found` does not include yet.
    fn note(&mut self, values: &[i64]) {
        let (mut listed, known) = (0, self.sparse.len());
        for (var, least, counts) in self.dense.iter_mut().filter(|_| self.request.frequencies) {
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
        if self.reservoir.len() < self.request.samples {
            bytes += size_of::<(Var, i64)>() * self.dense.len();
            self.reservoir.push(row());
        } else if let Ok(place) = usize::try_from(self.rng.below_u64(self.found + 1))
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
            let place = self.rng.below_u64(self.found).min(distinct);
            distinct = distinct.max(place + 1);
            self.reservoir[place as usize].clone()
        };
        let samples = (0..self.request.samples).filter(|_| self.found > 0).map(&mut draw).collect();
        Tally { count: self.found.into(), frequencies, samples }
    }
}

//! Runs one search as the flags ask, and prints its solutions.

use std::cell::RefCell;
use std::ops::ControlFlow;

use anyhow::Result;
use csp_core::{CancelHandle, IntVar, Milestone, Solution, Solver, Statistics};
use foldhash::HashSet;

use crate::counting::{Summary, summarise};
use crate::debug::Observers;
use crate::floats::Floats;
use crate::options::Options;
use crate::printer::print_with;
use crate::program::Program;
use crate::ranges::{Ranges, Verdict};
use crate::shown::Shown;
use crate::translate::{Instance, Objective};

/// A wider range repeats the solutions of a narrower one, so it is searched only while those are
/// few enough to remember.
const MAX_REMEMBERED: usize = 1 << 20;

/// What all the searches so far have found.
#[derive(Default)]
pub struct Findings {
    /// The effort of them all, and the solutions without repeats.
    pub statistics: Statistics,
    /// The best objective, and the text of its solution if that is still to be printed.
    pub best: Option<(i64, Vec<u8>)>,
    /// The greatest magnitude of a watched variable in any solution or, if there is one, the best.
    pub largest: u64,
    /// The answer to `--count` or `--candidates`.
    pub summary: Option<Summary>,
    printed: HashSet<Vec<u8>>,
}

impl Findings {
    pub fn objective(&self) -> Option<i64> {
        self.best.as_ref().map(|best| best.0)
    }

    /// Whether a search of wider ranges could add to these findings.
    pub fn may_widen(&self, ranges: &Ranges) -> bool {
        match self.summary {
            Some(_) => self.statistics.solutions == 0 || ranges.may_hold_all(self.largest),
            None => self.remembers_all(),
        }
    }

    fn remembers_all(&self) -> bool {
        self.printed.len() < MAX_REMEMBERED
    }

    fn add_effort(&mut self, mut effort: Statistics, solutions: u64) {
        let earlier = self.statistics;
        effort.solutions = earlier.solutions + solutions;
        effort.absorb(earlier);
        effort.elapsed += earlier.elapsed;
        self.statistics = effort;
    }
}

pub struct Search<'a> {
    pub instance: &'a Instance,
    pub floats: &'a Floats,
    /// Empty unless the question is about all solutions together.
    pub shown: &'a [Shown],
    pub ranges: &'a Ranges,
    pub options: &'a Options,
    pub cancel: &'a CancelHandle,
}

impl Search<'_> {
    /// Tells whether the search was complete.
    pub fn run(
        &self,
        program: &Program,
        observers: &mut Observers,
        found: &mut Findings,
    ) -> Result<bool> {
        let Self { instance, options, .. } = *self;
        let Instance { problem, format, objective, strategy, variables, .. } = instance;
        let limit = options.solution_limit();
        let mut solver = strategy.steer(
            problem.solver(),
            objective.is_none() && strategy.goals.is_empty() && limit.is_none(),
        )?;
        if options.parallel > 1 {
            // Further threads could otherwise only refute for the annotation.
            solver = solver.any_order();
        }
        // The seed's low bits serve as well as any.
        let seed = options.random_seed.unwrap_or(0) as u64;
        solver =
            observers.attach(solver).cancel_on(self.cancel).threads(options.parallel).seed(seed);
        if let Some(shard) = options.shard {
            solver = solver.shard(shard);
        }
        if let Some(engine) = options.engine.forced() {
            solver = solver.engine(engine)?;
        }

        if let Some(objective) = *objective {
            return self.optimise(solver, &[objective], found);
        }
        if !strategy.goals.is_empty() && !options.summarises() {
            // Nothing tells whether wider ranges would hold a better solution.
            return Ok(
                self.optimise(solver, &strategy.goals, found)? && self.ranges.open.is_empty()
            );
        }
        if options.summarises() {
            let shown = self.shown.iter().filter_map(|shown| shown.term.variable());
            let solver = solver.project(shown.map(|index| variables.int(index)))?;
            return self.summarise(solver, program, found);
        }
        let behind_floats = self.floats.integers().map(|index| variables.int(index));
        Ok(self.enumerate(solver.project(format.variables().chain(behind_floats))?, found))
    }

    fn optimise(
        &self,
        mut solver: Solver,
        objectives: &[Objective],
        found: &mut Findings,
    ) -> Result<bool> {
        let (options, Objective { variable, maximize }) = (self.options, objectives[0]);
        let shows_each = options.all_solutions || options.intermediate;
        // A bound that rests on an assumed range is no bound.
        let (has_bound, scale) = (self.ranges.open.is_empty(), self.floats.objective_scale);
        if has_bound {
            let gap = options.gap.unwrap_or(0.0) * scale.unwrap_or(1) as f64;
            solver = solver
                .gap_limit(gap as u64)
                .relative_gap_limit(options.relative_gap.unwrap_or(0.0));
        }
        // Several objectives are all minimised, so one that is to be great is negated.
        let signs = Vec::from_iter(
            objectives.iter().map(|it| if it.maximize && objectives.len() > 1 { -1 } else { 1 }),
        );
        let first_sign = signs[0];
        let solver = solver.on_progress(move |&(mut now)| {
            let sign = signs[now.rank];
            (now.objective, now.bound) = (now.objective.map(|it| sign * it), sign * now.bound);
            log_progress(&now, scale.map(|it| it as f64), has_bound);
            ControlFlow::Continue(())
        });
        let on_better = |solution: &Solution| {
            if shows_each {
                print_with(|text| self.write(text, solution));
            }
        };
        let outcome = match maximize {
            _ if objectives.len() > 1 => {
                let cost =
                    |it: &Objective| if it.maximize { -it.variable } else { it.variable.into() };
                solver.minimize_in_order(objectives.iter().map(cost), on_better)?
            }
            true => solver.maximize(variable, on_better)?,
            false => solver.minimize(variable, on_better)?,
        };
        if let Some(best) = &outcome.value {
            let mut text = Vec::new();
            if !shows_each {
                self.write(&mut text, best);
            }
            (found.best, found.largest) = (Some((best[variable], text)), self.largest(best));
        }
        found.add_effort(outcome.statistics, outcome.statistics.solutions);
        found.statistics.bound =
            outcome.statistics.bound.filter(|_| has_bound).map(|it| first_sign * it);
        Ok(outcome.is_complete())
    }

    fn summarise(&self, solver: Solver, program: &Program, found: &mut Findings) -> Result<bool> {
        // A wider range may hold a vast number of solutions, so it has to be known to hold them all.
        let is_repeat = found.statistics.solutions > 0;
        if is_repeat {
            let is_measured = self.measure(found)?;
            let verdict = self.ranges.verdict(program.goal, None, found.largest);
            if !is_measured || verdict != Verdict::Proved {
                return Ok(is_measured);
            }
        }
        let summary = summarise(solver, self.shown, &self.instance.variables, self.options);
        found.statistics.solutions = 0;
        found.add_effort(summary.statistics, summary.statistics.solutions);
        let is_complete = found.summary.insert(summary).is_complete;
        Ok(is_complete && (is_repeat || found.statistics.solutions == 0 || self.measure(found)?))
    }

    /// Finds [`Findings::largest`] without looking at every solution, unless it could prove nothing.
    /// Tells whether no limit came first.
    fn measure(&self, found: &mut Findings) -> Result<bool> {
        let Instance { problem, variables, .. } = self.instance;
        for variable in self.ranges.watched.iter().map(|&index| variables.int(index)) {
            for is_upward in [true, false] {
                if !self.ranges.may_hold_all(found.largest) {
                    // The other solutions may reach the end of the range.
                    found.largest = found.largest.max(self.ranges.assumed.unsigned_abs());
                    return Ok(true);
                }
                let solver = problem.solver().cancel_on(self.cancel);
                let outcome = match is_upward {
                    true => solver.maximize(variable, |_| {})?,
                    false => solver.minimize(variable, |_| {})?,
                };
                if !outcome.is_complete() {
                    return Ok(false);
                }
                found.largest = found.largest.max(outcome.value.map_or(0, |it| self.largest(&it)));
            }
        }
        Ok(true)
    }

    fn enumerate(&self, mut solver: Solver, found: &mut Findings) -> bool {
        let (options, limit) = (self.options, self.options.solution_limit());
        if let Some(limit) = limit {
            solver = solver.solution_limit(limit);
        }
        let (may_repeat, mut repeats) = (!self.ranges.open.is_empty(), 0);
        if options.parallel > 1 && !may_repeat {
            let outcome = solver.for_each_batch(|solutions| self.print_batch(solutions));
            found.add_effort(outcome.statistics, outcome.value);
            return outcome.is_complete();
        }
        let mut wanted = limit.unwrap_or(u64::MAX).saturating_sub(found.statistics.solutions);
        let outcome = solver.for_each(|solution| {
            if !may_repeat {
                print_with(|text| self.write(text, solution));
                return ControlFlow::Continue(());
            }
            let mut text = Vec::new();
            self.write(&mut text, solution);
            if found.printed.contains(&text) {
                repeats += 1;
                return ControlFlow::Continue(());
            }
            print_with(|pending| pending.extend(&text));
            found.largest = found.largest.max(self.largest(solution));
            if found.remembers_all() {
                found.printed.insert(text);
            }
            wanted -= 1;
            if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.add_effort(outcome.statistics, outcome.statistics.solutions - repeats);
        outcome.is_complete()
    }

    /// Makes the text before it takes the printer's lock, so that other threads need not wait.
    fn print_batch(&self, solutions: &[Solution]) -> ControlFlow<()> {
        thread_local!(static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        TEXT.with_borrow_mut(|text| {
            solutions.iter().for_each(|solution| self.write(text, solution));
            print_with(|pending| pending.append(text));
        });
        ControlFlow::Continue(())
    }

    #[inline]
    fn write(&self, text: &mut Vec<u8>, solution: &Solution) {
        let Instance { format, variables, .. } = self.instance;
        if self.floats.shown.is_empty() {
            let values = solution.values();
            return format.write(text, |variable: IntVar| values[variable.index()]);
        }
        let mut values = solution.values().to_vec();
        for (index, formula) in &self.floats.shown {
            let integers = formula.integers.iter().map(|&it| solution[variables.int(it)]);
            let float = formula.value(&Vec::from_iter(integers));
            values[variables.int(*index).index()] = float.to_bits() as i64;
        }
        format.write(text, |variable| values[variable.index()]);
    }

    fn largest(&self, solution: &Solution) -> u64 {
        let watched = self.ranges.watched.iter().map(|&index| self.instance.variables.int(index));
        watched.map(|variable| solution[variable].unsigned_abs()).max().unwrap_or(0)
    }
}

/// A float objective is an integer one divided by `scale`.
fn log_progress(now: &Milestone, scale: Option<f64>, has_bound: bool) {
    if has_bound && scale.is_none() {
        log::info!("{now}");
    } else if let Some(best) = now.objective.filter(|_| has_bound || now.found_by.is_some()) {
        let [best, bound] = [best, now.bound].map(|it| it as f64 / scale.unwrap_or(1.0));
        let gap = 100.0 * now.relative_gap().unwrap_or(0.0);
        let proved =
            if has_bound { format!("  bound {bound:>9}  gap {gap:7.2}%") } else { String::new() };
        let finder = now.found_by.map_or(String::new(), |it| format!("  found by {it}"));
        log::info!("{:7.2} s  best {best:>9}{proved}{finder}", now.elapsed.as_secs_f64());
    }
}

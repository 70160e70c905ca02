//! Runs the search that the flags ask for, and prints its solutions and its verdict.

use std::ops::ControlFlow;

use anyhow::Result;
use csp_core::{CancelHandle, Outcome, Solution, Statistics};

use crate::debug::Observers;
use crate::options::Options;
use crate::printer::{print_line, print_with};
use crate::translate::{Instance, Objective};

const COMPLETE: &str = "==========";
const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";
pub const UNKNOWN: &str = "=====UNKNOWN=====";

/// How a search ended.
pub struct Summary {
    pub is_complete: bool,
    pub best: Option<i64>,
    pub statistics: Statistics,
}

impl Summary {
    fn new<T>(outcome: &Outcome<T>, best: Option<i64>) -> Self {
        Self { is_complete: outcome.is_complete(), best, statistics: outcome.statistics }
    }
}

pub fn solve(
    instance: &Instance,
    options: &Options,
    cancel: &CancelHandle,
    observers: &mut Observers,
) -> Result<Summary> {
    let Instance { problem, format, objective, strategy, .. } = instance;
    let limit = options.solution_limit();
    let mut solver = strategy.steer(problem.solver(), objective.is_none() && limit.is_none())?;
    // The seed's low bits serve as well as any.
    let seed = options.random_seed.unwrap_or(0) as u64;
    solver = observers.attach(solver).cancel_on(cancel).threads(options.parallel).seed(seed);
    if let Some(shard) = options.shard {
        solver = solver.shard(shard);
    }
    if let Some(engine) = options.engine.forced() {
        solver = solver.engine(engine)?;
    }

    let print = |solution: &Solution| {
        let values = solution.values();
        print_with(|text| format.write(text, |variable| values[variable.index()]));
    };
    let summary = if let Some(Objective { variable, maximize }) = *objective {
        let shows_each = options.all_solutions || options.intermediate;
        let on_better = |solution: &Solution| {
            log::info!("found objective {}", solution[variable]);
            if shows_each {
                print(solution);
            }
        };
        let outcome = match maximize {
            true => solver.maximize(variable, on_better)?,
            false => solver.minimize(variable, on_better)?,
        };
        outcome.value.iter().filter(|_| !shows_each).for_each(print);
        Summary::new(&outcome, outcome.value.as_ref().map(|best| best[variable]))
    } else {
        solver = solver.project(format.variables())?;
        if let Some(limit) = limit {
            solver = solver.solution_limit(limit);
        }
        let outcome = solver.for_each(|solution| {
            print(solution);
            ControlFlow::Continue(())
        });
        Summary::new(&outcome, None)
    };

    let Statistics { engine, nodes, solutions, .. } = summary.statistics;
    log::info!("the {engine} engine found {solutions} solutions in {nodes} nodes");
    match (summary.is_complete, solutions) {
        (true, 0) => print_line(UNSATISFIABLE),
        (true, _) => print_line(COMPLETE),
        (false, 0) => print_line(UNKNOWN),
        (false, _) => {}
    }
    Ok(summary)
}

//! `--stats`, `--profile` and `--trace`.

use std::time::Duration;

use anyhow::Result;
use csp_core::trace::{Profile, TraceFile, TraceOptions};
use csp_core::{Problem, Solver, Statistics};

use super::args::WatchArgs;
use super::status::{print_aside, tell};

pub struct Watchers<'a> {
    args: &'a WatchArgs,
    efforts: Vec<Statistics>,
    profile: Option<Profile>,
    trace: Option<TraceFile>,
}

impl<'a> Watchers<'a> {
    pub fn new(args: &'a WatchArgs) -> Self {
        Self { args, efforts: Vec::new(), profile: args.profile.then(Profile::new), trace: None }
    }

    /// A watched solver for `problem`. Only the first is traced.
    pub fn solver<'s>(
        &'s mut self,
        problem: &'s Problem,
        lay_out: impl FnOnce(TraceOptions) -> TraceOptions,
    ) -> Result<Solver<'s>> {
        let solver = problem.solver().observe(&mut self.profile);
        let Some(path) = self.args.trace.path() else { return Ok(solver) };
        if let Some(trace) = &mut self.trace {
            trace.remark("The command went on to another search, which is not in this trace.");
            return Ok(solver);
        }
        let options = lay_out(self.args.trace.options());
        Ok(solver.observe(self.trace.insert(TraceFile::create(path, problem, &options)?)))
    }

    pub fn note(&mut self, effort: Statistics) {
        self.efforts.push(effort);
    }

    pub fn report(self) -> Result<()> {
        if self.args.stats {
            print_aside(statistics(&self.efforts));
        }
        if let Some(profile) = &self.profile {
            print_aside(profile);
        }
        match self.trace {
            Some(trace) => {
                if trace.is_truncated() {
                    tell(crate::TraceFlags::CAP_WARNING);
                }
                // As an `io::Error`, a closed pipe would pass for the reader having its answer.
                trace.finish().map_err(|error| anyhow::anyhow!("{error}"))?;
            }
            None if self.args.trace.path().is_some() => {
                tell("no search was needed, so no trace was written")
            }
            None => {}
        }
        Ok(())
    }
}

fn statistics(efforts: &[Statistics]) -> String {
    let mut engines: Vec<String> = efforts.iter().map(|effort| effort.engine.to_string()).collect();
    engines.sort();
    engines.dedup();
    let total = |of: fn(&Statistics) -> u64| efforts.iter().map(of).sum::<u64>();
    format!(
        "engine:   {}\nnodes:    {}\nfailures: {}\ntime:     {:.3?}",
        if engines.is_empty() { "none".into() } else { engines.join(", ") },
        total(|effort| effort.nodes),
        total(|effort| effort.failures),
        efforts.iter().map(|effort| effort.elapsed).sum::<Duration>(),
    )
}

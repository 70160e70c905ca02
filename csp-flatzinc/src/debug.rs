//! `--trace` and `--profile`.

use std::path::Path;

use anyhow::{Result, ensure};
use csp_core::Solver;
use csp_core::trace::{Ending, Observer, Profile, Step, TraceFile, TraceOptions};

use crate::options::Options;
use crate::translate::Instance;
use crate::watchdog::Watchdog;

/// A flat model has thousands of constraints; the cheaper ones share the table's last row.
const PROFILE_ROWS: usize = 30;

pub struct Observers<'w> {
    trace: Option<Trace<'w>>,
    profile: Option<Profile>,
}

/// A trace that tells the time limit from a signal.
struct Trace<'w> {
    file: TraceFile,
    watchdog: &'w Watchdog,
}

impl Observer for Trace<'_> {
    fn observe(&mut self, step: &Step<'_>) {
        self.file.observe(step);
    }

    fn search_ended(&mut self, ending: Ending) {
        self.file.search_ended(match ending {
            Ending::Stopped(status) => Ending::Stopped(self.watchdog.reason(status)),
            other => other,
        });
    }

    fn is_done(&self) -> bool {
        self.file.is_done()
    }
}

impl<'w> Observers<'w> {
    pub fn new(instance: &Instance, options: &Options, watchdog: &'w Watchdog) -> Result<Self> {
        let layout = trace_options(instance, options);
        let create = |path| TraceFile::create(path, &instance.problem, &layout);
        let trace =
            options.trace.path().map(create).transpose()?.map(|file| Trace { file, watchdog });
        Ok(Self { trace, profile: options.profile.then(Profile::new) })
    }

    pub fn attach<'a>(&'a mut self, solver: Solver<'a>) -> Solver<'a> {
        solver.observe(&mut self.trace).observe(&mut self.profile)
    }

    pub fn finish(self) -> Result<()> {
        if let Some(profile) = self.profile {
            crate::tell(format_args!("{profile:.PROFILE_ROWS$}"));
        }
        if let Some(Trace { file: trace, .. }) = self.trace {
            if trace.is_truncated() {
                crate::warn(csp_core::trace::TraceFlags::CAP_WARNING);
            }
            trace.finish()?;
        }
        Ok(())
    }
}

/// Fails if the trace would replace the model, or share a file with the solutions.
pub fn check_trace_path(model: &Path, options: &Options) -> Result<()> {
    let Some(trace) = options.trace.path().filter(|it| it.is_file()) else { return Ok(()) };
    let own = file_id::get_file_id(trace).ok();
    for (other, name) in [(model, "the model"), ("/dev/stdout".as_ref(), "standard output")] {
        ensure!(
            own.is_none() || own != file_id::get_file_id(other).ok(),
            "cannot write the trace {}: it is the same file as {name}",
            trace.display()
        );
    }
    Ok(())
}

pub fn trace_options(instance: &Instance, options: &Options) -> TraceOptions {
    let mut layout = options.trace.options();
    for grid in &instance.layout.grids {
        layout.add_grid(&grid.name, grid.columns, grid.cells.iter().copied());
    }
    layout.add_helpers(instance.layout.helpers.iter().copied());
    layout
}

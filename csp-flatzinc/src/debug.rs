//! `--trace` and `--profile`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csp_core::Solver;
use csp_core::trace::{Ending, Observer, Profile, Step, TraceFile, TraceOptions};

use crate::options::Options;
use crate::stderr::{tell, warn};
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
            tell(format_args!("{profile:.PROFILE_ROWS$}"));
        }
        if let Some(Trace { file: trace, .. }) = self.trace {
            if trace.is_truncated() {
                warn(csp_command::TraceFlags::CAP_WARNING);
            }
            trace.finish()?;
        }
        Ok(())
    }
}

/// Fails if an output would spoil the model or another output.
pub fn check_outputs(model: &Path, options: &Options) -> Result<()> {
    let id = |path: &Path| path.is_file().then(|| file_id::get_file_id(path).ok()).flatten();
    let (input, output) = (id(model), id("/dev/stdout".as_ref()));
    ensure!(input.is_none() || input != output, "standard output is the same file as the model");
    let Some(trace) = options.trace.path().filter(|it| it.is_file()) else { return Ok(()) };
    let refusal = format!("cannot write the trace {}", trace.display());
    for (other, name) in [(input, "the model"), (output, "standard output")] {
        ensure!(other.is_none() || other != id(trace), "{refusal}: it is the same file as {name}");
    }
    // MiniZinc does not say which files it has read, and this may be a link to one of them.
    let mut start = Vec::new();
    File::open(trace)
        .and_then(|file| file.take(64).read_to_end(&mut start))
        .context(refusal.clone())?;
    let is_replaceable =
        matches!(start.trim_ascii(), [] | [b'<', ..]) || start.starts_with(br#"{"event""#);
    ensure!(
        is_replaceable,
        "{refusal}: the file holds something that is neither a trace nor a page"
    );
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

//! `--trace` and `--profile`.

use anyhow::Result;
use csp_core::Solver;
use csp_core::trace::{Profile, TraceFile, TraceOptions};

use crate::options::Options;
use crate::translate::Instance;

/// A flat model has thousands of constraints; the cheaper ones share the table's last row.
const PROFILE_ROWS: usize = 30;

pub struct Observers {
    trace: Option<TraceFile>,
    profile: Option<Profile>,
}

impl Observers {
    pub fn new(instance: &Instance, options: &Options) -> Result<Self> {
        let layout = trace_options(instance, options);
        let create = |path| TraceFile::create(path, &instance.problem, &layout);
        let trace = options.trace.path().map(create).transpose()?;
        Ok(Self { trace, profile: options.profile.then(Profile::new) })
    }

    pub fn attach<'a>(&'a mut self, solver: Solver<'a>) -> Solver<'a> {
        solver.observe(&mut self.trace).observe(&mut self.profile)
    }

    pub fn finish(self) -> Result<()> {
        if let Some(profile) = self.profile {
            crate::tell(format_args!("{profile:.PROFILE_ROWS$}"));
        }
        if let Some(trace) = self.trace {
            if trace.is_truncated() {
                crate::warn(csp_core::trace::TraceFlags::CAP_WARNING);
            }
            trace.finish()?;
        }
        Ok(())
    }
}

pub fn trace_options(instance: &Instance, options: &Options) -> TraceOptions {
    let mut layout = options.trace.options();
    for grid in &instance.layout.grids {
        layout.add_grid(&grid.name, grid.columns, grid.cells.iter().copied());
    }
    layout.add_helpers(instance.layout.helpers.iter().copied());
    layout
}

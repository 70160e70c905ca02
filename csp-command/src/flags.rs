//! The `--trace` flags that `magic` and `fzn-csp` share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use csp_core::trace::TraceOptions;

/// Flatten this into a command's arguments. The default asks for no trace.
#[derive(Args, Debug, Default)]
pub struct TraceFlags {
    /// Record the search: FILE.html is a page that replays it, FILE.jsonl is for tools
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    trace: Option<PathBuf>,

    /// Trace only the values that this variable loses; NAME may end in *; may be repeated
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_var: Vec<String>,

    /// Trace only what this constraint does; NAME may end in *, as in 'row*'; may be repeated
    #[arg(long, value_name = "NAME", requires = "trace")]
    trace_constraint: Vec<String>,

    /// Trace only what happens with at most N choices open
    #[arg(long, value_name = "N", requires = "trace")]
    trace_depth: Option<usize>,

    /// End the trace, but not the search, after so many events
    #[arg(long, value_name = "EVENTS", requires = "trace")]
    #[arg(default_value_t = TraceOptions::DEFAULT_MAX_EVENTS)]
    trace_limit: u64,
}

impl TraceFlags {
    /// What to tell the user when a trace has reached its cap.
    pub const CAP_WARNING: &str =
        "the trace reached its cap and ends before the search does; see --trace-limit";

    /// The file to write, if a trace is wanted.
    pub fn path(&self) -> Option<&Path> {
        self.trace.as_deref()
    }

    /// The filters and the cap. The title and the layout are left to the command.
    pub fn options(&self) -> TraceOptions {
        let mut options = TraceOptions::default();
        options.variables.clone_from(&self.trace_var);
        options.constraints.clone_from(&self.trace_constraint);
        options.max_depth = self.trace_depth;
        options.max_events = self.trace_limit;
        options
    }
}

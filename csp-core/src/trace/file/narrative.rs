//! A trace whose records come from an argument, and not from a search.

use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use super::{TraceFile, TraceOptions, located};
use crate::{Domain, Model};

impl TraceFile {
    /// Writes a whole trace that starts from these domains. Filters and caps play no part.
    pub(crate) fn narrate(
        path: &Path,
        model: &Model,
        domains: &[Domain],
        options: &TraceOptions,
        records: &[Value],
    ) -> io::Result<()> {
        let TraceOptions { title, grids, helpers, picture, .. } = options.clone();
        let layout = TraceOptions { title, grids, helpers, picture, ..TraceOptions::default() };
        let written = Self::open(path, model, domains, &layout).and_then(|mut file| {
            records.iter().try_for_each(|record| file.write(record))?;
            file.out.write_all(file.page_end.unwrap_or_default().as_bytes())?;
            file.out.flush()
        });
        written.map_err(|error| located(path, &error))
    }
}

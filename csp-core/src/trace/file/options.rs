//! What goes into a trace file.

use std::io;

use serde::{Serialize, Serializer};

use crate::terms::{Map, Set};
use crate::trace::{Cause, Event, Step};
use crate::{IntVar, Model};

/// The filters, caps and layout of a [`TraceFile`](super::TraceFile).
///
/// In a filter, a name that ends in `*` stands for every name that begins that way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The heading of the page.
    pub title: String,
    /// Unless this is empty, keeps only the prunings of variables with these names.
    pub variables: Vec<String>,
    /// Unless this is empty, keeps only the prunings and failures that rest on a constraint with one
    /// of these names.
    pub constraints: Vec<String>,
    /// Keeps only what happens with at most so many choices open.
    pub max_depth: Option<usize>,
    /// Ends the trace after so many events: [`DEFAULT_MAX_EVENTS`](Self::DEFAULT_MAX_EVENTS) at first.
    pub max_events: u64,
    /// Ends the trace once the events fill so many bytes: 256 MiB at first.
    pub max_bytes: u64,
    pub(super) grids: Vec<(String, usize, Vec<Option<IntVar>>)>,
    pub(super) helpers: Set<IntVar>,
    pub(super) picture: Option<Picture>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Picture {
    before: String,
    #[serde(serialize_with = "by_index")]
    pub marks: Vec<(IntVar, i64, String)>,
    after: String,
}

fn by_index<S: Serializer>(marks: &[(IntVar, i64, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(marks.iter().map(|(var, value, mark)| (var.index(), value, mark)))
}

impl TraceOptions {
    /// The cap on events, unless another is set.
    pub const DEFAULT_MAX_EVENTS: u64 = 200_000;

    /// Shows some variables as a grid under a heading, which may be empty. The cells come row by
    /// row, and `None` leaves a gap.
    pub fn add_grid(
        &mut self,
        heading: impl Into<String>,
        columns: usize,
        cells: impl IntoIterator<Item = impl Into<Option<IntVar>>>,
    ) {
        let cells = cells.into_iter().map(Into::into).collect();
        self.grids.push((heading.into(), columns.max(1), cells));
    }

    /// Shows a picture of the board. It is the SVG text `before`, then each of the `marks` whose
    /// variable has just that value left, and then `after`. The page runs no script in it.
    pub fn set_picture(
        &mut self,
        before: String,
        marks: Vec<(IntVar, i64, String)>,
        after: String,
    ) {
        self.picture = Some(Picture { before, marks, after });
    }

    /// Marks variables that only serve the model's workings. The page folds them away, unless they
    /// are in a grid.
    pub fn add_helpers(&mut self, helpers: impl IntoIterator<Item = IntVar>) {
        self.helpers.extend(helpers);
    }

    pub(super) fn is_filtered(&self) -> bool {
        !self.variables.is_empty() || !self.constraints.is_empty()
    }
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self {
            title: "Search trace".to_owned(),
            variables: Vec::new(),
            constraints: Vec::new(),
            max_depth: None,
            max_events: Self::DEFAULT_MAX_EVENTS,
            max_bytes: 256 << 20,
            grids: Vec::new(),
            picture: None,
            helpers: Set::default(),
        }
    }
}

/// The filters, with their names looked up.
pub(super) struct Filter {
    variables: Option<Vec<bool>>,
    constraints: Option<Vec<bool>>,
    derived: Map<usize, bool>,
    max_depth: usize,
}

impl Filter {
    pub fn new(model: &Model, options: &TraceOptions) -> io::Result<Self> {
        let variables = model.vars().map(|var| model.variable_name(var));
        let constraints = model.constraint_ids().map(|id| model.constraint_label(id));
        Ok(Self {
            variables: select("variable", variables, &options.variables)?,
            constraints: select("constraint", constraints, &options.constraints)?,
            derived: Map::default(),
            max_depth: options.max_depth.unwrap_or(usize::MAX),
        })
    }

    pub fn keeps(&mut self, step: &Step<'_>) -> bool {
        match step.event {
            Event::Switch { .. } => true,
            _ if step.depth > self.max_depth => false,
            // It would undo only what was left out.
            Event::Backtrack | Event::Jump { .. } => step.depth < self.max_depth,
            Event::Pruning { var, cause, .. } => {
                self.variables.as_ref().is_none_or(|kept| kept[var.index()]) && self.allows(cause)
            }
            event => event.cause().is_none_or(|cause| self.allows(cause)),
        }
    }

    fn allows(&mut self, cause: Cause<'_>) -> bool {
        let Some(kept) = &self.constraints else { return true };
        let is_kept = || cause.constraints().iter().any(|id| kept[id.index()]);
        match cause {
            Cause::Derived { id, .. } => *self.derived.entry(id).or_insert_with(is_kept),
            _ => is_kept(),
        }
    }
}

/// Which of the names match a pattern. A pattern that matches none is surely a slip.
fn select(
    kind: &str,
    names: impl Iterator<Item = String>,
    patterns: &[String],
) -> io::Result<Option<Vec<bool>>> {
    if patterns.is_empty() {
        return Ok(None);
    }
    let names: Vec<_> = names.collect();
    let matches = |pattern: &String, name: &String| {
        pattern == name || pattern.strip_suffix('*').is_some_and(|start| name.starts_with(start))
    };
    if let Some(stray) = patterns.iter().find(|it| !names.iter().any(|name| matches(it, name))) {
        let examples = &names[..names.len().min(3)];
        let message = format!("no {kind} is named {stray:?}; the first names are {examples:?}");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    Ok(Some(names.iter().map(|name| patterns.iter().any(|it| matches(it, name))).collect()))
}

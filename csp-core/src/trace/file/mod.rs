//! Traces on disk: JSON lines for tools, and the same lines inside a page for people.

mod fields;
mod narrative;
mod options;
mod page;
mod record;
mod summary;

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use options::Filter;
pub use options::TraceOptions;
use record::Record;
use summary::Summary;

use super::{Cause, Ending, Event, Nogood, Observer, Step};
use crate::terms::{ModelId, Set};
use crate::{Domain, Error, Model, Problem};

/// Streams one search to a `.jsonl` file for tools, or to a self-contained `.html` page that
/// replays it.
///
/// ```
/// use csp_core::trace::{TraceFile, TraceOptions};
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let cells: [_; 4] = model.int_vars(1..=4);
/// model.post(all_different(cells));
/// let problem = model.compile()?;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("search.html");
/// let mut options = TraceOptions::default();
/// options.add_grid("", 2, cells);
/// let mut trace = TraceFile::create(path, &problem, &options)?;
/// problem.solver().observe(&mut trace).count();
/// assert!(!trace.is_truncated());
/// trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TraceFile<W = BufWriter<File>> {
    /// For messages. A page in memory has none.
    path: PathBuf,
    out: W,
    /// For a page: what follows the records.
    page_end: Option<&'static str>,
    filter: Filter,
    /// The model, with its numbers of variables and constraints.
    subject: (ModelId, usize, usize),
    state: State,
    /// The derived constraints and nogoods that have been defined, each by its kind and number.
    introduced: Set<(&'static str, usize)>,
    summary: Summary,
    events: u64,
    max_events: u64,
    max_bytes: u64,
    bytes_left: u64,
}

enum State {
    Recording,
    /// Its one search has ended.
    Over,
    Truncated,
    Failed(io::Error),
}

impl TraceFile {
    /// Creates or replaces the file, for a search of `problem`. Its extension picks the format.
    ///
    /// # Errors
    ///
    /// If the extension is not `.jsonl`, `.html` or `.htm`, a name in a filter matches nothing, a grid
    /// or a helper is another model's, or the file cannot be written. Only the last touches the file.
    pub fn create(
        path: impl AsRef<Path>,
        problem: &Problem,
        options: &TraceOptions,
    ) -> io::Result<Self> {
        let path = path.as_ref();
        let model = &problem.model;
        Self::open(path, model, model.domains(), options).map_err(|error| located(path, &error))
    }

    /// Completes the file.
    ///
    /// # Errors
    ///
    /// If any write failed. That ends the trace, but never the search.
    pub fn finish(mut self) -> io::Result<()> {
        self.end().map_err(|error| located(&self.path, &error))
    }

    fn open(
        path: &Path,
        model: &Model,
        domains: &[Domain],
        options: &TraceOptions,
    ) -> io::Result<Self> {
        let is_page = match path.extension() {
            Some(it) if it.eq_ignore_ascii_case("jsonl") => false,
            Some(it) if it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm") => true,
            _ => return Err(invalid("its name must end in .jsonl or .html")),
        };
        let file = Self::begin(
            || File::create(path).map(BufWriter::new),
            is_page,
            model,
            domains,
            options,
        )?;
        Ok(Self { path: path.to_owned(), ..file })
    }
}

impl TraceFile<Vec<u8>> {
    /// A page that is kept in memory, for where there are no files.
    ///
    /// # Errors
    ///
    /// If a name in a filter matches nothing, or a grid or a helper is another model's.
    pub fn in_memory(problem: &Problem, options: &TraceOptions) -> io::Result<Self> {
        Self::begin(|| Ok(Vec::new()), true, &problem.model, problem.model.domains(), options)
    }

    /// Completes the page, and gives its HTML.
    ///
    /// # Errors
    ///
    /// If it observed a search of another problem.
    pub fn into_page(mut self) -> io::Result<String> {
        self.end()?;
        String::from_utf8(self.out).map_err(io::Error::other)
    }
}

impl<W: Write> TraceFile<W> {
    /// Asks for its output only once the options are known to be sound.
    fn begin(
        out: impl FnOnce() -> io::Result<W>,
        is_page: bool,
        model: &Model,
        domains: &[Domain],
        options: &TraceOptions,
    ) -> io::Result<Self> {
        let (page_start, page_end) = is_page.then(page::frame).unzip();
        if !options.grids.iter().flat_map(|grid| &grid.2).flatten().all(|&var| model.owns(var)) {
            return Err(invalid(Error::ForeignVariable { used_in: "a grid".to_owned() }));
        }
        if !options.picture.iter().flat_map(|it| &it.marks).all(|mark| model.owns(mark.0)) {
            return Err(invalid(Error::ForeignVariable { used_in: "the picture".to_owned() }));
        }
        if !options.helpers.iter().all(|&var| model.owns(var)) {
            let used_in = "the list of helpers".to_owned();
            return Err(invalid(Error::ForeignVariable { used_in }));
        }
        let filter = Filter::new(model, options)?;
        let mut file = Self {
            path: PathBuf::new(),
            out: out()?,
            page_end,
            filter,
            subject: subject(model),
            state: State::Recording,
            introduced: Set::default(),
            summary: Summary::default(),
            events: 0,
            max_events: options.max_events,
            max_bytes: options.max_bytes,
            bytes_left: 0,
        };
        file.out.write_all(page_start.unwrap_or_default().as_bytes())?;
        file.write(&Record::start(model, domains, options))?;
        file.out.flush()?;
        file.bytes_left = options.max_bytes;
        Ok(file)
    }

    /// Whether the trace has reached a cap, so that the rest of the search is not in it.
    pub fn is_truncated(&self) -> bool {
        matches!(self.state, State::Truncated)
    }

    /// Adds a sentence to the end of the trace, such as that other searches followed. The page shows
    /// it at the top, once however often it is added. A trace that has reached its cap takes none.
    pub fn remark(&mut self, sentence: &str) {
        if !self.summary.remarks.iter().any(|it| it == sentence) {
            self.summary.remarks.push(sentence.to_owned());
        }
    }

    fn end(&mut self) -> io::Result<()> {
        let ending = match std::mem::replace(&mut self.state, State::Over) {
            State::Failed(error) => Err(error),
            State::Truncated => Ok(()),
            _ => {
                let summary = std::mem::take(&mut self.summary);
                self.write(&Record::End(summary))
            }
        };
        ending
            .and_then(|()| self.out.write_all(self.page_end.unwrap_or_default().as_bytes()))
            .and_then(|()| self.out.flush())
    }

    fn write(&mut self, record: &impl serde::Serialize) -> io::Result<()> {
        let json = serde_json::to_string(record)?;
        let line = if self.page_end.is_some() { page::embedded(&json) } else { json };
        self.bytes_left = self.bytes_left.saturating_sub(line.len() as u64 + 1);
        writeln!(self.out, "{line}")
    }

    fn record(&mut self, step: &Step<'_>) -> io::Result<()> {
        match step.event {
            Event::Start if subject(step.model) != self.subject => {
                return Err(invalid("it was made for another problem"));
            }
            _ => self.summary.note(step),
        }
        if !self.filter.keeps(step) {
            return Ok(());
        }
        // The page looks names up for itself, and is smaller without them.
        let Some(record) = Record::of(step, self.page_end.is_none()) else { return Ok(()) };
        if self.events == self.max_events || self.bytes_left == 0 {
            self.state = State::Truncated;
            let bytes = (self.events < self.max_events).then_some(self.max_bytes);
            self.write(&Record::Truncated { events: self.events, bytes })?;
            // The search may go on for long, and the trace can be read meanwhile.
            return self.out.flush();
        }
        let cause = match step.event {
            Event::Learned { nogood, .. } => Some(Cause::Nogood(nogood)),
            event => event.cause(),
        };
        if let Some(cause) = cause
            && let Cause::Derived { id, .. } | Cause::Nogood(&Nogood { number: id, .. }) = cause
            && self.introduced.insert((cause.kind(), id))
        {
            Record::definition(cause).iter().try_for_each(|record| self.write(record))?;
        }
        self.events += 1;
        self.write(&record)
    }
}

impl<W: Write + Send> Observer for TraceFile<W> {
    fn observe(&mut self, step: &Step<'_>) {
        if !self.is_done()
            && let Err(error) = self.record(step)
        {
            self.state = State::Failed(error);
        }
    }

    fn search_ended(&mut self, ending: Ending) {
        if !self.is_done() {
            self.summary.end(ending);
            self.state = State::Over;
        }
    }

    fn is_done(&self) -> bool {
        !matches!(self.state, State::Recording)
    }
}

impl<W> fmt::Debug for TraceFile<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TraceFile").field(&self.path).finish()
    }
}

fn subject(model: &Model) -> (ModelId, usize, usize) {
    (model.id(), model.domains().len(), model.constraints().len())
}

fn invalid(reason: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason.to_string())
}

fn located(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the trace {}: {error}", path.display()))
}

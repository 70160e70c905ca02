//! `csp_core._native`: csp-core, as plainly as Python can call it. The package around it holds the
//! operators, the documentation and the checks of arguments.

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, or it would end the Python interpreter");

mod answers;
mod callbacks;
mod constraints;
mod declared;
mod errors;
mod explain;
mod held;
mod job;
mod mailbox;
mod model;
mod options;
mod packing;
mod puzzles;
mod questions;
mod read;
mod reader;
mod setting;
mod terms;

#[pyo3::pymodule]
mod _native {
    use log::LevelFilter;
    use pyo3::prelude::*;
    use pyo3_log::{Caching, Logger};

    #[pymodule_export]
    use crate::{
        answers::Solution,
        constraints::{Automaton, Graph},
        errors::{ModelError, PuzzleError},
        explain::explain,
        job::Job,
        model::Model,
        packing::pack,
        puzzles::{Lesson, Puzzle, booklet, decode, generate, genres, review},
        questions::ask,
        setting::{Walkthrough, design, set},
        terms::Var,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // It fails only if an earlier import has installed the same logger.
        let _ = Logger::new(module.py(), Caching::Loggers)?.filter(LevelFilter::Trace).install();
        log::set_max_level(LevelFilter::Off);
        let end_callers = wrap_pyfunction!(crate::callbacks::end_callers, module)?;
        module.py().import("atexit")?.call_method1("register", (end_callers,))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Tells the engine the level of its Python logger, which saves a search from asking.
    #[pyfunction]
    fn set_log_level(level: i64) {
        // These are the numbers that pyo3-log gives the levels.
        log::set_max_level(match level {
            ..=5 => LevelFilter::Trace,
            6..=10 => LevelFilter::Debug,
            _ => LevelFilter::Info,
        });
    }
}

//! The searches of one command, each about a square.

use std::ops::{Deref, DerefMut};

use anyhow::Result;
use csp_command::run::{self, EffortArgs, Stop, WatchArgs};
use csp_core::trace::TraceOptions;
use csp_core::{Outcome, Solver};
use magic_model::SquareModel;

use crate::args::Question;

pub struct Session<'a>(run::Session<'a>);

impl<'a> Session<'a> {
    pub fn brief(watch: &'a WatchArgs) -> Self {
        Self(run::Session::brief(watch))
    }

    pub fn new(question: &'a Question) -> Result<Self> {
        Self::limited(&question.effort, &question.watch)
    }

    pub fn limited(effort: &EffortArgs, watch: &'a WatchArgs) -> Result<Self> {
        run::Session::limited(effort, watch).map(Self)
    }

    pub fn ask<T>(
        &mut self,
        square: &SquareModel,
        question: impl FnOnce(Solver) -> Result<Outcome<T>>,
    ) -> Result<T> {
        self.0.ask(square.model(), |options| laid_out(options, square), question)
    }

    pub fn finish(self) -> Result<Option<Stop>> {
        self.0.finish()
    }
}

impl<'a> Deref for Session<'a> {
    type Target = run::Session<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Session<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// With the square's title and grid.
pub fn laid_out(mut options: TraceOptions, square: &SquareModel) -> TraceOptions {
    let order = square.cells().order();
    options.title = format!("Magic square of order {order}");
    options.add_grid("", order, square.cells().entries().iter().copied());
    options
}

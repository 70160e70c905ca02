//! The progress bar.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use csp_core::{Progress, Solver};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

pub struct Bar {
    began: Instant,
    /// The part of the whole job that the current search is. A search for one square has no such measure.
    pub stretch: Option<Range<f64>>,
}

impl Bar {
    pub fn new() -> Self {
        Self { began: Instant::now(), stretch: None }
    }

    /// Draws on standard error while `question` is put to `solver`, then wipes the line.
    pub fn show_during<'a, T>(
        &self,
        solver: Solver<'a>,
        question: impl FnOnce(Solver<'a>) -> T,
    ) -> T {
        let progress = &Progress::new();
        let solver = if self.stretch.is_some() { solver.report_to(progress) } else { solver };
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut bar = None;
                while ended.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
                    if self.began.elapsed() > PATIENCE {
                        self.draw(bar.get_or_insert_with(|| self.line()), progress);
                    }
                }
            });
            question(solver)
        })
    }

    fn line(&self) -> ProgressBar {
        let template = match self.stretch {
            Some(_) => "{elapsed_precise} {wide_bar} {percent:>3}% {msg:22}",
            None => "{elapsed_precise} searching",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        ProgressBar::new(STEPS)
            .with_style(style)
            .with_elapsed(self.began.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }

    fn draw(&self, line: &ProgressBar, progress: &Progress) {
        let done = self
            .stretch
            .as_ref()
            .map_or(0.0, |it| it.start + (it.end - it.start) * progress.fraction());
        line.set_position((done * STEPS as f64) as u64);
        // Pieces of the search differ widely in size, so the average so far beats the recent rate.
        let left =
            Duration::try_from_secs_f64(self.began.elapsed().as_secs_f64() * (1.0 - done) / done);
        line.set_message(
            left.map_or("estimating".into(), |left| format!("about {} left", HumanDuration(left))),
        );
    }
}

//! The progress bar. It draws from a thread of its own, and estimates by the average rate.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use console::Term;
use csp_core::{Progress, Solver};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(200);
const WIDTH: usize = 30;

pub type Share<'a> = dyn Fn() -> Option<f64> + Sync + 'a;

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
        let done =
            || self.stretch.as_ref().map(|it| it.start + (it.end - it.start) * progress.fraction());
        self.show(&done, || question(solver))
    }

    /// The same during any work, of which `done` tells the share if it can.
    pub fn show<T>(&self, done: &Share, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel();
            // If the terminal goes away, the work carries on without a bar.
            scope.spawn(move || self.draw_until(&ended, done));
            work()
        })
    }

    fn draw_until(&self, ended: &mpsc::Receiver<()>, done: &Share) -> io::Result<()> {
        let terminal = Term::buffered_stderr();
        let mut is_drawn = false;
        while ended.recv_timeout(FRAME) == Err(RecvTimeoutError::Timeout) {
            let elapsed = self.began.elapsed();
            if elapsed > PATIENCE {
                let columns = usize::from(terminal.size().1).saturating_sub(1);
                terminal.clear_line()?;
                terminal.write_str(&format!("{:.columns$}", line(elapsed, done())))?;
                terminal.flush()?;
                is_drawn = true;
            }
        }
        if is_drawn {
            terminal.clear_line()?;
        }
        terminal.flush()
    }
}

fn line(elapsed: Duration, done: Option<f64>) -> String {
    let clock = |time: Duration| humantime::format_duration(Duration::from_secs(time.as_secs()));
    let Some(done) = done else { return format!("searching for {}", clock(elapsed)) };
    // Pieces of the search differ widely in size, so the average so far beats the recent rate.
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done);
    let estimate = left.map_or("estimating".into(), |left| format!("about {} left", clock(left)));
    let filled = "#".repeat((done * WIDTH as f64) as usize);
    format!("[{filled:WIDTH$}] {:3.0}% in {}, {estimate}", 100.0 * done, clock(elapsed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_follows_the_average_rate() {
        let after_a_minute = |done| line(Duration::from_secs(60), done);
        assert_eq!(
            after_a_minute(Some(0.25)),
            "[#######                       ]  25% in 1m, about 3m left"
        );
        assert!(after_a_minute(Some(0.0)).ends_with("0% in 1m, estimating"));
        assert_eq!(after_a_minute(None), "searching for 1m");
    }
}

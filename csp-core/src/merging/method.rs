//! Merging in a race.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::counter::Counter;
use super::pause::{Pace, SharedNotes};
use crate::kernel::{Decision, Store};
use crate::method::{Bid, Entry, Found, Method, Question, Report, Scope, Setup, Tally, Turn};
use crate::terms::{OnShortage, Stopped};
use crate::{Engine, Statistics};

pub(crate) const ENTRY: Entry = Entry { engine: Engine::Merging, bid, build };

/// Where it expects to win, it mostly wins by far.
const SHARE: f64 = 2.0;
/// It lets enumeration begin, as most small counts end there.
const EXTRA_SETUP: u64 = 1 << 21;

fn bid(question: &Question, thread: usize) -> Option<Bid> {
    let bid = Bid::new(4 * question.network_setup() + EXTRA_SETUP, SHARE);
    (question.purpose.tally.is_some() && !question.is_traced && thread == 0).then_some(Bid {
        scope: Scope::Whole,
        may_give_up: true,
        finds_solutions: false,
        ..bid
    })
}

fn build<'a>(Setup { question, meter, .. }: Setup<'_, 'a>) -> Option<Box<dyn Method + 'a>> {
    let mut meter = meter.when_short(OnShortage::StopAlone);
    Store::fits(question.problem.domains.len(), &mut meter).then_some(())?;
    let pieces = match question.pieces.get().filter(|_| question.is_shard) {
        Some(pieces) => pieces.iter().map(|piece| piece.decisions().collect()).collect(),
        None => vec![Vec::new()],
    };
    let notes = SharedNotes::default();
    let pace = Pace { meter, effort: Statistics::default(), notes: notes.clone() };
    let mut counter = Counter::new(question, question.purpose.tally?, pace);
    let count = Box::pin(async move { counter.count(&pieces).await });
    Some(Box::new(Merging { count, notes }))
}

struct Merging<'a> {
    count: Pin<Box<dyn Future<Output = Result<Tally, Stopped>> + Send + 'a>>,
    notes: SharedNotes,
}

impl Method for Merging<'_> {
    fn start(&mut self, _: &[Decision], _: Turn) -> Result<(), Stopped> {
        Ok(())
    }

    fn advance(&mut self, turn: Turn) -> Result<Found, Stopped> {
        self.notes.open().rival_forecast = turn.grant.rival_forecast;
        loop {
            let context = &mut Context::from_waker(Waker::noop());
            match self.count.as_mut().poll(context) {
                Poll::Ready(tally) => return Ok(Found::Tally(Box::new(tally?))),
                Poll::Pending if self.notes.open().report.spent >= turn.grant.until => {
                    return Ok(Found::Paused);
                }
                Poll::Pending => {}
            }
        }
    }

    fn solution(&mut self) -> &[i64] {
        unreachable!("it finds no solutions one by one")
    }

    fn report(&mut self, _: &Question) -> Report {
        self.notes.open().report
    }

    fn statistics(&self) -> Statistics {
        self.notes.open().effort
    }
}

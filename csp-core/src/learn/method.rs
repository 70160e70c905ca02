//! Learning in a race.

use std::sync::Arc;

use super::exchange::{Exchange, Link};
use super::learner::Learner;
use crate::kernel::{Decision, Store};
use crate::method::{
    Bid, Entry, Found, Kept, Method, Question, Report, Scope, Setup, Turn, with_hook,
};
use crate::problem::Goal;
use crate::terms::{OnShortage, Stopped};
use crate::{Engine, Statistics};

pub(crate) const ENTRY: Entry = Entry { engine: Engine::Learning, bid, build };

/// It lets plain search begin on a small model, which mostly needs nothing learned. An optimum does
/// more often.
const EXTRA_SETUP: u64 = 3 << 19;
const EXTRA_SETUP_TO_OPTIMISE: u64 = 1 << 19;
/// From this size it begins an enumeration. That is mostly of a puzzle with one solution, which it
/// has often finished before another method would be set up.
const LARGE: u64 = 1_200;
/// A conflict mostly takes far less than this and a pass over the model. Where reasons are dearer,
/// learning has its share cut in proportion.
const DEAR_CONFLICT: u64 = 1 << 15;

fn bid(question: &Question, _: usize) -> Option<Bid> {
    // Threads gain more from each other's nogoods than from dividing the space. But a count does
    // not look at solutions, and so could not tell which they have both found.
    let is_whole = question.query.threads > 1
        && !(question.is_shard || question.purpose.surveys)
        && question.purpose.tally.is_none();
    let is_free = !(question.is_ordered || question.is_traced || question.purpose.starts_again);
    let begins = question.goal == Goal::All && is_free && question.problem.size >= LARGE;
    let extra_setup = match question.goal {
        _ if begins => 0,
        Goal::Minimize(_) => EXTRA_SETUP_TO_OPTIMISE,
        _ => EXTRA_SETUP,
    };
    Some(Bid {
        scope: if is_whole { Scope::Whole } else { Scope::Piece },
        on_shortage: OnShortage::StopEarly,
        ..Bid::new(question.network_setup() + extra_setup, 1.0)
    })
}

fn build<'a>(setup: Setup<'_, 'a>) -> Option<Box<dyn Method + 'a>> {
    let Setup { question, thread, scope, mut meter, kept } = setup;
    let &Question { problem, ref query, goal, .. } = question;
    let is_whole = scope == Scope::Whole;
    let starts_once = !question.purpose.starts_again && (is_whole || !question.is_split);
    let mut learner =
        match kept.take::<Learner>().filter(|it| meter.can_reserve(it.store().meter.held())) {
            Some(mut learner) => {
                learner.ask(problem, query, goal, meter);
                *learner
            }
            None if Learner::fits(problem, &mut meter) => {
                Learner::new(problem, query, goal, if is_whole { thread } else { 0 }, meter)
            }
            None => return None,
        };
    // One that may start again keeps only what holds for every question.
    learner.link = (is_whole && starts_once)
        .then(|| Link::new(question.shared.get::<Arc<Exchange>>(), thread));
    Some(Box::new(Learning {
        learner,
        starts_once,
        preparing: None,
        values: vec![0; problem.domains.len()],
    }))
}

struct Learning {
    learner: Learner,
    starts_once: bool,
    /// The work up to its first choice.
    preparing: Option<u64>,
    values: Vec<i64>,
}

impl Method for Learning {
    fn start(&mut self, piece: &[Decision], mut turn: Turn) -> Result<(), Stopped> {
        let assumptions = turn.question.query.givens.iter().chain(piece).copied();
        let learner = &mut self.learner;
        learner.meter().on_shortage = turn.grant.on_shortage;
        let started = with_hook!(turn.hook, learner.start(assumptions, self.starts_once));
        self.preparing.get_or_insert(learner.meter().spent());
        started
    }

    fn advance(&mut self, mut turn: Turn) -> Result<Found, Stopped> {
        let learner = &mut self.learner;
        learner.meter().on_shortage = turn.grant.on_shortage;
        let due = with_hook!(turn.hook, learner.relax(turn.question.problem))?;
        with_hook!(turn.hook, learner.next(turn.grant.until.min(due)))
    }

    fn solution(&mut self) -> &[i64] {
        self.learner.store().read_values(&mut self.values)
    }

    fn report(&mut self, question: &Question) -> Report {
        let Statistics { failures, .. } = self.learner.statistics();
        let usual = (DEAR_CONFLICT + question.network_setup()) as f64 * (failures + 1) as f64;
        let meter = &self.learner.store().meter;
        let preparing = self.preparing.unwrap_or(0);
        Report {
            preparing,
            share_factor: Some(usual / (meter.spent() - preparing) as f64).filter(|&it| it < 1.0),
            floor: self.learner.floor(),
            ..Report::from(meter)
        }
    }

    fn statistics(&self) -> Statistics {
        self.learner.statistics()
    }

    fn store(&self) -> Option<&Store> {
        Some(self.learner.store())
    }

    fn core(&mut self) -> Option<Vec<usize>> {
        Some(self.learner.core())
    }

    fn keep(self: Box<Self>, _: &Question, kept: &mut Kept) {
        if self.learner.is_reusable() {
            kept.put(Box::new(self.learner));
        }
    }
}

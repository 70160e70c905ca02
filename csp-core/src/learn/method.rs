//! Learning in a race.

use std::sync::Arc;

use super::exchange::{Exchange, Link};
use super::learner::Learner;
use super::promise::{Promise, Standing};
use super::role::Role;
use crate::kernel::{Decision, Store, View};
use crate::method::{
    Bid, Entry, Found, Kept, Method, Question, Report, Scope, Setup, Turn, with_hook,
};
use crate::problem::Goal;
use crate::terms::{OnShortage, Stopped};
use crate::{Engine, Statistics};

pub(crate) const ENTRY: Entry = Entry {
    engine: Engine::Learning,
    bid,
    build: |setup| {
        let variant = if setup.scope == Scope::Whole { setup.thread } else { 0 };
        build(setup, Role::General(variant), None)
    },
};
pub(crate) const RELAXATION: Entry = Entry {
    engine: Engine::Relaxation,
    bid: |question, thread| bid_to_optimise(question, thread, Role::Relaxation),
    build: |setup| build(setup, Role::Relaxation, Some(Learner::add_bounder)),
};
pub(crate) const CORES: Entry = Entry {
    engine: Engine::Cores,
    bid: |question, thread| bid_to_optimise(question, thread, Role::Cores),
    build: |setup| build(setup, Role::Cores, Some(Learner::add_cores)),
};
pub(crate) const NEIGHBOURHOODS: Entry = Entry {
    engine: Engine::Neighbourhoods,
    bid: |question, thread| bid_to_optimise(question, thread, neighbourhoods(question, thread)),
    build: |setup| {
        let role = neighbourhoods(setup.question, setup.thread);
        build(setup, role, None)
    },
};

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
/// Cores and neighbourhoods each do only half of the job, the bound or the solution.
const LESSER_SHARE: f64 = 0.7;

/// The general learners have the variants below the number of threads.
fn neighbourhoods(question: &Question, thread: usize) -> Role {
    Role::Neighbourhoods(question.query.threads + thread)
}

fn bid(question: &Question, _: usize) -> Option<Bid> {
    // Threads gain more from each other's nogoods than from dividing the space. But a count does
    // not look at solutions, and so could not tell which they have both found.
    let is_whole = question.query.threads > 1
        && !(question.is_shard || question.purpose.surveys)
        && question.purpose.tally.is_none();
    let is_free = !(question.is_ordered || question.is_traced || question.purpose.starts_again);
    let begins = question.goal == Goal::All && is_free && question.problem.size >= LARGE;
    let begins = begins || question.query.repairs_hints(question.problem, question.goal);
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

/// These keep to no branching, and a trace would have no words for their steps.
fn bid_to_optimise(question: &Question, thread: usize, role: Role) -> Option<Bid> {
    let Question { problem, query, forced, .. } = question;
    let [delay, longer_delay] = problem.thresholds.specialist_delays;
    // A second relaxation, or a second search for cores, would only repeat the first. So each has
    // one home: the thread after the caller's, and the one after that.
    let (home, delay, share) = match role {
        Role::Relaxation => (1, delay, 1.0),
        Role::Cores => (2, delay, LESSER_SHARE),
        _ => (thread, longer_delay, LESSER_SHARE),
    };
    let is_free =
        (query.any_order || !query.has_branching()) && !question.is_traced && !question.is_split;
    let is_here = thread == home % query.threads || (forced.is_some() && thread == 0);
    (is_free && is_here).then(|| Bid {
        scope: if query.threads > 1 { Scope::Whole } else { Scope::Piece },
        may_give_up: true,
        on_shortage: OnShortage::StopEarly,
        ..Bid::new(question.network_setup() + delay, share)
    })
}

fn build<'a>(
    setup: Setup<'_, 'a>,
    role: Role,
    equip: Option<Equip>,
) -> Option<Box<dyn Method + 'a>> {
    let Setup { question, scope, mut meter, kept, .. } = setup;
    let &Question { problem, ref query, goal, .. } = question;
    let is_whole = scope == Scope::Whole;
    let is_general = role.is_general();
    let starts_once =
        !is_general || !question.purpose.starts_again && (is_whole || !question.is_split);
    let mut learner = match is_general
        .then(|| kept.take::<Learner>())
        .flatten()
        .filter(|it| meter.can_reserve(it.store().meter.held()))
    {
        Some(mut learner) => {
            learner.ask(problem, query, goal, meter);
            *learner
        }
        None if Learner::fits(problem, &mut meter) => {
            Learner::new(problem, query, goal, role, meter)
        }
        None => return None,
    };
    // One that may start again keeps only what holds for every question.
    learner.link = ((is_whole || goal.objective().is_some()) && starts_once)
        .then(|| Link::new(question.shared.get::<Arc<Exchange>>(), learner.store().var_count()));
    Some(Box::new(Learning {
        learner,
        role,
        equip,
        promise: None,
        starts_once,
        preparing: None,
        values: vec![0; problem.domains.len()],
    }))
}

/// Gives a learner that has started the specialist of its role. Only its entry names one, so that a
/// program that never optimises is linked without.
type Equip = fn(&mut Learner, &Question, View) -> Result<(), Stopped>;

struct Learning {
    learner: Learner,
    role: Role,
    equip: Option<Equip>,
    /// For the roles that only optimise.
    promise: Option<Promise>,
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
        let objective = turn.question.goal.objective().filter(|_| !self.role.is_general());
        self.promise = objective.map(|it| Promise::new(self.role, learner.store().min(it)));
        let started = started.and_then(|()| match self.equip.zip(objective) {
            Some((equip, objective)) if learner.is_open() => {
                equip(learner, turn.question, objective)
            }
            _ => Ok(()),
        });
        self.preparing.get_or_insert(learner.meter().spent());
        started
    }

    fn advance(&mut self, mut turn: Turn) -> Result<Found, Stopped> {
        let learner = &mut self.learner;
        learner.meter().on_shortage = turn.grant.on_shortage;
        learner.prepare(turn.question.problem, &turn.question.query);
        let due = match self.role.is_general() {
            true => with_hook!(turn.hook, learner.seek_totals(turn.question.problem))?,
            false => u64::MAX,
        };
        with_hook!(turn.hook, learner.next(turn.grant.until.min(due)))
    }

    fn solution(&mut self) -> &[i64] {
        self.learner.store().read_values(&mut self.values)
    }

    fn report(&mut self, question: &Question) -> Report {
        let Statistics { failures, nodes, .. } = self.learner.statistics();
        let usual = (DEAR_CONFLICT + question.network_setup()) as f64 * (failures + 1) as f64;
        let meter = &self.learner.store().meter;
        let preparing = self.preparing.unwrap_or(0);
        let part = match (&mut self.promise, &question.query.incumbent) {
            (Some(promise), Some(incumbent)) => {
                let best = incumbent.cost().map(|cost| (cost, incumbent.best().1));
                let (spent, bound) = (meter.spent(), self.learner.own_bound());
                promise.part(Standing { spent, bound, has_branched: nodes > 0, best })
            }
            _ => usual / (meter.spent() - preparing) as f64,
        };
        Report {
            preparing,
            share_factor: Some(part).filter(|&it| it < 1.0),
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
        if self.learner.is_reusable() && self.role.is_general() {
            kept.put(Box::new(self.learner));
        }
    }
}

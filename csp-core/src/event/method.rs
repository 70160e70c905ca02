//! Event search in a race.

use super::progress::Progress;
use super::search::EventSearch;
use crate::kernel::{Decision, Store};
use crate::method::{
    Bid, Entry, Found, Kept, Method, Question, Report, Scope, Setup, Turn, with_hook,
};
use crate::problem::{Goal, Query};
use crate::terms::Stopped;
use crate::{Engine, Statistics, ValueChoice};

/// With the caller's branching, if there is one.
pub(crate) const ENTRY: Entry = Entry {
    engine: Engine::Event,
    bid,
    build: |setup| {
        let query = &setup.question.query;
        match setup.scope {
            Scope::Piece => build(setup, query),
            Scope::Whole => build_with_random_values(setup),
        }
    },
};

/// With the default branching, where the caller's is only advice.
pub(crate) const DEFAULT_BRANCHING: Entry = Entry {
    engine: Engine::Event,
    bid: |question, thread| {
        let Question { goal, query, forced, .. } = question;
        let differs = *goal == Goal::All && query.any_order && query.is_steered();
        let bid = bid(question, thread).filter(|_| differs && forced.is_none())?;
        // Advice is mostly written to find one solution, and does less well at finding all.
        Some(Bid { share: 2.0 * SHARE_TO_ENUMERATE, ..bid })
    },
    build: |setup| {
        let projection = setup.question.query.projection.clone();
        build(setup, &Query { projection, ..Query::default() })
    },
};

/// It lets the lanes begin on a model of up to about 500 variables and operands.
const EXTRA_SETUP: u64 = 1 << 19;
/// It is the best less often than the lanes or learning, and least often at enumerating.
const SHARE: f64 = 0.75;
const SHARE_TO_ENUMERATE: f64 = 0.2;

fn bid(question: &Question, thread: usize) -> Option<Bid> {
    let share = if question.goal == Goal::All { SHARE_TO_ENUMERATE } else { SHARE };
    let bid = Bid::new(question.network_setup() + EXTRA_SETUP, share);
    if question.deals_to(thread) {
        return Some(bid);
    }
    (question.goal == Goal::One).then_some(Bid { scope: Scope::Whole, ..bid })
}

/// The time to a first solution varies widely with the order, so further threads try their luck.
fn build_with_random_values<'a>(setup: Setup<'_, 'a>) -> Option<Box<dyn Method + 'a>> {
    let mut query = setup.question.query.clone();
    query.seed = query.seed.wrapping_add(setup.thread as u64);
    query.default_choice.1 = ValueChoice::Random;
    query.phases.iter_mut().for_each(|phase| phase.2 = ValueChoice::Random);
    build(setup, &query)
}

fn build<'a>(setup: Setup<'_, 'a>, query: &Query) -> Option<Box<dyn Method + 'a>> {
    let Setup { question: &Question { problem, goal, .. }, mut meter, kept, .. } = setup;
    let fitting =
        kept.take::<EventSearch>().filter(|it| meter.can_reserve(it.store().meter.held()));
    let search = match fitting {
        Some(search) => search.ask(problem, query, goal, meter),
        None => Store::fits(problem.domains.len(), &mut meter)
            .then(|| EventSearch::new(problem, query, goal, meter))?,
    };
    let values = vec![0; problem.domains.len()];
    Some(Box::new(Event { search, values, progress: Progress::new(0) }))
}

struct Event {
    search: EventSearch,
    values: Vec<i64>,
    progress: Progress,
}

impl Event {
    /// If one propagation overruns the turn by far, bounds may be creeping round a loop. Only
    /// learning can see that, so this method leaves.
    #[inline]
    fn begin(&mut self, turn: &Turn) {
        let meter = self.search.meter();
        let overrun =
            if turn.grant.may_leave { turn.question.long_propagation() } else { u64::MAX };
        (meter.budget, meter.on_shortage) =
            (turn.grant.until.saturating_add(overrun), turn.grant.on_shortage);
    }
}

impl Method for Event {
    fn start(&mut self, piece: &[Decision], mut turn: Turn) -> Result<(), Stopped> {
        self.begin(&turn);
        self.progress = Progress::new(self.search.meter().spent());
        let assumptions = turn.question.query.givens.iter().chain(piece).copied();
        let search = &mut self.search;
        with_hook!(turn.hook, search.start(assumptions)).map(drop)
    }

    fn advance(&mut self, mut turn: Turn) -> Result<Found, Stopped> {
        self.begin(&turn);
        let search = &mut self.search;
        with_hook!(turn.hook, search.next(turn.grant.until))
    }

    fn solution(&mut self) -> &[i64] {
        self.search.store().read_values(&mut self.values)
    }

    fn report(&mut self, question: &Question) -> Report {
        let pieces =
            question.pieces.get().map_or(1, |all| all.len().div_ceil(question.query.threads));
        let forecast = self
            .progress
            .forecast(&mut self.search, question)
            .filter(|_| !question.purpose.surveys);
        Report {
            forecast: forecast.map(|work| work * pieces as f64),
            floor: self.search.floor(),
            ..Report::from(&self.search.store().meter)
        }
    }

    fn statistics(&self) -> Statistics {
        self.search.statistics()
    }

    fn store(&self) -> Option<&Store> {
        Some(self.search.store())
    }

    fn keep(self: Box<Self>, _: &Question, kept: &mut Kept) {
        if self.search.is_reusable() {
            kept.put(Box::new(self.search));
        }
    }
}

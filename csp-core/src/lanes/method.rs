//! The lanes in a race.

use std::sync::OnceLock;

use super::plan::Plan;
use super::search::{LaneSearch, new_search};
use crate::event::EventSearch;
use crate::kernel::{Comparison, Decision, NoHook, Var};
use crate::method::{Bid, Entry, Found, Kept, Method, Question, Report, Setup, Turn};
use crate::problem::{Goal, Query};
use crate::terms::{Meter, Stopped};
use crate::{Engine, Statistics};

pub(crate) const ENTRY: Entry = Entry { engine: Engine::Lanes, bid, build };

/// About what compiling takes, for each variable and operand.
const SETUP_STEPS_PER_OPERAND: u64 = 1 << 10;

/// The plan that was tuned before the space was split, for every thread to use.
#[derive(Default)]
struct SharedPlan(OnceLock<Plan>);

/// A tuned plan, and the projection that it was for.
struct KeptPlan(Plan, Option<Vec<Var>>);

fn bid(question: &Question, thread: usize) -> Option<Bid> {
    let suits = match question.goal {
        Goal::All => true,
        Goal::One => question.purpose.surveys && !question.is_shard,
        Goal::Minimize(_) => !question.is_shard,
    };
    let is_free = !question.is_ordered || question.forced == Some(Engine::Lanes);
    // The program is compiled once for all questions.
    let setup = if question.purpose.starts_again {
        0
    } else {
        SETUP_STEPS_PER_OPERAND * question.problem.size
    };
    (suits && is_free && !question.is_traced && question.deals_to(thread))
        .then(|| Bid { may_give_up: true, ..Bid::new(setup, 1.0) })
}

fn plan(question: &Question) -> Option<Plan> {
    let &Question { problem, ref query, goal, .. } = question;
    let program = problem.lane_program(query, goal, &question.limits).ok()?;
    (question.forced.is_some() || program.is_worthwhile()).then(|| Plan::new(program, query, goal))
}

/// Tunes before any search, so that the plan can guide a split of the space. There is none if the
/// lanes take no part, unless it is for shards: those must agree on the split, so theirs rests on
/// nothing else that they might set.
pub(crate) fn tuned_plan<'q>(
    question: &'q Question,
    meter: &mut Meter,
) -> Result<Option<&'q Plan>, Stopped> {
    let plan = if question.is_shard {
        let Query { givens, projection, .. } = question.query.clone();
        let query = Query { givens, projection, is_exhaustive: true, ..Query::default() };
        let program = question.problem.lane_program(&query, Goal::All, &question.limits).ok();
        program.map(|program| Plan::new(program, &query, Goal::All))
    } else {
        let is_allowed = question.forced.is_none_or(|engine| engine == Engine::Lanes);
        bid(question, 0).filter(|_| is_allowed).and_then(|_| plan(question))
    };
    let Some(mut plan) = plan else { return Ok(None) };
    if question.is_shard || question.purpose.tally.is_some() {
        plan.tune(question.problem, meter)?;
    } else {
        // The caller is waiting for the first solutions.
        plan.tune_briefly(question.problem, meter)?;
    }
    Ok(Some(question.shared.get::<SharedPlan>().0.get_or_init(|| plan)))
}

fn build<'a>(Setup { question, meter, kept, .. }: Setup<'_, 'a>) -> Option<Box<dyn Method + 'a>> {
    let mut plan = plan(question)?;
    let shared = question.is_split.then(|| question.shared.get::<SharedPlan>().0.get()).flatten();
    match (shared, kept.take::<KeptPlan>()) {
        (Some(tuned), _) if question.is_shard => plan.adopt(tuned),
        (Some(tuned), _) => plan.clone_from(tuned),
        (None, Some(earlier)) => {
            if question.goal == Goal::All && earlier.1 == question.query.projection {
                plan.adopt(&earlier.0);
            }
            kept.put(earlier);
        }
        (None, None) => {}
    }
    Some(Box::new(Lanes { search: new_search(plan, meter), witness: None }))
}

struct Lanes {
    search: Box<dyn LaneSearch>,
    /// A search for witnesses, and the last that it found. Few models need one.
    witness: Option<(Box<EventSearch>, Vec<i64>)>,
}

impl Lanes {
    /// Tells whether some solution has the values of the projected variables that the lanes found.
    fn find_witness(&mut self, question: &Question) -> Result<bool, Stopped> {
        let Question { problem, query, .. } = question;
        let (search, whole) = self.witness.get_or_insert_with(|| {
            let search = EventSearch::new(problem, query, Goal::All, question.meter());
            (search.into(), vec![0; problem.domains.len()])
        });
        let values = self.search.values();
        let equal = |&var: &Var| Decision::new(var, Comparison::Equal, values[var.index()]);
        let assignment = query.projection.iter().flatten().map(equal);
        search.start(query.givens.iter().copied().chain(assignment), &mut NoHook)?;
        let is_found = matches!(search.next(u64::MAX, &mut NoHook)?, Found::Solution);
        search.store().read_values(whole);
        Ok(is_found)
    }

    fn spent_on_witnesses(&self) -> u64 {
        self.witness.as_ref().map_or(0, |it| it.0.store().meter.spent())
    }
}

impl Method for Lanes {
    fn start(&mut self, piece: &[Decision], _: Turn) -> Result<(), Stopped> {
        self.search.start(piece);
        Ok(())
    }

    fn advance(&mut self, turn: Turn) -> Result<Found, Stopped> {
        loop {
            let until = turn.grant.until.saturating_sub(self.spent_on_witnesses());
            let meter = self.search.meter();
            meter.on_shortage = turn.grant.on_shortage;
            if meter.spent() >= until && !self.search.has_gathered() {
                return Ok(Found::Paused);
            }
            let found = self.search.advance(turn.question.problem, turn.counts, until)?;
            let is_partial = matches!(found, Found::Solution) && self.search.is_partial();
            if !is_partial || self.find_witness(turn.question)? {
                return Ok(found);
            }
        }
    }

    fn solution(&mut self) -> &[i64] {
        match &self.witness {
            Some((_, whole)) if self.search.is_partial() => whole,
            _ => self.search.values(),
        }
    }

    fn report(&mut self, _: &Question) -> Report {
        Report {
            spent: self.search.meter().spent() + self.spent_on_witnesses(),
            preparing: self.search.spent_tuning(),
            forecast: self.search.forecast(),
            ..Report::from(&*self.search.meter())
        }
    }

    fn statistics(&self) -> Statistics {
        let mut effort = self.search.statistics();
        self.witness.iter().for_each(|it| effort.absorb(it.0.statistics()));
        effort
    }

    fn has_gathered(&self) -> bool {
        self.search.has_gathered()
    }

    fn keep(self: Box<Self>, question: &Question, kept: &mut Kept) {
        let plan = self.search.plan();
        if plan.is_tuned() && !plan.strategy.adapts && question.goal == Goal::All {
            kept.put(Box::new(KeptPlan(plan.clone(), question.query.projection.clone())));
        }
    }
}

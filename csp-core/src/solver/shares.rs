//! How much of a race's work each method gets. The one that is expected to finish first gets the
//! share that it bids for, and the others less, a little more than in proportion.
//!
//! These numbers and those in the bids were chosen by replaying each method's progress on some 240
//! models and puzzles, with noise added. A sharper choice wins more often, and loses by far more.

use smallvec::SmallVec;

use crate::method::{Bid, Question, Report};
use crate::problem::Goal;

/// A method with no forecast is taken to need so many times the race so far. Forecasts of an
/// optimisation are mostly far too long, since better solutions shrink the tree. That holds for the
/// first steps of a race, within which plain search proves most optima that it ever does.
const UNKNOWN_WORK: f64 = 2.0;
const UNKNOWN_WORK_TO_OPTIMISE: f64 = 7.0;
const FIRST_STEPS: f64 = (1 << 27) as f64;
/// One that is late is taken to need at most so many times its work so far. It may yet be the best,
/// though seldom at optimising, where what is left of its tree is the hard part.
const MAX_OVERRUN: f64 = 4.0;
const MAX_OVERRUN_TO_OPTIMISE: f64 = 32.0;
/// With so many solutions, the rates at which methods find them say more than their forecasts.
const MIN_SOLUTIONS_TO_COMPARE: u64 = 12;
/// However hopeless a method looks, it gets this part of its bid.
const MIN_PART: f64 = 1.0 / 32.0;
/// Methods are compared on the work to find this many times the most solutions so far. So of two
/// that are about as fast, the one that is ahead stays ahead.
const HORIZON: u64 = 4;

/// While the caller's order is kept, an optimisation's forecasts are short on purpose, and are believed.
pub(super) fn max_overrun(question: &Question) -> f64 {
    match question.goal {
        Goal::Minimize(_) if question.is_ordered => 0.0,
        Goal::Minimize(_) => MAX_OVERRUN_TO_OPTIMISE,
        _ => MAX_OVERRUN,
    }
}

/// What a race knows of a method.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub bid: Bid,
    pub report: Report,
    pub solutions: u64,
    /// The least work in all by which it has ever expected to finish.
    promised: f64,
}

impl Standing {
    /// The further a method overruns what it promised, the less a fresh forecast is believed.
    pub fn hear(&mut self, report: Report, max_overrun: f64) {
        let spent = report.spent as f64;
        let overrun = Some(spent / self.promised).filter(|&it| it > 1.0);
        let least = spent * overrun.map_or(0.0, |it| it.min(max_overrun));
        let forecast = report.forecast.map(|it| it.max(least));
        self.promised = forecast.map_or(self.promised, |it| self.promised.min(spent + it));
        self.report = Report { forecast, ..report };
    }
}

impl From<Bid> for Standing {
    fn from(bid: Bid) -> Self {
        Self { bid, report: Report::default(), solutions: 0, promised: f64::INFINITY }
    }
}

/// By method: the work to reach the horizon at its rate so far, counting a solution that may be
/// about to come. One that has hardly searched counts as having had the `least` work.
fn work_by_rate(all: &[Standing], least: u64) -> impl Iterator<Item = f64> {
    let horizon = HORIZON * all.iter().map(|it| it.solutions).max().unwrap_or(0);
    all.iter().map(move |it| {
        let searched = (it.report.spent - it.report.preparing).max(least);
        (horizon - it.solutions) as f64 * searched as f64 / (it.solutions + 1) as f64
    })
}

/// The place of the method that finds solutions fastest, if any has found one.
pub(super) fn leader(all: &[Standing], min_turn: u64) -> Option<usize> {
    let finders = work_by_rate(all, min_turn).enumerate().filter(|it| all[it.0].solutions > 0);
    finders.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

pub(super) fn shares(all: &[Standing], goal: Goal, min_turn: u64) -> impl Iterator<Item = f64> {
    let total: f64 = all.iter().map(|it| it.report.spent as f64).sum();
    let early = goal.objective().map_or(0.0, |_| UNKNOWN_WORK_TO_OPTIMISE * total.min(FIRST_STEPS));
    let unknown = early.max(UNKNOWN_WORK * total);
    let expected =
        |it: &Standing| it.report.forecast.unwrap_or(unknown).clamp(1.0, f32::MAX.into());
    let mut work: SmallVec<[f64; 5]> = all.iter().map(expected).collect();

    let has_rates =
        goal == Goal::All && all.iter().any(|it| it.solutions >= MIN_SOLUTIONS_TO_COMPARE);
    if let Some(leader) = has_rates.then(|| leader(all, min_turn)).flatten() {
        let by_rate: SmallVec<[f64; 5]> = work_by_rate(all, min_turn).collect();
        let scale = work[leader] / by_rate[leader];
        for place in (0..all.len()).filter(|&place| all[place].bid.finds_solutions) {
            // Solutions that come in bursts make a poor rate at first.
            let is_early = all[leader].solutions < HORIZON * MIN_SOLUTIONS_TO_COMPARE;
            let trusted =
                all[place].report.forecast.filter(|_| is_early && all[place].solutions == 0);
            work[place] = (scale * by_rate[place]).min(trusted.unwrap_or(f64::INFINITY).max(1.0));
        }
    }
    let least = work.iter().copied().fold(f64::INFINITY, f64::min);
    all.iter().zip(work).map(move |(it, work)| {
        // Each gets its first turn when its set-up is due, however well the others are doing.
        if it.report.spent == 0 {
            return it.bid.share;
        }
        // Square roots round alike on every machine, which other powers need not.
        let ratio = least / work;
        let part = (ratio * ratio.sqrt().sqrt()).max(MIN_PART);
        it.bid.share * it.report.share_factor.unwrap_or(1.0) * part
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(spent: u64, forecast: Option<f64>, solutions: u64) -> Standing {
        let report = Report { spent, forecast, ..Report::default() };
        Standing { report, solutions, ..Bid::new(0, 1.0).into() }
    }

    fn of<const N: usize>(all: [Standing; N]) -> Vec<f64> {
        shares(&all, Goal::All, 100).collect()
    }

    #[test]
    fn a_share_falls_with_the_forecast_but_never_to_nothing() {
        let all = [10.0, 160.0, f64::INFINITY].map(|forecast| after(1000, Some(forecast), 0));
        assert_eq!(of(all), [1.0, 1.0 / 32.0, MIN_PART]);
    }

    #[test]
    fn a_method_without_a_forecast_gives_way_as_the_race_goes_on() {
        let at = |spent| of([after(spent, None, 0), after(spent, Some(1e6), 0)]);
        assert!(at(1000)[0] > at(1000)[1] && at(1_000_000)[0] < at(1_000_000)[1]);
    }

    #[test]
    fn a_method_that_keeps_putting_its_end_off_is_not_believed() {
        let mut standing = after(0, None, 0);
        let believed = [100, 150, 400, 2000].map(|spent| {
            standing
                .hear(Report { spent, forecast: Some(100.0), ..Report::default() }, MAX_OVERRUN);
            standing.report.forecast
        });
        assert_eq!(believed, [100.0, 100.0, 800.0, 2000.0 * MAX_OVERRUN].map(Some));
    }

    #[test]
    fn solutions_count_for_more_than_a_forecast_and_every_method_gets_a_first_turn() {
        let all = [after(1000, Some(1.0), 1), after(1000, None, 500), after(0, None, 0)];
        assert_eq!(of(all), [MIN_PART, 1.0, 1.0]);
    }
}

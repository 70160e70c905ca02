//! The strategies that the tuner tries. Each is a general rule; the dives decide which fits.

use std::cell::OnceCell;
use std::sync::Arc;

use super::extras::eliminated;
use super::plan::Plan;
use super::program::{Equation, Extras, Program, RowId};
use super::strategy::{LAST, MAX_HANDICAP, ONE_VALUE, Strategy};
use crate::terms::{Rng, Sorting};

/// The rounds that try different rules. Later ones only adjust the winner.
pub(super) const OPENING_ROUNDS: u32 = 4;
/// Small changes of order add up, so after so many rounds another strength may have become best.
const STRENGTH_PERIOD: u32 = 8;
/// With the best so far, these make a field that halves evenly.
const MUTANTS: usize = 7;

pub(super) struct Candidates<'a> {
    plan: &'a Plan,
    extras: &'a [Arc<Extras>],
    implied: OnceCell<Vec<Equation>>,
    rng: Rng,
}

impl<'a> Candidates<'a> {
    /// The program must have a row.
    pub fn new(plan: &'a Plan, extras: &'a [Arc<Extras>]) -> Self {
        Self { plan, extras, implied: OnceCell::new(), rng: Rng::with_seed(0) }
    }

    /// Variations on the best strategy so far.
    pub fn rivals(&mut self, best: &Strategy, round: u32) -> Vec<Strategy> {
        let program = &*self.plan.program;
        // Order and strength bear on each other, so the opening tries each twice, in turn.
        let is_opening = round < OPENING_ROUNDS;
        if is_opening && round.is_multiple_of(2) {
            orders(self.plan, best)
        } else if is_opening || (round + 1).is_multiple_of(STRENGTH_PERIOD) {
            let mut rivals = Vec::from_iter(
                self.extras.iter().map(|it| Strategy { extras: Arc::clone(it), ..best.clone() }),
            );
            rivals.extend(strengths(
                program,
                best,
                self.implied.get_or_init(|| eliminated(program)),
            ));
            rivals
        } else {
            (0..MUTANTS).map(|_| mutated(best, &mut self.rng)).collect()
        }
    }
}

fn orders(plan: &Plan, best: &Strategy) -> Vec<Strategy> {
    let program = &*plan.program;
    let declared: Vec<_> = (0..program.rows.len() as RowId).collect();
    let degrees = program.degrees();
    let most = degrees.iter().copied().max().unwrap_or(0);
    let with = |handicap: &dyn Fn(usize) -> u32| {
        let rows = best.handicaps.iter().enumerate();
        let handicaps = rows.map(|(row, old)| old.map(|_| program.handicap(row, handicap(row))));
        Strategy { handicaps: handicaps.collect(), by_place: Vec::new(), ..best.clone() }
    };
    let following = |order: &[RowId], step: u32| {
        with(&|row| {
            order.iter().position(|&it| it as usize == row).unwrap_or(order.len()) as u32 * step
        })
    };
    let rigid = (MAX_HANDICAP / (program.rows.len() as u32 + 1)).min(32 * ONE_VALUE);
    let mut rivals = vec![
        with(&|row| (most - degrees[row]) * 32 * ONE_VALUE),
        following(if plan.suggested.is_empty() { &declared } else { &plan.suggested }, rigid),
        following(&program.closing_order, rigid),
        following(&program.closing_order, ONE_VALUE),
    ];
    if !plan.suggested.is_empty() {
        rivals.push(with(&|row| if plan.suggested.contains(&(row as RowId)) { 0 } else { LAST }));
    }
    rivals.extend(heaviest_first(program).map(|order| following(&order, rigid)));

    let may_branch = |&(row, _): &(RowId, u32)| best.handicaps[row as usize].is_some();
    let groups = program.groups.iter().enumerate();
    let tight = groups.filter(|(_, group)| group.is_tight && group.members.iter().all(may_branch));
    let by_place: Vec<_> = tight.map(|(index, _)| index).collect();
    if !by_place.is_empty() {
        let placing = Strategy { by_place, counts_values: true, ..best.clone() };
        rivals.extend([Strategy { places_highest: true, ..placing.clone() }, placing]);
    }
    rivals
}

/// The rows by their greatest weight in a sum, if weights differ. The bounds of a sum say little
/// until its heavy terms are known, such as the leading digits of a number.
fn heaviest_first(program: &Program) -> Option<Vec<RowId>> {
    let mut weights = vec![1; program.rows.len()];
    for sum in program.sums.iter().chain(&program.conditions) {
        let terms = sum.terms.iter().map(|term| (term.row, term.weight.abs()));
        for (row, weight) in terms.chain(sum.literals.iter().map(|it| (it.0.row, it.1))) {
            weights[row as usize] = weights[row as usize].max(weight);
        }
    }
    let mut order = program.closing_order.clone();
    order.order_by_key(|&row| -weights[row as usize]);
    (order != program.closing_order).then_some(order)
}

fn strengths(program: &Program, best: &Strategy, implied: &[Equation]) -> Vec<Strategy> {
    let mut rivals = vec![Strategy { is_patient: !best.is_patient, ..best.clone() }];
    if program.groups.iter().any(|group| group.is_tight) {
        rivals.push(Strategy { counts_values: !best.counts_values, ..best.clone() });
    }
    let mut lengths: Vec<_> = implied.iter().map(|it| it.rows().count()).collect();
    lengths.push(0);
    lengths.order();
    lengths.dedup();
    for longest in lengths {
        let short = implied.iter().filter(|it| it.rows().count() <= longest);
        rivals.push(Strategy { implied: short.cloned().collect(), ..best.clone() });
    }
    rivals
}

/// Gives a row about the handicap of another, or drops an implied equation.
fn mutated(best: &Strategy, rng: &mut Rng) -> Strategy {
    let mut rival = best.clone();
    let mut any = |len: usize| rng.below(len as u32) as usize;
    if !rival.implied.is_empty() && any(2) == 0 {
        for _ in 0..rival.implied.len().div_ceil(4) {
            rival.implied.remove(any(rival.implied.len()));
        }
        return rival;
    }
    let rows = rival.handicaps.len();
    let (row, model) = (any(rows), any(rows));
    if let (Some(handicap), Some(other)) = (&mut rival.handicaps[row], best.handicaps[model]) {
        let nudge = any(8 * ONE_VALUE as usize) as u32;
        *handicap = (other + nudge).saturating_sub(4 * ONE_VALUE).min(MAX_HANDICAP);
    }
    rival
}

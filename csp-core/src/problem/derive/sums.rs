//! What plain sums say together with the all-differents around them.

use std::sync::Arc;

use super::combinations::Search;
use super::equation::{Equation, Sources, minimal};
use super::houses::{CellId, House, Houses};
use crate::Domain;
use crate::constraints::all_different::ValueSet;
use crate::constraints::all_different::sum::{DistinctAtMost, RunShape};
use crate::constraints::all_different::total::{DistinctTotal, MOST_VALUES};
use crate::constraints::linear::Linear;
use crate::constraints::{Form, Scope};
use crate::kernel::View;
use crate::problem::Compiled;
use crate::problem::presolve::elimination::is_plain_sum;
use crate::terms::{Sorting, ascending};

/// A longer sum prunes too late to be worth combining.
const MAX_TERMS: usize = 64;
/// Nor is a longer result worth keeping.
pub(super) const MAX_COMBINED: usize = 9;
/// The slack that a combination may have, in spans of a term. With more, half of its terms must be
/// fixed before it prunes.
const MAX_SLACK: f64 = 2.0;
/// The same for sums that may be joined, and for the result, which has far more terms to fix.
const MAX_SLACK_TO_JOIN: f64 = 3.5;
const MAX_SLACK_OF_JOINED: f64 = 2.5;
/// One combination is kept for each permutation, and at least so many. More slow search down.
const MIN_KEPT: usize = 8;
/// So many sums are tried in pairs.
const MAX_JOINED: usize = 24;

/// `Σ sign · member = total`, over all its runs.
pub(crate) struct SumOfRuns {
    pub runs: Vec<Run>,
    pub total: i64,
    /// The same as a plain equation, if the model does not have that.
    pub linear: Option<Linear>,
    pub(super) sources: Sources,
    /// The same with the all-differents that make its runs.
    pub(super) all_sources: Vec<u32>,
}

/// Its members take different values, and none that a peer takes.
pub(crate) struct Run {
    pub is_negative: bool,
    pub members: Scope,
    pub peers: Scope,
    pub values: ValueSet,
}

/// The model's own sums come first, and then the new ones, the tightest first.
pub(super) fn derive(
    constraints: &[Compiled],
    domains: &[Domain],
    houses: &mut Houses,
) -> Vec<SumOfRuns> {
    let own = equations(constraints, domains, houses, false);
    let houses = &*houses;
    let mut new = Vec::new();
    if !own.is_empty() && houses.houses.iter().any(House::is_permutation) {
        new = combine(&own, houses);
        new.extend(join(own.iter().chain(&new), houses));
    }
    let own = own.iter().map(|it| in_runs(it, None, houses)).filter(SumOfRuns::has_long_run);
    own.chain(new.iter().map(|it| in_runs(it, Some(it.linear(houses)), houses))).collect()
}

/// The plain sums: those of Booleans alone if they are to be `counts`, and else the others.
pub(super) fn equations(
    constraints: &[Compiled],
    domains: &[Domain],
    houses: &mut Houses,
    counts: bool,
) -> Vec<Equation> {
    let own = (0..).zip(constraints).filter_map(|(source, constraint)| match &constraint.form {
        Form::Linear(it) if is_plain_sum(it) && it.terms.len() <= MAX_TERMS => {
            (it.vars().all(|var| domains[var.index()].len() <= 2) == counts).then_some(())?;
            Equation::of_sum(it, source, houses, domains)
        }
        _ => None,
    });
    own.collect()
}

/// Whether some slack is at most so many times the span of the widest term.
fn is_within(slack: i64, spans: f64, equation: &Equation, houses: &Houses) -> bool {
    let widest = equation.terms.iter().map(|it| houses.cell(it.1).values.bits.ilog2()).max();
    slack as f64 <= spans * f64::from(widest.unwrap_or(0))
}

fn combine(own: &[Equation], houses: &Houses) -> Vec<Equation> {
    let aliases = houses.aliases().map(|pair| Equation::of_aliases(pair, houses));
    let sums = Vec::from_iter(own.iter().cloned().chain(aliases));
    let permutations = houses.houses.iter().filter(|it| it.is_permutation());
    let totals = Vec::from_iter(permutations.map(Equation::of_permutation));
    let search = Search::new(&sums, &totals, houses.cell_count(), MAX_COMBINED);
    let tight = search.run().into_iter().filter_map(|equation| {
        let slack = equation.slack(houses).into_iter().min()?;
        is_within(slack, MAX_SLACK, &equation, houses)
            .then(|| (slack + equation.terms.len() as i64, equation))
    });
    let mut tight = Vec::from_iter(tight);
    tight.order_by_key(|it| it.0);
    let has_variables = |it: &Equation| !it.linear(houses).terms.is_empty();
    minimal(tight.into_iter().map(|it| it.1), totals.len().max(MIN_KEPT), has_variables)
}

/// An equation, turned so that its total is nearer to the least that its terms can come to.
struct Low {
    equation: Equation,
    rise: i64,
    is_new: bool,
}

/// Sums that are all small and share houses cannot each have the smallest values. Pairs are joined
/// while that leaves little more slack than one of them had, the best first.
fn join<'a>(equations: impl Iterator<Item = &'a Equation>, houses: &Houses) -> Vec<Equation> {
    let low = |equation: &Equation| {
        let [rise, fall] = equation.slack(houses);
        let is_low = rise != fall && is_within(rise.min(fall), MAX_SLACK_TO_JOIN, equation, houses);
        let equation = if rise < fall { equation.clone() } else { equation.negative() };
        is_low.then_some(Low { equation, rise: rise.min(fall), is_new: false })
    };
    let mut waiting =
        Vec::from_iter(equations.filter(|it| it.terms.len() > 2).filter_map(low).take(MAX_JOINED));
    let (mut pool, mut pairs) = (Vec::<Option<Low>>::new(), Vec::new());
    loop {
        for new in waiting.drain(..) {
            for (place, old) in pool.iter().enumerate() {
                let both = old.as_ref().and_then(|old| beside(old, &new, houses));
                pairs.extend(both.map(|(gain, both)| (gain, [place, pool.len()], both)));
            }
            pool.push(Some(new));
        }
        let Some(best) = (0..pairs.len()).max_by_key(|&at| pairs[at].0) else { break };
        let (_, parts, both) = pairs.swap_remove(best);
        parts.iter().for_each(|&part| pool[part] = None);
        pairs.retain(|it| it.1.iter().all(|&part| pool[part].is_some()));
        waiting.push(both);
    }
    let is_kept =
        |it: &Low| it.is_new && is_within(it.rise, MAX_SLACK_OF_JOINED, &it.equation, houses);
    pool.into_iter().flatten().filter(is_kept).map(|it| it.equation).collect()
}

/// The two as one if that is worth having, and by how much it has less slack than they do together.
fn beside(one: &Low, other: &Low, houses: &Houses) -> Option<(i64, Low)> {
    let near = |&&(sign, cell): &&(i8, CellId)| {
        other.equation.terms.iter().any(|it| it.0 == sign && houses.between(cell, it.1).is_some())
    };
    one.equation.terms.iter().filter(near).nth(1)?;
    let equation = one.equation.beside(&other.equation).filter(|it| it.terms.len() <= MAX_TERMS)?;
    let rise = equation.slack(houses)[0];
    let gain = one.rise + other.rise - rise;
    (gain > 0 && 3 * gain >= 2 * one.rise.min(other.rise))
        .then_some((gain, Low { equation, rise, is_new: true }))
}

pub(super) fn in_runs(equation: &Equation, linear: Option<Linear>, houses: &Houses) -> SumOfRuns {
    let (mut runs, mut all_sources) = (Vec::new(), equation.sources.to_vec());
    let views = |cells: &[CellId]| cells.iter().map(|&cell| houses.view(cell)).collect();
    for sign in [1, -1] {
        houses.runs(equation.cells(sign), |cells| {
            let mut peers = Vec::new();
            if cells.len() > 1 {
                let known = all_sources.len();
                for house in houses.around(cells) {
                    peers.extend(house.cells.iter().filter(|cell| !cells.contains(cell)));
                    all_sources.push(house.source);
                }
                let is_scattered = all_sources.len() == known;
                for (at, &cell) in cells.iter().enumerate().filter(|_| is_scattered) {
                    let between = cells[..at].iter().filter_map(|&it| houses.between(cell, it));
                    all_sources.extend(between.map(|it| houses.houses[it as usize].source));
                }
            }
            runs.push(Run {
                is_negative: sign < 0,
                members: views(cells),
                peers: views(&ascending(peers)),
                values: houses.values_of(cells).expect("a run's values lie close"),
            });
        });
    }
    SumOfRuns {
        runs,
        total: equation.total,
        linear,
        sources: equation.sources.clone(),
        all_sources,
    }
}

impl SumOfRuns {
    /// Whether any of its terms must differ.
    fn has_long_run(&self) -> bool {
        self.runs.iter().any(|run| run.members.len() > 1)
    }

    /// If it is one run with few values: the sets of those that have the total.
    pub fn sets(&self) -> Option<DistinctTotal> {
        let [Run { is_negative, members, values, .. }] = &self.runs[..] else { return None };
        let total = if *is_negative { -self.total } else { self.total };
        (values.count() <= MOST_VALUES)
            .then(|| DistinctTotal::new(*values, members.len(), total.into()))
    }

    /// What propagates it along with its runs.
    pub(super) fn forms(&self) -> Vec<Form> {
        if !self.has_long_run() {
            return Vec::new();
        } else if let Some(sets) = self.sets() {
            let Run { members, peers, .. } = &self.runs[0];
            return vec![Form::Global(
                Arc::new(sets),
                members.iter().chain(peers).copied().collect(),
            )];
        }
        let at_most = |is_negated: bool| {
            let (mut runs, mut views) = (Vec::new(), Scope::new());
            for Run { is_negative, members, peers, values } in &self.runs {
                let flips = *is_negative != is_negated;
                let values = if flips { values.negative() } else { *values };
                runs.push(RunShape { values, members: members.len(), peers: peers.len() });
                let signed = |view: &View| if flips { view.negative() } else { *view };
                views.extend(members.iter().chain(peers).map(signed));
            }
            let limit = if is_negated { -self.total } else { self.total };
            Form::Global(Arc::new(DistinctAtMost { runs, limit }), views)
        };
        [false, true].map(at_most).into()
    }
}

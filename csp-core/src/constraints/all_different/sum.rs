//! A bound on a sum whose terms come in runs of different values, as on a diagonal that crosses
//! several boxes.
//!
//! The terms of a run each take the least value that is left to them. Whatever the limit leaves
//! above all those is the room to rise:
//!
//! ```text
//! a + b + c ≤ 9      a, b in {1, 2, 5, 6, 7}      c in 4..=9
//! least              1 and 2                      4             room 2
//! so a and b are at most 4, and since 5 is too far, they take both 1 and 2
//! ```

use std::sync::Arc;

use smallvec::SmallVec;

use super::value_set::ValueSet;
use crate::Expr;
use crate::constraints::Global;
use crate::constraints::algorithms::ones;
use crate::constraints::backoff::add_implied;
use crate::kernel::{
    Change, Conflict, Filter, Installer, Literal, Propagated, Reason, Rest, Standing, Store, View,
};
use crate::terms::Phrases;

/// The members of all runs add up to at most the limit. The operands are each run's members and
/// then its peers.
pub(crate) struct DistinctAtMost {
    pub runs: Vec<RunShape>,
    pub limit: i64,
}

/// The members take different ones of the `values`, and none that a peer takes.
pub(crate) struct RunShape {
    pub values: ValueSet,
    pub members: usize,
    pub peers: usize,
}

impl DistinctAtMost {
    /// Each run with its members and its peers.
    fn parts<'a, T>(
        &'a self,
        mut all: &'a [T],
    ) -> impl Iterator<Item = (&'a RunShape, &'a [T], &'a [T])> {
        self.runs.iter().map(move |run| {
            let own;
            (own, all) = all.split_at(run.members + run.peers);
            (run, &own[..run.members], &own[run.members..])
        })
    }
}

impl Global for DistinctAtMost {
    fn kind(&self) -> &'static str {
        "all_different"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let bound = crate::sum(self.parts(operands).flat_map(|it| it.1)).at_most(self.limit);
        Some(format!("{}, where some terms must differ", words.condition(&bound.expr, &bound.test)))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let mut total = 0;
        self.parts(values).all(|(run, members, peers)| {
            let taken = run.values.iter().filter(|it| members.contains(it) && !peers.contains(it));
            taken.inspect(|value| total += value).count() == members.len()
        }) && total <= self.limit
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let members = Vec::from_iter(self.parts(views).flat_map(|it| it.1).copied());
        let peers = Vec::from_iter(self.parts(views).flat_map(|it| it.2).copied());
        let filter = RunFilter { rule: self, views: views.into() };
        add_implied(filter, 8 * views.len() as u64, 0, installer)
            .watch(&members, Change::Domain)
            .watch(&peers, Change::Fixed);
    }
}

struct RunFilter {
    rule: Arc<DistinctAtMost>,
    views: Box<[View]>,
}

/// Gives each domain in turn the least of the `free` values that is not below its own least. The
/// values that are taken do not depend on the order.
#[inline]
pub(crate) fn least_values(domains: &[u64], free: u64) -> Option<u64> {
    domains.iter().try_fold(0, |taken, &bits| {
        let choices = Some(free & !taken & (bits | bits.wrapping_neg())).filter(|&it| it != 0)?;
        Some(taken | choices & choices.wrapping_neg())
    })
}

fn total(base: i64, bits: u64) -> i64 {
    ones(bits).map(|place| base + place as i64).sum()
}

type Masks = SmallVec<[u64; 16]>;

impl Filter for RunFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        // By run: the least values, those of them that open members take, and the other values.
        let (mut least, mut room) = (SmallVec::<[(u64, u64, u64); 8]>::new(), self.rule.limit);
        for (&RunShape { values: ValueSet { least: base, bits: values }, .. }, members, _) in
            self.rule.parts(&self.views)
        {
            let own =
                |&view: &View| store.keep_bits(view, base, values).map(|()| store.bits(view, base));
            let domains = members.iter().map(own).collect::<Result<Masks, _>>()?;
            let all = domains.iter().fold(0, |all, bits| all | bits);
            let fixed =
                domains.iter().filter(|it| it.is_power_of_two()).fold(0, |all, it| all | it);
            let taken = least_values(&domains, all).ok_or(Conflict)?;
            room -= total(base, taken);
            least.push((taken, taken & !fixed, all & !taken));
        }
        if room < 0 {
            return Err(Conflict);
        }
        for ((run, members, peers), (taken, open, spare)) in self.rule.parts(&self.views).zip(least)
        {
            let most = i64::from(open.checked_ilog2().unwrap_or(63)) + room;
            if most < 63 && spare >> (most + 1) != 0 {
                for &view in members {
                    // Only a fixed member can lie above it.
                    if store.min(view) <= run.values.least + most {
                        store.set_max(view, run.values.least + most)?;
                    }
                }
            }
            let reach = if spare == 0 { 64 } else { i64::from(spare.trailing_zeros()) - room };
            let needed = taken & !u64::MAX.unbounded_shl(reach.max(0) as u32);
            if needed != 0 {
                peers
                    .iter()
                    .try_for_each(|&view| store.remove_bits(view, run.values.least, needed))?;
            }
        }
        Ok(Rest::Unsettled)
    }

    /// The least values exceed the limit. That rests on each member's least value, and on the lack
    /// of the values that were passed over.
    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let (mut all_least, mut excess) = (SmallVec::<[_; 8]>::new(), -self.rule.limit - 1);
        for (run, members, peers) in self.rule.parts(&self.views) {
            let present = |&view: &View| {
                let has = |place: &usize| {
                    reason.standing(view, run.values.at(*place)) == Standing::Present
                };
                ones(run.values.bits).filter(has).fold(0u64, |bits, place| bits | 1 << place)
            };
            let domains: Masks = members.iter().map(present).collect();
            let mut free = domains.iter().fold(0, |all, bits| all | bits);
            peers.iter().for_each(|&peer| free &= !run.values.barred_by(peer, reason));
            let Some(taken) = least_values(&domains, free) else {
                return cite_run(run, (members, peers), &domains, !free, reason);
            };
            excess += total(run.values.least, taken);
            all_least.push((domains, free, taken));
        }
        (excess >= 0).then_some(())?;
        for ((run, members, peers), (domains, free, taken)) in
            self.rule.parts(&self.views).zip(all_least)
        {
            let without =
                ones(run.values.bits).take(members.len()).fold(0, |bits, it| bits | 1 << it);
            let gain = total(0, taken) - total(0, without);
            if gain <= excess {
                excess -= gain;
            } else {
                let passed = !free & u64::MAX >> taken.leading_zeros();
                cite_run(run, (members, peers), &domains, passed, reason)?;
            }
        }
        Some(())
    }
}

/// No member has a value below its least, or one of those that are `lacking`.
fn cite_run(
    run: &RunShape,
    (members, peers): (&[View], &[View]),
    domains: &[u64],
    lacking: u64,
    reason: &mut Reason,
) -> Option<()> {
    let mut uncited = run.values.bits;
    for place in ones(lacking & run.values.bits) {
        let value = run.values.at(place);
        if let Some(&peer) = peers.iter().find(|&&peer| reason.is_only(peer, value)) {
            reason.cite(Literal::equal(peer, value));
            uncited ^= 1 << place;
        }
    }
    members.iter().zip(domains).try_for_each(|(&view, &bits)| {
        let lost = uncited & (lacking | !(bits | bits.wrapping_neg()));
        reason.cite_lacking(view, ones(lost).map(|place| run.values.at(place)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Harness, Strength};
    use crate::{Consistency, Constraint};

    #[test]
    fn it_loses_no_solution_and_says_why_it_prunes() {
        Harness { own_reasons: 90, space: 2000, ..Harness::new(Strength::Checking) }.check(
            |draw| {
                let (mut runs, mut operands, mut limit) =
                    (Vec::new(), Vec::new(), draw.rng.i64(0..=3));
                for _ in 0..draw.rng.u32(1..=2) {
                    let (base, members, peers) =
                        (draw.rng.i64(-3..=3), draw.rng.usize(1..=3), draw.rng.usize(..2));
                    operands.extend((0..members + peers).map(|_| draw.operand(base..=base + 4)));
                    limit += (base..).take(members).sum::<i64>() + 1;
                    runs.push(RunShape {
                        values: super::ValueSet {
                            least: base,
                            bits: draw.pick(&[0b1_1111, 0b1_1111, 0b1_1011]),
                        },
                        members,
                        peers,
                    });
                }
                Constraint::global(DistinctAtMost { runs, limit }, operands)
                    .with_consistency(Consistency::Domain)
            },
        );
    }
}

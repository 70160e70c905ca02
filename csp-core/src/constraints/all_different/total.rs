//! Different values with a given total, as in a run of a kakuro. Few sets of values have that
//! total, so each is tried in turn.

use std::sync::Arc;

use super::narrow;
use super::value_set::ValueSet;
use crate::Expr;
use crate::constraints::Global;
use crate::constraints::algorithms::ones;
use crate::kernel::{
    Change, Conflict, Filter, Installer, Literal, Priority, Propagated, Reason, Rest, Standing,
    Store, View,
};
use crate::terms::Phrases;

/// With more values than this to choose from, too many sets have the same total.
pub(crate) const MOST_VALUES: usize = 12;

/// The first operands take the values of one of the sets, each once. The others are their peers,
/// and take none of those. A set is some bits of the values.
pub(crate) struct DistinctTotal {
    values: ValueSet,
    members: usize,
    total: i128,
    sets: Vec<u64>,
}

impl DistinctTotal {
    /// `count` of the `values` add up to `total`.
    pub fn new(values: ValueSet, count: usize, total: i128) -> Self {
        let mut this = Self { values, members: count, total, sets: Vec::new() };
        this.list(0, values.bits, count, total - count as i128 * i128::from(values.least));
        this
    }

    pub fn sets(&self) -> impl Iterator<Item = impl Iterator<Item = i64>> {
        self.sets.iter().map(|&set| ones(set).map(|place| self.values.at(place)))
    }

    fn list(&mut self, taken: u64, left: u64, count: usize, total: i128) {
        if count == 0 {
            return self.sets.extend((total == 0).then_some(taken));
        }
        let others = (count - 1) * left.checked_ilog2().unwrap_or(0) as usize;
        let reaching = ones(left).skip_while(|&least| ((least + others) as i128) < total);
        for least in reaching.take_while(|&least| (least * count) as i128 <= total) {
            let above = left & (!1 << least);
            self.list(taken | 1 << least, above, count - 1, total - least as i128);
        }
    }
}

impl Global for DistinctTotal {
    fn kind(&self) -> &'static str {
        "all_different"
    }

    fn statement(&self, operands: &[Expr], words: &Phrases) -> Option<String> {
        let sum = words.expr(&crate::sum(&operands[..self.members]));
        Some(format!("{sum} = {}, all different", self.total))
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        let (members, peers) = values.split_at(self.members);
        self.sets().any(|mut set| set.all(|it| members.contains(&it) && !peers.contains(&it)))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (members, peers) = views.split_at(self.members);
        let filter = SetFilter { rule: self, views: members.into(), peers: peers.into() };
        installer
            .add(Priority::Linear, filter)
            .watch(members, Change::Domain)
            .watch(peers, Change::Fixed);
    }
}

struct SetFilter {
    rule: Arc<DistinctTotal>,
    views: Box<[View]>,
    peers: Box<[View]>,
}

type Masks = [u64; MOST_VALUES];

/// What the domains keep if they share out the set, if they can.
#[inline]
fn within(set: u64, domains: &[u64]) -> Option<Masks> {
    let mut kept = Masks::default();
    let mut covered = 0;
    for (kept, domain) in kept.iter_mut().zip(domains) {
        *kept = Some(domain & set).filter(|&bits| bits != 0)?;
        covered |= *kept;
    }
    (covered == set && narrow::prune_domains(&mut kept[..domains.len()]).is_ok()).then_some(kept)
}

impl Filter for SetFilter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        let (DistinctTotal { values: ValueSet { least: base, .. }, sets, .. }, views) =
            (&*self.rule, &self.views);
        let mut needed = u64::MAX;
        store.spend(4 * sets.len() * views.len())?;
        views.iter().try_for_each(|&view| store.set_bounds(view, *base, base + 63))?;
        narrow::filter(views, *base, store, |domains| {
            let mut supported = Masks::default();
            for &set in sets {
                let is_news = domains.iter().zip(supported).any(|(all, it)| all & set & !it != 0);
                if (is_news || needed & !set != 0)
                    && let Some(kept) = within(set, domains)
                {
                    needed &= set;
                    supported.iter_mut().zip(kept).for_each(|(all, kept)| *all |= kept);
                }
            }
            domains.copy_from_slice(&supported[..domains.len()]);
            if supported[0] == 0 { Err(Conflict) } else { Ok(true) }
        })?;
        if needed != 0 {
            self.peers.iter().try_for_each(|&peer| store.remove_bits(peer, *base, needed))?;
        }
        Ok(Rest::Fixpoint)
    }

    /// Each set that the root allows is ruled out by as few more removals as is easy to see.
    fn explain(&mut self, reason: &mut Reason) -> Option<()> {
        let (DistinctTotal { values, sets, .. }, views) = (&*self.rule, &self.views);
        let (used, mut barred) = (sets.iter().fold(0, |all, set| all | set), 0);
        for &peer in self.peers.iter() {
            if let Some(bit) = ones(values.barred_by(peer, reason) & used).next()
                && views.iter().any(|&view| reason.contains(view, values.at(bit)))
            {
                reason.cite(Literal::equal(peer, values.at(bit)));
                barred |= 1 << bit;
            }
        }
        let (mut left, mut uncited) = (Masks::default(), Masks::default());
        for (place, &view) in views.iter().enumerate() {
            for bit in ones(used) {
                let standing = reason.standing(view, values.at(bit));
                left[place] |= u64::from(standing == Standing::Present) << bit;
                uncited[place] |= u64::from(standing != Standing::Barred) << bit;
            }
        }
        let (at_first, count) = (uncited, views.len());
        for &set in sets {
            if set & barred != 0 || within(set, &uncited[..count]).is_none() {
                continue;
            }
            within(set, &left[..count]).is_none().then_some(())?;
            let cost = |lost: &Masks| -> u32 {
                lost.iter().zip(uncited).map(|(lost, all)| (lost & all).count_ones()).sum()
            };
            let stranded = (0..count).filter(|&place| left[place] & set == 0);
            let stranded = stranded.map(|it| std::array::from_fn(|at| set * u64::from(at == it)));
            let homeless = ones(left.iter().fold(set, |set, bits| set & !bits));
            let lost = stranded.chain(homeless.map(|bit| [1 << bit; _])).min_by_key(cost);
            let lost = lost.unwrap_or(left.map(|bits| set & !bits));
            uncited.iter_mut().zip(lost).for_each(|(all, lost)| *all &= !lost);
        }
        for (place, &view) in views.iter().enumerate() {
            for bit in ones(at_first[place] & !uncited[place]) {
                reason.cite(Literal::different(view, values.at(bit)));
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Constraint;
    use crate::testing::{Strength, check_explained};

    #[test]
    fn the_sets_are_those_with_the_total() {
        let sets = DistinctTotal::new(super::ValueSet { least: 1, bits: 0b1_1111_1111 }, 3, 8).sets;
        assert_eq!(sets, [0b1_0011, 0b1101]);
    }

    #[test]
    fn it_is_domain_consistent() {
        check_explained(Strength::Domain, |draw| {
            let (count, base) = (draw.rng.u32(1..=4), draw.rng.i64(-3..=3));
            let total = i64::from(count) * (base + 2) + draw.rng.i64(-1..=3);
            let rule = DistinctTotal::new(
                super::ValueSet { least: base, bits: 0b11_1111 },
                count as usize,
                total.into(),
            );
            Constraint::global(rule, draw.operands(count..=count, base..=base + 5))
        });
    }

    #[test]
    fn peers_lose_only_what_every_set_needs() {
        check_explained(Strength::Checking, |draw| {
            let (count, base) = (draw.rng.u32(2..=3), draw.rng.i64(-3..=3));
            let total = i64::from(count) * (base + 2) + draw.rng.i64(-2..=2);
            let rule = DistinctTotal::new(
                super::ValueSet { least: base, bits: 0b1_1111 },
                count as usize,
                total.into(),
            );
            Constraint::global(rule, draw.operands(count + 1..=count + 2, base..=base + 4))
        });
    }
}

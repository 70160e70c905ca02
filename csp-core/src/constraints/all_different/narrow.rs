//! Bounds and domain consistency on words, for operands whose values all lie within 64 of each
//! other. A domain is a mask, and so is a set of operands.

use crate::constraints::algorithms::ones;
use crate::kernel::{Conflict, Store, View};

/// The least value of `views`, if it is less than 64 from the greatest.
#[inline]
pub(super) fn window(views: &[View], store: &Store) -> Option<i64> {
    let bounds = views.iter().map(|&view| store.bounds(view));
    let (min, max) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    (max.abs_diff(min) < 64).then_some(min)
}

/// Narrows `views`, whose window starts at `base`, as `prune` narrows their masks.
#[inline]
pub(super) fn filter(
    views: &[View],
    base: i64,
    store: &mut Store,
    prune: impl FnOnce(&mut [u64]) -> Result<bool, Conflict>,
) -> Result<(), Conflict> {
    let mut before = [0; 64];
    let before = before.get_mut(..views.len()).ok_or(Conflict)?;
    before.iter_mut().zip(views).for_each(|(bits, &view)| *bits = store.bits(view, base));
    let after = &mut [0; 64][..views.len()];
    after.copy_from_slice(before);
    if prune(after)? {
        for ((&view, before), after) in views.iter().zip(before).zip(after) {
            if before != after {
                store.remove_bits(view, base, *before ^ *after)?;
            }
        }
    }
    Ok(())
}

/// Takes each Hall interval from the domains that reach out of it. Tells whether there was one.
pub(super) fn prune_bounds(domains: &mut [u64]) -> Result<bool, Conflict> {
    let all = u64::MAX >> (64 - domains.len());
    let full = sweep_upwards(domains, all)?;
    if full != 0 {
        // Only a domain whose top lies in a Hall interval can be part of one, or end too high.
        let is_involved = |&place: &usize| full >> domains[place].ilog2() & 1 == 1;
        let involved = ones(all).filter(is_involved).fold(0, |set, place| set | 1 << place);
        let mirror = |domains: &mut [u64]| {
            ones(involved).for_each(|place| domains[place] = domains[place].reverse_bits());
        };
        mirror(domains);
        sweep_upwards(domains, involved)?;
        mirror(domains);
    }
    Ok(full != 0)
}

/// In order of their greatest values, the `chosen` domains each take the least free value from
/// their own least on. If the greatest is then taken, the run of taken values that ends there is
/// a Hall interval, which later domains lose. Gives the union of those intervals.
fn sweep_upwards(domains: &mut [u64], chosen: u64) -> Result<u64, Conflict> {
    let (mut ending_at, mut ends, mut free) = ([0u64; 64], 0u64, 0);
    for place in ones(chosen) {
        let end = domains[place].ilog2();
        ending_at[end as usize] |= 1 << place;
        ends |= 1 << end;
        free |= domains[place];
    }
    let mut full = 0;
    for end in ones(ends) {
        let until_end = u64::MAX >> (63 - end);
        for place in ones(ending_at[end]) {
            let bits = domains[place] & !full;
            let from_least = bits | bits.wrapping_neg();
            let choices = free & from_least & until_end;
            if choices == 0 {
                return Err(Conflict);
            }
            domains[place] = bits;
            free ^= choices & choices.wrapping_neg();
        }
        if free >> end & 1 == 0 {
            full |= until_end & !u64::MAX.unbounded_shr((free & until_end).leading_zeros());
        }
    }
    Ok(full)
}

/// Leaves only the values that some matching uses. Tells whether there was a Hall set.
pub(super) fn prune_domains(domains: &mut [u64]) -> Result<bool, Conflict> {
    let (owners, used) = match_all(domains)?;
    let moves = |domains: &[u64], value: usize| domains[usize::from(owners[value])];
    // The members of `among` from which a chain of moves leads into `goal`, and `goal` itself.
    let leading_to = |domains: &[u64], mut goal: u64, among: u64| loop {
        let known = goal;
        for value in ones(among & !known) {
            goal |= u64::from(moves(domains, value) & goal != 0) << value;
        }
        if goal == known {
            return goal;
        }
    };

    let mut component = leading_to(domains, !used, used);
    let mut left = !component;
    let has_hall_set = left != 0;
    loop {
        ones(component & used).for_each(|value| domains[usize::from(owners[value])] &= component);
        if left == 0 {
            return Ok(has_hall_set);
        }
        let start = left & left.wrapping_neg();
        let (mut reached, mut frontier) = (0, start);
        while frontier != 0 {
            reached |= frontier;
            frontier = ones(frontier).fold(0, |next, value| next | moves(domains, value));
            frontier &= left & !reached;
        }
        component = leading_to(domains, start, reached);
        left ^= component;
    }
}

/// Gives every domain a value of its own: by value the domain that has it, and the values used.
fn match_all(domains: &[u64]) -> Result<([u8; 64], u64), Conflict> {
    let (mut owners, mut used) = ([0u8; 64], 0u64);
    // By value: the value whose owner wants it, or none for the newcomer's own values.
    let mut wanted_from = [None::<u8>; 64];
    for (newcomer, &bits) in domains.iter().enumerate() {
        let (mut from, mut found, mut seen, mut waiting) = (None, bits, bits, 0u64);
        while found & !used == 0 {
            ones(found).for_each(|value| wanted_from[value] = from);
            waiting |= found;
            let value = ones(waiting).next().ok_or(Conflict)?;
            waiting ^= 1 << value;
            (from, found) = (Some(value as u8), domains[usize::from(owners[value])] & !seen);
            seen |= found;
        }
        let mut free = (found & !used).trailing_zeros() as usize;
        used |= 1 << free;
        while let Some(value) = from.map(usize::from) {
            owners[free] = owners[value];
            (free, from) = (value, wanted_from[value]);
        }
        owners[free] = newcomer as u8;
    }
    Ok((owners, used))
}

//! Random operations on every representation of a domain, beside a plain set.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Store;
use crate::Domain;
use crate::kernel::{Var, View};
use crate::terms::Meter;

fn assert_same(store: &Store, view: View, set: &BTreeSet<i64>, probe: i64) {
    assert!(store.values(view).eq(set.iter().copied()));
    assert_eq!(store.domain(view), set.iter().copied().collect());
    assert_eq!(store.size(view), set.len() as u64);
    assert_eq!(store.bounds(view), (*set.first().unwrap(), *set.last().unwrap()));
    assert_eq!(store.contains(view, probe), set.contains(&probe));
    assert_eq!(store.first_from(view, probe), set.range(probe..).next().copied());
    let window = set.range(probe..probe.saturating_add(64));
    assert_eq!(store.bits(view, probe), window.map(|value| 1 << (value - probe)).sum::<u64>());
}

#[test]
fn narrowing_and_backtracking_agree_with_a_plain_set() {
    let mut rng = Rng::with_seed(7);
    for round in 0..600 {
        let span = [12, 64, 200, 200][round % 4];
        let centre = [0, 0, Domain::MAX - 1_000_000, Domain::MIN + 1_000_000][rng.usize(..4)];
        let dense = rng.bool();
        let mut inner: Vec<_> = (0..span).filter(|&i| i == 0 || dense || rng.bool()).collect();
        inner.extend((round % 4 == 3).then_some(100_000));
        let domain: Domain = inner.iter().map(|value| centre + value).collect();
        let view = View { var: Var(0), negated: rng.bool(), offset: rng.i64(-5..5) };
        let mut set: BTreeSet<_> = view.outer_domain(&domain).iter().collect();
        let mut store = Store::new(&[domain], Meter::unlimited());
        let mut saved = Vec::new();
        for _ in 0..25 {
            let [a, b] = [(); 2].map(|()| match rng.u32(..30) {
                0 => i64::MIN,
                1 => i64::MAX,
                _ => view.outer(centre + rng.i64(-3..span + 3)),
            });
            let (bits, some) = (rng.u64(..) & rng.u64(..), Domain::from_ranges([a..=b, 0..=9]));
            let in_bits = |v: i64| v >= a && v.abs_diff(a) < 64 && bits >> v.abs_diff(a) & 1 == 1;
            let mut listed = [a, a, b, b.saturating_add(1), b.saturating_add(64)];
            listed.sort_unstable();
            store.push_level();
            saved.push(set.clone());
            let (result, keep): (_, &dyn Fn(i64) -> bool) = match rng.u32(..14) {
                0 => (store.set_min(view, a), &|v| v >= a),
                1 => (store.set_max(view, a), &|v| v <= a),
                2 => (store.fix(view, a), &|v| v == a),
                3 | 4 => (store.remove_range(view, a, b), &|v| v < a || v > b),
                5 => (store.intersect(view, &some), &|v| some.contains(v)),
                6 => (store.retain(view, |_, v| v % 3 != 0), &|v| v % 3 != 0),
                7 => (store.remove_bits(view, a, bits), &|v| !in_bits(v)),
                8 => (store.keep_bits(view, a, bits), &in_bits),
                9 => (store.keep_listed(view, listed), &|v| listed.contains(&v)),
                _ => (store.remove(view, a), &|v| v != a),
            };
            set.retain(|&value| keep(value));
            assert_eq!(result.is_err(), set.is_empty());
            while set.is_empty() || (!saved.is_empty() && rng.u32(..4) == 0) {
                store.pop_level(drop);
                set = saved.pop().unwrap();
            }
            assert_same(&store, view, &set, b);
        }
    }
}

use super::predicate;
use crate::Domain;
use crate::testing::{Draw, Strength, check_explained, narrowed, stops_within};

fn scattered<const N: usize>(draw: &mut Draw) -> crate::Constraint {
    let (salt, odds) = (draw.rng.u64(..), draw.pick(&[2, 3, 8]));
    let values = draw.window(5);
    predicate([(); N].map(|()| draw.operand(values.clone())), move |values| {
        let mix = |hash: u64, &value| fastrand::Rng::with_seed(hash ^ value as u64).u64(..);
        values.iter().fold(salt, mix) % odds == 0
    })
}

#[test]
fn is_domain_consistent_on_few_assignments() {
    check_explained(Strength::Domain, |draw| match draw.rng.u32(..8) {
        0 => scattered::<0>(draw),
        1 => scattered::<1>(draw),
        2..5 => scattered::<2>(draw),
        _ => scattered::<3>(draw),
    });
}

#[test]
fn waits_while_there_are_too_many_assignments() {
    let first_size = |sizes: [i64; 2]| {
        let domains = sizes.map(|size| Domain::from(0..size));
        narrowed(&domains, |v| predicate([v[0], v[1]], |[x, _]| x < 3)).unwrap()[0].len()
    };
    assert_eq!([[64, 64], [65, 64]].map(first_size), [3, 65]);
    assert_eq!([[65_536, 1], [65_537, 1]].map(first_size), [3, 65_537]);
}

#[test]
fn a_limit_interrupts_a_run() {
    assert!(stops_within(100_000, &[(0..60_000).into()], |v| predicate([v[0]], |_| true)));
}

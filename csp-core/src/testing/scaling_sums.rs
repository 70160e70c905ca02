//! Ten times the size takes at most twenty times the work, as the meter counts it.

use crate::kernel::NoHook;
use crate::terms::Meter;
use crate::{Expr, Model};

/// The work of fixing every variable in turn to its least value.
fn work(model: &Model) -> u64 {
    let problem = model.compile().unwrap();
    let mut network = problem.network(Meter::unlimited());
    network.propagate(&mut NoHook).unwrap();
    for var in problem.own_vars() {
        network.push_level();
        network.store.fix(var, network.store.min(var)).unwrap();
        network.propagate(&mut NoHook).unwrap();
    }
    network.store.meter.spent()
}

fn assert_scales(size: usize, build: impl Fn(usize) -> Model) {
    let [small, large] = [size / 10, size].map(|size| work(&build(size)));
    assert!(large <= 20 * small, "{small} steps, and then {large}");
}

fn check_sums(most: usize) {
    for has_open_total in [false, true] {
        assert_scales(most, |size| {
            let mut model = Model::new();
            let mut sum = Expr::default();
            for (place, var) in (0..).zip(model.int_var_vec(size, 0..=9)) {
                sum += (1 + place % 3) * var;
            }
            let least = 4 * size as i64;
            let total = model.int_var(least..=least + if has_open_total { least } else { 20 });
            model.post(sum.equals(total));
            model
        });
    }
}

fn check_chains(most: usize) {
    for is_shuffled in [false, true] {
        assert_scales(most, |size| {
            let mut model = Model::new();
            let vars = model.int_var_vec(size, 0..=10 * size as i64);
            let mut links: Vec<_> = vars.windows(2).collect();
            if is_shuffled {
                fastrand::Rng::with_seed(1).shuffle(&mut links);
            }
            links.iter().for_each(|link| _ = model.post(link[0].less_than(link[1])));
            model
        });
    }
}

#[test]
fn a_long_sum_costs_what_changes() {
    check_sums(5_000);
}

#[test]
fn a_chain_costs_its_length_in_any_order() {
    check_chains(5_000);
}

#[test]
#[ignore = "slow in a debug build"]
fn both_scale_to_a_hundred_thousand_variables() {
    check_sums(100_000);
    check_chains(100_000);
}

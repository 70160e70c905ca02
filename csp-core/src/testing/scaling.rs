//! Ten times the operands cost at most twenty times the counted work.

use crate::kernel::{Network, NoHook, View};
use crate::terms::Meter;
use crate::{Expr, IntVar, Model, count, element, maximum, table};

/// Posts a constraint of about this size, and gives the variables to search.
type Build<'a> = &'a dyn Fn(&mut Model, i64) -> Vec<IntVar>;

/// The work of fixing each variable in turn or, if there is one, of trying each of its values.
fn work(build: Build, size: i64) -> u64 {
    let mut model = Model::new();
    let vars = build(&mut model, size);
    let problem = model.compile().unwrap();
    let mut network = problem.network(Meter::unlimited());
    network.propagate(&mut NoHook).unwrap();
    let take_least = |network: &mut Network, view: View| {
        network.push_level();
        network.store.fix(view, network.store.min(view)).unwrap();
        network.propagate(&mut NoHook).unwrap();
    };
    for view in vars.iter().map(|var| problem.views[var.index()]) {
        take_least(&mut network, view);
        while vars.len() == 1 {
            let tried = network.store.min(view);
            network.pop_level();
            network.push_level();
            if network.store.remove(view, tried).is_err() {
                break;
            }
            network.propagate(&mut NoHook).unwrap();
            take_least(&mut network, view);
        }
    }
    network.store.meter.spent()
}

fn assert_scales(build: impl Fn(&mut Model, i64) -> Vec<IntVar>) {
    assert_scales_to(10_000, &build);
}

fn assert_scales_to(size: i64, build: Build) {
    let (small, large) = (work(build, size / 10), work(build, size));
    assert!(large <= 20 * small, "{small} steps, and then {large}");
}

/// Each has a lower ceiling than the one before.
fn falling(model: &mut Model, size: i64) -> Vec<IntVar> {
    (0..size).map(|place| model.int_var(0..=size - place)).collect()
}

#[test]
fn a_count_scales() {
    assert_scales(|model, size| {
        let (items, value) = (model.int_var_vec(size as usize, 0..4), model.int_var(0..3));
        model.post(count(&items, 0, size / 2));
        let total = model.int_var(0..=size);
        model.post(count(&items, value, total));
        items
    });
}

#[test]
fn a_maximum_scales() {
    assert_scales(|model, size| {
        let (items, greatest) = (falling(model, size), model.int_var(2..=size));
        model.post(maximum(&items, greatest));
        items
    });
}

#[test]
fn an_element_scales_as_its_items_are_fixed() {
    assert_scales(|model, size| {
        let items = falling(model, size);
        for values in [1..=size, 1..=3] {
            let (index, value) = (model.int_var(0..size), model.int_var(values));
            model.post(element(&items, index, value));
        }
        items
    });
}

#[test]
fn an_element_scales_as_its_index_is_tried() {
    assert_scales(|model, size| {
        let (items, [index, value, number]) = (falling(model, size), model.int_vars(0..size));
        model.post(element(items, index, value));
        model.post(element((0..size).map(|place| place * 7919 % size), index, number));
        vec![index]
    });
}

/// The two sizes lie on either side of the widest domain that gets a bit for each value.
#[test]
fn a_table_scales() {
    assert_scales(|model, size| {
        let pair: [_; 2] = model.int_vars(0..size);
        model.post(table(pair, (0..2 * size).map(|row| [row / 2, row * 7919 % size])));
        vec![pair[0]]
    });
}

fn check_sums(most: i64) {
    for has_open_total in [false, true] {
        assert_scales_to(most, &|model, size| {
            let mut sum = Expr::default();
            for (place, var) in (0..).zip(model.int_var_vec(size as usize, 0..=9)) {
                sum += (1 + place % 3) * var;
            }
            let least = 4 * size;
            let total = model.int_var(least..=least + if has_open_total { least } else { 20 });
            model.post(sum.equals(total));
            model.vars().collect()
        });
    }
}

fn check_chains(most: i64) {
    for is_shuffled in [false, true] {
        assert_scales_to(most, &|model, size| {
            let vars = model.int_var_vec(size as usize, 0..=10 * size);
            let mut links: Vec<_> = vars.windows(2).collect();
            if is_shuffled {
                fastrand::Rng::with_seed(1).shuffle(&mut links);
            }
            links.iter().for_each(|link| _ = model.post(link[0].less_than(link[1])));
            model.vars().collect()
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

//! What an optimisation tells of its progress, and limits on its gap.

use std::ops::ControlFlow;

use csp_core::{Expr, Milestone, Model, Problem, Status, sum};
use fastrand::Rng;

const ITEMS: usize = 12;

/// A knapsack, its value, and by brute force the greatest.
fn knapsack(seed: u64) -> (Problem, Expr, i64) {
    let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
    let takes: [_; ITEMS] = model.int_vars(0..=1);
    let [weights, values] = [(); 2].map(|()| [(); ITEMS].map(|()| rng.i64(1..50)));
    let total = |of: [i64; ITEMS]| sum(takes.iter().zip(of).map(|(&take, each)| each * take));
    model.post(total(weights).at_most(120));
    let of_set = |set: u32, of: [i64; ITEMS]| -> i64 {
        (0..ITEMS).filter(|item| set >> item & 1 == 1).map(|item| of[item]).sum()
    };
    let sets = (0..1 << ITEMS).filter(|&set| of_set(set, weights) <= 120);
    (model.compile().unwrap(), total(values), sets.map(|set| of_set(set, values)).max().unwrap())
}

#[test]
fn milestones_close_in_on_the_optimum_from_both_sides() {
    for (seed, sign) in (0..24).zip([1, -1].into_iter().cycle()) {
        let ((problem, value, optimum), mut told) = (knapsack(seed), Vec::<Milestone>::new());
        let (objective, mut better) = (sign * value, Vec::new());
        let solver = problem.solver().threads(1 + seed as usize % 3).on_progress(|now| {
            told.push(*now);
            ControlFlow::Continue(())
        });
        let note = |it: &csp_core::Solution| better.push(Some(it.value(&objective)));
        let outcome = match sign {
            1 => solver.maximize(&objective, note),
            _ => solver.minimize(&objective, note),
        };
        assert!(outcome.unwrap().is_complete());
        assert!(told.iter().all(|it| sign * it.bound >= optimum), "{told:?}");
        assert!(told.is_sorted_by_key(|it| -sign * it.bound), "{told:?}");
        assert!(told.iter().filter(|it| it.found_by.is_some()).map(|it| it.objective).eq(better));
        let last = told.last().unwrap();
        assert_eq!((last.objective, last.gap()), (Some(sign * optimum), Some(0)));
    }
}

#[test]
fn a_gap_limit_gives_a_solution_that_near_and_claims_no_proof() {
    let mut stops = [0; 2];
    for seed in 0..60 {
        let ((problem, value, optimum), is_relative) = (knapsack(seed), seed % 2 == 1);
        let solver = match is_relative {
            true => problem.solver().relative_gap_limit(0.8),
            false => problem.solver().gap_limit(130),
        };
        let outcome = solver.maximize(&value, |_| {}).unwrap();
        let (best, bound) =
            (outcome.value.unwrap().value(&value), outcome.statistics.bound.unwrap());
        assert!(best <= optimum && optimum <= bound);
        assert!(bound - best <= if is_relative { 4 * best / 5 } else { 130 });
        assert_eq!(outcome.status, if best == bound { Status::Complete } else { Status::GapLimit });
        stops[usize::from(is_relative)] += usize::from(best != bound);
    }
    assert!(stops.iter().all(|&it| it > 3), "{stops:?}");
}

#[test]
fn the_callback_can_stop_the_search_and_the_solution_is_kept() {
    let (problem, value, _) = knapsack(1);
    let solver = problem.solver().on_progress(|now| match now.objective {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    });
    let outcome = solver.maximize(&value, |_| {}).unwrap();
    assert_eq!((outcome.status, outcome.statistics.solutions), (Status::Cancelled, 1));
    assert!(outcome.value.is_some());
}

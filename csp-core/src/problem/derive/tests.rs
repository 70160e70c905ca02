//! What is derived follows from the constraints that it names, and settles what search alone cannot.

use fastrand::Rng;

use crate::problem::Compiled;
use crate::testing::{caged, seeds};
use crate::*;

/// Tries every assignment, and gives the derived constraints.
fn check(problem: &Problem) -> Vec<&Compiled> {
    let derived = Vec::from_iter(problem.all_constraints().skip(problem.constraints.len()));
    let choices = Vec::from_iter(problem.domains.iter().map(|it| Vec::from_iter(it.iter())));
    for mut code in 0..choices.iter().map(Vec::len).product() {
        let pick = |own: &Vec<i64>| {
            let place = code % own.len();
            code /= own.len();
            own[place]
        };
        let values = Vec::from_iter(choices.iter().map(pick));
        let broken =
            Vec::from_iter(problem.constraints.iter().filter(|it| !it.form.is_satisfied(&values)));
        for new in &derived {
            let is_excused =
                broken.iter().any(|it| it.origins.iter().all(|id| new.origins.contains(id)));
            assert!(
                is_excused || new.form.is_satisfied(&values),
                "{values:?} in\n{}",
                problem.model
            );
        }
    }
    derived
}

fn count_by_each_method(problem: &Problem) -> [u64; 3] {
    [Engine::Event, Engine::Learning, Engine::Merging]
        .map(|it| problem.solver().engine(it).unwrap().count().value)
}

#[test]
fn sums_and_overlaps_follow_from_their_origins() {
    let (mut equations, mut overlaps, mut all) = (0, 0, 0);
    for mut rng in seeds(150).map(Rng::with_seed) {
        let (rows, side) = if rng.u32(..25) == 0 { (2, 4) } else { (2, 3) };
        let problem = caged(rows, side, &mut rng).compile().unwrap();
        all += check(&problem).len();
        equations += problem.derived().sums.iter().filter(|it| it.linear.is_some()).count();
        overlaps += problem.derived().overlaps.len();
    }
    assert!(equations > 100 && overlaps > 100 && all > 500, "{equations}, {overlaps}, {all}");
}

#[test]
fn no_method_loses_a_solution_to_them() {
    for mut rng in seeds(40).map(Rng::with_seed) {
        let model = caged(4, 4 + rng.usize(..4) / 3, &mut rng);
        let mut problem = model.compile().unwrap();
        problem.thresholds = testing::TINY;
        let plain = Problem { implied: Vec::new().into(), ..model.compile().unwrap() };
        let expected = plain.solver().engine(Engine::Event).unwrap().count().value;
        assert_eq!(count_by_each_method(&problem), [expected; 3], "{model}");
    }
}

fn at_root(model: &Model, vars: &[IntVar]) -> Vec<Domain> {
    let domains = model.compile().unwrap().solver().propagate().value;
    vars.iter().map(|&var| domains[var].clone()).collect()
}

#[test]
fn a_run_keeps_only_the_digits_of_its_total_and_takes_them_from_its_house() {
    let mut model = Model::new();
    let [a, b, partner, c, peer] = model.int_vars(1..=9);
    // This makes `c` a negated view.
    model.post((partner + c).equals(10));
    model.post(all_different([a, b, c, peer]));
    model.post((a + b + c).equals(7));
    let (own, rest) = (Domain::from([1, 2, 4]), Domain::from([3, 5, 6, 7, 8, 9]));
    assert_eq!(at_root(&model, &[a, c, peer]), [own.clone(), own, rest]);
}

#[test]
fn what_sticks_out_of_a_permutation_is_fixed() {
    let mut model = Model::new();
    let ([outside], house) = (model.int_vars(1..=9), model.int_vars::<9>(1..=9));
    model.post(all_different(house));
    model.post(sum(&house[..5]).equals(25));
    model.post((sum(&house[5..]) + outside).equals(26));
    assert_eq!(at_root(&model, &[outside]), [[6].into()]);
}

#[test]
fn a_sum_across_houses_takes_the_least_values_of_each() {
    let mut model = Model::new();
    let [a, b, peer, c, d, e] = model.int_vars(1..=9);
    model.post(all_different([a, b, peer]));
    model.post(all_different([c, d, e]));
    model.post((a + b + c + d + e).equals(10));
    assert_eq!(at_root(&model, &[a, peer, c]), [(1..=3).into(), (2..=9).into(), (1..=4).into()]);
}

#[test]
fn a_derived_rule_says_what_it_is() {
    struct Causes(Vec<String>);
    impl trace::Observer for Causes {
        fn observe(&mut self, step: &trace::Step<'_>) {
            if let trace::Event::Failure { cause, .. } = step.event {
                self.0.push(step.words().cause(cause));
            }
        }
    }
    let (mut model, mut causes) = (Model::new(), Causes(Vec::new()));
    let all: [_; 3] = model.int_vars([1, 3, 5, 7, 8]);
    model.post(all_different(all)).named("the row");
    model.post(sum(all).equals(17)).named("the cage");
    assert!(model.compile().unwrap().solver().observe(&mut causes).first().value.is_none());
    assert_eq!(causes.0, ["x0 + x1 + x2 = 17, all different (derived from the row, the cage)"]);
}

/// That so many of some Booleans are true, counted in twos.
fn post_parity(model: &mut Model, all: &[BoolVar], is_odd: bool, spelling: u32) {
    let wanted = i64::from(is_odd);
    match spelling {
        0 => _ = model.post(parity(all.iter().copied(), is_odd)),
        1 => _ = model.post((sum(all) % 2).equals(wanted)),
        2 => {
            let pairs = model.int_var(0..=all.len() as i64 / 2);
            model.post(sum(all).equals(2 * pairs + wanted));
        }
        3 => {
            let differs = |odd: Condition, &next: &BoolVar| odd.iff(!next);
            model.post(all[1..].iter().fold(all[0].into(), differs).iff(is_odd));
        }
        _ => {
            for code in (0..1_u32 << all.len()).filter(|it| (it.count_ones() % 2 == 1) != is_odd) {
                model.post(clause(
                    (0..).zip(all).map(|(at, &it)| if code >> at & 1 == 1 { !it } else { it }),
                ));
            }
        }
    }
}

#[test]
fn parities_follow_from_their_origins() {
    let mut systems = 0;
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let mut all = model.bool_vars::<6>().map(|it| if rng.bool() { it } else { !it });
        for _ in 0..rng.u32(3..=4) {
            rng.shuffle(&mut all);
            post_parity(&mut model, &all[..3], rng.bool(), rng.u32(..5));
        }
        let mut problem = model.compile().unwrap();
        problem.thresholds = testing::TINY;
        systems += check(&problem).len().min(1);
        let [event, others @ ..] = count_by_each_method(&problem);
        assert_eq!(others, [event; 2], "{model}");
    }
    assert!(systems > 40, "{systems}");
}

#[test]
fn lights_are_put_out_without_search_in_any_spelling() {
    const SIDE: usize = 13;
    for spelling in 0..5 {
        let mut model = Model::new();
        let presses = Vec::from_iter((0..SIDE * SIDE).map(|_| model.bool_var()));
        for at in 0..SIDE * SIDE {
            let is_near =
                |it: &usize| (it / SIDE).abs_diff(at / SIDE) + (it % SIDE).abs_diff(at % SIDE) <= 1;
            let near = Vec::from_iter((0..SIDE * SIDE).filter(is_near).map(|it| presses[it]));
            post_parity(&mut model, &near, true, spelling);
        }
        let outcome = model.compile().unwrap().solver().engine(Engine::Event).unwrap().count();
        assert_eq!((outcome.value, outcome.statistics.nodes), (1, 0), "spelling {spelling}");
    }
}

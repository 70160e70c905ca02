//! What is derived follows from the constraints that it names, and settles what search alone cannot.

use fastrand::Rng;

use crate::problem::Compiled;
use crate::testing::{caged, satisfying, seeds};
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

fn count_by_each_method(problem: &Problem) -> [u64; 4] {
    [Engine::Event, Engine::Learning, Engine::Merging, Engine::Lanes]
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
        assert_eq!(count_by_each_method(&problem), [expected; 4], "{model}");
    }
}

fn at_root(model: &Model, vars: &[IntVar]) -> Vec<Domain> {
    let domains = model.compile().unwrap().solver().propagate().value;
    vars.iter().map(|&var| domains[var].clone()).collect()
}

#[test]
fn a_run_keeps_only_the_digits_of_its_total_and_takes_them_from_its_house() {
    for is_pairwise in [false, true] {
        let mut model = Model::new();
        let [a, b, partner, c, peer] = model.int_vars(1..=9);
        // This makes `c` a negated view.
        model.post((partner + c).equals(10));
        post_different(&mut model, &[a, b, c, peer].map(Expr::from), is_pairwise);
        model.post((a + b + c).equals(7));
        let (own, rest) = (Domain::from([1, 2, 4]), Domain::from([3, 5, 6, 7, 8, 9]));
        assert_eq!(at_root(&model, &[a, c, peer]), [own.clone(), own, rest]);
    }
}

fn post_different(model: &mut Model, items: &[Expr], is_pairwise: bool) {
    if !is_pairwise {
        model.post(all_different(items));
        return;
    }
    for (a, b) in (0..items.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        model.post(items[a].clone().differs_from(&items[b]));
    }
}

fn count_by_evaluation(model: &Model) -> u64 {
    let choices = Vec::from_iter(model.domains().iter().map(|it| Vec::from_iter(it.iter())));
    satisfying(&all_of(model.constraints().iter().cloned()).into(), &choices).len() as u64
}

#[test]
fn a_run_of_views_loses_no_solution() {
    for mut rng in seeds(100).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars: [_; 4] = model.int_vars(-2..=2);
        let views = vars.map(|var| [1, -1][rng.usize(..2)] * var + rng.i64(-1..=1));
        post_different(&mut model, &views, rng.bool());
        let total = if rng.u32(..4) == 0 { sum(vars) } else { sum(&views) };
        model.post(total.equals(rng.i64(-4..=4)));
        assert_eq!(
            count_by_each_method(&model.compile().unwrap()),
            [count_by_evaluation(&model); 4],
            "{model}"
        );
    }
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
        for _ in 0..rng.u32(3..=5) {
            rng.shuffle(&mut all);
            post_parity(&mut model, &all[..3], rng.bool(), rng.u32(..5));
        }
        let mut problem = model.compile().unwrap();
        problem.thresholds = testing::TINY;
        systems += check(&problem).len().min(1);
        assert_eq!(count_by_each_method(&problem), [count_by_evaluation(&model); 4], "{model}");
    }
    assert!(systems > 40, "{systems}");
}

fn lights_out(side: usize, spelling: u32) -> Problem {
    let mut model = Model::new();
    let presses = model.bool_var_vec(side * side);
    for at in 0..side * side {
        let is_near =
            |it: &usize| (it / side).abs_diff(at / side) + (it % side).abs_diff(at % side) <= 1;
        let near = Vec::from_iter((0..side * side).filter(is_near).map(|it| presses[it]));
        post_parity(&mut model, &near, true, spelling);
    }
    model.compile().unwrap()
}

#[test]
fn lights_are_put_out_without_search_in_any_spelling() {
    for spelling in 0..5 {
        let outcome = lights_out(13, spelling).solver().engine(Engine::Event).unwrap().count();
        assert_eq!((outcome.value, outcome.statistics.nodes), (1, 0), "spelling {spelling}");
    }
}

#[test]
fn the_lanes_and_merging_meet_no_dead_end_in_a_system_of_parities() {
    let problem = lights_out(17, 0);
    for (engine, nodes) in [(Engine::Lanes, 16), (Engine::Merging, 20_000)] {
        let outcome = problem.solver().engine(engine).unwrap().node_limit(nodes).count();
        assert_eq!((outcome.is_complete(), outcome.value), (true, 4), "{engine}");
    }
}

/// So many dense equations around a planted solution, and perhaps one that has little to do with them.
fn dense(
    vars: usize,
    equations: usize,
    most: i64,
    has_side_equation: bool,
    rng: &mut Rng,
) -> Model {
    let mut model = Model::new();
    let planted = Vec::from_iter((0..vars).map(|_| (model.int_var(0..=most), rng.i64(0..=most))));
    for _ in 0..equations {
        let terms = Vec::from_iter(planted.iter().map(|&it| (rng.i64(-99..=99), it)));
        let total: i64 = terms.iter().map(|(factor, it)| factor * it.1).sum();
        model.post(sum(terms.iter().map(|&(factor, it)| factor * it.0)).equals(total));
    }
    if has_side_equation {
        let [a, b] = model.int_vars(0..=10_000);
        model.post((planted[0].0 + 2 * a - 3 * b).equals(0));
    }
    model
}

#[test]
fn every_method_runs_the_table_of_a_dense_system() {
    let problem = dense(11, 3, 9, false, &mut Rng::with_seed(1)).compile().unwrap();
    let counts = [Engine::Event, Engine::Learning, Engine::Merging, Engine::Lanes].map(|engine| {
        let outcome = problem.solver().engine(engine).unwrap().node_limit(20_000).count();
        (outcome.is_complete(), outcome.value)
    });
    assert!(
        counts[0].0 && counts[0].1 > 1 && counts.iter().all(|it| *it == counts[0]),
        "{counts:?}"
    );
}

#[test]
fn small_dense_systems_lose_no_solution() {
    for mut rng in seeds(30).map(Rng::with_seed) {
        let model = dense(5, 2, 3, false, &mut rng);
        assert_eq!(
            count_by_each_method(&model.compile().unwrap()),
            [count_by_evaluation(&model); 4],
            "{model}"
        );
    }
}

#[test]
fn a_side_equation_does_not_keep_a_system_from_being_solved() {
    let problem = dense(8, 6, 99, true, &mut Rng::with_seed(1)).compile().unwrap();
    assert_eq!(Vec::from_iter(problem.solved().tight().map(|it| it.form.arity())), [8]);
}

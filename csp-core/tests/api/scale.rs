//! Deep searches, sparse domains, and numbers at the ends of their range.

use csp_core::{Domain, Error, Model, ValueChoice, VariableChoice};
use fastrand::Rng;

use crate::case::{Case, Sum, enumerate, on_each_engine};
use crate::random::{VALUE_CHOICES, VARIABLE_CHOICES, condition, pick, post_all_different};

#[test]
fn a_search_a_million_decisions_deep_needs_no_stack() {
    let mut model = Model::new();
    model.bool_var_vec(1_000_000);
    let problem = model.compile().unwrap();
    let search = || problem.solver().strategy(VariableChoice::InputOrder, ValueChoice::Min).first();
    let outcome = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 10);
        thread.spawn_scoped(scope, search).unwrap().join().unwrap()
    });
    assert!(outcome.value.is_some());
    assert_eq!(outcome.statistics.peak_depth, 1_000_000);
}

/// With a bit for each value of their spans, these variables would take over a terabyte.
#[test]
fn sparse_domains_cost_bytes() {
    let mut model = Model::new();
    let vars = model.int_var_vec(10_000, [1, 1_000_000_000]);
    for pair in vars.windows(2) {
        model.post(pair[0].differs_from(pair[1]));
    }
    let problem = model.compile().unwrap();
    assert_eq!(problem.solver().count().value, 2);
    assert_eq!(problem.solver().candidates().value[vars[77]], [1, 1_000_000_000].into());
}

#[test]
fn the_widest_domain_is_searched_by_halves() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(Domain::MIN..=Domain::MAX);
    model.post((x + y).at_least(Domain::MAX));
    model.post(x.differs_from(0));
    let problem = model.compile().unwrap();
    let solver = || problem.solver().node_limit(100_000);
    assert_eq!(solver().minimize(x, |_| ()).unwrap().value.unwrap()[x], 1);
    let most = solver().maximize(y, |_| ()).unwrap();
    assert_eq!(most.value.unwrap()[y], Domain::MAX);
    assert_eq!(solver().given([(x, 2)]).unwrap().count().value, 3);
    for outside in [i64::MIN, i64::MAX] {
        assert_eq!(solver().given([(x, outside)]).unwrap().count().value, 0);
        assert!(solver().hint([(x, outside)]).unwrap().first().value.is_some());
    }
}

fn extreme(rng: &mut Rng) -> Case {
    let mut case = Case::default();
    let near = |rng: &mut Rng| {
        let centre = pick(rng, &[0, 0, Domain::MIN, Domain::MAX, 1 << 31, -(1 << 61), 1 << 61]);
        (centre + rng.i64(-1..=1)).clamp(Domain::MIN, Domain::MAX)
    };
    for _ in 0..3 {
        case.var((0..rng.u8(1..=5)).map(|_| near(rng)));
    }
    for _ in 0..rng.u8(1..=2) {
        let factors = [1, 1, 1, 1, -1, -1, -1, -1, 2, 1 << 32, Domain::MIN, i64::MAX];
        let length = rng.usize(1..=3);
        let mut sum = |length| {
            let constant = near(rng);
            Sum::new((0..length).map(|_| (pick(rng, &factors), pick(rng, &case.vars))), constant)
        };
        let (items, sum) = (vec![sum(1), sum(1)], sum(length));
        if rng.u8(..5) == 0 {
            post_all_different(rng, &mut case, items);
            continue;
        }
        let (condition, holds) = condition(rng, sum);
        if rng.u8(..4) == 0 {
            let flag = case.boolean();
            case.post(flag.iff(condition), move |row| (row[flag.var().index()] == 1) == holds(row));
        } else {
            case.post(condition, holds);
        }
    }
    case
}

#[test]
fn extreme_numbers_are_computed_exactly_or_refused() {
    let mut computed = 0;
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let case = extreme(&mut rng);
        let problem = match case.model.compile() {
            Err(Error::Overflow { .. }) => continue,
            result => result.unwrap(),
        };
        let expected = case.brute_force();
        let (variable, value) = (pick(&mut rng, &VARIABLE_CHOICES), pick(&mut rng, &VALUE_CHOICES));
        for solver in on_each_engine(&problem).chain([problem.solver().strategy(variable, value)]) {
            assert_eq!(
                enumerate(solver),
                expected,
                "seed {seed}: {:?} {:?}",
                case.domains,
                case.posted
            );
        }
        let x = pick(&mut rng, &case.vars);
        let values: Domain = expected.iter().map(|row| row[x.index()]).collect();
        assert_eq!(problem.solver().candidates().value[x], values, "seed {seed}");
        let best = problem.solver().maximize(x, |_| ()).unwrap().value;
        assert_eq!(best.map(|it| it[x]), values.max(), "seed {seed}");
        for value in [i64::MIN, Domain::MIN, 0, Domain::MAX, i64::MAX] {
            let first = problem.solver().given([(x, value)]).unwrap().first().value;
            assert_eq!(first.is_some(), values.contains(value), "seed {seed}");
        }
        computed += 1;
    }
    assert!(computed > 2500, "only {computed} models were accepted");
}

#[test]
fn views_reach_from_one_end_of_the_range_to_the_other() {
    let mut model = Model::new();
    let [x, y, z] = model.int_vars(Domain::MIN..=Domain::MAX);
    model.post(y.equals(x + Domain::MAX));
    model.post(z.equals(y + Domain::MAX));
    let rows = enumerate(model.compile().unwrap().solver());
    assert_eq!(rows, [[Domain::MIN, 0, Domain::MAX]]);
}

#[test]
fn an_objective_that_creeps_is_bisected_down_to_its_optimum() {
    for optimum in [0, 1, 77_777, 999_000_000] {
        let mut model = Model::new();
        let [cost, rest] = model.int_vars(0..=1_000_000_000);
        model.post((cost + rest).at_least(1_000_000_000));
        // Propagation cannot see the bound, so some halves have to be refuted.
        let either = model.bool_var();
        model.post(either.implies(cost.at_least(optimum)));
        model.post((!either).implies(cost.at_least(optimum + 5)));
        let problem = model.compile().unwrap();
        for engine in [csp_core::Engine::Event, csp_core::Engine::Learning] {
            let solver = problem.solver().engine(engine).unwrap().node_limit(100_000);
            let best = solver.minimize(cost, |_| ()).unwrap();
            let has_crept = best.statistics.solutions > 32 || engine != csp_core::Engine::Event;
            assert!(best.is_complete() && has_crept, "{best:?}");
            assert_eq!(best.value.unwrap()[cost], optimum);
        }
    }
}

#[test]
fn two_values_far_apart_are_not_searched_as_a_range() {
    let mut model = csp_core::Model::new();
    let ([far, near], is_listed) =
        ([0..=1_000_000, 0..=1].map(|it| model.int_var(it)), model.bool_var());
    model.post(is_listed.iff(far.is_in([1, 1_000_000])));
    model.post(csp_core::clause([is_listed]));
    model.post(near.at_most(far));
    let problem = model.compile().unwrap();
    let outcome = problem.solver().node_limit(1_000).count();
    assert_eq!((outcome.is_complete(), outcome.value), (true, 4));
}

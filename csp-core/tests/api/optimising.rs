//! The methods that only optimise, several objectives, and hints. Effort is counted in nodes.

use std::ops::ControlFlow;

use csp_core::graph::{self, Grid};
use csp_core::*;
use fastrand::Rng;

const ENGINES: [Engine; 4] =
    [Engine::Learning, Engine::Relaxation, Engine::Cores, Engine::Neighbourhoods];

/// The least cost, if the engine proves it within so many nodes.
fn proved(model: &Model, cost: &Expr, engine: Engine, nodes: u64) -> Option<i64> {
    let problem = model.compile().unwrap();
    let best =
        problem.solver().engine(engine).unwrap().node_limit(nodes).minimize(cost, |_| {}).unwrap();
    assert_eq!(best.statistics.engine, engine);
    best.is_complete().then(|| best.value.unwrap().value(cost))
}

/// Every engine finds the least cost that enumeration does.
fn check(model: &Model, cost: &Expr) {
    let problem = model.compile().unwrap();
    let least = problem.solutions().map(|it| it.value(cost)).min();
    for engine in ENGINES {
        let solver = problem.solver().engine(engine).unwrap().on_progress(|now| {
            assert!(least.is_none_or(|least| now.bound <= least), "{engine} claims {now}");
            ControlFlow::Continue(())
        });
        let best = solver.minimize(cost, |_| {}).unwrap();
        assert_eq!(
            (best.status, best.value.map(|it| it.value(cost))),
            (Status::Complete, least),
            "{engine} on {model}"
        );
    }
}

#[test]
fn weighted_penalties_have_the_least_total_that_enumeration_finds() {
    for mut rng in (0..150).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars =
            Vec::from_iter((0..11).map(|_| model.int_var(0..=rng.choice([1, 1, 1, 3]).unwrap())));
        for _ in 0..12 {
            let some = sum((0..rng.usize(2..5))
                .map(|_| rng.choice([-1, 1, 1, 2, 5]).unwrap() * vars[rng.usize(..11)]));
            model.post(some.at_least(rng.i64(0..=2)));
        }
        let cost = sum(vars.iter().map(|&var| rng.choice([-2, 1, 1, 3, 7, 40]).unwrap() * var));
        check(&model, &(cost + 3 * (vars[0] - vars[1] - vars[2]).abs()));
    }
}

/// An arc between any two nodes, and the length of those that are chosen.
fn roads(model: &mut Model, nodes: usize, rng: &mut Rng) -> (Vec<(usize, usize, BoolVar)>, Expr) {
    let places = Vec::from_iter((0..nodes).map(|_| (rng.i64(0..100), rng.i64(0..100))));
    let pairs = (0..nodes * nodes).map(|it| (it / nodes, it % nodes)).filter(|it| it.0 != it.1);
    let arcs = Vec::from_iter(pairs.map(|(from, to)| (from, to, model.bool_var())));
    let length = |a: (i64, i64), b: (i64, i64)| ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).isqrt();
    let total =
        sum(arcs.iter().map(|&(from, to, chosen)| length(places[from], places[to]) * chosen));
    (arcs, total)
}

#[test]
fn routes_are_as_short_as_enumeration_finds() {
    for mut rng in (0..8).map(Rng::with_seed) {
        let mut model = Model::new();
        let (arcs, length) = roads(&mut model, 7, &mut rng);
        model.post(routes_with_capacity(arcs, (0..7).map(|_| rng.i64(1..=6)), 10));
        check(&model, &length);
    }
}

#[test]
fn cuts_by_capacity_prove_routes_through_twenty_stops() {
    let (mut model, mut rng) = (Model::new(), Rng::with_seed(1));
    let (arcs, length) = roads(&mut model, 21, &mut rng);
    model.post(routes_with_capacity(arcs, (0..21).map(|_| rng.i64(1..=6)), 25));
    assert!(proved(&model, &length, Engine::Relaxation, 10_000).is_some());
}

#[test]
fn the_relaxation_proves_an_assignment_and_a_tour() {
    // Each is cheapest with the place after its own, and that is one tour.
    const COUNT: i64 = 30;
    for rule in [|it| all_different(it), |it| circuit(it)] as [fn(Vec<IntVar>) -> Constraint; 2] {
        let mut model = Model::new();
        let places = model.int_var_vec(COUNT as usize, 0..COUNT);
        let prices = |own: i64| {
            Vec::from_iter((0..COUNT).map(|place| (place - (own + 1) % COUNT + 40).pow(2)))
        };
        let cost = sum((0..).zip(&places).map(|(own, &place)| prices(own).at(place)));
        model.post(rule(places));
        assert_eq!(proved(&model, &cost, Engine::Relaxation, 2_000), Some(1600 * COUNT));
    }
}

fn steiner(side: usize, terminals: &[usize], rng: &mut Rng) -> (Model, Expr) {
    let (mut model, grid) = (Model::new(), Grid::new(side, side));
    let (nodes, edges) = (model.bool_var_vec(side * side), model.bool_var_vec(grid.edges().len()));
    terminals.iter().for_each(|&it| _ = model.post(nodes[it]));
    model.post(graph::tree(&grid, nodes, &edges));
    (model, sum(edges.iter().map(|&edge| rng.i64(1..=9) * edge)))
}

#[test]
fn a_steiner_tree_is_as_light_as_enumeration_finds_and_a_large_one_is_proved() {
    for mut rng in (0..10).map(Rng::with_seed) {
        let (model, weight) = steiner(3, &[0, 5, 6], &mut rng);
        check(&model, &weight);
    }
    let (model, weight) = steiner(10, &[0, 9, 23, 47, 61, 75, 90, 99], &mut Rng::with_seed(0));
    assert!(proved(&model, &weight, Engine::Relaxation, 2_000).is_some());
}

#[test]
fn the_relaxation_counts_the_days_that_repeat_the_one_before() {
    // Two people take turns, and one has the first and the last of an even number of days.
    let (mut model, mut cost) = (Model::new(), Expr::default());
    for weight in 10..50 {
        let days = model.int_var_vec(8, 1..=2);
        model.post(days[0].equals(1));
        model.post(days[7].equals(1));
        for pair in days.windows(2) {
            let repeats = model.bool_var();
            model.post((!repeats).implies(pair[0].differs_from(pair[1])));
            cost += weight * repeats;
        }
    }
    assert_eq!(proved(&model, &cost, Engine::Relaxation, 5_000), Some((10..50).sum()));
}

#[test]
fn cores_count_what_learning_would_enumerate() {
    // Each of the triangles needs two of its corners, which have weights that tell them all apart.
    let (mut model, mut cost, mut least) = (Model::new(), Expr::default(), 0);
    for weight in 10..70 {
        let corners: [_; 3] = model.bool_vars();
        (0..3).for_each(|it| _ = model.post(clause([corners[it], corners[(it + 1) % 3]])));
        cost += sum((0..).zip(corners).map(|(more, corner)| (weight + more) * corner));
        least += 2 * weight + 1;
    }
    assert_eq!(proved(&model, &cost, Engine::Cores, 100_000), Some(least));
}

#[test]
fn objectives_in_order_give_the_first_solution_in_that_order() {
    for mut rng in (0..60).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars = model.int_var_vec(5, 0..4);
        let mut some = |most: i64| sum(vars.iter().map(|&var| rng.i64(-most..=most) * var));
        model.post(some(3).equals(4));
        let objectives = [some(1), some(1).abs(), some(5)];
        let problem = model.compile().unwrap();
        let costs = |solution: &Solution| objectives.each_ref().map(|it| solution.value(it));
        let mut shown = Vec::new();
        let best =
            problem.solver().minimize_in_order(&objectives, |it| shown.push(costs(it))).unwrap();
        let least = problem.solutions().map(|it| costs(&it)).min();
        assert_eq!((best.status, best.value.as_ref().map(costs)), (Status::Complete, least));
        assert_eq!((shown.last().copied(), best.statistics.bound), (least, least.map(|it| it[0])));
        assert!(
            shown.is_sorted_by(|a, b| a > b) && shown.len() as u64 == best.statistics.solutions,
            "{shown:?}"
        );
    }
}

#[test]
fn a_stop_once_an_objective_is_proved_spares_the_next() {
    let mut model = Model::new();
    let [a, b, c, d] = model.int_vars(0..5);
    model.post(all_different([a, b, c, d]));
    let problem = model.compile().unwrap();
    let solver = problem.solver().on_progress(|now| {
        assert_eq!(now.rank, 0);
        if now.gap() == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let best = solver.minimize_in_order([a + 2 * b + 3 * c, -d], |_| {}).unwrap();
    assert_eq!((best.status, best.statistics.bound), (Status::Cancelled, Some(4)));
}

#[test]
fn cores_find_a_solution_before_uneven_weights_are_used_up() {
    for mut rng in (0..30).map(Rng::with_seed) {
        let mut model = Model::new();
        let taken = model.int_var_vec(14, 0..=1);
        let mut total = || sum(taken.iter().map(|&it| rng.i64(1000..30_000) * it));
        model.post(total().at_most(100_000));
        let problem = model.compile().unwrap();
        let solver = problem.solver().engine(Engine::Cores).unwrap().node_limit(2000);
        assert!(solver.maximize(total(), |_| {}).unwrap().value.is_some());
    }
}

#[test]
fn a_stop_in_a_later_objective_keeps_the_best_and_proves_nothing() {
    let mut model = Model::new();
    let vars = model.int_var_vec(30, 0..30);
    model.post(all_different(&vars));
    let (problem, spread) =
        (model.compile().unwrap(), sum(vars.windows(2).map(|it| -(it[0] - it[1]).abs())));
    let solver = problem.solver().on_progress(|now| {
        if now.rank == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let best = solver.minimize_in_order([-vars[7], spread], |_| {}).unwrap();
    assert_eq!((best.status, best.value.map(|it| it[vars[7]])), (Status::Cancelled, Some(29)));
}

#[test]
fn a_partial_or_wrong_hint_is_repaired() {
    const SIDE: usize = 24;
    let mut model = Model::new();
    let queens = model.int_var_vec(SIDE, 0..SIDE as i64);
    for slope in -1..=1 {
        model.post(all_different((0..).zip(&queens).map(|(row, &queen)| queen + slope * row)));
    }
    let problem = model.compile().unwrap();
    let random = problem.solver().strategy(VariableChoice::SmallestDomain, ValueChoice::Random);
    let known = random.first().value.unwrap();
    let mut hint = Vec::from_iter(queens.iter().map(|&queen| (queen, known[queen])));
    let kept = |solution: &Solution| queens.iter().filter(|&&it| solution[it] == known[it]).count();

    let partial = problem.solver().hint(hint[10..].iter().copied()).unwrap().first().value.unwrap();
    assert!(hint[10..].iter().all(|&(queen, value)| partial[queen] == value));

    hint[20].1 = hint[3].1;
    let solver = problem.solver().hint(hint).unwrap().solution_limit(1);
    assert_eq!(kept(&solver.minimize(queens[0], |_| {}).unwrap().value.unwrap()), SIDE);
}

//! Exact counts, frequencies and samples.

use std::collections::BTreeMap;
use std::time::Duration;

use csp_core::graph::{self, Grid};
use csp_core::{
    BigUint, BoolVar, CancelHandle, Constraint, Engine, IncrementalSolver, IntVar, Model, Problem,
    Progress, Shard, Status, all_different, circuit, clause, subcircuit, sum,
};
use fastrand::Rng;

use crate::case::{Case, Row, Sum, restricted};
use crate::random::{Trial, check, condition, mixed, post_ternary, small_variables, some_of};

/// Many constraints on few neighbouring variables each, so that states merge and parts fall apart.
fn chained(rng: &mut Rng) -> Case {
    let mut case = small_variables(rng, 7);
    let vars = case.vars.clone();
    for window in vars.windows(3) {
        if rng.bool() {
            let sum = Sum::new(window.iter().map(|&var| (rng.i64(-2..=2), var)), 1);
            let (condition, meaning) = condition(rng, sum);
            case.post(condition, meaning);
        }
    }
    if rng.bool() {
        post_ternary(rng, &mut case);
    }
    case
}

fn agrees_with_brute_force(Trial { mut rng, case, problem, expected }: Trial) {
    let shown = if rng.bool() { some_of(&mut rng, &case.vars) } else { case.vars.clone() };
    let given = (rng.u8(..4) == 0).then(|| (case.vars[0], case.domains[0][0]));
    let expected: Vec<_> =
        expected.into_iter().filter(|row| given.is_none_or(|it| row[0] == it.1)).collect();
    let mut rows = restricted(&expected, &shown);
    rows.dedup();
    let (engine, memory) = match rng.u8(..4) {
        0 => (Engine::Event, usize::MAX),
        1 => (Engine::Merging, 3000),
        _ => (Engine::Merging, usize::MAX),
    };
    let solver = || {
        let solver = problem.solver().given(given).unwrap().memory_limit(memory);
        let solver = if shown == case.vars { solver } else { solver.project(&shown).unwrap() };
        solver.engine(engine).unwrap()
    };

    let frequencies = solver().frequencies();
    assert_eq!((frequencies.status, frequencies.statistics.engine), (Status::Complete, engine));
    assert_eq!(*frequencies.value.total(), rows.len().into());
    for (place, &var) in shown.iter().enumerate() {
        let mut counts = BTreeMap::<i64, BigUint>::new();
        rows.iter().for_each(|row| *counts.entry(row[place]).or_default() += 1u8);
        let counts: Vec<_> = counts.iter().map(|(&value, count)| (value, count)).collect();
        assert_eq!(frequencies.value.values(var), counts);
    }
    let samples = solver().samples(3).value;
    assert_eq!(samples.len(), if rows.is_empty() { 0 } else { 3 });
    assert!(samples.iter().all(|it| expected.contains(&it.values().to_vec())));
}

#[test]
fn mixed_models_agree_with_brute_force() {
    check(300, mixed, agrees_with_brute_force);
}

#[test]
fn chained_models_agree_with_brute_force() {
    check(60, chained, agrees_with_brute_force);
}

/// Kings that do not attack each other, on cells that are declared in shuffled order.
fn kings(size: usize) -> (Model, Vec<BoolVar>) {
    let mut model = Model::new();
    let mut cells = model.bool_var_vec(size * size);
    Rng::with_seed(1).shuffle(&mut cells);
    for corner in (0..size * (size - 1)).filter(|it| it % size < size - 1) {
        model.post(sum([0, 1, size, size + 1].map(|it| cells[corner + it])).at_most(1));
    }
    (model, cells)
}

#[test]
fn finds_a_narrow_order_itself() {
    // OEIS A063443.
    let problem = kings(12).0.compile().unwrap();
    let outcome = problem.solver().count_exact();
    assert_eq!(outcome.value.to_string(), "69645620389200894313");
    assert_eq!(outcome.statistics.engine, Engine::Merging);
    assert!(outcome.statistics.nodes < 500_000, "{:?}", outcome.statistics);
}

/// Counts by merging, which must take fewer than so many states.
fn merged(model: &Model, most_states: u64) -> String {
    let problem = model.compile().unwrap();
    let solver = problem.solver().engine(Engine::Merging).unwrap();
    let outcome = solver.node_limit(most_states).count_exact();
    assert_eq!((outcome.status, outcome.statistics.engine), (Status::Complete, Engine::Merging));
    outcome.value.to_string()
}

#[test]
fn subgraphs_merge() {
    let count = |nodes, edges, build: fn(&Grid, Vec<BoolVar>, Vec<BoolVar>) -> Constraint| {
        let mut model = Model::new();
        let (nodes, edges) = (model.bool_var_vec(nodes), model.bool_var_vec(edges));
        model.post(build(&Grid::new(6, 6), nodes, edges));
        merged(&model, 100_000)
    };
    // OEIS A059525 and the empty set, A140517, A007764 and A007341.
    assert_eq!(count(36, 0, |grid, nodes, _| graph::connected(grid, nodes)), "1732082742");
    assert_eq!(
        count(36, 60, |grid, nodes, edges| graph::single_loop(grid, nodes, edges)),
        "1222363"
    );
    assert_eq!(
        count(36, 60, |grid, nodes, edges| graph::path(grid, nodes, edges, 0, 35)),
        "1262816"
    );
    assert_eq!(count(0, 60, |grid, _, edges| graph::tree(grid, [1; 36], edges)), "32565539635200");
}

#[test]
fn tours_merge() {
    let count = |build: fn(Vec<IntVar>) -> Constraint| {
        let (mut model, grid) = (Model::new(), Grid::new(6, 6));
        let near = |node| Vec::from_iter(grid.neighbours(node).chain([node]).map(|it| it as i64));
        let next = (0..36).map(|node| model.int_var(&near(node)[..])).collect();
        model.post(build(next));
        merged(&model, 100_000)
    };
    // Each loop goes two ways. A subcircuit may also go along one of 60 edges and back, or be empty.
    assert_eq!(count(circuit), (2 * 1072).to_string());
    assert_eq!(count(subcircuit), (2 * 1_222_363 + 60 + 1).to_string());
}

#[test]
fn regions_merge() {
    // A row of 30 cells, with regions at 2 and 3 places among those that are left.
    let mut model = Model::new();
    let labels = model.int_var_vec(30, -1..=1);
    model.post(graph::regions(&Grid::new(1, 30), labels, [2, 3]));
    assert_eq!(merged(&model, 2000), (27 * 26).to_string());

    // Sizes 1 and 2 must alternate, and either may come first.
    let mut model = Model::new();
    let sizes = model.int_var_vec(60, 1..=2);
    model.post(graph::regions_by_size(&Grid::new(1, 60), sizes));
    assert_eq!(merged(&model, 2000), "2");
}

#[test]
fn an_order_that_only_looks_good_is_left_behind() {
    // Plane partitions, OEIS A008793. By rows the heights are sorted, but not by diagonals.
    let mut model = Model::new();
    let heights = model.int_var_vec(36, 0..=6);
    for &(a, b) in Grid::new(6, 6).edges() {
        model.post(heights[a].at_most(heights[b]));
    }
    assert_eq!(merged(&model, 60_000), "1478619421136");
}

/// Booleans that imply conditions, and that clauses and sums would have true or false.
#[test]
fn hidden_guards_agree_with_enumeration() {
    for seed in 0..150 {
        let (mut model, mut rng) = (Model::new(), Rng::with_seed(seed));
        let (shown, guards) = (model.int_var_vec(3, 0..=2), model.bool_var_vec(4));
        let literal = |rng: &mut Rng, guard: BoolVar| if rng.u8(..4) == 0 { !guard } else { guard };
        let any = |rng: &mut Rng| {
            let guard = guards[rng.usize(..4)];
            literal(rng, guard)
        };
        for &guard in &guards {
            let total = shown[rng.usize(..3)] + rng.i64(-1..=1) * any(&mut rng).var();
            let condition = if rng.bool() { total.at_most(1) } else { total.equals(1) };
            model.post(literal(&mut rng, guard).implies(condition));
        }
        model.post(clause([any(&mut rng), any(&mut rng)]));
        model.post(sum([any(&mut rng), any(&mut rng), any(&mut rng)]).at_least(rng.i64(0..=2)));
        let problem = model.compile().unwrap();
        let [merged, enumerated] = [Engine::Merging, Engine::Event].map(|engine| {
            problem.solver().project(&shown).unwrap().engine(engine).unwrap().frequencies().value
        });
        assert_eq!(merged, enumerated, "seed {seed}");
    }
}

#[test]
fn a_count_beyond_a_word_says_so() {
    let mut model = Model::new();
    let coins = model.bool_var_vec(64);
    let outcome = model.compile().unwrap().solver().count();
    assert_eq!((outcome.value, outcome.status), (u64::MAX, Status::Overflow));
    model.post(clause(&coins));
    let problem = model.compile().unwrap();
    let outcome = problem.solver().count();
    assert_eq!((outcome.value, outcome.status), (u64::MAX, Status::Complete));
    let outcome = problem.solver().solution_limit(1 << 60).count();
    assert_eq!((outcome.value, outcome.status), (1 << 60, Status::SolutionLimit));
}

#[test]
fn threads_shards_and_a_small_memory_give_the_same_count() {
    const KINGS: u64 = 6427;
    let problem = kings(5).0.compile().unwrap();
    let merging = || problem.solver().engine(Engine::Merging).unwrap();
    let [roomy, tight] = [usize::MAX, 6000].map(|bytes| merging().memory_limit(bytes).count());
    assert_eq!([roomy.value, tight.value], [KINGS; 2]);
    assert!(tight.is_complete() && tight.statistics.nodes > 2 * roomy.statistics.nodes);

    let progress = Progress::new();
    assert_eq!(problem.solver().threads(3).report_to(&progress).count().value, KINGS);
    assert_eq!(progress.fraction(), 1.0);
    let shard = |number| Shard::new(number, 2).unwrap();
    let enumerated = problem.solver().engine(Engine::Lanes).unwrap().shard(shard(1)).count();
    assert_eq!(enumerated.value + merging().threads(2).shard(shard(2)).count().value, KINGS);
}

#[test]
fn a_stopped_count_is_not_complete() {
    let problem = kings(12).0.compile().unwrap();
    let cancel = CancelHandle::new();
    cancel.cancel();
    for threads in [1, 2] {
        let solver = || problem.solver().threads(threads);
        assert_eq!(solver().node_limit(20_000).count_exact().status, Status::NodeLimit);
        assert_eq!(solver().time_limit(Duration::ZERO).frequencies().status, Status::TimeLimit);
        let samples = solver().cancel_on(&cancel).samples(1);
        assert_eq!((samples.value.len(), samples.status), (0, Status::Cancelled));
    }
}

#[test]
fn assumptions_and_switches_hold() {
    let mut model = Model::new();
    let seats = model.int_var_vec(12, 0..12);
    model.post(all_different(&seats)).named("one each");
    let mut asked = IncrementalSolver::with_switches(&model, ["one each"]).unwrap();
    assert_eq!(asked.solver().count().value, 479_001_600);
    assert_eq!(asked.solver().assume([seats[0].at_most(2)]).unwrap().count().value, 119_750_400);
    asked.switch("one each", false).unwrap();
    assert_eq!(asked.solver().count().value, 12u64.pow(12));
}

#[test]
fn a_seed_gives_the_same_draws_whatever_was_asked_before() {
    let mut model = Model::new();
    let [low, high] = model.int_vars(0..3);
    model.post(low.at_most(high));
    let drawn = model.compile().unwrap().solver().seed(1).samples(60).value;
    let mut asked = IncrementalSolver::new(model.compile().unwrap());
    for engine in [Engine::Event, Engine::Lanes, Engine::Learning] {
        assert_eq!(asked.solver().engine(engine).unwrap().count().value, 6);
        assert_eq!(asked.solver().seed(1).samples(60).value, drawn);
    }
}

#[test]
fn queens_are_enumerated() {
    let mut model = Model::new();
    let queens = model.int_var_vec(10, 0..10);
    for slope in -1..=1 {
        model.post(all_different((0..).zip(&queens).map(|(row, queen)| queen + slope * row)));
    }
    let problem = model.compile().unwrap();
    let (free, lanes) = (problem.solver().count(), problem.solver().engine(Engine::Lanes));
    assert_eq!((free.value, free.statistics.engine), (724, Engine::Lanes));
    assert!(free.statistics.nodes * 10 <= lanes.unwrap().count().statistics.nodes * 11);
}

/// Pearson's statistic against equal chances for so many outcomes.
fn chi_squared(draws: &[Row], outcomes: usize) -> f64 {
    let mut counts = BTreeMap::<_, f64>::new();
    draws.iter().for_each(|draw| *counts.entry(draw).or_default() += 1.0);
    let squares: f64 = counts.values().map(|count| count * count).sum();
    squares * outcomes as f64 / draws.len() as f64 - draws.len() as f64
}

/// Twenty assignments of three variables, with lopsided subtrees and unequal numbers of witnesses.
fn lopsided() -> (Problem, [IntVar; 3]) {
    let mut model = Model::new();
    let [a, b, c, witness] = model.int_vars(0..=3);
    model.post((a + b + c + witness).at_most(3));
    (model.compile().unwrap(), [a, b, c])
}

#[test]
fn samples_are_uniform() {
    // With 19 degrees of freedom, chance exceeds this once in a thousand times.
    const CRITICAL: f64 = 43.8;
    let (problem, shown) = lopsided();
    let solver = || problem.solver().project(shown).unwrap();
    let row = |solution: &csp_core::Solution| shown.map(|var| solution[var]).to_vec();
    for (engine, memory) in
        [(Engine::Merging, 1 << 20), (Engine::Merging, 2000), (Engine::Event, 1 << 20)]
    {
        let draw = |seed, count| {
            solver().engine(engine).unwrap().memory_limit(memory).seed(seed).samples(count)
        };
        // Enumeration has to choose among the solutions only when the draws are fewer.
        for (rounds, count) in [(1, 1000), (200, 5)] {
            let draws: Vec<_> =
                (0..rounds).flat_map(|seed| draw(seed, count).value).map(|it| row(&it)).collect();
            assert_eq!(draws.len(), 1000);
            assert!(chi_squared(&draws, 20) < CRITICAL, "{engine} within {memory} bytes");
        }
        assert_eq!(draw(7, 5).value, draw(7, 5).value);
    }
    let unprojected: Vec<_> = problem.solver().samples(1000).value.iter().map(row).collect();
    assert!(chi_squared(&unprojected, 20) > CRITICAL, "a bias towards many witnesses must show");
}

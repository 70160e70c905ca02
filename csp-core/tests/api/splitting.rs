//! Threads and shards share out the search without losing or repeating a solution.

use csp_core::{Error, Progress, Shard, Status, ValueChoice, VariableChoice};

use crate::case::{enumerate, on_each_engine, restricted};
use crate::puzzles::{QUEENS, queens};
use crate::random::{Trial, check, mixed, some_of};

fn shards(of: u32) -> impl Iterator<Item = Shard> {
    (1..=of).map(move |number| Shard::new(number, of).unwrap())
}

#[test]
fn threads_find_the_same_solutions() {
    check(100, mixed, |Trial { mut rng, case, problem, expected }| {
        let (threads, cap) = (rng.usize(2..=4), rng.u64(..=expected.len() as u64 + 1));
        let solvers = || on_each_engine(&problem).map(|solver| solver.threads(threads));
        solvers().for_each(|solver| assert_eq!(enumerate(solver), expected));
        for solver in solvers() {
            assert_eq!(solver.solution_limit(cap).count().value, cap.min(expected.len() as u64));
        }
        let chosen = some_of(&mut rng, &case.vars);
        let mut wanted = restricted(&expected, &chosen);
        wanted.dedup();
        for solver in solvers().map(|solver| solver.project(chosen.clone()).unwrap()) {
            assert_eq!(solver.count().value, wanted.len() as u64);
        }
    });
}

#[test]
fn threads_share_a_search_that_outlasts_its_splitting() {
    let (problem, _) = queens(9);
    let expected = enumerate(problem.solver());
    for threads in [0, 3] {
        for solver in on_each_engine(&problem) {
            assert_eq!(enumerate(solver.threads(threads)), expected);
        }
        for solver in on_each_engine(&problem) {
            assert_eq!(solver.threads(threads).count().value, QUEENS[9]);
        }
    }
}

#[test]
fn one_problem_serves_several_threads_at_once() {
    let (problem, queens) = queens(8);
    let count = |column| problem.solver().given([(queens[0], column)]).unwrap().count().value;
    let counts = std::thread::scope(|scope| {
        [0, 1, 2, 3].map(|column| scope.spawn(move || count(column))).map(|it| it.join().unwrap())
    });
    assert_eq!(counts, [4, 8, 16, 18]);
}

#[test]
fn shards_partition_the_solutions_in_the_same_way_for_any_settings() {
    check(60, mixed, |Trial { mut rng, case, problem, expected }| {
        let chosen = if rng.bool() { case.vars.clone() } else { some_of(&mut rng, &case.vars) };
        let mut together = Vec::new();
        for shard in shards(rng.u32(1..=3)) {
            let backwards = problem.solver().strategy(VariableChoice::InputOrder, ValueChoice::Max);
            let parts: Vec<_> = (on_each_engine(&problem))
                .chain([problem.solver().threads(2), backwards])
                .map(|solver| enumerate(solver.project(chosen.clone()).unwrap().shard(shard)))
                .map(|rows| restricted(&rows, &chosen))
                .collect();
            assert!(parts.iter().all(|part| *part == parts[0]));
            together.extend_from_slice(&parts[0]);
        }
        together.sort();
        let mut wanted = restricted(&expected, &chosen);
        wanted.dedup();
        assert_eq!(together, wanted);
    });
}

#[test]
fn the_best_of_the_shards_is_the_optimum() {
    check(40, mixed, |Trial { case, problem, expected, .. }| {
        let x = case.vars[0];
        let best = |shard| problem.solver().shard(shard).minimize(x, |_| ()).unwrap().value;
        let least = shards(3).filter_map(best).map(|solution| solution[x]).min();
        assert_eq!(least, expected.first().map(|row| row[0]));
    });
}

#[test]
fn shards_are_balanced() {
    let (problem, _) = queens(10);
    let outcomes: Vec<_> = shards(3).map(|shard| problem.solver().shard(shard).count()).collect();
    assert_eq!(outcomes.iter().map(|it| it.value).sum::<u64>(), QUEENS[10]);
    for outcome in outcomes {
        assert!((QUEENS[10] / 4..QUEENS[10] * 5 / 12).contains(&outcome.value), "{outcome:?}");
    }
}

#[test]
fn shards_are_read_as_written_or_refused() {
    assert_eq!(" 3 / 8 ".parse::<Shard>().unwrap().to_string(), "3/8");
    for text in ["", "3", "0/8", "9/8", "1/0", "-1/8", "1/2/3", "1/10001", "a/b"] {
        assert!(matches!(text.parse::<Shard>(), Err(Error::InvalidShard { .. })), "{text}");
    }
}

#[test]
fn progress_reaches_one_only_when_the_search_ends() {
    let (problem, _) = queens(9);
    for solver in on_each_engine(&problem) {
        let progress = Progress::new();
        assert_eq!(solver.report_to(&progress).count().value, QUEENS[9]);
        assert_eq!(progress.fraction(), 1.0);
    }
    let progress = Progress::new();
    let outcome = problem.solver().report_to(&progress).solution_limit(10).count();
    assert_eq!(outcome.status, Status::SolutionLimit);
    assert!(progress.fraction() < 0.5);
}

/// Shards run on different machines, so a share must be the same wherever this test runs.
#[test]
fn a_shard_is_the_same_on_every_machine() {
    let (problem, _) = queens(9);
    let counts = shards(3).map(|shard| problem.solver().shard(shard).count().value);
    assert_eq!(counts.collect::<Vec<_>>(), [118, 117, 117]);
}

#[test]
fn shards_share_a_fingerprint_only_if_they_belong_together() {
    let ((problem, rows), (other, _)) = (queens(6), queens(7));
    let split = |solver: csp_core::Solver, shard: &str| {
        solver.shard(shard.parse().unwrap()).count().statistics.split.unwrap()
    };
    let first = split(problem.solver(), "1/3");
    on_each_engine(&problem).for_each(|solver| assert_eq!(split(solver.threads(2), "3/3"), first));
    for stranger in [
        split(problem.solver(), "1/4"),
        split(other.solver(), "1/3"),
        split(problem.solver().given([(rows[0], 1)]).unwrap(), "1/3"),
        split(problem.solver().project([rows[0]]).unwrap(), "1/3"),
    ] {
        assert_ne!(stranger, first);
    }
    assert_eq!(problem.solver().count().statistics.split, None);
}

#[test]
#[should_panic(expected = "faulty closure")]
fn a_panic_on_one_thread_stops_the_others() {
    let (first, mut model) = (std::thread::current().id(), csp_core::Model::new());
    let vars = model.int_var_vec(30, 0..100);
    model.post(csp_core::predicate([vars[0], vars[29]], move |_| {
        assert!(std::thread::current().id() == first, "faulty closure");
        true
    }));
    model.compile().unwrap().solver().engine(csp_core::Engine::Event).unwrap().threads(2).count();
}

#[test]
fn a_lazy_search_can_move_to_another_thread() {
    let (problem, _) = queens(6);
    let solutions = problem.solutions();
    let count = std::thread::scope(|scope| scope.spawn(|| solutions.count()).join().unwrap());
    assert_eq!(count, 4);
}

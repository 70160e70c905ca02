//! Limits and cancelling. Most searches here would run for years if their limit failed.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use csp_core::{
    CancelHandle, Domain, Engine, IncrementalSolver, IntVar, Model, Problem, Shard, Solver, Status,
    Uniqueness, all_different,
};

use crate::case::on_each_engine;
use crate::puzzles::{pigeons, queens};
use crate::random::{Trial, check, mixed};

const MOMENT: Duration = Duration::from_millis(5);

type Case = (Problem, Vec<IntVar>);

/// Propagation alone narrows these bounds by 1 at a time.
fn creeping_bounds() -> Case {
    let mut model = Model::new();
    let [x, y] = model.int_vars(Domain::MIN..=Domain::MAX);
    model.post(x.less_than(y));
    model.post(y.less_than(x));
    (model.compile().unwrap(), vec![x, y])
}

/// The second has an engine forced, as learning would soon see the loop of its bounds.
fn endless() -> [(Case, Option<Engine>); 2] {
    [(pigeons(), None), (creeping_bounds(), Some(Engine::Event))]
}

fn forced(problem: &Problem, engine: Option<Engine>) -> Solver<'_> {
    engine.map_or(problem.solver(), |it| problem.solver().engine(it).unwrap())
}

const QUESTIONS: [fn(Solver, IntVar) -> Status; 9] = [
    |solver, _| solver.first().status,
    |solver, _| solver.count().status,
    |solver, _| solver.threads(2).count().status,
    |solver, _| solver.shard(Shard::new(1, 2).unwrap()).count().status,
    |solver, _| solver.for_each(|_| ControlFlow::Continue(())).status,
    |solver, _| solver.candidates().status,
    |solver, x| solver.minimize(x, |_| ()).unwrap().status,
    |solver, _| {
        let mut solutions = solver.solutions();
        assert_eq!(solutions.next(), None);
        solutions.status().unwrap()
    },
    |solver, _| {
        let outcome = solver.uniqueness();
        assert_eq!(outcome.value, Uniqueness::Unknown(None));
        outcome.status
    },
];

#[test]
fn time_runs_out_in_search_and_in_propagation() {
    for ((problem, vars), engine) in endless() {
        let solver = || forced(&problem, engine);
        for ask in QUESTIONS {
            assert_eq!(ask(solver().time_limit(MOMENT), vars[0]), Status::TimeLimit);
        }
    }
    let (problem, vars) = creeping_bounds();
    let outcome = problem.solver().time_limit(MOMENT).propagate();
    assert_eq!(outcome.status, Status::TimeLimit);
    assert!(!outcome.value[vars[0]].is_empty());
}

#[test]
fn another_thread_cancels_search_and_propagation() {
    for ((problem, vars), engine) in endless() {
        let solver = || forced(&problem, engine);
        for ask in QUESTIONS {
            let handle = CancelHandle::new();
            thread::scope(|scope| {
                let search = scope.spawn(|| ask(solver().cancel_on(&handle), vars[0]));
                thread::sleep(MOMENT);
                handle.cancel();
                assert_eq!(search.join().unwrap(), Status::Cancelled);
            });
            assert_eq!(ask(solver().cancel_on(&handle), vars[0]), Status::Cancelled);
        }
    }
}

#[test]
fn both_engines_obey_each_limit_on_any_number_of_threads() {
    let (problem, _) = queens(30);
    let cancelled = CancelHandle::new();
    cancelled.cancel();
    for threads in [1, 2] {
        let solvers = || on_each_engine(&problem).map(|solver| solver.threads(threads));
        for outcome in solvers().map(|it| it.node_limit(500).count()) {
            assert_eq!(outcome.status, Status::NodeLimit);
            assert!(outcome.statistics.nodes <= 500, "{outcome:?}");
        }
        assert!(solvers().all(|it| it.time_limit(MOMENT).count().status == Status::TimeLimit));
        assert!(solvers().all(|it| it.cancel_on(&cancelled).count().status == Status::Cancelled));
    }
}

#[test]
fn a_search_cut_short_keeps_what_it_found_and_claims_no_more() {
    let mut cut_short = 0;
    check(300, mixed, |Trial { mut rng, case, problem, expected }| {
        let (limit, x) = (rng.u64(..30), case.vars[0]);
        for solver in on_each_engine(&problem) {
            let outcome = solver.node_limit(limit).count();
            assert!(outcome.value <= expected.len() as u64);
            assert!(!outcome.is_complete() || outcome.value == expected.len() as u64);
            cut_short += u32::from(!outcome.is_complete() && outcome.value > 0);
        }
        let best = problem.solver().node_limit(limit).maximize(x, |_| ()).unwrap();
        let found = best.value.as_ref().map(|solution| solution[x]);
        assert!(!best.is_complete() || found == expected.last().map(|row| row[0]));
        assert_eq!(found.is_some(), best.statistics.solutions > 0);
        let seen = problem.solver().node_limit(limit).candidates().value;
        assert!(seen[x].iter().all(|value| expected.iter().any(|row| row[0] == value)));
    });
    assert!(cut_short > 30, "only {cut_short} counts were cut short");
}

#[test]
fn limits_too_large_to_reach_change_nothing() {
    let (problem, _) = queens(6);
    for solver in on_each_engine(&problem) {
        let solver = solver.time_limit(Duration::MAX).node_limit(u64::MAX);
        let outcome = solver.solution_limit(u64::MAX).count();
        assert_eq!((outcome.value, outcome.status), (4, Status::Complete));
    }
}

#[test]
fn a_cancelled_search_does_not_tabulate_and_spoils_no_later_one() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let mut model = csp_core::Model::new();
    let vars: [_; 3] = model.int_vars(0..20);
    model.post(csp_core::predicate(vars, |[a, b, c]| {
        CALLS.fetch_add(1, Relaxed);
        a == b && b == c
    }));
    let (problem, cancelled) = (model.compile().unwrap(), CancelHandle::new());
    cancelled.cancel();
    assert_eq!(problem.solver().cancel_on(&cancelled).count().status, Status::Cancelled);
    assert!(CALLS.load(Relaxed) < 1000);
    assert_eq!(problem.solver().count().value, 20);
}

#[test]
fn the_memory_limit_ends_a_search_only_when_no_method_fits() {
    let (problem, _) = seats(400);
    let within = |bytes| problem.solver().memory_limit(bytes);
    let learning = within(5 << 20).engine(Engine::Learning).unwrap().first();
    assert_eq!((learning.status, learning.value), (Status::MemoryLimit, None));
    assert_eq!(within(5 << 20).solution_limit(2_000).count().value, 2_000);
    assert_eq!(within(1 << 10).first().status, Status::MemoryLimit);
}

/// A permutation, whose search takes far more memory than its propagators.
fn seats(count: usize) -> (Problem, Vec<IntVar>) {
    let mut model = Model::new();
    let seats = model.int_var_vec(count, 0..count as i64);
    model.post(all_different(&seats));
    (model.compile().unwrap(), seats)
}

#[test]
fn a_race_fits_wherever_depth_first_search_does() {
    let (problem, seats) = seats(260);
    let mut statuses = HashSet::new();
    for bytes in (1..12).map(|step| step * 300_000) {
        let within = || problem.solver().memory_limit(bytes).solution_limit(20).any_order();
        let alone = within().engine(Engine::Event).unwrap().count().status;
        let mut rows = HashSet::new();
        let outcome = within().for_each(|solution| {
            assert!(rows.insert(Vec::from_iter(seats.iter().map(|&seat| solution[seat]))));
            ControlFlow::Continue(())
        });
        assert_eq!(outcome.status, alone, "within {bytes} bytes");
        statuses.insert(alone);
    }
    assert_eq!(statuses, [Status::MemoryLimit, Status::SolutionLimit].into());
}

#[test]
fn a_limit_during_set_up_proves_nothing_and_spoils_no_later_question() {
    let mut model = Model::new();
    let row = model.int_var_vec(3_000, 0..=1);
    row.windows(2).for_each(|pair| _ = model.post((pair[0] + 2 * pair[1]).at_most(2)));
    let mut kept = IncrementalSolver::new(model.compile().unwrap());
    for bytes in [0, 200_000, 600_000] {
        for ask in QUESTIONS {
            assert_eq!(ask(kept.solver().memory_limit(bytes), row[0]), Status::MemoryLimit);
        }
        let outcome = kept.solver().memory_limit(bytes).propagate();
        assert_eq!(
            (outcome.status, &outcome.value[row[0]]),
            (Status::MemoryLimit, &(0..=1).into())
        );
        let solution = kept.solver().first().value.unwrap();
        assert!(row.windows(2).all(|pair| solution[pair[0]] + solution[pair[1]] < 2));
    }
}

use fastrand::Rng;

use super::Totals;
use crate::constraints::linear::Linear;
use crate::kernel::View;
use crate::testing::{Declared, check_relaxation, seeds};
use crate::trace::{Event, Observer, Step};
use crate::{Engine, Expr, Model, Problem, Task, clause, count, disjunctive};

fn implied(problem: &Problem, objective: Option<View>) -> Vec<Linear> {
    let Some(mut totals) = Totals::new(problem, objective, &mut Declared(problem), 1 << 10) else {
        return Vec::new();
    };
    let found = std::iter::repeat_with(|| totals.step().0).flatten().next();
    found.into_iter().flatten().map(|it| it.linear).collect()
}

fn check(problem: &Problem, all: &[Linear]) {
    for solution in problem.solver().engine(Engine::Event).unwrap().solutions() {
        let mut values = vec![0; problem.domains.len()];
        for (view, &value) in problem.views.iter().zip(solution.values()) {
            values[view.var.index()] = view.inner(value);
        }
        assert!(
            all.iter().all(|it| it.is_satisfied(&values)),
            "{all:?} for {values:?} in {}",
            problem.model
        );
    }
}

#[test]
fn what_it_finds_holds_in_every_solution() {
    let mut found = 0;
    for seed in 0..300 {
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
        let ints: [_; 3] = model.int_vars([-1, 0, 2, 3]);
        let flags: [_; 4] = model.bool_vars();
        let flag =
            |rng: &mut Rng| if rng.bool() { flags[rng.usize(..4)] } else { !flags[rng.usize(..4)] };
        for _ in 0..4 {
            let [x, y] = [(); 2].map(|()| ints[rng.usize(..3)]);
            let [a, b, c] = [(); 3].map(|()| flag(&mut rng));
            let sum = match rng.u8(..3) {
                0 => Expr::from(x),
                1 => Expr::from(b) + rng.i64(-2..=2) * Expr::from(c),
                _ => rng.i64(-2..=2) * x + 2 * y + Expr::from(b),
            };
            let compare =
                [Expr::equals, Expr::differs_from, Expr::at_most, Expr::at_least][rng.usize(..4)];
            let condition = compare(sum, rng.i64(-1..=2));
            model.post(match rng.u8(..8) {
                0 | 1 => condition.into(),
                2 | 3 => a.iff(condition),
                4 => a.implies(condition),
                5 => clause([a, b, c]),
                6 => count([x + 0, 2 - y], rng.i64(0..=2), Expr::from(a) + 1),
                _ => disjunctive([
                    Task::optional(x, 3, a),
                    Task::optional(y, 4, b),
                    Task::optional(0, 2, c),
                ]),
            });
        }
        let problem = model.compile().unwrap();
        let objective = problem.views[rng.usize(..3)];
        let all =
            implied(&problem, Some(if rng.bool() { objective } else { objective.negative() }));
        check(&problem, &all);
        found += usize::from(!all.is_empty());
    }
    assert!(found >= 50, "only {found} models gave an inequality");
}

#[test]
fn the_slacks_of_a_packing_hold_in_every_solution() {
    let mut slacks = 0;
    for mut rng in (0..40).map(Rng::with_seed) {
        let mut model = Model::new();
        let (mut items, profit) = (model.bool_vars::<8>(), model.int_var(rng.i64(0..=6)..=24));
        model.post(profit.equals(crate::sum(items.map(|item| rng.i64(1..=3) * item))));
        for _ in 0..5 {
            rng.shuffle(&mut items);
            model.post(crate::sum(&items[..rng.usize(3..=4)]).at_most(rng.i64(1..=2)));
        }
        let problem = model.compile().unwrap();
        let all = implied(&problem, Some(problem.views[profit.index()].negative()));
        slacks += all.len().saturating_sub(1);
        check(&problem, &all);
    }
    assert!(slacks >= 20, "only {slacks} slacks were bounded");
}

#[test]
fn cuts_by_rounding_lose_no_solution() {
    let mut cut = 0;
    for mut rng in seeds(150).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars = Vec::from_iter((0..7).map(|_| model.int_var(-rng.i64(0..=1)..=1)));
        let mut weighted = || crate::sum(vars.iter().map(|&var| rng.i64(-6..=14) * var));
        let cost = model.define(weighted());
        for total in [5, 9, 13] {
            model.post(weighted().at_most(total));
        }
        let problem = model.compile().unwrap();
        let solutions = Vec::from_iter(problem.solutions().map(|it| it.values().to_vec()));
        cut += usize::from(check_relaxation(
            &problem,
            problem.views[cost.index()].negative(),
            solutions.iter(),
        ));
    }
    assert!(cut >= 75, "only {cut} models were cut");
}

#[test]
fn the_bound_of_an_assignment_with_large_costs_is_exact() {
    // The cheapest way is to pair each row with the same column, as the costs are squares.
    const SIDE: usize = 20;
    let mut model = Model::new();
    let picks = model.int_var_vec(SIDE * SIDE, 0..=1);
    for line in 0..SIDE {
        model.post(crate::sum(&picks[line * SIDE..][..SIDE]).equals(1));
        model.post(crate::sum(picks[line..].iter().step_by(SIDE)).equals(1));
    }
    let costs = picks
        .iter()
        .enumerate()
        .map(|(at, &pick)| ((at / SIDE) as i64 - (at % SIDE) as i64 + 30).pow(2) * pick);
    let cost = model.define(crate::sum(costs));
    let problem = model.compile().unwrap();
    let objective = problem.views[cost.index()];
    let Linear { terms, rhs, .. } = &implied(&problem, Some(objective))[0];
    let own = terms.iter().find(|term| term.1 == objective.var).unwrap().0;
    let least: i64 =
        terms.iter().filter(|term| term.1 != objective.var).map(|term| term.0.min(0)).sum();
    assert_eq!(((least - *rhs as i64) as u64).div_ceil(own.unsigned_abs()), 900 * SIDE as u64);
}

/// Each of 10 days needs 3 people on each of 2 shifts, and each of 8 people works `most` days.
fn roster(most: i64) -> Problem {
    let mut model = Model::new();
    let people = [(); 8].map(|()| model.int_var_vec(10, 0..=2));
    for (day, shift) in (0..10).flat_map(|day| [(day, 1), (day, 2)]) {
        let staff = model.int_var(3..=8);
        model.post(count(people.iter().map(|days| days[day]), shift, staff));
    }
    for days in &people {
        let mut worked = Expr::default();
        for day in days {
            let works = model.bool_var();
            model.post(works.iff(day.differs_from(0)));
            worked += Expr::from(works);
        }
        model.post(worked.at_most(most));
    }
    let mut problem = model.compile().unwrap();
    problem.thresholds.totals_delay = crate::testing::TINY.totals_delay;
    problem
}

#[test]
fn search_sees_that_the_contracts_are_too_short() {
    let first = |most| {
        let problem = roster(most);
        let outcome = problem.solver().engine(Engine::Learning).unwrap().node_limit(20_000).first();
        (outcome.is_complete(), outcome.value.is_some())
    };
    assert_eq!([first(7), first(8)], [(true, false), (true, true)]);
}

#[test]
fn a_trace_shows_the_same_search_and_names_the_total() {
    struct Widest(usize);
    impl Observer for Widest {
        fn observe(&mut self, step: &Step<'_>) {
            if let Event::Failure { cause, .. } = step.event {
                self.0 = self.0.max(cause.constraints().len());
            }
        }
    }
    let (problem, mut widest) = (roster(7), Widest(0));
    let solver = || problem.solver().engine(Engine::Learning).unwrap().node_limit(20_000);
    let traced = solver().observe(&mut widest).first();
    assert!(traced.is_complete());
    assert_eq!(traced.statistics.nodes, solver().first().statistics.nodes);
    assert!(widest.0 >= 20, "no failure rests on more than {} constraints", widest.0);
}

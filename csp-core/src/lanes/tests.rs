//! Random models on every instruction level and under every strategy, beside brute force.

use std::sync::Arc;

use fastrand::Rng;

use super::candidates::Candidates;
use super::diver::Diver;
use super::plan::Plan;
use super::program::Width;
use super::search::new_search;
use super::step::Machine;
use super::strategy::Strategy;
use super::vector::tests::levels;
use crate::method::Found;
use crate::problem::{Goal, Query};
use crate::terms::{Limits, Meter};
use crate::testing::{caged, seeds};
use crate::{
    Automaton, Constraint, Domain, Engine, Expr, IntVar, Model, Problem, abs, all_different,
    modulo, regular, sum, table,
};

/// A model around a planted assignment, so that most have solutions.
struct Planted {
    rng: Rng,
    model: Model,
    vars: Vec<(IntVar, i64)>,
}

impl Planted {
    /// Five variables on the same few values, which lie anywhere in a word of any width.
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (span, base) = ([5, 6, 16, 32, 64][rng.usize(..5)], rng.i64(-40..3));
        let mut values: Vec<_> = (1..span - 1).collect();
        rng.shuffle(&mut values);
        values.truncate(3 + rng.usize(..2));
        values.extend([0, span - 1]);
        values.iter_mut().for_each(|value| *value += base);
        rng.shuffle(&mut values);
        let mut model = Model::new();
        let vars = values[..5].iter().map(|&value| (model.int_var(&values[..]), value)).collect();
        let mut planted = Self { rng, model, vars };
        planted
            .model
            .post(all_different(planted.vars[..3 + seed as usize % 3].iter().map(|it| it.0)));
        (0..=seed % 4).for_each(|_| planted.add_constraint());
        planted
    }

    fn some(&mut self, count: usize) -> Vec<(IntVar, i64)> {
        let mut vars = self.vars[..5].to_vec();
        self.rng.shuffle(&mut vars);
        vars[..count].to_vec()
    }

    fn weighted(&mut self, weights: &[i64]) -> (Expr, i64) {
        let count = self.rng.usize(2..=5);
        let weighted = |(var, value)| {
            let weight = weights[self.rng.usize(..weights.len())];
            (weight * var, weight * value)
        };
        let vars: Vec<(IntVar, i64)> = Vec::from(&self.vars[5 - count..5]);
        let (terms, values): (Vec<Expr>, Vec<i64>) = vars.into_iter().map(weighted).unzip();
        (sum(terms), values.iter().sum())
    }

    fn add_constraint(&mut self) {
        let weights = [&[1][..], &[1, -1], &[1, -2, 3, 1000, -70_001]][self.rng.usize(..3)];
        let (expr, value) = self.weighted(weights);
        let [(x, a), (y, b), (z, c)] = self.some(3)[..] else { unreachable!() };
        let condition = match self.rng.u32(..4) {
            0 => expr.at_most(value),
            1 => expr.differs_from(value + 1),
            _ => expr.equals(value),
        };
        let constraint = match self.rng.u32(..10) {
            0 => all_different([x + 1, y - 2, a + b - z]),
            1 => {
                let allowed = [(a - b).abs(), (a - c).abs(), (b - c).abs(), 1];
                abs(x - y, self.model.int_var(allowed))
            }
            2 => modulo(x, 3, self.model.int_var(-2..=2)),
            3 => table([x, y, z], [[a, b, c], [b, a, c], [c, b, a], [a, c, b], [a, a, a]]),
            4 => self.model.bool_var().iff(condition),
            5 => self.model.bool_var().implies(condition),
            6 => self.word(),
            _ => condition.into(),
        };
        self.model.post(constraint);
    }

    /// Its automaton has choices, and one variable stands at two places.
    fn word(&mut self) -> Constraint {
        let mut word = self.some(5);
        word.push(word[1]);
        let mut steps =
            Vec::from_iter((0..).zip(&word).map(|(at, it)| (at % 4, it.1, (at + 1) % 4)));
        for _ in 0..12 {
            steps.push((self.rng.usize(..4), word[self.rng.usize(..5)].1, self.rng.usize(..4)));
        }
        regular(word.iter().map(|it| it.0), &Automaton::new(0, steps, [word.len() % 4]))
    }
}

/// Plain backtracking, which tests each constraint when its last variable gets a value.
pub(super) fn brute_force(model: &Model, values: &mut Vec<i64>, solutions: &mut Vec<Vec<i64>>) {
    let Some(domain) = model.domains().get(values.len()) else {
        return solutions.push(values.clone());
    };
    for value in Domain::iter(domain) {
        values.push(value);
        let is_due =
            |it: &&Constraint| it.scope().map(IntVar::index).max() == Some(values.len() - 1);
        if model
            .constraints()
            .iter()
            .filter(is_due)
            .all(|it| it.is_satisfied(|var| values[var.index()]))
        {
            brute_force(model, values, solutions);
        }
        values.pop();
    }
}

/// Runs `check` on each of so many random problems that the lanes accept, with its solutions.
fn for_random_problems(seeds: std::ops::Range<u64>, check: impl Fn(&Problem, &[Vec<i64>], u64)) {
    let (mut accepted, mut widths, mut fused, mut diagrams) = (0, Vec::new(), 0, 0);
    for seed in seeds.clone() {
        let model = Planted::new(seed).model;
        let problem = model.compile().unwrap();
        let Ok(program) = problem.lane_program(&Query::default(), Goal::All, &Limits::default())
        else {
            continue;
        };
        let mut expected = Vec::new();
        brute_force(&model, &mut Vec::new(), &mut expected);
        // Unoptimised vector code is slow, and many solutions show no more than a few.
        if expected.len() > 250 {
            continue;
        }
        check(&problem, &expected, seed);
        accepted += u64::from(!expected.is_empty());
        widths.push(program.width);
        (fused, diagrams) = (fused + program.distances.len(), diagrams + program.diagrams.len());
    }
    let is_tried = |width| widths.iter().filter(|&&it| it == width).count() > 2;
    assert!([Width::U16, Width::U32, Width::U64].into_iter().all(is_tried), "too few widths");
    assert!(
        accepted * 4 > seeds.end - seeds.start && fused > 2 && diagrams > 2,
        "too few models tested"
    );
}

fn sorted(mut solutions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    solutions.sort_unstable();
    solutions
}

#[test]
fn every_instruction_level_finds_the_same_solutions_in_the_same_order() {
    for_random_problems(0..100, |problem, expected, seed| {
        let solutions = |engine, level| {
            let mut solver = problem.solver().engine(engine).unwrap();
            solver.settings.query.level = level;
            solver.solutions().map(|solution| solution.values().to_vec()).collect::<Vec<_>>()
        };
        assert_eq!(sorted(solutions(Engine::Event, None)), expected, "seed {seed}");
        let in_order = solutions(Engine::Lanes, None);
        for level in levels() {
            assert_eq!(solutions(Engine::Lanes, Some(level)), in_order, "seed {seed} at {level:?}");
        }
        assert_eq!(sorted(in_order), expected, "seed {seed}");
    });
}

#[test]
fn every_strategy_finds_the_same_solutions() {
    for_random_problems(100..200, |problem, expected, seed| {
        let settings = Query::default();
        let mut plan = Plan::new(
            problem.lane_program(&settings, Goal::All, &Limits::default()).unwrap(),
            &settings,
            Goal::All,
        );
        plan.tuning.end();
        let mut rng = Rng::with_seed(seed);
        for round in (0..6).filter(|_| !plan.program.rows.is_empty()) {
            let rivals = Candidates::new(&plan, &plan.program.choices_of_extras(problem))
                .rivals(&plan.strategy, round);
            // The last are the ones that place values.
            let pick = rng.usize(..rivals.len()).max(rng.usize(..rivals.len()));
            plan.strategy = Arc::new(rivals[pick].clone());
            let mut search = new_search(plan.clone(), Meter::unlimited());
            search.start(&[]);
            let mut found = Vec::new();
            while let Found::Solution = search.advance(problem, false, u64::MAX).unwrap() {
                let values = search.values();
                found.push(
                    problem.views.iter().map(|it| it.outer(values[it.var.index()])).collect(),
                );
            }
            assert_eq!(sorted(found), expected, "seed {seed}, round {round}");
        }
    });
}

#[test]
fn implied_equations_and_placed_values_lose_no_solution() {
    let mut model = Model::new();
    let cells: [_; 16] = model.int_vars(1..=16);
    model.post(all_different(cells));
    let lines = (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]).chain([(0, 5), (3, 3)]);
    for (start, step) in lines {
        model.post(sum([0, 1, 2, 3].map(|place| cells[start + place * step])).equals(34));
    }
    model.post(cells[0].equals(1));
    model.post(cells[5].equals(6));
    let (problem, settings) = (model.compile().unwrap(), Query::default());
    let expected = problem.solver().engine(Engine::Event).unwrap().count().value as usize;
    assert!(expected > 0);
    let mut plan = Plan::new(
        problem.lane_program(&settings, Goal::All, &Limits::default()).unwrap(),
        &settings,
        Goal::All,
    );
    for round in [0, 1] {
        let rivals = Candidates::new(&plan, &[]).rivals(&plan.strategy, round);
        plan.strategy = Arc::new(rivals.last().unwrap().clone());
    }
    assert!(!plan.strategy.implied.is_empty());
    assert!(!plan.strategy.by_place.is_empty());
    let mut search = new_search(plan, Meter::unlimited());
    search.start(&[]);
    let is_solution = |found: Result<Found, _>| matches!(found, Ok(Found::Solution));
    assert_eq!(
        std::iter::from_fn(|| is_solution(search.advance(&problem, false, u64::MAX)).then_some(()))
            .count(),
        expected
    );
}

#[test]
fn dives_estimate_the_size_of_the_search() {
    let mut model = Model::new();
    let queens: [_; 8] = model.int_vars(0..8);
    for slope in [-1, 0, 1] {
        model.post(all_different((0..).zip(queens).map(|(row, queen)| queen + slope * row)));
    }
    let (problem, settings) = (model.compile().unwrap(), Query::default());
    let plan = Plan::new(
        problem.lane_program(&settings, Goal::All, &Limits::default()).unwrap(),
        &settings,
        Goal::All,
    );
    let root = plan.root.as_ref().unwrap();
    for by_place in [vec![], vec![1]] {
        let strategy = Strategy { by_place, ..(*plan.strategy).clone() };
        let (mut machine, mut sweeps) = (Machine::<u32>::new(&plan.program, plan.level), 0);
        machine.push(root);
        while machine.stack.len > 0 {
            sweeps += machine.stack.len.min(16);
            machine.step(&plan.program, &strategy, true);
        }
        let work = sweeps as f64 * strategy.cost(&plan.program) as f64 / 16.0;
        let mut meter = Meter::unlimited();
        let mut diver = Diver::<u32>::new(&plan, root, &mut meter);
        let mean = (0..40).map(|seed| diver.dive(&strategy, seed).unwrap()).sum::<f64>() / 40.0;
        assert!((0.9..1.1).contains(&(mean / work)), "estimated {mean}, but it is {work}");
    }
}

#[test]
fn what_is_derived_and_learned_loses_no_solution() {
    let mut kinds = [0; 4];
    for mut rng in seeds(80).map(Rng::with_seed) {
        let problem = caged(4, 4 + rng.usize(..4) / 3, &mut rng).compile().unwrap();
        let (query, limits) = (Query::default(), Limits::default());
        let mut plan =
            Plan::new(problem.lane_program(&query, Goal::All, &limits).unwrap(), &query, Goal::All);
        if plan.root.is_none() || plan.program.rows.is_empty() {
            continue;
        }
        plan.tuning.end();
        plan.level = rng.choice(levels()).unwrap();
        let solutions = |plan: &Plan| {
            let (mut search, mut found) =
                (new_search(plan.clone(), Meter::unlimited()), Vec::new());
            search.start(&[]);
            while let Found::Solution = search.advance(&problem, false, u64::MAX).unwrap() {
                found.push(search.values().to_vec());
            }
            sorted(found)
        };
        let (expected, extras) = (solutions(&plan), Arc::clone(plan.program.extras(&problem)));
        let sizes =
            [extras.equations.len(), extras.sums.len(), extras.sets.len(), extras.overlaps.len()];
        kinds.iter_mut().zip(sizes).for_each(|(all, size)| *all += size);
        plan.strategy = Arc::new(Strategy { extras, adapts: true, ..(*plan.strategy).clone() });
        assert_eq!(solutions(&plan), expected, "{}", problem.model);
    }
    assert!(kinds.iter().all(|&count| count > 50), "{kinds:?}");
}

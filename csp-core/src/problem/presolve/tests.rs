//! The pipeline beside plain evaluation, and what it makes of some spellings.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::Pass;
use crate::constraints::Form;
use crate::testing::{Nester, satisfying, seeds};
use crate::*;

type Rows = BTreeSet<Vec<i64>>;

fn solutions(model: &Model) -> Rows {
    let choices = Vec::from_iter(model.domains().iter().map(|it| Vec::from_iter(it.iter())));
    let all = all_of(model.constraints().iter().cloned());
    satisfying(&all.into(), &choices).into_iter().collect()
}

/// Nested rules over a few small variables, of which some are Booleans and some are fixed.
fn nested(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let domains: [Domain; 6] = [
        (0..=3).into(),
        (0..=3).into(),
        (-2..=1).into(),
        (0..=1).into(),
        [-1, 0, 3].into(),
        [2].into(),
    ];
    let vars =
        Vec::from_iter((0..rng.u32(3..=5)).map(|_| model.int_var(rng.choice(&domains).unwrap())));
    let mut nester = Nester::new(rng, &vars);
    for _ in 0..nester.rng.u32(1..=4) {
        model.post(nester.rule());
    }
    model
}

fn counted(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let domains: [Domain; 5] =
        [(0..=3).into(), (0..=3).into(), (0..=2).into(), (1..=2).into(), [0, 2, 4].into()];
    let vars = Vec::from_iter((0..4).map(|_| model.int_var(rng.choice(&domains).unwrap())));
    let mut nester = Nester::new(rng, &vars);
    for _ in 0..nester.rng.u32(1..=2) {
        nester.occurrences().into_iter().for_each(|rule| _ = model.post(rule));
    }
    model
}

/// Pairs that fill a row, as in Langford's problem, and Booleans that spell out their places.
fn paired(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let gaps = [(); 3].map(|()| rng.i64(1..=3));
    let places = gaps.map(|gap| model.int_var(0..6 - gap + rng.i64(0..8) / 7));
    let total = rng.u32(..3);
    for value in 0..6 {
        let tests = places
            .iter()
            .zip(gaps)
            .flat_map(|(place, gap)| [place.equals(value), (place + gap).equals(value)]);
        model.post(match (total + rng.u32(..20) / 19) % 3 {
            0 => any_of(tests),
            1 => sum(tests).equals(1),
            _ => sum(tests).at_most(1),
        });
    }
    let digits: [_; 3] = model.bool_vars();
    model.post(sum(digits).equals(1 + rng.i64(0..8) / 7));
    model.post(places[0].equals(sum(digits.map(|digit| rng.i64(0..=3) * digit))));
    model
}

/// A variable that two statements make a function of another, or nearly.
fn guarded(rng: &mut Rng) -> Model {
    let mut model = nested(rng);
    let (mut vars, safe) = (Vec::from_iter(model.vars()), model.int_var(1..=rng.i64(2..=3)));
    model.post(vars[0].at_least(1).iff(safe.equals(vars[0])));
    model.post(vars[0].at_least(1) | safe.at_most(1 + rng.i64(0..4) / 3));
    vars[0] = safe;
    model.post(Nester::new(rng, &vars).rule());
    model
}

/// Sums over parts of a permutation, which its total may settle.
fn shared_out(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let mut vars =
        Vec::from_iter((0..7).map(|at| model.int_var(if at < 5 { 0..=2 + at } else { 5..=6 })));
    model.post(all_different(&vars));
    for _ in 0..rng.u32(1..=2) {
        rng.shuffle(&mut vars);
        let (left, right) = (sum(&vars[..3]), sum(&vars[3 - rng.usize(..4) / 3..]));
        let (part, slack) = (rng.i64(8..=12), rng.i64(-1..=1) * rng.i64(0..=1));
        model.post(match rng.u32(..4) {
            0 => left.equals(right + 2 * part - 21 + slack),
            1 => left.at_least(part) & right.at_least(21 - part + slack),
            2 => left.at_most(part) & right.at_most(21 - part + slack),
            _ => left.clone().at_most(part) & left.at_least(part + slack),
        });
    }
    model
}

fn check(model: &Model, rng: &mut Rng) {
    let expected = solutions(model);
    let off = rng.usize(..Pass::ALL.len());
    let all_but_one = [&Pass::ALL[..off], &Pass::ALL[off + 1..]].concat();
    let some = Vec::from_iter(Pass::ALL.into_iter().filter(|_| rng.bool()));
    for passes in [&Pass::ALL[..], &all_but_one, &some] {
        let problem = match model.compile_with(passes, None) {
            Err(Error::Overflow { .. }) => continue,
            compiled => compiled.unwrap(),
        };
        for engine in [Engine::Event, Engine::Learning, Engine::Lanes, Engine::Merging] {
            let Ok(solver) = problem.solver().engine(engine) else { continue };
            let context = || format!("{engine} after {passes:?} on\n{model}");
            if engine == Engine::Merging {
                assert_eq!(solver.count().value, expected.len() as u64, "{}", context());
            } else {
                let mut found =
                    Vec::from_iter(solver.any_order().solutions().map(|it| it.values().to_vec()));
                found.sort();
                assert!(found.iter().eq(&expected), "{found:?} for {expected:?}: {}", context());
            }
        }
    }

    let kept = Vec::from_iter(model.vars().filter(|_| rng.u32(..4) > 0));
    let is_kept = Vec::from_iter(model.vars().map(|var| kept.contains(&var)));
    let passes = if rng.bool() { &Pass::ALL[..] } else { &some };
    let Ok(problem) = model.compile_with(passes, Some(&is_kept)) else { return };
    let cut = |row: &[i64]| Vec::from_iter(kept.iter().map(|var| row[var.index()]));
    let found: Rows =
        problem.solver().project(&kept).unwrap().solutions().map(|it| cut(it.values())).collect();
    assert_eq!(found, expected.iter().map(|row| cut(row)).collect(), "{kept:?} of\n{model}");
}

#[test]
fn nested_rules_keep_their_solutions_with_each_pass_on_and_off() {
    seeds(400).map(Rng::with_seed).for_each(|mut rng| check(&nested(&mut rng), &mut rng));
}

#[test]
fn counts_of_values_keep_their_solutions() {
    seeds(150).map(Rng::with_seed).for_each(|mut rng| check(&counted(&mut rng), &mut rng));
}

#[test]
fn counts_of_the_values_of_sums_keep_their_solutions() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars: [_; 5] = model.int_vars(0..=2);
        let items =
            Vec::from_iter(vars.windows(2).map(|it| it[1] + it[0] * (rng.i64(0..2) * 2 - 1)));
        let (is_even, most) = (rng.bool(), rng.i64(1..=2));
        for value in -2..=4 {
            let count = crate::sum(items.iter().map(|item| item.clone().equals(value)));
            match if is_even { 0 } else { rng.u32(..8) } {
                7 => model.post(count.at_least(1)),
                6 => model.post(count.at_most(most)),
                5 => continue,
                _ => model.post(count.at_most(1)),
            };
        }
        check(&model, &mut rng);
    }
}

#[test]
fn differences_whose_values_are_counted_become_an_all_different() {
    let mut model = Model::new();
    let vars: [_; 6] = model.int_vars(1..=20);
    for value in -19..=19 {
        model.post(crate::sum(vars.windows(2).map(|it| (it[1] - it[0]).equals(value))).at_most(1));
    }
    let is_found = |it: &crate::problem::Compiled| matches!(&it.form, crate::constraints::Form::AllDifferent(views) if views.len() == 5);
    assert!(model.compile().unwrap().constraints.iter().any(is_found));
}

#[test]
fn a_magnitude_that_only_must_not_be_zero_needs_no_helper() {
    let mut model = Model::new();
    let [a, b, c, d] = model.int_vars(1..=20);
    model.post((a + b - c - d).abs().greater_than(0));
    let problem = model.compile().unwrap();
    assert_eq!((problem.constraints.len(), problem.hidden.len()), (1, 0));
}

#[test]
fn pairs_in_a_row_keep_their_solutions() {
    seeds(60).map(Rng::with_seed).for_each(|mut rng| check(&paired(&mut rng), &mut rng));
}

#[test]
fn a_variable_that_another_determines_keeps_its_solutions() {
    seeds(100).map(Rng::with_seed).for_each(|mut rng| check(&guarded(&mut rng), &mut rng));
}

#[test]
fn sums_over_a_permutation_keep_their_solutions() {
    seeds(20).map(Rng::with_seed).for_each(|mut rng| check(&shared_out(&mut rng), &mut rng));
}

#[test]
fn a_nested_objective_has_the_optimum_of_plain_evaluation() {
    for mut rng in seeds(200).map(Rng::with_seed) {
        let model = nested(&mut rng);
        let objective = Nester::new(&mut rng, &Vec::from_iter(model.vars())).number(3);
        let costs = solutions(&model)
            .into_iter()
            .flat_map(|row| objective.evaluate(|var| row[var.index()]));
        let Ok(problem) = model.compile() else { continue };
        let Ok(best) = problem.solver().minimize(&objective, |_| ()) else { continue };
        let found = best.value.map(|it| it.evaluate(&objective).unwrap());
        assert_eq!(found, costs.min(), "{objective:?} of\n{model}");
    }
}

/// What the compiled constraints are, each kind with how often it occurs.
fn kinds(model: &Model) -> Vec<(&'static str, usize)> {
    let problem = model.compile().unwrap();
    let mut kinds = Vec::from_iter(problem.constraints.iter().map(|it| match &it.form {
        Form::Linear(_) => "linear",
        Form::Reified { .. } => "reified",
        Form::AllDifferent(_) => "all_different",
        Form::Global(global, _) => global.kind(),
    }));
    kinds.sort_unstable();
    assert_eq!(problem.hidden, [], "helpers in {kinds:?}");
    kinds.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len())).collect()
}

#[test]
fn queens_become_three_all_differents_however_they_are_kept_apart() {
    let spellings: [fn(IntVar, IntVar, i64) -> Condition; 4] = [
        |a, b, d| a.differs_from(b) & (a - b).abs().differs_from(d),
        |a, b, d| !(a - b).is_in([-d, 0, d]),
        |a, b, d| {
            (a.less_than(b) | b.less_than(a)) & (max_of([a, b]) - min_of([a, b])).differs_from(d)
        },
        |a, b, d| ((a - b) * ((a - b).pow(2) - d * d)).differs_from(0),
    ];
    for apart in spellings {
        let mut model = Model::new();
        let queens: [_; 8] = model.int_vars(0..8);
        for (i, j) in (0..8).flat_map(|j| (0..j).map(move |i| (i, j))) {
            model.post(apart(queens[i], queens[j], (j - i) as i64));
        }
        assert_eq!(kinds(&model), [("all_different", 3)], "{model}");
    }
}

#[test]
fn a_permutation_is_recognised_in_counts_and_in_each_value_somewhere() {
    let spellings: [fn(&[IntVar], i64) -> Constraint; 5] = [
        |cells, value| any_of(cells.iter().map(|cell| cell.equals(value))).into(),
        |cells, value| sum(cells.iter().map(|cell| cell.equals(value))).equals(1).into(),
        |cells, value| sum(cells.iter().map(|cell| cell.equals(value))).at_most(1).into(),
        |cells, value| count_of(cells, value).at_least(1).into(),
        |cells, value| count(cells, value, 1),
    ];
    for once in spellings {
        let mut model = Model::new();
        let cells = model.int_var_vec(9, 1..=9);
        (1..=9).for_each(|value| _ = model.post(once(&cells, value)));
        assert_eq!(kinds(&model), [("all_different", 1)], "{model}");
    }
}

#[test]
fn a_relation_of_two_is_one_table_whatever_its_spelling() {
    let spellings: [fn(IntVar, IntVar) -> Condition; 4] = [
        |a, b| (a - b).abs().at_least(3),
        |a, b| (a + 3).at_most(b) | (b + 3).at_most(a),
        |a, b| ((a - b) * (a - b)).at_least(9),
        |a, b| all_of((-2..=2).map(|gap| a.differs_from(b + gap))),
    ];
    for apart in spellings {
        let mut model = Model::new();
        let [a, b] = model.int_vars(1..=9);
        model.post(apart(a, b));
        assert_eq!(kinds(&model), [("table", 1)], "{model}");
    }
}

#[test]
fn equal_lines_of_a_permutation_get_their_total() {
    let mut model = Model::new();
    let cells: [_; 9] = model.int_vars(1..=9);
    model.post(all_different(cells));
    let digit = |cell: &IntVar| sum((1..=9).map(|value| value * cell.equals(value)));
    let rows = Vec::from_iter(cells.chunks(3).map(|row| sum(row.iter().map(digit))));
    rows.windows(2).for_each(|pair| _ = model.post(pair[0].clone().equals(&pair[1])));
    let solver_input = [(cells[3], 9), (cells[4], 5)];
    let left = model.compile().unwrap().solver().given(solver_input).unwrap().propagate().value;
    assert_eq!(left[cells[5]], [1].into());
    assert_eq!(kinds(&model), [("all_different", 1), ("linear", 3)]);
}

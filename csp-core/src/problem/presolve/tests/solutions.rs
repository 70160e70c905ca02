//! The pipeline beside plain evaluation.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::problem::presolve::Pass;
use crate::terms::Function;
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
    check_keeping(model, &kept, if rng.bool() { &Pass::ALL[..] } else { &some }, &expected);
}

fn check_keeping(model: &Model, kept: &[IntVar], passes: &[Pass], expected: &Rows) {
    let is_kept = Vec::from_iter(model.vars().map(|var| kept.contains(&var)));
    let Ok(problem) = model.compile_with(passes, Some(&is_kept)) else { return };
    let cut = |row: &[i64]| Vec::from_iter(kept.iter().map(|var| row[var.index()]));
    let found: Rows =
        problem.solver().project(kept).unwrap().solutions().map(|it| cut(it.values())).collect();
    assert_eq!(found, expected.iter().map(|row| cut(row)).collect(), "{kept:?} of\n{model}");
}

#[test]
fn nested_rules_keep_their_solutions_with_each_pass_on_and_off() {
    seeds(400).map(Rng::with_seed).for_each(|mut rng| check(&nested(&mut rng), &mut rng));
}

/// The power is 0 or 1, and so stands as a literal. In its copies a second guard loosens its bounds.
#[test]
fn a_copy_of_a_literal_is_a_literal() {
    let mut model = Model::new();
    let (power, bit) = (model.int_var(-2..=1), model.int_var(0..=1));
    let (hidden, digit) = (model.int_var([-1, 0, 3]), model.int_var(0..=3));
    let rest = bit % count_of([bit.into(), (digit - hidden).abs()], bit);
    model.post(rest.clone().at_most((1 - (rest.clone() % 4).pow(power % 3)).abs()));
    model.post((rest + digit).equals(bit) | digit.at_most(hidden));
    model.post((digit - hidden).abs().differs_from(hidden));
    check_keeping(&model, &[power, bit, digit], &[Pass::Eliminate], &solutions(&model));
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
fn cliques_of_booleans_keep_their_solutions() {
    let mut merged = 0;
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let all = model.bool_vars::<7>().map(|it| if rng.bool() { it } else { !it });
        for (a, b) in (0..7).flat_map(|a| (0..a).map(move |b| (all[a], all[b]))) {
            match rng.u32(..12) {
                0..4 => model.post(clause([!a, !b])),
                4..8 => model.post(sum([a, b]).at_most(1)),
                8 => model.post(a.implies(b)),
                _ => continue,
            };
        }
        merged +=
            model.compile().unwrap().constraints.iter().filter(|it| it.form.arity() > 3).count();
        check(&model, &mut rng);
    }
    assert!(merged > 60, "{merged}");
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

/// A distance between two numbers in one of several spellings, or something close to one.
fn distance(a: IntVar, b: IntVar, rng: &mut Rng) -> Expr {
    let b = b * if rng.u32(..4) == 0 { -1 } else { 1 } + rng.i64(0..=1);
    let slip = rng.i64(0..6) / 5;
    match rng.u32(..5) {
        0 => max_of([a.into(), b.clone()]) - min_of([a + slip, b]),
        1 => max_of([a - &b + slip, b - a]),
        2 => Expr::call(Function::Element, [a.at_most(&b).into(), a - &b, b - a + slip]),
        3 => (a - &b) * (a - b + slip),
        _ => (a - b).abs(),
    }
}

#[test]
fn distances_keep_their_solutions() {
    for mut rng in seeds(80).map(Rng::with_seed) {
        // More variables than a relation may have, so that the distances stay operands.
        let mut model = Model::new();
        let vars = [3, 2, 3, 1, 2, 1].map(|most| model.int_var(0..=most));
        let same = rng.bool().then(|| rng.u64(..));
        let items = Vec::from_iter(vars.chunks(2).map(|pair| {
            distance(pair[0], pair[1], &mut Rng::with_seed(same.unwrap_or(rng.u64(..))))
        }));
        match rng.u32(..3) {
            0 => model.post(all_different(&items)),
            1 => model.post((&items[0] - &items[1]).at_most(&items[2])),
            _ => model.post(any_of(items.iter().map(|it| it.clone().equals(1)))),
        };
        model.post(items[0].clone().at_least(&items[1]));
        if rng.bool() {
            model.post(all_different([
                vars[0] + rng.i64(0..4) / 3,
                vars[1].into(),
                vars[2].into(),
            ]));
        }
        check(&model, &mut rng);
    }
}

#[test]
fn a_hidden_variable_that_two_others_determine_keeps_its_solutions() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars @ [a, b, c] = model.int_vars(0..=3);
        let (gap, slip) = (model.int_var(0..=rng.i64(2..=4)), rng.i64(0..4) / 3);
        model.post(a.at_most(b) | gap.equals(a - b + slip));
        model.post(a.at_least(b + rng.i64(0..=1)) | gap.equals(b - a));
        model.post(Nester::new(&mut rng, &[gap, c, a]).rule());
        check_keeping(&model, &vars, &Pass::ALL, &solutions(&model));
    }
}

#[test]
fn counts_of_distinct_values_keep_their_solutions() {
    for mut rng in seeds(100).map(Rng::with_seed) {
        let mut model = Model::new();
        let domains: [Domain; 4] = [(0..=4).into(), (0..=4).into(), (1..=2).into(), [3].into()];
        let vars = [(); 4].map(|()| model.int_var(rng.choice(&domains).unwrap()));
        let used = sum((0..5).map(|value| {
            let value = value - rng.i64(0..16) / 15;
            let tests = vars.iter().filter(|_| rng.u32(..16) > 0).map(|var| var.equals(value));
            any_of(tests)
        }));
        let least = 4 - rng.i64(0..4) / 3;
        model.post(match rng.u32(..3) {
            0 => used.equals(least),
            1 => used.at_least(least),
            _ => used.at_most(least),
        });
        check(&model, &mut rng);
    }
}

#[test]
fn booleans_that_spell_out_a_number_keep_their_solutions() {
    for mut rng in seeds(150).map(Rng::with_seed) {
        let mut model = Model::new();
        let (x, mut flags) = (model.int_var(0..=rng.i64(0..=3)), model.int_var_vec(4, 0..=1));
        for _ in 0..rng.u32(1..=2) {
            model.post(sum(&flags[..rng.usize(3..=4)]).equals(1));
        }
        rng.shuffle(&mut flags[..3]);
        let flags = &flags[..rng.usize(3..=4)];
        let weighed = sum((rng.i64(0..=1)..).zip(flags).map(|(it, flag)| it % 4 * flag));
        let chosen = [x.into()].into_iter().chain(flags.iter().map(|&flag| flag.into()));
        model.post(match rng.u32(..3) {
            0 => weighed.equals(x * (rng.i64(0..=1) * 2 - 1) + rng.i64(0..=2)),
            1 => weighed.equals(rng.i64(0..=4)),
            _ => Expr::call(Function::Element, chosen.collect::<Vec<Expr>>()).equals(1),
        });
        check(&model, &mut rng);
    }
}

#[test]
fn an_inverse_with_a_hidden_side_keeps_its_solutions() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let mut side = || [(); 3].map(|()| model.int_var(rng.i64(0..8) / 7..=rng.i64(2..=3)));
        let sides = [side(), side()];
        model.post(inverse(sides[0], sides[1]));
        let shown = rng.usize(..2);
        model.post(sides[shown ^ (rng.usize(..4) / 3)][0].differs_from(sides[shown][1] + 1));
        check_keeping(&model, &sides[shown], &Pass::ALL, &solutions(&model));
    }
}

#[test]
fn booleans_that_imply_each_other_keep_their_solutions() {
    for mut rng in seeds(100).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars = Vec::from_iter((0..5).map(|_| {
            let least = rng.i64(-1..=1);
            model.int_var(least..=least + 1)
        }));
        let mut all = Vec::from_iter(vars.iter().map(|&var| {
            let (min, max) = model.domains()[var.index()].bounds();
            var.equals(if rng.bool() { min } else { max })
        }));
        for _ in 0..rng.u32(1..=2) {
            rng.shuffle(&mut all);
            let length = rng.usize(2..=3);
            (0..length)
                .for_each(|at| _ = model.post(all[at].clone().implies(&all[(at + 1) % length])));
            all[0] = !all[0].clone();
        }
        let mut nester = Nester::new(&mut rng, &vars);
        (0..2).for_each(|_| _ = model.post(nester.rule()));
        model.post(sum(vars.iter().map(|&var| rng.i64(-2..=2) * var)).at_most(rng.i64(0..=3)));
        check(&model, &mut rng);
    }
}

#[test]
fn nested_functions_of_one_variable_keep_their_solutions() {
    for mut rng in seeds(60).map(Rng::with_seed) {
        let mut model = Model::new();
        let vars =
            [Domain::from(-2..=2), [0, 1, 4].into(), (1..=3).into()].map(|it| model.int_var(it));
        let terms = vars.map(|var| Nester::new(&mut rng, &[var]).number(3));
        let more: [_; 3] = model.int_vars(0..=1);
        model.post(sum(terms).at_most(sum(more)));
        check(&model, &mut rng);
    }
}

#[test]
fn sums_of_chosen_members_of_a_permutation_keep_their_solutions() {
    let mut implied = 0;
    for mut rng in seeds(40).map(Rng::with_seed) {
        let mut model = Model::new();
        let (cells, spare) = (model.int_vars::<5>(1..=5 + rng.i64(0..8) / 7), model.int_var(0..=1));
        model.post(all_different(cells));
        let factor = rng.i64(1..=2);
        let mut term = |(at, cell): (usize, IntVar)| {
            let test = cells[(at + rng.usize(..4) / 3) % 5].at_least(rng.i64(2..=4))
                ^ spare.equals(at as i64 % 2);
            (factor + rng.i64(0..24) / 23) * Expr::from(test) * cell
        };
        let terms = Vec::from_iter(cells.into_iter().enumerate().map(&mut term));
        let total = sum(&terms[rng.usize(..2)..]) + cells[0] * rng.i64(0..=1);
        model.post(if rng.bool() {
            total.equals(rng.i64(6..=12))
        } else {
            total.at_least(rng.i64(6..=12))
        });
        implied +=
            model.compile().unwrap().constraints.iter().filter(|it| it.is_implied).count().min(1);
        check(&model, &mut rng);
    }
    assert!(implied > 10, "{implied}");
}

use fastrand::Rng;

use crate::{
    Constraint, Domain, Expr, IntVar, Model, abs, all_different, div, element, maximum, modulo,
    pow, sum, times,
};

const ANY: std::ops::RangeInclusive<i64> = i64::MIN..=i64::MAX;

fn random_constraint(rng: &mut Rng, vars: [IntVar; 3]) -> Constraint {
    let [x, y, z] = [(); 3].map(|()| vars[rng.usize(..3)]);
    let (mixed, number) = (sum(vars.map(|var| rng.i64(-2..=2) * var)), rng.i64(-4..=4));
    match rng.u8(..14) {
        0 => times(x, y, z),
        1 => div(x, y, z),
        2 => modulo(x, y, z),
        3 => pow(x, y, z),
        4 => abs(x + number, y),
        5 => maximum([x + 1, -y], z),
        6 => element([x + 0, y + number], z, vars[0]),
        7 => all_different([x + 0, y + number]),
        8 => mixed.equals(number).into(),
        9 | 10 => mixed.at_most(number).into(),
        11 => x.at_least(number).into(),
        12 => x.at_most(number).into(),
        _ => (x - y).is_in([number, 5]).into(),
    }
}

/// Values far beyond any domain matter too, so the grid has some whose products overflow.
#[test]
fn bounds_keep_every_solution_and_the_reach_holds_one() {
    let grid: Vec<i64> =
        (-6..=6).chain([1 << 31, 1 << 62].into_iter().flat_map(|it| [it, -it])).collect();
    let (mut bounded, mut reached) = (0, 0);
    for seed in 0..300 {
        let (rng, mut model) = (&mut Rng::with_seed(seed), Model::new());
        let vars = [ANY, ANY, if rng.bool() { ANY } else { -3..=3 }].map(|it| model.int_var(it));
        for _ in 0..rng.usize(1..5) {
            model.post(random_constraint(rng, vars));
        }
        let bounds = model.bounds();
        let points = (0..grid.len().pow(3))
            .map(|at| [0, 1, 2].map(|it| grid[at / grid.len().pow(it) % grid.len()]));
        let solutions = points.filter(|point| {
            model.domains()[2].contains(point[2])
                && model.constraints().iter().all(|it| it.is_satisfied(|var| point[var.index()]))
        });
        let mut nearest = None;
        for point in solutions {
            assert!(
                vars.iter().all(|&it| bounds.get(it).unwrap().contains(point[it.index()])),
                "{seed}: {point:?}"
            );
            let magnitude = point.map(i64::abs).into_iter().max();
            nearest = magnitude.filter(|_| nearest.is_none() || magnitude < nearest).or(nearest);
        }
        let is_open = vars.iter().any(|&var| super::is_open(bounds.get(var).unwrap()));
        bounded += usize::from(!is_open);
        if let (true, Some(reach), Some(nearest @ ..=6)) = (is_open, bounds.reach(0), nearest) {
            assert!(nearest <= reach, "{seed}");
            reached += 1;
        }
    }
    assert!(bounded > 10 && reached > 50, "{bounded} {reached}");
}

#[test]
fn a_result_beyond_every_domain_gets_a_sign_and_no_bound() {
    let mut model = Model::new();
    let (exponent, [power, square, root]) = (model.int_var(1..=63), model.int_vars(ANY));
    model.post(pow(1_i64 << 40, exponent, power));
    model.post(times(root, root, square));
    let bounds = model.bounds();
    assert_eq!(bounds.get(power).unwrap().max(), Some(i64::MAX));
    assert_eq!(bounds.get(square), Some(&Domain::from(0..=i64::MAX)));
    assert_eq!(bounds.reach(0), None);
}

type Function = fn(Expr, Expr, Expr) -> Constraint;
type Meaning = fn(i64, i64) -> Option<i64>;

/// One function of operands that are bounded on neither side, one or both, beside some inequalities.
#[test]
fn bounds_through_functions_keep_every_solution() {
    const SIDE: i64 = 14;
    let functions: [(Function, Meaning); 4] = [
        (times, i64::checked_mul),
        (div, i64::checked_div),
        (modulo, i64::checked_rem),
        (
            pow,
            |x, y| if y < 0 { 1_i64.checked_div(x.pow(-y as u32)) } else { Some(x.pow(y as u32)) },
        ),
    ];
    let mut closed = 0;
    for seed in 0..1200 {
        let (rng, mut model) = (&mut Rng::with_seed(seed), Model::new());
        let (function, apply) = functions[rng.usize(..4)];
        let vars @ [x, y, z] = [(); 3].map(|()| {
            let (min, width) = (rng.i64(-6..=6), rng.i64(0..6));
            let domains = [ANY, min..=i64::MAX, i64::MIN..=min, min..=min + width];
            model.int_var(rng.choice(domains).unwrap())
        });
        let is_square = rng.u8(..6) == 0;
        model.post(function(x.into(), if is_square { x } else { y }.into(), z.into()));
        for _ in 0..rng.usize(..3) {
            model.post(sum(vars.map(|var| rng.i64(-3..=3) * var)).at_most(rng.i64(-9..=20)));
        }
        let bounds = model.bounds();
        for (a, b) in (-SIDE..=SIDE).flat_map(|a| (-SIDE..=SIDE).map(move |b| (a, b))) {
            let Some(c) = apply(a, if is_square { a } else { b }) else { continue };
            let value = |var: IntVar| [a, b, c][var.index()];
            if vars.iter().all(|&var| model.domains()[var.index()].contains(value(var)))
                && model.constraints().iter().all(|it| it.is_satisfied(value))
            {
                let is_kept = vars.iter().all(|&var| bounds.get(var).unwrap().contains(value(var)));
                assert!(is_kept, "{seed}: {a}, {b}, {c}");
            }
        }
        closed += usize::from(vars.iter().all(|&var| !super::is_open(bounds.get(var).unwrap())));
    }
    assert!(closed > 450, "{closed}");
}

#[test]
fn a_function_and_an_inequality_bound_what_neither_does_alone() {
    type Rules = fn([IntVar; 3]) -> [Constraint; 3];
    let cases: [(Rules, i64); 6] = [
        (|[x, y, _]| [div(x, y, 41), modulo(x, y, 3), (x - y).at_most(5000).into()], 5087),
        (|[x, y, z]| [times(x, y, z), y.at_least(3).into(), (z - 2 * x).at_most(50).into()], 50),
        (|[x, _, z]| [times(x, x, z), z.at_most(10 * x + 11).into(), x.at_least(0).into()], 11),
        (|[x, _, z]| [pow(x, 3, z), z.at_most(100 * x).into(), x.at_least(0).into()], 10),
        (|[x, _, z]| [pow(2, x, z), z.at_most(3 * x + 20).into(), x.at_least(0).into()], 5),
        (|[x, y, z]| [modulo(y, x, z), (x + y).at_most(z + 9).into(), y.at_least(0).into()], 9),
    ];
    for (case, (rules, greatest)) in cases.into_iter().enumerate() {
        let mut model = Model::new();
        let vars = model.int_vars(0..=i64::MAX);
        rules(vars).into_iter().for_each(|rule| _ = model.post(rule));
        let max = model.bounds().get(vars[0]).unwrap().max().unwrap();
        assert!((greatest..=2 * greatest).contains(&max), "{case}: {max}");
    }
}

#[test]
fn a_choice_between_two_values_bounds_what_it_switches() {
    for last in [2, 3] {
        let mut model = Model::new();
        let (choice, x) = (model.int_var(1..=last), model.int_var(ANY));
        for value in 1..=last {
            let is_chosen = model.reify(choice.equals(value));
            model.post(is_chosen.iff(x.equals(100 * value - 150)));
        }
        assert_eq!(model.bounds().get(x), Some(&Domain::from(-50..=100 * last - 150)));
    }
}

#[test]
fn the_reach_covers_a_chain_that_forces_growth() {
    let mut model = Model::new();
    let chain: [_; 12] = model.int_vars(ANY);
    model.post(chain[0].at_least(1));
    for pair in chain.windows(2) {
        model.post(pair[1].at_least(3 * pair[0]));
    }
    assert!(model.bounds().reach(0).unwrap() >= 3_i64.pow(11));
}

#[test]
fn bounds_that_chase_each_other_come_to_rest() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..=i64::MAX);
    model.post(x.less_than(y));
    model.post(y.less_than(x));
    assert!(model.bounds().reach(0).unwrap() < 1000);
}

#[test]
fn a_variable_that_every_case_bounds_lies_in_their_hull() {
    let mut model = Model::new();
    let [by_clause, by_selector, by_boolean, half_open] = model.int_vars(ANY);
    let (x, selector) = (model.int_var(1..=5), model.int_var(1..=2));
    let [a, b, c, d, e] = model.bool_vars();
    model.post(a.implies(by_clause.equals(x + 10)));
    model.post(b.iff(by_clause.equals(-x)));
    model.post(crate::clause([a, b]));
    for (value, chosen) in [(1, c), (2, d)] {
        model.post(chosen.iff(selector.equals(value)));
        model.post(chosen.iff(by_selector.equals(100 * value + x)));
    }
    model.post(e.implies(by_boolean.equals(7)));
    model.post((!e).implies(by_boolean.equals(x)));
    model.post(a.implies(half_open.at_least(x)));
    model.post(b.implies(half_open.equals(-3)));
    let bounds = model.bounds();
    let found =
        [by_clause, by_selector, by_boolean, half_open].map(|var| bounds.get(var).unwrap().clone());
    assert_eq!(found, [-5..=15, 101..=205, 1..=7, -3..=i64::MAX].map(Domain::from));
}

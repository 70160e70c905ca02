//! Seeded random cases, small enough for brute force.

use csp_core::{
    Condition, Consistency, IntVar, Problem, ValueChoice, VariableChoice, abs, all_different,
    element, maximum, modulo, predicate, table, times,
};
use fastrand::Rng;

use crate::case::{Case, Row, Sum};

pub const VARIABLE_CHOICES: [VariableChoice; 10] = {
    use VariableChoice::*;
    [
        MostConstrained,
        InputOrder,
        SmallestDomain,
        LargestDomain,
        SmallestMin,
        LargestMax,
        MostConstraints,
        MaxRegret,
        DomWDeg,
        Random,
    ]
};

pub const VALUE_CHOICES: [ValueChoice; 10] = {
    use ValueChoice::*;
    [Auto, Min, Max, Median, Middle, Split, ReverseSplit, Random, ExcludeMin, ExcludeMax]
};

/// One run of a property.
pub struct Trial {
    pub rng: Rng,
    pub case: Case,
    pub problem: Problem,
    /// The solutions by brute force, in ascending order.
    pub expected: Vec<Row>,
}

/// Names the seed of a trial that panics.
struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the seed was {}", self.0);
        }
    }
}

/// Tries `property` on so many cases from `generate`, or on `CSP_TEST_SCALE` times as many.
pub fn check(cases: u64, generate: impl Fn(&mut Rng) -> Case, mut property: impl FnMut(Trial)) {
    let scale = std::env::var("CSP_TEST_SCALE").map_or(1, |it| it.parse().expect("a number"));
    let mut solvable = 0;
    for seed in (0..cases * scale).map(Seed) {
        let mut rng = Rng::with_seed(seed.0);
        let case = generate(&mut rng);
        let (problem, expected) = (case.compile(), case.brute_force());
        solvable += u64::from(!expected.is_empty());
        property(Trial { rng, case, problem, expected });
    }
    assert!(solvable * 5 >= cases * scale, "only {solvable} cases had a solution");
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// About half of `vars`, in random order.
pub fn some_of(rng: &mut Rng, vars: &[IntVar]) -> Vec<IntVar> {
    let mut chosen: Vec<_> = vars.iter().copied().filter(|_| rng.bool()).collect();
    rng.shuffle(&mut chosen);
    chosen
}

/// So many variables over a few values near 0, some with holes.
pub fn small_variables(rng: &mut Rng, count: usize) -> Case {
    let mut case = Case::default();
    for _ in 0..count {
        let low = rng.i64(-3..=1);
        case.var((low..=low + rng.i64(1..=4)).filter(|&value| value == low || rng.u8(..6) > 0));
    }
    case
}

/// A variable may repeat in it, and a coefficient may be 0.
pub fn any_sum(rng: &mut Rng, vars: &[IntVar]) -> Sum {
    let (length, constant) = (rng.usize(1..=3), rng.i64(-2..=2));
    let term = |_| (pick(rng, &[1, 1, 1, -1, -1, 2, -3, 0]), pick(rng, vars));
    Sum::new((0..length).map(term), constant)
}

/// One of the six comparisons of `sum` with 0, or a membership test, perhaps negated.
pub fn condition(rng: &mut Rng, sum: Sum) -> (Condition, impl Fn(&[i64]) -> bool + use<>) {
    let expr = sum.expr();
    let (condition, holds): (_, fn(i128) -> bool) = match rng.u8(..7) {
        0 => (expr.equals(0), |it| it == 0),
        1 => (expr.differs_from(0), |it| it != 0),
        2 => (expr.at_most(0), |it| it <= 0),
        3 => (expr.at_least(0), |it| it >= 0),
        4 => (expr.less_than(0), |it| it < 0),
        5 => (expr.greater_than(0), |it| it > 0),
        _ => (expr.is_in([-4, -1, 0, 2, 3]), |it| matches!(it, -4 | -1 | 0 | 2 | 3)),
    };
    let is_negated = rng.bool();
    let meaning = move |row: &[i64]| holds(sum.value(row)) != is_negated;
    (if is_negated { !condition } else { condition }, meaning)
}

pub fn post_all_different(rng: &mut Rng, case: &mut Case, items: Vec<Sum>) {
    use Consistency::*;
    let strength = pick(rng, &[Auto, Auto, Value, Bounds, Domain]);
    let constraint = all_different(items.iter().map(Sum::expr)).with_consistency(strength);
    case.post(constraint, move |row| {
        (0..items.len()).all(|a| (0..a).all(|b| items[a].value(row) != items[b].value(row)))
    });
}

/// A few variables under constraints of many kinds.
pub fn mixed(rng: &mut Rng) -> Case {
    let count = rng.usize(2..=5);
    let mut case = small_variables(rng, count);
    for _ in 0..rng.usize(..=3) {
        match rng.u8(..8) {
            0..=2 => {
                let sum = any_sum(rng, &case.vars);
                let (condition, meaning) = condition(rng, sum);
                case.post(condition, meaning);
            }
            3 | 4 => {
                let shifted = |var| Sum::new([(pick(rng, &[1, 1, -1]), var)], rng.i64(-1..=1));
                let items = case.vars.iter().copied().take(4).map(shifted).collect();
                post_all_different(rng, &mut case, items);
            }
            5 => post_reified(rng, &mut case),
            _ => post_ternary(rng, &mut case),
        }
    }
    case
}

fn post_reified(rng: &mut Rng, case: &mut Case) {
    let sum = any_sum(rng, &case.vars);
    let (condition, holds) = condition(rng, sum);
    let (boolean, true_at) = (case.boolean(), rng.i64(0..=1));
    let literal = if true_at == 1 { boolean } else { !boolean };
    let is_true = move |row: &[i64]| row[boolean.var().index()] == true_at;
    if rng.bool() {
        case.post(literal.iff(condition), move |row| is_true(row) == holds(row));
    } else {
        case.post(literal.implies(condition), move |row| !is_true(row) || holds(row));
    }
}

/// A global constraint over three operands, which may be compound and may share variables.
pub fn post_ternary(rng: &mut Rng, case: &mut Case) {
    const ROWS: [[i64; 3]; 6] =
        [[0, 0, 0], [1, 0, 1], [-1, 1, 0], [0, 1, 1], [1, 1, -1], [0, -1, 1]];
    let operands = [(); 3].map(|()| match rng.u8(..3) {
        0 => any_sum(rng, &case.vars),
        _ => Sum::new([(1, pick(rng, &case.vars))], 0),
    });
    let [x, y, z] = operands.each_ref().map(Sum::expr);
    let (constraint, holds): (_, fn([i64; 3]) -> bool) = match rng.u8(..7) {
        0 => (abs(x - y, z), |[x, y, z]| (x - y).abs() == z),
        1 => (times(x, y, z), |[x, y, z]| x * y == z),
        2 => (modulo(x, y, z), |[x, y, z]| y != 0 && x % y == z),
        3 => (maximum([x, y], z), |[x, y, z]| x.max(y) == z),
        4 => (element([x, 1.into()], y, z), |[x, y, z]| (y, z) == (0, x) || (y, z) == (1, 1)),
        5 => (table([x, y, z], ROWS), |values| ROWS.contains(&values)),
        _ => (predicate([x, y, z], |[x, y, z]| x ^ y > z), |[x, y, z]| x ^ y > z),
    };
    case.post(constraint, move |row| holds(operands.each_ref().map(|it| it.value(row) as i64)));
}

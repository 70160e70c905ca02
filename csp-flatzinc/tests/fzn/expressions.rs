//! Random comparisons of floats, through MiniZinc. Wherever exact arithmetic and double precision
//! agree about the expression as the modeller wrote it, so must the solver.

use std::cmp::Ordering;

use astro_float_num::{BigFloat, Consts, Radix, RoundingMode};
use fastrand::Rng;

use crate::releases::Release;
use crate::run::{rounds, solve};

const BITS: usize = 512;
const MODE: RoundingMode = RoundingMode::None;
/// A difference with a binary exponent below this is only the rounding of so many bits.
const NEGLIGIBLE: i32 = -200;
/// Each variable takes so many values.
const VALUES: i64 = 4;

#[derive(Clone)]
enum Expression {
    Variable(usize),
    Decimal(&'static str),
    Unary(&'static str, Box<Self>),
    Binary(char, Box<[Self; 2]>),
}

use Expression::{Decimal, Variable};

fn unary(function: &'static str, operand: &Expression) -> Expression {
    Expression::Unary(function, Box::new(operand.clone()))
}

fn binary(left: &Expression, operator: char, right: &Expression) -> Expression {
    Expression::Binary(operator, Box::new([left.clone(), right.clone()]))
}

impl Expression {
    /// Always positive, so that every function of it is defined.
    fn random(rng: &mut Rng, depth: u32) -> Self {
        let decimals = ["0.1", "0.3", "0.5", "2.0", "3.0", "5.3", "7.0", "100.1"];
        match rng.u8(..if depth == 0 { 3 } else { 9 }) {
            0 => Decimal(rng.choice(decimals).unwrap()),
            1 | 2 => Variable(rng.usize(..2)),
            3 | 4 => unary("sqrt", &Self::random(rng, depth - 1)),
            _ => {
                let [left, right] = [(); 2].map(|()| Self::random(rng, depth - 1));
                binary(&left, rng.choice(['+', '*', '/']).unwrap(), &right)
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Variable(index) => format!("int2float({})", ["x", "y"][*index]),
            Decimal(digits) => (*digits).to_owned(),
            Self::Unary(function, operand) => format!("{function}({})", operand.text()),
            Self::Binary(operator, it) => format!("({} {operator} {})", it[0].text(), it[1].text()),
        }
    }

    /// In double precision, and all but exactly.
    fn value(&self, point: [i64; 2], constants: &mut Consts) -> (f64, BigFloat) {
        match self {
            Variable(index) => (point[*index] as f64, BigFloat::from_i64(point[*index], BITS)),
            Decimal(digits) => (
                digits.parse().unwrap(),
                BigFloat::parse(digits, Radix::Dec, BITS, MODE, constants),
            ),
            Self::Unary(function, operand) => match (*function, operand.value(point, constants)) {
                ("sqrt", (a, x)) => (a.sqrt(), x.sqrt(BITS, MODE)),
                (_, (a, x)) => (a.ln(), x.ln(BITS, MODE, constants)),
            },
            Self::Binary(operator, operands) => {
                let [(a, x), (b, y)] = operands.each_ref().map(|it| it.value(point, constants));
                match operator {
                    '+' => (a + b, x.add(&y, BITS, MODE)),
                    '-' => (a - b, x.sub(&y, BITS, MODE)),
                    '*' => (a * b, x.mul(&y, BITS, MODE)),
                    _ => (a / b, x.div(&y, BITS, MODE)),
                }
            }
        }
    }
}

/// The least value of each variable, and two sides that are mostly equal or very nearly so.
fn random_comparison(rng: &mut Rng) -> ([i64; 2], [Expression; 2]) {
    let [a, b] = [(); 2].map(|()| Expression::random(rng, 2));
    let (x, y, root) = (Variable(0), Variable(1), unary("sqrt", &a));
    let (small, large) = ([rng.i64(1..6), rng.i64(1..6)], rng.i64(5_000_000..50_000_000));
    let hypotenuse = unary("sqrt", &binary(&binary(&x, '*', &x), '+', &y));
    match rng.u8(..9) {
        0 => ([large, 1], [hypotenuse, x]),
        1 => (
            [large, large],
            [binary(&x, '/', &binary(&x, '+', &Decimal("1.0"))), {
                binary(&y, '/', &binary(&y, '+', &Decimal("1.0")))
            }],
        ),
        2 => (small, [binary(&root, '*', &root), a]),
        3 => (small, [binary(&binary(&a, '+', &b), '-', &b), a]),
        4 => (small, [binary(&binary(&a, '/', &b), '*', &b), a]),
        5 => (
            small,
            [unary("ln", &binary(&a, '*', &b)), {
                binary(&unary("ln", &a), '+', &unary("ln", &b))
            }],
        ),
        6 => (small, [binary(&x, '+', &a), binary(&a, '+', &Decimal("3.0"))]),
        7 => (small, [a, Decimal(rng.choice(["0.5", "1.0", "2.0", "3.0"]).unwrap())]),
        _ => (small, [a, b]),
    }
}

fn agrees_where_exact_and_double_do(release: Release) {
    type Accepts = fn(Ordering) -> bool;
    let relations: [(_, Accepts); 5] = [
        ("=", Ordering::is_eq),
        ("!=", Ordering::is_ne),
        ("<", Ordering::is_lt),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
    ];
    let case = |seed| {
        let rng = &mut Rng::with_seed(seed);
        (random_comparison(rng), rng.choice(relations).unwrap(), rng.bool())
    };
    let cases = Vec::from_iter((0..rounds(40)).map(case));
    let models = cases.iter().map(|(([x, y], [left, right]), (relation, _), is_reified)| {
        let comparison = format!("{} {relation} {}", left.text(), right.text());
        format!(
            "var {x}..{}: x; var {y}..{}: y; var bool: holds; constraint {};",
            x + VALUES - 1,
            y + VALUES - 1,
            if *is_reified { format!("holds <-> {comparison}") } else { comparison }
        )
    });
    let models = Vec::from_iter(models);
    let Some(flats) = release.flatten(&[], &models) else { return };

    let (constants, mut judged, mut wrong) = (&mut Consts::new().unwrap(), 0, Vec::new());
    for (((([x, y], sides), (_, accepts), _), model), flat) in cases.iter().zip(&models).zip(flats)
    {
        let run = solve("-a", &flat);
        for point in (0..VALUES * VALUES).map(|it| [x + it / VALUES, y + it % VALUES]) {
            let [left, right] = sides.each_ref().map(|side| side.value(point, constants));
            let difference = left.1.sub(&right.1, BITS, MODE);
            let exact = match difference.is_zero() || difference.exponent() < Some(NEGLIGIBLE) {
                true => Ordering::Equal,
                false => left.1.partial_cmp(&right.1).unwrap(),
            };
            // MiniZinc may settle a variable, or the whole model, by itself.
            let allows = |solution: &&str| {
                let has = |name: &str, value: &str| {
                    !solution.contains(name) || solution.contains(&format!("{name}{value};"))
                };
                has("x = ", &point[0].to_string())
                    && has("y = ", &point[1].to_string())
                    && has("holds = ", "true")
            };
            let is_whole =
                ["x", "y", "holds"].map(|it| flat.contains(&format!(": {it}"))) == [true; 3];
            if is_whole && accepts(exact) == accepts(left.0.total_cmp(&right.0)) {
                let found = run.solutions().iter().any(allows);
                wrong.extend((found != accepts(exact)).then(|| format!("{point:?} in {model}")));
                judged += 1;
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(judged > cases.len() as i64 * VALUES * VALUES / 2, "{judged}");
}

#[test]
fn on_the_installed_release() {
    agrees_where_exact_and_double_do(Release::Installed);
}

#[test]
fn on_the_newest_release() {
    agrees_where_exact_and_double_do(Release::Newest);
}

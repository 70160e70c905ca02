//! What the functions tell of operands that may have no bounds. The propagators' rules cannot serve
//! here, as they take the end of a domain for a true bound.

use super::operation::Operation;

/// The least and greatest value of something, where there is one.
pub(crate) type Interval = [Option<i128>; 2];
/// The weights of the three operands, and a number that their weighted sum does not exceed.
type Inequality = ([i128; 3], i128);

/// A magnitude from here on stands for infinity as an upper bound, and for itself as a lower one.
const INFINITE: i128 = 1 << 63;
/// Where a tangent to a square is taken: steeper than any line in a likely model, yet small enough
/// to square.
const TANGENT_AT: i128 = 1 << 24;

/// The least and greatest magnitude of an operand of known sign.
#[derive(Clone, Copy)]
struct Magnitudes {
    min: i128,
    max: i128,
}

impl Magnitudes {
    fn of([min, max]: Interval, sign: i128) -> Option<Self> {
        let [min, max] = if sign < 0 { [max, min] } else { [min, max] };
        let end = |end: Option<i128>| end.map(|end| end.saturating_mul(sign));
        Self { min: 0, max: INFINITE }.within(end(min).unwrap_or(0), end(max).unwrap_or(INFINITE))
    }

    fn within(self, min: i128, max: i128) -> Option<Self> {
        let (min, max) = (self.min.max(min.min(INFINITE)), self.max.min(max));
        (min <= max).then_some(Self { min, max })
    }

    fn signed(self, sign: i128) -> Interval {
        let ends = [Some(self.min * sign), (self.max < INFINITE).then_some(self.max * sign)];
        if sign < 0 { [ends[1], ends[0]] } else { ends }
    }

    /// The greatest quotient by a number, which is infinite for 0.
    fn over(self, divisor: i128) -> i128 {
        if self.max < INFINITE && divisor > 0 { self.max / divisor } else { INFINITE }
    }

    /// The least that a number of at most `max` must be multiplied by to reach this.
    fn least_factor(self, max: i128) -> i128 {
        if self.min == 0 { 0 } else { (self.min - 1) / max.max(1) + 1 }
    }
}

type Case = [Interval; 3];
type Rule = fn([Magnitudes; 3]) -> Option<[Magnitudes; 3]>;

impl Operation {
    /// Intervals that hold the operands in every solution, unless there is none.
    pub(crate) fn intervals(self, operands: Case) -> Option<Case> {
        let cases = match self {
            Operation::Times => by_signs(operands, |x, y| x * y, product),
            Operation::Div => by_signs(operands, |x, y| x * y, quotient),
            Operation::Modulo => by_signs(operands, |x, _| x, remainder),
            Operation::Pow => powers(operands),
        };
        cases.into_iter().reduce(|a, b| {
            [0, 1, 2]
                .map(|at| [a[at][0].min(b[at][0]), a[at][1].zip(b[at][1]).map(|it| it.0.max(it.1))])
        })
    }

    /// Linear inequalities that hold in every solution within the intervals. They bound operands
    /// that limit each other, as in `x / y = 41` beside `x − y ≤ 5000`.
    pub(crate) fn inequalities(self, operands: Case) -> Vec<Inequality> {
        inequalities(self, operands)
    }
}

fn by_signs(operands: Case, result_sign: fn(i128, i128) -> i128, rule: Rule) -> Vec<Case> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| [x, y, result_sign(x, y)]);
    signs.into_iter().filter_map(|signs| with_signs(operands, signs, rule)).collect()
}

fn with_signs(operands: Case, signs: [i128; 3], rule: Rule) -> Option<Case> {
    let [x, y, z] = [0, 1, 2].map(|at| Magnitudes::of(operands[at], signs[at]));
    let narrowed = rule([x?, y?, z?])?;
    Some([0, 1, 2].map(|at| narrowed[at].signed(signs[at])))
}

fn product([x, y, z]: [Magnitudes; 3]) -> Option<[Magnitudes; 3]> {
    let z = z.within(x.min * y.min, x.max * y.max)?;
    let factor = |own: Magnitudes, other: Magnitudes| {
        own.within(z.least_factor(other.max), z.over(other.min))
    };
    // A factor must lose its 0 before it can limit the other.
    let y = factor(y, factor(x, y)?)?;
    Some([factor(x, y)?, y, z])
}

fn quotient([x, y, z]: [Magnitudes; 3]) -> Option<[Magnitudes; 3]> {
    let y = y.within(1, INFINITE)?;
    let z = z.within(if y.max < INFINITE { x.min / y.max } else { 0 }, x.over(y.min))?;
    let most = if y.max < INFINITE { (z.max + 1) * y.max - 1 } else { INFINITE };
    let x = x.within(z.min * y.min, most)?;
    Some([x, y.within(x.min / (z.max + 1) + 1, x.over(z.min))?, z])
}

fn remainder([x, y, z]: [Magnitudes; 3]) -> Option<[Magnitudes; 3]> {
    let y = y.within(z.min + 1, INFINITE)?;
    let z = z.within(0, x.max.min(if y.max < INFINITE { y.max - 1 } else { INFINITE }))?;
    // If the divisor goes into `x` at all, it is no larger, and otherwise `x` is the remainder.
    let y = y.within(0, if x.min > z.max { x.max } else { INFINITE })?;
    let (x, z) = match y.min > x.max {
        true => (x.within(0, z.max)?, z.within(x.min, INFINITE)?),
        false => (x, z),
    };
    Some([x.within(z.min, INFINITE)?, y, z])
}

fn powers(operands: Case) -> Vec<Case> {
    let zeroth: Rule = |[x, y, z]| Some([x, y.within(0, 0)?, z.within(1, 1)?]);
    let cases: [([i128; 3], Rule); 8] = [
        ([1, 1, 1], power),
        ([-1, 1, 1], |it| power(with_parity(it, 0)?)),
        ([-1, 1, -1], |it| power(with_parity(it, 1)?)),
        ([1, 1, 1], zeroth),
        ([-1, 1, 1], zeroth),
        ([1, -1, 1], reciprocal),
        ([-1, -1, 1], reciprocal),
        ([-1, -1, -1], reciprocal),
    ];
    cases.into_iter().filter_map(|(signs, rule)| with_signs(operands, signs, rule)).collect()
}

fn with_parity([x, y, z]: [Magnitudes; 3], parity: i128) -> Option<[Magnitudes; 3]> {
    let y = y.within(1, INFINITE)?;
    Some([x, y.within(y.min + (y.min + parity) % 2, INFINITE)?, z])
}

/// For exponents above 0.
fn power([x, y, z]: [Magnitudes; 3]) -> Option<[Magnitudes; 3]> {
    let raised = |base: i128, exponent: i128| base.saturating_pow(exponent.min(64) as u32);
    let y = y.within(1, INFINITE)?;
    let z = z.within(raised(x.min, y.min), raised(x.max, y.max))?;
    let root = |value: i128, degree: i128| super::power::root(value as i64, degree.min(64) as u32);
    let least =
        if z.min == 0 { 0 } else { i128::from(root(z.min.min(INFINITE - 1) - 1, y.max)) + 1 };
    let most = if z.max < INFINITE - 1 { root(z.max, y.min).into() } else { INFINITE };
    let x = x.within(least, most)?;
    let is_limited = x.min > 1 && z.max < INFINITE;
    let most = if is_limited { z.max.checked_ilog(x.min)?.into() } else { INFINITE };
    Some([x, y.within(1, most)?, z])
}

/// For exponents below 0.
fn reciprocal([x, y, z]: [Magnitudes; 3]) -> Option<[Magnitudes; 3]> {
    let z = z.within(0, if x.min > 1 { 0 } else { 1 })?;
    let x = x.within(if z.max == 0 { 2 } else { 1 }, if z.min == 1 { 1 } else { INFINITE })?;
    Some([x, y.within(1, INFINITE)?, z])
}

fn inequalities(operation: Operation, operands: Case) -> Vec<Inequality> {
    let sign = |[min, max]: Interval| match (min, max) {
        (Some(0..), _) => Some(1),
        (_, Some(..=0)) => Some(-1),
        _ => None,
    };
    let [x, y, z] = operands;
    let mut found = Vec::new();
    if let (Operation::Pow, [Some(2), Some(2)]) = (operation, y) {
        found.extend([-TANGENT_AT, TANGENT_AT].map(|at| ([2 * at, 0, -1], at * at)));
    }
    let (Some(x_sign), Some(y_sign)) = (sign(x), sign(y)) else { return found };
    let z_sign = match operation {
        Operation::Times | Operation::Div => x_sign * y_sign,
        Operation::Modulo => x_sign,
        Operation::Pow if (x_sign, y_sign) == (1, 1) => 1,
        Operation::Pow => return found,
    };
    let magnitudes = [(x, x_sign), (y, y_sign), (z, z_sign)].map(|it| Magnitudes::of(it.0, it.1));
    let [Some(x), Some(y), Some(z)] = magnitudes else { return found };
    let of_magnitudes = match operation {
        Operation::Times => vec![
            ([y.min, x.min, -1], x.min * y.min),
            ([-y.max, -x.min, 1], -x.min * y.max),
            ([-y.min, -x.max, 1], -x.max * y.min),
        ],
        // These follow from `y·z ≤ x < y·(z + 1)`.
        Operation::Div => vec![
            ([-1, z.min, y.min], y.min * z.min),
            ([1, -(z.max + 1), 0], -1),
            ([1, 0, -y.max], y.max - 1),
        ],
        Operation::Modulo => vec![([-1, 0, 1], 0), ([0, -1, 1], -1)],
        Operation::Pow => {
            let mut rows = Vec::new();
            rows.extend((y.min >= 1).then_some(([1, 0, -1], 0)));
            rows.extend((y.min >= 2).then_some(([2 * TANGENT_AT, 0, -1], TANGENT_AT.pow(2))));
            // The line through two successive powers of 2 lies below all the others.
            let (slope, exponent) = (TANGENT_AT, i128::from(TANGENT_AT.ilog2()));
            rows.extend((x.min >= 2).then_some(([0, slope, -1], slope * (exponent - 1))));
            rows
        }
    };
    let finite = of_magnitudes.into_iter().filter(|row| row.0.iter().all(|it| it.abs() < INFINITE));
    found.extend(finite.map(|([x, y, z], rest)| ([x * x_sign, y * y_sign, z * z_sign], rest)));
    found
}

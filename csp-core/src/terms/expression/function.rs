//! Each function's meaning and bounds.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Range, Test};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    /// Its one operand, a sum that is shared rather than copied.
    Sum,
    Abs,
    Times,
    Div,
    Rem,
    DivFloor,
    RemFloor,
    Pow,
    /// Like the next, of one operand or more.
    Min,
    Max,
    /// Of the value and then the items.
    Count,
    /// Of the index and then the items.
    Element,
    /// Of the index.
    Lookup(Arc<[i64]>),
    /// Of a value, and the truth without which there is none.
    Provided,
    /// This and the rest are truth values.
    Test(Test),
    All,
    Any,
    Odd,
    Holds(Nested),
}

/// A constraint's meaning, which is all that expressions know of it.
pub(crate) trait Meaning: Any + Send + Sync {
    fn holds(&self, values: &[i128]) -> bool;

    /// The name of its constructor.
    fn kind(&self) -> &'static str;
}

/// A constraint that stands in a condition. It equals only itself.
#[derive(Clone)]
pub(crate) struct Nested(pub Arc<dyn Meaning>);

impl PartialEq for Nested {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Nested {}

impl Hash for Nested {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(state);
    }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoValue {
    /// A divisor is 0.
    DivisionByZero,
    /// An index is not in its array, or what a value was [provided](super::Expr::provided) is false.
    OutOfRange,
    /// A number is too large to compute.
    Overflow,
    /// A variable is not one of the solution's.
    Foreign,
}

impl fmt::Display for NoValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "a divisor is 0",
            Self::OutOfRange => "an index or an argument is out of range",
            Self::Overflow => "a number is too large",
            Self::Foreign => "a variable is not one of the compiled model's",
        })
    }
}

impl std::error::Error for NoValue {}

fn power(base: i128, exponent: i128) -> Result<i128, NoValue> {
    match (base, exponent) {
        (1, _) | (_, 0) => Ok(1),
        (-1, _) => Ok(if exponent % 2 == 0 { 1 } else { -1 }),
        (0, ..0) => Err(NoValue::DivisionByZero),
        (0, _) | (_, ..0) => Ok(0),
        _ => exponent.try_into().ok().and_then(|it| base.checked_pow(it)).ok_or(NoValue::Overflow),
    }
}

impl Function {
    /// Whether it always has the value 0 or 1, whatever its operands lack.
    pub fn is_truth(&self) -> bool {
        matches!(self, Self::Test(_) | Self::All | Self::Any | Self::Odd | Self::Holds(_))
    }

    /// Whether it may have no value though its operands have.
    pub fn is_partial(&self) -> bool {
        use Function::*;
        matches!(self, Div | Rem | DivFloor | RemFloor | Pow | Element | Lookup(_) | Provided)
    }

    pub fn apply(&self, values: &[i128]) -> Result<i128, NoValue> {
        let exact = |result: Option<i128>| result.ok_or(NoValue::Overflow);
        let divisor = || Some(values[1]).filter(|&it| it != 0).ok_or(NoValue::DivisionByZero);
        // Rounding down differs where the remainder is against the divisor's sign.
        let rounds_down =
            || Ok::<_, NoValue>(Self::Rem.apply(values)?.signum() * values[1].signum() < 0);
        let index = || usize::try_from(values[0]).unwrap_or(usize::MAX);
        Ok(match self {
            Self::Sum => values[0],
            Self::Abs => exact(values[0].checked_abs())?,
            Self::Times => exact(values[0].checked_mul(values[1]))?,
            Self::Div => exact(values[0].checked_div(divisor()?))?,
            Self::Rem => values[0].wrapping_rem(divisor()?),
            Self::DivFloor => Self::Div.apply(values)? - i128::from(rounds_down()?),
            Self::RemFloor => Self::Rem.apply(values)? + i128::from(rounds_down()?) * values[1],
            Self::Pow => power(values[0], values[1])?,
            Self::Min => values.iter().copied().fold(values[0], i128::min),
            Self::Max => values.iter().copied().fold(values[0], i128::max),
            Self::Count => values[1..].iter().filter(|&&it| it == values[0]).count() as i128,
            Self::Element => *values[1..].get(index()).ok_or(NoValue::OutOfRange)?,
            Self::Lookup(items) => (*items.get(index()).ok_or(NoValue::OutOfRange)?).into(),
            Self::Provided => (values[1] == 1).then_some(values[0]).ok_or(NoValue::OutOfRange)?,
            Self::Test(test) => test.passes(values[0]).into(),
            Self::All => (!values.contains(&0)).into(),
            Self::Any => values.contains(&1).into(),
            Self::Odd => values.iter().sum::<i128>() % 2,
            Self::Holds(nested) => nested.0.holds(values).into(),
        })
    }

    /// Bounds on its values, wherever it has one, for operands within these bounds.
    pub fn range(&self, operands: &[Range]) -> Range {
        let fold = |pick: fn(i128, i128) -> i128| {
            let both = |a: Range, b: Range| Range::new(pick(a.min, b.min), pick(a.max, b.max));
            operands.iter().copied().fold(operands[0], both)
        };
        let (zero, truth) = (Range::of(0), Range::new(0, 1));
        match (self, operands) {
            (Self::Sum | Self::Provided, &[value, ..]) => value,
            (Self::Abs, &[value]) => value.abs(),
            (Self::Times, &[x, y]) => x.times(y),
            (Self::Div, &[x, y]) => quotient(x, y),
            (Self::DivFloor, &[x, y]) => quotient(x, y).plus(Range::new(-1, 0)),
            (Self::Rem, &[x, y]) => {
                let most = y.abs().plus(Range::of(-1)).max.max(0);
                Range::new(x.min.clamp(-most, 0), x.max.clamp(0, most))
            }
            (Self::RemFloor, &[_, y]) => y.hull(zero),
            (Self::Pow, &[base, exponent]) => powers(base, exponent),
            (Self::Min, _) => fold(i128::min),
            (Self::Max, _) => fold(i128::max),
            (Self::Count, _) => Range::new(0, operands.len() as i128 - 1),
            (Self::Element, [index, items @ ..]) => {
                reachable(items, *index).iter().copied().reduce(Range::hull).unwrap_or(zero)
            }
            (Self::Lookup(items), &[index]) => {
                let items = reachable(items, index).iter().map(|&item| Range::of(item));
                items.reduce(Range::hull).unwrap_or(zero)
            }
            (Self::Test(test), &[value]) => test.verdict(value).map_or(truth, Range::of),
            (Self::All, [_, ..]) => fold(i128::min),
            (Self::Any, [_, ..]) => fold(i128::max),
            _ => truth,
        }
    }
}

fn reachable<T>(items: &[T], index: Range) -> &[T] {
    let [first, end] = [index.min, index.max + 1].map(|it| it.clamp(0, items.len() as i128));
    &items[first as usize..end as usize]
}

fn quotient(x: Range, y: Range) -> Range {
    let (least, is_finite) = (y.abs().min.max(1), x.abs().max < Range::INFINITY);
    if is_finite && !y.contains(0) {
        let corners = [x.min / y.min, x.min / y.max, x.max / y.min, x.max / y.max];
        return corners.map(Range::of).into_iter().fold(Range::of(corners[0]), Range::hull);
    }
    let signs = x.times(y);
    Range::signed(x.abs().max / if is_finite { least } else { 1 }, signs.min < 0, signs.max > 0)
}

fn powers(base: Range, exponent: Range) -> Range {
    let size = |base, exponent| power(base, exponent).unwrap_or(Range::INFINITY);
    let most = size(base.abs().max.max(1), exponent.max.max(0));
    if base.min >= 0 || exponent.value().is_some_and(|it| it % 2 == 0) {
        let is_rising = exponent.min > 0 || (exponent.min == 0 && base.abs().min > 0);
        return Range::new(if is_rising { size(base.abs().min, exponent.min) } else { 0 }, most);
    }
    Range::signed(most, true, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_every_value_of_its_function() {
        use Function::*;
        let mut rng = fastrand::Rng::with_seed(1);
        let unary = [Sum, Abs, Lookup([4, -2, 7].into()), Test(super::Test::In([-1, 2, 3].into()))];
        let binary = [Times, Div, Rem, DivFloor, RemFloor, Pow, Min, Max, Count];
        let functions = unary.map(|it| (it, 1)).into_iter().chain(binary.map(|it| (it, 2)));
        for (function, arity) in functions.chain([(Element, 4)]) {
            for _ in 0..2000 {
                let values = Vec::from_iter((0..arity).map(|_| rng.i128(-5..=5)));
                let mut slack = || [0, 0, 1, 4, Range::INFINITY + 9][rng.usize(..5)];
                let around = |&value: &i128| Range::new(value - slack(), value + slack());
                let operands = Vec::from_iter(values.iter().map(around));
                let range = function.range(&operands);
                let is_within = function.apply(&values).map_or(true, |it| range.contains(it));
                assert!(is_within, "{values:?} in {operands:?} give {range:?}");
            }
        }
    }

    #[test]
    fn a_quotient_rounded_down_leaves_a_remainder_with_the_sign_of_the_divisor() {
        let both = |it: [i128; 2]| [Function::DivFloor, Function::RemFloor].map(|f| f.apply(&it));
        assert_eq!(both([7, 2]), [Ok(3), Ok(1)]);
        assert_eq!(both([-7, 2]), [Ok(-4), Ok(1)]);
        assert_eq!(both([7, -2]), [Ok(-4), Ok(-1)]);
        assert_eq!(both([-6, 2]), [Ok(-3), Ok(0)]);
        assert_eq!(both([1, 0]), [Err(NoValue::DivisionByZero); 2]);
    }
}

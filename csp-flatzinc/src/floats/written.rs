//! What a number in the file stands for. MiniZinc computes it in double precision from the model's
//! numbers, and then writes only 16 digits.

use num_rational::Ratio;

/// The roundings that a product of the model's numbers may have gathered, in relative terms.
const FOLDING_ERROR: f64 = 2.0 * f64::EPSILON;
/// The coarsest last place that a difference is taken to have had: that of numbers in the millions.
const COARSEST_PLACE: f64 = 1e-9;
/// A number is taken for a fraction if one so simple would come so near only with this chance.
const COINCIDENCE: f64 = 1e-6;
/// Fractions whose numerator times denominator is below this lie much further apart than 16 digits.
const SIMPLE: f64 = 1e13;
/// A whole number below this is written with a digit to spare, which shows that it is whole.
const WHOLE: f64 = 1e15;
/// MiniZinc writes so many digits, less any zeros at the end.
const DIGITS: u32 = 16;
/// A computed number is as short as this only by [`COINCIDENCE`].
const SHORT: u32 = 10;

#[derive(Clone, Copy)]
pub struct Written {
    pub value: f64,
    /// How far the number that was meant may be from `value`.
    pub error: f64,
    /// The numerator and denominator of that number, if there is no doubt about them.
    pub fraction: Option<(i64, i64)>,
    /// A fraction whose first digits it is. It was either typed so, or left of that by a subtraction.
    pub cut_from: Option<(i64, i64)>,
}

impl Written {
    pub fn read(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() < WHOLE {
            return Self { value, error: 0.0, fraction: Some((value as i64, 1)), cut_from: None };
        }
        let near = writing_error(value);
        let (digits, place) = decimal(value);
        if digits.abs() < 10_i64.pow(SHORT) {
            let power = 10_i64.checked_pow(place.unsigned_abs());
            let fraction = power.and_then(|power| match place < 0 {
                true => Some((digits, power)),
                false => Some((digits.checked_mul(power)?, 1)),
            });
            return Self { value, error: near, fraction, cut_from: None };
        }
        let far = near + cancellation_error(value);
        let within = |error: f64| {
            let fraction = fraction(value, error, COINCIDENCE * value.abs() / error)?;
            Some(Self { value, error, fraction: Some(fraction), cut_from: None })
        };
        // Such as 0.333333333333333.
        let is_cut_short = |(above, below): (i64, i64)| {
            let gap = (above as f64 / below as f64 - value).abs();
            !has_all_digits(value) && gap < 10_f64.powi(place) - 2.0 * half_digit(value)
        };
        within(near).unwrap_or_else(|| match within(far) {
            Some(it) if it.fraction.is_some_and(is_cut_short) => {
                Self { value, error: near, fraction: None, cut_from: it.fraction }
            }
            other => other.unwrap_or(Self { value, error: far, fraction: None, cut_from: None }),
        })
    }

    /// A fraction that serves for the number in a sum of integers, even if it is not the number.
    pub fn simple_fraction(self) -> Option<(i64, i64)> {
        let Some((above, below)) = self.fraction else {
            let near = fraction(self.value, writing_error(self.value), SIMPLE);
            return near.filter(|_| self.cut_from.is_none());
        };
        let reduced = Ratio::new(above, below);
        let size = (*reduced.numer() as f64 * *reduced.denom() as f64).abs();
        self.fraction.filter(|_| below == 1 || size < SIMPLE)
    }
}

/// The number as MiniZinc would write it.
pub fn as_written(number: f64) -> f64 {
    format!("{number:.15e}").parse().unwrap_or(number)
}

/// The digits that MiniZinc writes, and the power of ten at which the last one stands.
fn decimal(number: f64) -> (i64, i32) {
    let text = format!("{number:.15e}").replace('.', "");
    let parts = text.split_once('e').and_then(|it| it.0.parse().ok().zip(it.1.parse().ok()));
    let Some((mut digits, first)): Option<(i64, i32)> = parts else { return (i64::MAX, 0) };
    let mut place = first + 1 - DIGITS as i32;
    while digits != 0 && digits % 10 == 0 {
        (digits, place) = (digits / 10, place + 1);
    }
    (digits, place)
}

fn has_all_digits(number: f64) -> bool {
    decimal(number).0.abs() >= 10_i64.pow(DIGITS - 1)
}

fn half_digit(number: f64) -> f64 {
    0.5 * 10_f64.powf(number.abs().log10().floor() - 15.0)
}

fn writing_error(number: f64) -> f64 {
    // A shorter number is most often typed, so it gets less benefit of the doubt.
    let share = if has_all_digits(number) { 1.0 } else { 0.5 };
    half_digit(number) + share * FOLDING_ERROR * number.abs()
}

/// MiniZinc turns `x + 5.3 = 5.4` into `x = 0.1000000000000005`. Such a difference is a multiple of
/// the last binary place of the larger numbers, and is off by about that place.
fn cancellation_error(number: f64) -> f64 {
    let is_multiple =
        |place: &f64| as_written((number / place).round() * place) == as_written(number);
    let finest = (number.abs() * f64::EPSILON).log2().floor().exp2();
    let places = std::iter::successors(Some(finest), |place| Some(place * 2.0));
    let places = places.take_while(|&place| place > 0.0 && place <= COARSEST_PLACE);
    // Up to three roundings of half a place each.
    1.5 * places.take_while(is_multiple).last().unwrap_or(0.0)
}

/// The first convergent of the number's continued fraction that comes within `error`, unless its
/// numerator times its denominator reaches `limit`.
fn fraction(number: f64, error: f64, limit: f64) -> Option<(i64, i64)> {
    let (mut before, mut last, mut rest) = ((0.0, 1.0), (1.0, 0.0), number.abs());
    loop {
        let next = (rest.floor() * last.0 + before.0, rest.floor() * last.1 + before.1);
        if !(0.0..limit).contains(&(next.0 * next.1)) {
            return None;
        }
        if (next.0 / next.1 - number.abs()).abs() <= error {
            return Some((next.0.copysign(number) as i64, next.1 as i64));
        }
        (before, last, rest) = (last, next, rest.fract().recip());
    }
}

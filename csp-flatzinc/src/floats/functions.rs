//! The functions of floats, in double and in high precision. A result is not finite where its
//! function is undefined.

use std::cell::RefCell;

use astro_float_num::{BigFloat, Consts, RoundingMode};

/// The length of a precise number's mantissa.
pub const BITS: usize = 256;
/// Correct rounding of the last bit is of no use here, and can take for ever.
pub const MODE: RoundingMode = RoundingMode::None;

#[derive(Clone, Copy)]
pub struct Function {
    pub double: fn(&[f64]) -> f64,
    pub precise: fn(&[BigFloat]) -> BigFloat,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// MiniZinc gives it bounds, and itself sees to arguments for which it is undefined.
    Plain,
    /// The sine and the cosine.
    Wave,
    Tangent,
    Exponential,
    /// `sinh` and `cosh`.
    Hyperbolic,
    Power,
    /// Any other. It is defined on one interval.
    Monotone,
}

impl Function {
    /// Whether MiniZinc may leave it undefined, for operands within these bounds.
    pub fn may_be_undefined(self, bounds: &[[f64; 2]]) -> bool {
        match (self.kind, bounds) {
            (Kind::Power, &[[low, high], [least, most]]) => {
                let is_whole = least == most && least.fract() == 0.0;
                (low < 0.0 && !is_whole) || (low <= 0.0 && high >= 0.0 && least < 0.0)
            }
            (Kind::Monotone, [ends]) => {
                ends.iter().any(|end| !(self.double)(&[end.clamp(-1e300, 1e300)]).is_finite())
            }
            _ => false,
        }
    }
}

/// The square root, or 0 for a negative number.
pub const TOTAL_ROOT: Function = Function {
    double: |x| x[0].max(0.0).sqrt(),
    precise: |x| x[0].max(&BigFloat::new(BITS)).sqrt(BITS, MODE),
    kind: Kind::Plain,
};

/// Beyond this, `tanh` is 1 in all our digits.
const FLAT_TANH: i64 = 1000;

/// The least number of operands, and what is computed from them.
pub fn named(name: &str) -> Option<(usize, Function)> {
    let kind = match name {
        "times" | "div" | "min" | "minimum" | "max" | "maximum" | "abs" | "sqrt" => Kind::Plain,
        "sin" | "cos" => Kind::Wave,
        "tan" => Kind::Tangent,
        "exp" => Kind::Exponential,
        "sinh" | "cosh" => Kind::Hyperbolic,
        "pow" => Kind::Power,
        _ => Kind::Monotone,
    };
    let of = |arity, double, precise| (arity, Function { double, precise, kind });
    macro_rules! unary {
        ($method:ident) => {
            of(1, |x| x[0].$method(), |x| with_constants(|it| x[0].$method(BITS, MODE, it)))
        };
    }
    Some(match name {
        "times" => of(2, |x| x[0] * x[1], |x| x[0].mul(&x[1], BITS, MODE)),
        "div" => of(2, |x| x[0] / x[1], |x| x[0].div(&x[1], BITS, MODE)),
        "pow" => of(2, |x| x[0].powf(x[1]), |x| power(&x[0], &x[1])),
        "min" | "minimum" => of(
            1,
            |x| x.iter().copied().fold(f64::INFINITY, f64::min),
            |x| x.iter().fold(x[0].clone(), |least, it| least.min(it)),
        ),
        "max" | "maximum" => of(
            1,
            |x| x.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            |x| x.iter().fold(x[0].clone(), |most, it| most.max(it)),
        ),
        "abs" => of(1, |x| x[0].abs(), |x| x[0].abs()),
        "sqrt" => of(1, |x| x[0].sqrt(), |x| x[0].sqrt(BITS, MODE)),
        "exp" => unary!(exp),
        "ln" => unary!(ln),
        "log2" => unary!(log2),
        "log10" => unary!(log10),
        "sin" => unary!(sin),
        "cos" => unary!(cos),
        "tan" => unary!(tan),
        "asin" => unary!(asin),
        "acos" => unary!(acos),
        "atan" => unary!(atan),
        "sinh" => unary!(sinh),
        "cosh" => unary!(cosh),
        "tanh" => of(
            1,
            |x| x[0].tanh(),
            |x| {
                let limit = BigFloat::from_i64(FLAT_TANH, BITS);
                with_constants(|it| x[0].min(&limit).max(&limit.neg()).tanh(BITS, MODE, it))
            },
        ),
        "asinh" => unary!(asinh),
        "acosh" => unary!(acosh),
        "atanh" => unary!(atanh),
        _ => return None,
    })
}

fn power(base: &BigFloat, exponent: &BigFloat) -> BigFloat {
    let magnitude = with_constants(|it| base.abs().pow(exponent, BITS, MODE, it));
    if base.is_zero() || !base.is_negative() || exponent.is_zero() {
        magnitude
    } else if !exponent.is_int() {
        BigFloat::nan(None)
    } else if exponent.rem(&BigFloat::from_i64(2, BITS)).is_zero() {
        magnitude
    } else {
        magnitude.neg()
    }
}

/// Lends this thread's digits of π and the like.
fn with_constants(compute: impl FnOnce(&mut Consts) -> BigFloat) -> BigFloat {
    thread_local! {
        static CONSTANTS: RefCell<Consts> = RefCell::new(Consts::new().expect("out of memory"));
    }
    CONSTANTS.with_borrow_mut(compute)
}

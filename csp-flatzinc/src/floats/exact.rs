//! Floats that are sums of integers with fractions for weights. These need no rounding.

use std::collections::{BTreeMap, HashMap};

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul};

use super::formula::{Definition, Operand, Operation};
use super::written::Written;
use crate::limits;

type Fraction = Ratio<i128>;

/// The weight of each integer variable, and under `None` the constant.
pub struct Linear(BTreeMap<Option<usize>, Fraction>);

/// By variable: each float with a definition, and its form as a sum if it has one.
pub type Linears = HashMap<usize, Option<Linear>>;

/// A sum times `scale`, which makes all its numbers whole.
pub struct Whole {
    pub terms: Vec<(i64, usize)>,
    pub constant: i64,
    pub scale: i64,
}

impl Linear {
    pub fn of(definition: &Definition, known: &Linears) -> Option<Self> {
        let Operation::Sum(weights) = &definition.operation else { return None };
        let mut sum = BTreeMap::<_, Fraction>::new();
        for (&weight, &operand) in weights.iter().zip(&definition.operands) {
            let weight = fraction(weight)?;
            let mut add = |key, factor: &Fraction| {
                let total = sum.entry(key).or_default();
                total.checked_add(&weight.checked_mul(factor)?).map(|new| *total = new)
            };
            match operand {
                Operand::Number(number) => add(None, &fraction(number)?)?,
                Operand::Variable(index) => match known.get(&index) {
                    None => add(Some(index), &1.into())?,
                    Some(float) => float.as_ref()?.0.iter().try_for_each(|it| add(*it.0, it.1))?,
                },
            }
        }
        Some(Self(sum))
    }

    pub fn whole(&self) -> Option<Whole> {
        let fit = |number: i128| {
            i64::try_from(number).ok().filter(|it| it.unsigned_abs() < limits::INTEGER as u64)
        };
        let scaled = |weight: &Fraction, scale: i64| weight.checked_mul(&i128::from(scale).into());
        let widen =
            |scale: i64, weight| fit(scaled(weight, scale)?.denom().checked_mul(&scale.into())?);
        let scale = self.0.values().try_fold(1, widen)?;
        let mut whole = Whole { terms: Vec::new(), constant: 0, scale };
        for (key, weight) in &self.0 {
            let weight = fit(scaled(weight, scale)?.to_integer())?;
            match key {
                Some(index) => whole.terms.push((weight, *index)),
                None => whole.constant = weight,
            }
        }
        Some(whole)
    }
}

fn fraction(number: Written) -> Option<Fraction> {
    number.simple_fraction().map(|(above, below)| Fraction::new(above.into(), below.into()))
}

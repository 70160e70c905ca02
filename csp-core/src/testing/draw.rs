//! Random operands, awkward in all the ways that a propagator must survive.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Strength;
use crate::{BoolVar, Domain, Expr, IntVar, Model};

/// Makes the variables of one instance. Make them only through it.
pub(crate) struct Draw {
    pub rng: Rng,
    /// What this instance claims. A test may lower it for the instances that promise less.
    pub strength: Strength,
    pub(super) model: Model,
    /// By variable: the values to try. Those of a huge domain are a few consecutive ones.
    pub(super) explored: Vec<Vec<i64>>,
    /// Whether operands may share variables or be compound.
    is_tangled: bool,
    /// Whether domains may be wide, huge or sparse.
    is_stretched: bool,
    operands: Vec<Expr>,
    literals: Vec<BoolVar>,
}

impl Draw {
    pub(super) fn new(seed: u64, strength: Strength) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            strength,
            model: Model::new(),
            explored: Vec::new(),
            is_tangled: seed.is_multiple_of(3),
            is_stretched: seed % 5 < 2,
            operands: Vec::new(),
            literals: Vec::new(),
        }
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize].clone()
    }

    /// A length for an array. Long ones are likelier, since they have more to show.
    pub fn length(&mut self, lengths: RangeInclusive<u32>) -> usize {
        self.rng.u32(lengths.clone()).max(self.rng.u32(lengths)) as usize
    }

    /// `width` consecutive values: mostly around 0, but also at either end of what is allowed.
    pub fn window(&mut self, width: i64) -> RangeInclusive<i64> {
        let start = match self.rng.u32(..10) {
            0 => Domain::MIN,
            1 => Domain::MAX - width + 1,
            _ => self.rng.i64(-width..=1),
        };
        start..=start + width - 1
    }

    /// Some of `values`, at least one, and in some instances a few from far away.
    pub fn set(&mut self, values: RangeInclusive<i64>) -> Domain {
        let sure = self.rng.i64(values.clone());
        let mut set: Vec<_> = match self.rng.u32(..4) {
            0 => values.collect(),
            1 => {
                let other = self.rng.i64(values);
                (sure.min(other)..=sure.max(other)).collect()
            }
            _ => values.filter(|&value| value == sure || !self.one_in(3)).collect(),
        };
        while self.is_stretched && self.one_in(3) {
            let near = [sure - 64, sure + 63, sure + 100, sure + 1_000_000_000];
            let far = if self.one_in(3) { &[Domain::MIN, Domain::MAX][..] } else { &near };
            set.push(self.pick(far).clamp(Domain::MIN, Domain::MAX));
        }
        set.into()
    }

    /// A new variable over just these values.
    pub fn var_in(&mut self, domain: impl Into<Domain>) -> IntVar {
        let domain = domain.into();
        self.explored.push(domain.iter().collect());
        self.model.int_var(domain)
    }

    /// How many of the variable's values are tried, at most.
    pub fn size(&self, var: IntVar) -> usize {
        self.explored[var.index()].len()
    }

    /// A new variable, mostly within `values`.
    pub fn var(&mut self, values: RangeInclusive<i64>) -> IntVar {
        if !(self.is_stretched && self.one_in(4)) {
            let domain = self.set(values);
            return self.var_in(domain);
        }
        let widened = |by: i128| {
            Domain::clipped(i128::from(*values.start()) - by, i128::from(*values.end()) + by)
        };
        if self.one_in(4) {
            return self.var_in(widened(33));
        }
        let margin = self.pick(&[70, 1 << 40, 1 << 63]);
        self.explored.push(values.clone().collect());
        self.model.int_var(widened(margin))
    }

    /// A variable, view, constant, compound expression or repeated operand, mostly within `values`.
    pub fn operand(&mut self, values: RangeInclusive<i64>) -> Expr {
        let (low, high) = values.clone().into_inner();
        let offset = self.rng.i64(-3..=3) + if self.one_in(2) { low } else { 0 };
        let fitting = |low: i64, high: i64| low.max(Domain::MIN)..=high.min(Domain::MAX);
        let is_roomy = high - low >= 3 || low.abs().max(high.abs()) < Domain::MAX - 3;
        let operand = match self.rng.u32(..if self.is_tangled { 16 } else { 10 }) {
            0 => self.rng.i64(values).into(),
            1 | 2 if is_roomy => self.var(fitting(low - offset, high - offset)) + offset,
            3 | 4 if is_roomy => offset - self.var(fitting(offset - high, offset - low)),
            10..=13 if !self.operands.is_empty() => {
                let earlier = self.pick(&self.operands.clone());
                match self.rng.u32(..4) {
                    0 => earlier + 1,
                    1 => low.saturating_add(high) - earlier,
                    _ => earlier,
                }
            }
            14 => self.pick(&[0, 2, 3]) * self.var(0..=(high - low) / 2) + low,
            15 => self.var(values) - self.var_in(0..=1),
            _ => self.var(values).into(),
        };
        self.operands.push(operand.clone());
        operand
    }

    pub fn operands(
        &mut self,
        lengths: RangeInclusive<u32>,
        values: RangeInclusive<i64>,
    ) -> Vec<Expr> {
        (0..self.length(lengths)).map(|_| self.operand(values.clone())).collect()
    }

    /// A Boolean that may be negated, fixed or repeated.
    pub fn literal(&mut self) -> BoolVar {
        let literal = if self.is_tangled && !self.literals.is_empty() && self.one_in(3) {
            self.pick(&self.literals.clone())
        } else {
            let domain = if self.one_in(8) { self.pick(&[0..=0, 1..=1]) } else { 0..=1 };
            BoolVar { var: self.var_in(domain), negated: false }
        };
        self.literals.push(literal);
        self.operands.push(literal.into());
        if self.one_in(2) { !literal } else { literal }
    }

    pub fn literals(&mut self, lengths: RangeInclusive<u32>) -> Vec<BoolVar> {
        (0..self.length(lengths)).map(|_| self.literal()).collect()
    }
}

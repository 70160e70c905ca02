//! Random nested expressions, with shared parts, divisions by zero and indexes out of range.

use fastrand::Rng;

use crate::{
    At, Condition, Constraint, Domain, Expr, IntVar, all_different, all_of, any_of, count,
    count_of, global_cardinality, lex_less, max_of, min_of, parity, predicate, sum, table, times,
};

pub(crate) struct Nester<'a> {
    pub rng: &'a mut Rng,
    /// What the next rule is about. Few variables make it one that can be tabulated.
    vars: Vec<IntVar>,
    all: &'a [IntVar],
    /// Earlier parts, which later ones may share.
    numbers: Vec<Expr>,
    conditions: Vec<Condition>,
}

impl<'a> Nester<'a> {
    pub fn new(rng: &'a mut Rng, all: &'a [IntVar]) -> Self {
        Self { rng, vars: all.into(), all, numbers: Vec::new(), conditions: Vec::new() }
    }

    fn var(&mut self) -> IntVar {
        self.vars[self.rng.usize(..self.vars.len())]
    }

    fn numbers(&mut self, depth: u32) -> Vec<Expr> {
        (0..self.rng.u32(1..=3)).map(|_| self.number(depth)).collect()
    }

    pub fn number(&mut self, depth: u32) -> Expr {
        let small = self.rng.i64(-2..=3);
        let Some(depth) = depth.checked_sub(1 + self.rng.u32(..2)) else {
            return match self.rng.u32(..8) {
                0 | 1 => small.into(),
                2 if !self.numbers.is_empty() => self.rng.choice(&self.numbers).unwrap().clone(),
                3 => self.var() - self.var(),
                _ => self.var().into(),
            };
        };
        let (x, y) = (self.number(depth), self.number(depth));
        let number =
            match self.rng.u32(..20) {
                0 => x + y,
                1 => small * x - y,
                2 | 3 => (x - y).abs(),
                4 => x * y,
                5 => x / y,
                6 => x % y,
                7 => x.div_floor(y),
                8 => x.rem_floor(y),
                9 => (x % 4).pow(y % 3),
                10 => min_of(self.numbers(depth)),
                11 => max_of([x, y]),
                12 => count_of(self.numbers(depth), x),
                13 => self.numbers(depth).at(x),
                14 => [2, -1, 3, 2].at(x),
                15 => self.condition(depth).choose(x, y),
                16 => x.provided(self.condition(depth)),
                17 => sum((0..4)
                    .map(|value| [value, small][self.rng.usize(..2)] * x.clone().equals(value))),
                _ => self.condition(depth) + x,
            };
        self.numbers.push(number.clone());
        number
    }

    pub fn condition(&mut self, depth: u32) -> Condition {
        let inner = depth.saturating_sub(1);
        let small = self.rng.i64(0..=3);
        let several = |this: &mut Self| Vec::from_iter((0..small).map(|_| this.condition(inner)));
        let condition = match self.rng.u32(..if depth == 0 { 8 } else { 19 }) {
            0 => self.number(depth).equals(self.number(inner)),
            1 => self.number(depth).differs_from(self.number(inner)),
            2 | 3 => self.number(depth).at_most(self.number(inner)),
            4 => self.number(depth).is_in(Domain::from_iter((-1..5).filter(|_| self.rng.bool()))),
            5 if !self.conditions.is_empty() => self.rng.choice(&self.conditions).unwrap().clone(),
            5..=7 => self.var().equals(small),
            8 | 9 => self.condition(inner) | self.condition(inner),
            10 => self.condition(inner) & self.condition(inner),
            11 => self.condition(inner) ^ self.condition(inner),
            12 => self.condition(inner).implies(self.condition(inner)),
            13 => self.condition(inner).iff(self.condition(inner)),
            14 => any_of(several(self)),
            15 => all_of(several(self)),
            16 => parity(several(self), self.rng.bool()).into(),
            _ => self.global(inner).into(),
        };
        self.conditions.push(condition.clone());
        if self.rng.u32(..4) == 0 { !condition } else { condition }
    }

    fn global(&mut self, depth: u32) -> Constraint {
        let [x, y, z] = [(); 3].map(|()| self.number(depth));
        match self.rng.u32(..5) {
            0 => all_different([x, y, z]),
            1 => table([x, y], [[0, 1], [1, 1], [2, 0], [3, 2], [1, 3]]),
            2 => lex_less([x, y.clone()], [z, y + 1]),
            3 => times(x, y, z),
            _ => predicate([x, y], |[x, y]| (x ^ y) % 3 != 1),
        }
    }

    pub fn rule(&mut self) -> Constraint {
        if self.rng.u32(..3) > 0 {
            self.vars = self.all.into();
            self.rng.shuffle(&mut self.vars);
            self.vars.truncate(self.rng.usize(2..=6));
        }
        let depth = self.rng.u32(1..=3);
        if self.rng.u32(..8) == 0 { self.global(depth) } else { self.condition(depth).into() }
    }

    /// How often each value occurs, mostly so that the items differ, in one of many spellings.
    pub fn occurrences(&mut self) -> Vec<Constraint> {
        let mut vars = self.all.to_vec();
        self.rng.shuffle(&mut vars);
        vars.truncate(self.rng.usize(3..=4));
        let (spelling, slope) = (self.rng.u32(..7), [0, 0, 1][self.rng.usize(..3)]);
        let items = Vec::from_iter((0..).zip(&vars).map(|(at, var)| var + slope * at));
        let values = 0..vars.len() as i64 + 3 * slope + self.rng.i64(0..8) / 7;
        if spelling == 0 {
            let total = |value| (value, i64::from(self.rng.u32(..12) > 0));
            return vec![global_cardinality(items, values.map(total))];
        }
        let rule = |value| {
            let items = Vec::from_iter(items.iter().filter(|_| self.rng.u32(..24) > 0));
            let tests = items.iter().map(|&item| item.clone().equals(value));
            let total = [0, 2, 1][self.rng.usize(..24).min(2)];
            match spelling {
                1 => any_of(tests).into(),
                2 => sum(tests).equals(total).into(),
                3 => sum(tests).at_most(total).into(),
                4 => count(items, value, total),
                5 => count_of(items, value).at_most(total).into(),
                _ => sum(tests.map(|test| !test)).less_than(vars.len() as i64 + 1 - total).into(),
            }
        };
        values.map(rule).collect()
    }
}

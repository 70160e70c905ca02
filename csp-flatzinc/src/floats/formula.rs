//! Floats as functions of the integers.

use std::collections::{BTreeSet, HashMap};

use super::estimate::Estimate;
use super::functions::Function;
use super::number::Number;
use super::precise::Precise;
use super::written::{Written, as_written};
use crate::program::{Term, Type};
use crate::stderr::tell;

#[derive(Clone, Copy)]
pub enum Operand {
    Number(Written),
    /// An integer, or a float with a definition.
    Variable(usize),
}

impl Operand {
    pub fn new(kind: Type, term: Term) -> Self {
        match term {
            Term::Constant(bits) if kind == Type::Float => {
                Self::Number(Written::read(f64::from_bits(bits as u64)))
            }
            Term::Constant(value) => {
                Self::Number(Written { fraction: Some((value, 1)), ..Written::read(value as f64) })
            }
            Term::Variable(index) | Term::Not(index) => Self::Variable(index),
        }
    }

    pub fn variable(self) -> Option<usize> {
        if let Self::Variable(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone)]
pub enum Operation {
    /// With a weight for each operand.
    Sum(Vec<Written>),
    /// The first operand is the place of another.
    Element,
    Function(Function),
}

#[derive(Clone)]
pub struct Definition {
    pub operation: Operation,
    pub operands: Vec<Operand>,
}

impl Definition {
    pub fn sum(terms: impl IntoIterator<Item = (f64, Operand)>) -> Self {
        let terms = terms.into_iter().map(|(weight, operand)| (Written::read(weight), operand));
        let (weights, operands) = terms.unzip();
        Self { operation: Operation::Sum(weights), operands }
    }

    fn value<N: Number>(&self, values: &[N]) -> N {
        let value = |operand: &Operand| match *operand {
            Operand::Number(number) => N::written(number),
            Operand::Variable(place) => values[place].clone(),
        };
        let operands = self.operands.iter().map(value);
        match &self.operation {
            Operation::Function(function) => N::apply(*function, &Vec::from_iter(operands)),
            Operation::Sum(weights) => {
                N::sum(weights.iter().copied().map(N::written).zip(operands))
            }
            Operation::Element => {
                let place = value(&self.operands[0]).to_f64();
                let chosen = self.operands.get(place as usize).filter(|_| place >= 1.0);
                chosen.map_or_else(|| N::written(Written::read(f64::NAN)), value)
            }
        }
    }
}

/// By variable: a float's definition, and a rank that is above those of its operands.
pub type Definitions = HashMap<usize, (usize, Definition)>;

/// Computes one float from the integers that it depends on.
pub struct Formula {
    pub integers: Vec<usize>,
    /// Here a variable is a place among the integers and then the results of the steps.
    steps: Vec<Definition>,
}

impl Formula {
    pub fn new(last: &Definition, definitions: &Definitions) -> Self {
        let rank = |index| definitions.get(&index).map(|known| known.0);
        let (mut used, mut pending) = (BTreeSet::new(), last.operands.clone());
        while let Some(operand) = pending.pop() {
            if let Some(index) = operand.variable().filter(|&it| used.insert((rank(it), it))) {
                pending.extend(definitions.get(&index).iter().flat_map(|known| &known.1.operands));
            }
        }
        let used = Vec::from_iter(used);
        let local = |&operand: &Operand| match operand {
            Operand::Variable(index) => {
                Operand::Variable(used.partition_point(|&it| it < (rank(index), index)))
            }
            number => number,
        };
        let floats = used.iter().filter_map(|(_, index)| Some(&definitions.get(index)?.1));
        let steps = floats.chain([last]).map(|Definition { operation, operands }| Definition {
            operation: operation.clone(),
            operands: operands.iter().map(local).collect(),
        });
        let integers = used.iter().filter(|it| it.0.is_none()).map(|it| it.1).collect();
        Self { integers, steps: steps.collect() }
    }

    /// If a constant in it may stand for a fraction: that constant, and the formula with the fraction.
    pub fn rival(&self) -> Option<(Written, Self)> {
        let (mut steps, mut doubted) = (self.steps.clone(), None);
        for operand in steps.iter_mut().flat_map(|step| &mut step.operands) {
            if let Operand::Number(number) = operand
                && let Some((above, below)) = number.cut_from
            {
                doubted = Some(*number);
                *number = Written::read(above as f64 / below as f64);
            }
        }
        Some((doubted?, Self { integers: self.integers.clone(), steps }))
    }

    /// How far a definition is from giving `result`.
    pub fn difference(definition: &Definition, result: Operand, definitions: &Definitions) -> Self {
        let operands = [&definition.operands[..], &[result]].concat();
        let mut formula = Self::new(&Definition { operands, ..definition.clone() }, definitions);
        let last = formula.steps.len() - 1;
        let result = formula.steps[last].operands.pop().unwrap_or(result);
        let computed = Operand::Variable(formula.integers.len() + last);
        formula.steps.push(Definition::sum([(1.0, computed), (-1.0, result)]));
        formula
    }

    /// The double nearest to the true value, so that equal values are printed alike.
    pub fn value(&self, integers: &[i64]) -> f64 {
        let value = self.evaluate::<Precise>(integers).1.to_f64();
        if !value.is_finite() {
            // The caller may hold the printer's lock, so nothing is flushed.
            give_up("a float of a solution is too large to print; give its integers tighter bounds")
        }
        value
    }

    /// A number that has the sign of the value, and is finite if that is defined.
    pub fn sign(&self, integers: &[i64]) -> f64 {
        let (_, estimate) = self.evaluate::<Estimate>(integers);
        if !estimate.is_doubtful {
            return estimate.value;
        }
        let (_, precise) = self.evaluate::<Precise>(integers);
        if precise.is_out_of_reach {
            crate::printer::flush();
            give_up(
                "a float is too large or too near 0 to compute; give its integers tighter bounds",
            )
        }
        precise.sign()
    }

    /// For the difference of a float and one of its bounds: whether MiniZinc, which computes bounds
    /// in double precision, may have put the bound at this very value.
    pub fn may_be_at_bound(&self, integers: &[i64]) -> bool {
        let (values, difference) = self.evaluate::<Estimate>(integers);
        let side = |operand: &Operand| match *operand {
            Operand::Number(bound) => (bound.value, bound.fraction.or(bound.cut_from).is_some()),
            Operand::Variable(place) => (as_written(values[place].value), false),
        };
        let sides = || self.steps[self.steps.len() - 1].operands.iter().map(side);
        // A simple bound may well be the modeller's own, so it gives way only to the same digits.
        difference.value.is_finite()
            && difference.value.abs() <= difference.error
            && (!sides().any(|side| side.1) || sides().is_sorted_by(|a, b| a.0 <= b.0))
    }

    /// The integers and the results of the steps, and apart from them the last.
    fn evaluate<N: Number>(&self, integers: &[i64]) -> (Vec<N>, N) {
        let mut values = Vec::with_capacity(integers.len() + self.steps.len());
        values.extend(integers.iter().copied().map(N::integer));
        let last = self.steps.len() - 1;
        for step in &self.steps[..last] {
            values.push(step.value(&values));
        }
        let result = self.steps[last].value(&values);
        (values, result)
    }
}

/// Ends the run. A propagator can only accept or reject values, and either could be wrong.
pub fn give_up(cause: &str) -> ! {
    tell(format_args!("fzn-csp: error: {cause}"));
    std::process::exit(1)
}

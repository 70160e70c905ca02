//! Floats as functions of the integers, computed in double precision.

use std::collections::{BTreeSet, HashMap};

use super::estimate::Estimate;
use crate::program::{Term, Type};

#[derive(Clone, Copy)]
pub enum Operand {
    Number(f64),
    /// An integer, or a float with a definition.
    Variable(usize),
}

impl Operand {
    pub fn new(kind: Type, term: Term) -> Self {
        match term {
            Term::Constant(bits) if kind == Type::Float => {
                Self::Number(f64::from_bits(bits as u64))
            }
            Term::Constant(value) => Self::Number(value as f64),
            Term::Variable(index) | Term::Not(index) => Self::Variable(index),
        }
    }

    pub fn variable(self) -> Option<usize> {
        if let Self::Variable(index) = self { Some(index) } else { None }
    }
}

#[derive(Clone)]
pub enum Function {
    /// With a weight for each operand.
    Sum(Vec<f64>),
    /// A sum of integers with whole weights, plus `constant`, over `scale`. It is rounded only once.
    Exact { weights: Vec<i64>, constant: i64, scale: i64 },
    /// The result is not finite where the function is undefined.
    Other(fn(&[f64]) -> f64),
}

#[derive(Clone)]
pub struct Definition {
    pub function: Function,
    pub operands: Vec<Operand>,
}

impl Definition {
    pub fn sum(terms: impl IntoIterator<Item = (f64, Operand)>) -> Self {
        let (weights, operands) = terms.into_iter().unzip();
        Self { function: Function::Sum(weights), operands }
    }

    fn value(&self, integers: &[i64], values: &[Estimate]) -> Estimate {
        let operands = self.operands.iter().map(|&operand| match operand {
            Operand::Number(number) => Estimate::rounded(number),
            Operand::Variable(place) => values[place],
        });
        match &self.function {
            Function::Other(function) => Estimate::apply(*function, &Vec::from_iter(operands)),
            Function::Sum(weights) => Estimate::sum(weights.iter().copied().zip(operands)),
            Function::Exact { weights, constant, scale } => {
                let places = self.operands.iter().filter_map(|operand| operand.variable());
                let terms = places
                    .zip(weights)
                    .map(|(place, &weight)| i128::from(integers[place]) * i128::from(weight));
                let sum = terms.clone().try_fold(i128::from(*constant), i128::checked_add);
                let sum = sum.map_or_else(|| terms.map(|it| it as f64).sum(), |sum| sum as f64);
                Estimate::rounded(sum / *scale as f64)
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
        let steps = floats.chain([last]).map(|Definition { function, operands }| Definition {
            function: function.clone(),
            operands: operands.iter().map(local).collect(),
        });
        let integers = used.iter().filter(|it| it.0.is_none()).map(|it| it.1).collect();
        Self { integers, steps: steps.collect() }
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

    pub fn value(&self, integers: impl IntoIterator<Item = i64>) -> f64 {
        let integers = Vec::from_iter(integers);
        let mut values: Vec<_> = integers.iter().map(|&it| Estimate::rounded(it as f64)).collect();
        for step in &self.steps {
            values.push(step.value(&integers, &values));
        }
        values[values.len() - 1].value
    }
}

//! Floats as functions of the integers, computed in double precision.

use std::collections::{BTreeSet, HashMap};

use crate::program::{Term, Type};

/// A sum that is this small beside its terms is taken for 0. MiniZinc writes 16 digits, and each
/// step of a formula may spoil the last again.
const TOLERANCE: f64 = 1e-14;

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

    fn value(&self, values: &[f64]) -> f64 {
        let operands = self.operands.iter().map(|&operand| match operand {
            Operand::Number(number) => number,
            Operand::Variable(place) => values[place],
        });
        match &self.function {
            Function::Other(function) => function(&Vec::from_iter(operands)),
            Function::Sum(weights) => {
                let terms = operands.zip(weights).map(|(operand, weight)| operand * weight);
                let (sum, size) =
                    terms.fold((0.0, 0.0), |(sum, size), it| (sum + it, size + it.abs()));
                if sum.abs() < TOLERANCE * size { 0.0 } else { sum + 0.0 }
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
        let mut values: Vec<_> = integers.into_iter().map(|integer| integer as f64).collect();
        for step in &self.steps {
            values.push(step.value(&values));
        }
        values[values.len() - 1]
    }
}

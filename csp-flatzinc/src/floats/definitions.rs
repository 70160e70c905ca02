//! Finds, for each float, a constraint that computes it from the integers.

use std::collections::HashMap;

use super::exact::{Linear, Linears};
use super::formula::{Definition, Definitions, Operand};
use super::predicates::Statement;
use super::sign::Sign;
use crate::program::{Constraint, Guard, Type, Variable};

#[derive(Default)]
pub struct Known {
    pub definitions: Definitions,
    pub linears: Linears,
}

impl Known {
    /// Also tells, for each statement, which float it defines.
    pub fn find(
        statements: &[(Constraint, Statement)],
        variables: &[Variable],
    ) -> (Self, Vec<Option<usize>>) {
        let floats_in = |statement: &Statement| {
            let operands: Vec<_> = match statement {
                Statement::Compares(terms, _) => terms.iter().map(|term| term.1).collect(),
                Statement::Computes(it, result) => [&it.operands[..], &[*result]].concat(),
            };
            let indices = operands.into_iter().filter_map(Operand::variable);
            indices.filter(|&index| variables[index].kind == Type::Float)
        };
        let (mut uses, mut missing) = (HashMap::<_, Vec<_>>::new(), vec![0; statements.len()]);
        for (at, (_, statement)) in statements.iter().enumerate() {
            for index in floats_in(statement) {
                uses.entry(index).or_default().push(at);
                missing[at] += 1;
            }
        }

        let (mut known, mut defined) = (Self::default(), vec![None; statements.len()]);
        let mut ready: Vec<_> = (0..statements.len()).filter(|&at| missing[at] == 1).collect();
        while let Some(at) = ready.pop() {
            let (item, statement) = &statements[at];
            if let Some(index) = floats_in(statement).find(|it| !known.linears.contains_key(it))
                && item.guard == Guard::Always
                && let Some(definition) = solved_for(index, statement)
            {
                let linear = Linear::of(&definition, &known.linears);
                known.linears.insert(index, linear);
                known.definitions.insert(index, (known.definitions.len(), definition));
                defined[at] = Some(index);
                for &other in &uses[&index] {
                    missing[other] -= 1;
                    ready.extend((missing[other] == 1).then_some(other));
                }
            }
        }
        (known, defined)
    }
}

fn solved_for(index: usize, statement: &Statement) -> Option<Definition> {
    let is_own = |operand: Operand| operand.variable() == Some(index);
    match statement {
        Statement::Computes(definition, result) => is_own(*result).then(|| definition.clone()),
        Statement::Compares(terms, Sign::Zero) => {
            let &(own, _) = terms.iter().find(|term| is_own(term.1) && term.0 != 0.0)?;
            let others = terms.iter().filter(|term| !is_own(term.1));
            Some(Definition::sum(others.map(|&(weight, operand)| (-weight / own, operand))))
        }
        Statement::Compares(..) => None,
    }
}

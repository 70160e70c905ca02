//! From a [`Program`] to a compiled problem and a way to search it.

mod arguments;
mod constraint;
mod globals;
mod search;
mod variables;

use csp_core::{ConstraintId, IntVar, Model, Problem};

use crate::format::Format;
use crate::names::{constraint_name, element_name, variable_names};
use crate::program::{Constraint, Output, Program, Relation, Term};
pub use globals::{Builder, global};
pub use search::{Objective, Strategy};
use variables::Variables;

/// All that solving needs. It no longer refers to the text of the file.
pub struct Instance {
    pub problem: Problem,
    pub format: Format<IntVar>,
    pub objective: Option<Objective>,
    pub strategy: Strategy,
    pub model: Model,
    /// The constraints that no explanation lists. Like `grids`, empty unless names were asked for.
    pub plumbing: Vec<ConstraintId>,
    pub grids: Vec<Grid>,
}

/// A two-dimensional output array.
pub struct Grid {
    pub name: String,
    pub columns: usize,
    pub cells: Vec<IntVar>,
}

impl Grid {
    fn new(output: &Output, variables: &Variables, model: &mut Model) -> Option<Self> {
        let [_, (first, last)] = output.dimensions[..] else { return None };
        let cell = |(position, &term): (usize, &Term)| {
            let variable = variables.int_or_constant(term, model);
            if term.constant().is_some() {
                model.set_name(variable, element_name(output, position));
            }
            variable
        };
        let cells: Vec<_> = output.terms.iter().enumerate().map(cell).collect();
        let columns = (!cells.is_empty()).then(|| (last - first + 1) as usize)?;
        Some(Self { name: output.name.to_owned(), columns, cells })
    }
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether to name variables and constraints, which costs time and memory.
    pub named: bool,
    pub free_search: bool,
    /// Whether some variable has a range that was only assumed.
    pub has_assumed_bounds: bool,
}

pub fn translate(program: &Program, settings: Settings) -> anyhow::Result<Instance> {
    let mut model = Model::new();
    let variables = Variables::new(program, &mut model);
    let mut plumbing = Vec::new();
    for item in &program.constraints {
        if let Relation::Coerce { boolean, integer } = item.relation
            && variables.are_one(boolean, integer)
        {
            continue;
        }
        let posted = model.post(constraint::build(item, &variables)?);
        if settings.named {
            let id = posted.named(constraint_name(item.origin)).id();
            plumbing.extend(is_plumbing(item, program).then_some(id));
        }
    }
    let mut grids = Vec::new();
    if settings.named {
        // Backwards, so that a Boolean's name wins over that of an integer that shares its variable.
        for (index, name) in variable_names(program).iter().enumerate().rev() {
            model.set_name(variables.int(index), name);
        }
        grids.extend(program.outputs.iter().filter_map(|it| Grid::new(it, &variables, &mut model)));
    }
    let objective = Objective::new(program.goal, &variables, &mut model);

    match model.compile() {
        Ok(problem) => Ok(Instance {
            problem,
            format: Format::new(&program.outputs, |index| variables.int(index)),
            objective,
            strategy: Strategy::new(program, &variables, objective, settings),
            model,
            plumbing,
            grids,
        }),
        // Only with names can the error point to a line.
        Err(_) if !settings.named => translate(program, Settings { named: true, ..settings }),
        Err(error) => Err(error.into()),
    }
}

/// Whether the constraint only gives a value to a helper that MiniZinc introduced for a condition.
fn is_plumbing(constraint: &Constraint, program: &Program) -> bool {
    let helper = constraint.guard.term().and_then(Term::variable);
    helper.map(|index| &program.variables[index]).is_some_and(|it| it.introduced && it.defined)
}

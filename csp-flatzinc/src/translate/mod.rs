//! From a [`Program`] to a compiled problem and a way to search it.

mod constraint;
mod search;
mod variables;

use csp_core::{IntVar, Model, Problem};

use crate::format::Format;
use crate::names::{constraint_name, variable_names};
use crate::program::{Program, Relation};
pub use search::{Objective, Strategy};
use variables::Variables;

/// All that solving needs. It no longer refers to the text of the file.
pub struct Instance {
    pub problem: Problem,
    pub format: Format<IntVar>,
    pub objective: Option<Objective>,
    pub strategy: Strategy,
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether to name variables and constraints, which costs time and memory.
    pub named: bool,
    pub free_search: bool,
    /// Whether some variable has a range that was only assumed.
    pub has_assumed_bounds: bool,
}

pub fn translate(program: &Program, settings: Settings) -> Result<Instance, csp_core::Error> {
    let mut model = Model::new();
    let variables = Variables::new(program, &mut model);
    let names = settings.named.then(|| variable_names(program));
    for item in &program.constraints {
        if let Relation::Coerce { boolean, integer } = item.relation
            && variables.are_one(boolean, integer)
        {
            continue;
        }
        let posted = model.post(constraint::build(item, &variables));
        if let Some(names) = &names {
            posted.named(constraint_name(item, names));
        }
    }
    // Backwards, so that a Boolean's name wins over that of the integer that shares its variable.
    for (index, name) in names.iter().flat_map(|names| names.iter().enumerate().rev()) {
        model.set_name(variables.int(index), name);
    }
    let objective = Objective::new(program.goal, &variables, &mut model);

    match model.compile() {
        Ok(problem) => Ok(Instance {
            problem,
            format: Format::new(&program.outputs, |index| variables.int(index)),
            objective,
            strategy: Strategy::new(program, &variables, objective, settings),
        }),
        // Only with names can the error point to a line.
        Err(_) if !settings.named => translate(program, Settings { named: true, ..settings }),
        Err(error) => Err(error),
    }
}

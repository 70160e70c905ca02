//! How a trace shows the variables.

use csp_core::{IntVar, Model};

use super::Variables;
use crate::names::Names;
use crate::program::{Program, Term};

/// A list is laid out in rows of this length, so that a position is easy to count.
const LIST_COLUMNS: usize = 10;

#[derive(Default)]
pub struct Layout {
    pub grids: Vec<Grid>,
    /// The variables that MiniZinc made up.
    pub helpers: Vec<IntVar>,
}

/// An output array.
pub struct Grid {
    pub name: String,
    pub columns: usize,
    pub cells: Vec<IntVar>,
}

impl Layout {
    /// Also names the model's variables, and gives it one for each fixed element of an array.
    pub fn new(program: &Program, names: &Names, variables: &Variables, model: &mut Model) -> Self {
        // Backwards, so that a Boolean's name wins over that of an integer that shares its variable.
        let mut is_helper = foldhash::HashMap::default();
        for (index, name) in names.variables.iter().enumerate().rev() {
            let Some(variable) = variables.get(index) else { continue };
            model.set_name(variable, name);
            is_helper.insert(variable, program.variables[index].is_helper());
        }
        let helpers = is_helper.into_iter().filter(|it| it.1).map(|it| it.0).collect();

        for (members, indices) in &names.enums {
            model.name_values(
                indices.iter().filter_map(|&it| variables.get(it)),
                (1..).zip(members.iter()),
            );
        }

        let mut grids = Vec::new();
        for (array, terms) in &names.arrays {
            // A fixed element has no path, and takes the enum of the others.
            let open = terms.iter().find_map(|term| term.variable());
            let has_open =
                |it: &&(_, Vec<_>)| open.is_some_and(|open| it.1.binary_search(&open).is_ok());
            let members = names.enums.iter().find(has_open).map(|it| &it.0);
            let cell = |(position, &term): (usize, &Term)| {
                let variable = variables.int_or_constant(term, model);
                if term.constant().is_some() {
                    model.set_name(variable, array.element(position));
                    members.inspect(|&it| model.name_values([variable], (1..).zip(it.iter())));
                }
                variable
            };
            let cells = terms.iter().enumerate().map(cell).collect();
            let columns = array.columns().unwrap_or(terms.len().min(LIST_COLUMNS));
            grids.push(Grid { name: array.name.clone(), columns, cells });
        }
        Self { grids, helpers }
    }
}

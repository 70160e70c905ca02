//! What to call variables and constraints, as near to the MiniZinc model as the file allows.

mod meaning;
mod source;

use crate::program::{Constraint, Output, Program};

/// A name for each variable: its place in an output, such as `grid[2,3]`, or else as declared.
pub fn variable_names(program: &Program) -> Vec<String> {
    let mut names: Vec<_> = program.variables.iter().map(|it| it.name.to_owned()).collect();
    for output in program.outputs.iter().rev() {
        for (position, term) in output.terms.iter().enumerate().rev() {
            if let Some(index) = term.variable() {
                names[index] = element_name(output, position as i64);
            }
        }
    }
    names
}

fn element_name(output: &Output, mut position: i64) -> String {
    let mut indices = Vec::new();
    for (first, last) in output.dimensions.iter().rev() {
        let extent = last - first + 1;
        indices.push((first + position % extent).to_string());
        position /= extent;
    }
    indices.reverse();
    let name = output.name;
    if indices.is_empty() { name.to_owned() } else { format!("{name}[{}]", indices.join(",")) }
}

/// For example `no clash (queens.mzn:7, i=1, j=2): q[1] - q[2] != 1`.
pub fn constraint_name(constraint: &Constraint, variable_names: &[String]) -> String {
    let meaning = meaning::describe(constraint, variable_names);
    let source::Source { name, place } = source::Source::of(constraint.origin);
    match name {
        Some(name) => format!("{name} ({place}): {meaning}"),
        None => format!("{place}: {meaning}"),
    }
}

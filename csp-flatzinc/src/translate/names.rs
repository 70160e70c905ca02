//! What to call variables and constraints, as near to the MiniZinc model as the file allows.

use crate::error::excerpt;
use crate::program::{Origin, Output, Program};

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
        indices.insert(0, (first + position % extent).to_string());
        position /= extent;
    }
    let name = output.name;
    if indices.is_empty() { name.to_owned() } else { format!("{name}[{}]", indices.join(",")) }
}

pub fn constraint_name(origin: Origin) -> String {
    format!("line {}: {}", origin.line, excerpt(origin.text))
}

//! What to call variables and constraints, as near to the MiniZinc model as the file allows.

mod clues;
mod constraints;
mod helpers;
mod path;
mod shape;

use std::collections::BTreeMap;

pub use self::helpers::helper_name;
use crate::program::{Goal, Output, Program, Term, Terms, Type, is_made_up};
pub use clues::restore_clues;
pub use constraints::constraint_name;
use path::{Declaration, Element};
pub use shape::Members;
use shape::Sources;

pub struct Names {
    /// By variable: its place in an array, such as `grid[2,3]`, its own name, or what it stands for.
    pub variables: Vec<String>,
    /// The output arrays of integers and Booleans.
    pub arrays: Vec<(Array, Terms)>,
    /// The values of each enum, and the variables that have them.
    pub enums: Vec<(Members, Vec<usize>)>,
    /// Whether some variable of the modeller's has a name that only `--keep-paths` would pass on.
    pub lacks_paths: bool,
}

pub struct Array {
    pub name: String,
    /// The first and last index of each dimension, where those are known.
    dimensions: Option<Vec<(i64, i64)>>,
    /// By dimension, as far as they are known.
    indices: Vec<Members>,
}

impl Array {
    fn new(name: &str, dimensions: Option<Vec<(i64, i64)>>) -> Self {
        Self { name: name.to_owned(), dimensions, indices: Vec::new() }
    }

    fn declared(array: Declaration, size: Option<usize>, sources: &mut Sources) -> Self {
        let indices = sources.indices(array).unwrap_or_default();
        Self { indices, ..Self::new(array.name, sources.dimensions(array, size)) }
    }

    /// Without the index sets an element goes by its position, as in `grid[#6]`.
    pub fn element(&self, position: usize) -> String {
        let name = &self.name;
        let Some(dimensions) = &self.dimensions else {
            return format!("{name}[#{}]", position + 1);
        };
        labelled(name, dimensions, &self.indices, position)
    }

    /// The length of a row, unless this is a list.
    pub fn columns(&self) -> Option<usize> {
        let [_, .., (first, last)] = self.dimensions.as_ref()?[..] else { return None };
        Some((last - first + 1) as usize)
    }

    /// From MiniZinc 2.7.8 an output array comes flat and under a made-up name. Its elements' paths
    /// tell what it was, except for elements that were unified with those of another array.
    fn of_output(output: &Output, number: usize, program: &Program, sources: &mut Sources) -> Self {
        let mut votes = BTreeMap::new();
        for (position, term) in output.terms.iter().enumerate() {
            let element = term.variable().and_then(|it| Element::of(program.variables[it].path));
            if let Some(element) = element.filter(|element| element.position == position) {
                *votes.entry(element.array).or_insert(0) += 1;
            }
        }
        let array = votes.into_iter().max_by_key(|vote| vote.1).map(|vote| vote.0);
        if !is_made_up(output.name) || output.dimensions.len() != 1 {
            let own = array.filter(|array| array.name == output.name);
            let indices = own.and_then(|array| sources.indices(array)).unwrap_or_default();
            return Self { indices, ..Self::new(output.name, Some(output.dimensions.clone())) };
        }
        match array {
            Some(array) => Self::declared(array, Some(output.terms.len()), sources),
            None => Self::new(&format!("output{number}"), None),
        }
    }
}

/// The name of an element of an array with these first and last indices, such as `grid[2,3]`.
pub fn element_name(array: &str, dimensions: &[(i64, i64)], position: usize) -> String {
    labelled(array, dimensions, &[], position)
}

fn labelled(array: &str, dimensions: &[(i64, i64)], labels: &[Members], position: usize) -> String {
    let (mut indices, mut position) = (Vec::new(), position as i64);
    for (axis, (first, last)) in dimensions.iter().enumerate().rev() {
        let (extent, labels) = (last - first + 1, labels.get(axis));
        let label = labels.and_then(|it| it.get((position % extent) as usize));
        indices.insert(0, label.cloned().unwrap_or((first + position % extent).to_string()));
        position /= extent;
    }
    if indices.is_empty() { array.to_owned() } else { format!("{array}[{}]", indices.join(",")) }
}

/// Variables that are declared together have one enum.
fn enums(program: &Program, sources: &mut Sources) -> Vec<(Members, Vec<usize>)> {
    let mut declared = BTreeMap::<_, Vec<_>>::new();
    for (index, variable) in program.variables.iter().enumerate() {
        path::declaration_of(variable.path)
            .inspect(|&it| declared.entry(it).or_default().push(index));
    }
    declared.into_iter().filter_map(|(it, indices)| Some((sources.values(it)?, indices))).collect()
}

/// The name of the set or optional variable that a part with this path was made for, if it tells.
pub fn declared_name(path: &str) -> Option<String> {
    let (array, position) = path::whole_of(path)?;
    let Some(position) = position else { return Some(array.name.to_owned()) };
    Some(Array::declared(array, None, &mut Sources::default()).element(position))
}

/// One value that a solution shows.
pub struct ShownTerm {
    /// Whether it is a single variable that MiniZinc made up.
    pub is_loose: bool,
    pub name: String,
    pub kind: Type,
    pub term: Term,
    pub members: Members,
}

/// Everything that a solution shows, in order.
pub fn shown_terms(program: &Program) -> Vec<ShownTerm> {
    let (mut shown, mut sources) = (Vec::new(), Sources::default());
    for (number, output) in (1..).zip(&program.outputs) {
        let mut array = Array::of_output(output, number, program, &mut sources);
        let is_loose = is_made_up(&array.name) && output.dimensions.is_empty();
        if is_made_up(&array.name) {
            array.name = format!("output{number}");
        }
        // A fixed element has no path, and takes the enum of the others.
        let open = output.terms.iter().find_map(|term| term.variable());
        let declaration = open.and_then(|it| path::declaration_of(program.variables[it].path));
        let members = declaration.and_then(|it| sources.values(it)).unwrap_or_default();
        shown.extend(output.terms.iter().enumerate().map(|(at, &term)| {
            let (name, members) = (array.element(at), members.clone());
            ShownTerm { is_loose, name, kind: output.kind, term, members }
        }));
    }
    shown
}

impl Names {
    pub fn new(program: &Program) -> Self {
        let own = |name: &str| (!is_made_up(name)).then(|| name.to_owned());
        let mut names: Vec<_> = program.variables.iter().map(|it| own(it.name)).collect();
        let (mut arrays, mut sources) = (Vec::new(), Sources::default());
        let mut lacks_paths = false;

        // Backwards, so that the first output to show a variable names it.
        for (number, output) in program.outputs.iter().enumerate().rev() {
            let array = Array::of_output(output, number + 1, program, &mut sources);
            for (position, term) in output.terms.iter().enumerate().rev() {
                if let Some(index) = term.variable().filter(|_| !is_made_up(&array.name)) {
                    names[index] = Some(array.element(position));
                    lacks_paths |= array.dimensions.is_none();
                }
            }
            if !output.dimensions.is_empty()
                && !output.terms.is_empty()
                && output.kind != Type::Float
            {
                arrays.insert(0, (array, output.terms.clone()));
            }
        }

        for (index, name) in &program.part_names {
            names[*index].get_or_insert_with(|| name.clone());
        }

        let mut unprinted = BTreeMap::new();
        // MiniZinc makes up a variable for the objective, but does not mark it as its own.
        let objective = match program.goal {
            Goal::Minimize(term) | Goal::Maximize(term) => term.variable(),
            Goal::Satisfy => None,
        };
        for (index, (name, variable)) in names.iter_mut().zip(&program.variables).enumerate() {
            if let (None, Some(Element { array, position })) = (&name, Element::of(variable.path)) {
                let array = unprinted
                    .entry(array)
                    .or_insert_with(|| Array::declared(array, None, &mut sources));
                *name = Some(array.element(position));
            }
            lacks_paths |= name.is_none() && !variable.is_helper() && Some(index) != objective;
        }
        for (name, terms) in &program.arrays {
            let array = Array::new(name, None);
            for (position, term) in terms.iter().enumerate() {
                if let Some(index) = term.variable() {
                    names[index].get_or_insert_with(|| array.element(position));
                }
            }
        }
        lacks_paths &= program.variables.iter().all(|variable| variable.path.is_empty());
        let enums = enums(program, &mut sources);
        Self { variables: helpers::name_the_rest(names, program), arrays, enums, lacks_paths }
    }
}

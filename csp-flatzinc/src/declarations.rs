//! The model's set and optional variables, as `mznlib/csp_declarations.mzn` describes them.

use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::names::{declared_name, element_name};
use crate::program::{Constraint, Program, Term, Type, Value, is_made_up};

pub struct Declaration {
    /// Unless MiniZinc passed none on.
    pub name: Option<String>,
    /// The number in the name that MiniZinc made up for it, which grows in order of declaration.
    pub number: Option<u64>,
    pub parts: Parts,
}

pub enum Parts {
    Optional {
        is_present: Term,
        kind: Type,
        value: Term,
    },
    /// Each possible member, and whether it is one.
    Set(Vec<(i64, Term)>),
}

impl Parts {
    pub fn variables(&self) -> Vec<usize> {
        let terms = match self {
            Self::Optional { is_present, value, .. } => vec![*is_present, *value],
            Self::Set(members) => members.iter().map(|member| member.1).collect(),
        };
        terms.into_iter().filter_map(Term::variable).collect()
    }
}

impl Declaration {
    /// The modeller's name for it, if the file tells.
    pub fn name(&self, program: &Program) -> Option<String> {
        let mut paths = self.parts.variables().into_iter().map(|it| program.variables[it].path);
        self.name.clone().or_else(|| paths.find_map(declared_name))
    }
}

/// What to call the parts, such as `(3 in s)` and `occurs(x)`. The best name of a part comes first.
pub fn part_names(declarations: &[Declaration], program: &Program) -> Vec<(usize, String)> {
    let mut wholes = Vec::from_iter(declarations.iter().map(|it| (it.name(program), it)));
    wholes.sort_by_key(|it| (it.0.is_none(), it.1.number));
    let (mut names, mut sets, mut optionals) = (Vec::new(), 1.., 1..);
    for (name, whole) in wholes {
        let name = |word: &str, numbers: &mut std::ops::RangeFrom<u32>| {
            name.unwrap_or_else(|| format!("{word}{}", numbers.next().unwrap_or_default()))
        };
        match &whole.parts {
            Parts::Set(members) => {
                let name = name("set", &mut sets);
                names.extend(members.iter().map(|it| (it.1, format!("({} in {name})", it.0))));
            }
            &Parts::Optional { is_present, value, .. } => {
                let name = name("optional", &mut optionals);
                names.extend([(is_present, format!("occurs({name})")), (value, name)]);
            }
        }
    }
    names.into_iter().filter_map(|(term, name)| Some((term.variable()?, name))).collect()
}

/// Takes the declarations out of the constraints.
pub fn take(program: &mut Program) -> Result<Vec<Declaration>> {
    let (mut found, mut elements) = (Vec::new(), HashMap::new());
    for item in program.constraints.extract_if(.., |it| it.predicate.starts_with("csp_declare_")) {
        let read = match item.predicate {
            "csp_declare_array" => name_elements(&item, &mut elements),
            _ => parts(&item).map(|it| found.push(it)),
        };
        read.ok_or_else(|| item.origin.needs("the arguments that the solver's library gives it"))?;
    }
    // The library's hooks make MiniZinc mark the parts as computed, though search must choose them.
    if !found.is_empty() {
        let computed: HashSet<_> = program.constraints.iter().filter_map(|it| it.defines).collect();
        for index in found.iter().flat_map(|it| it.1.variables()) {
            program.variables[index].defined &= computed.contains(&index);
        }
    }
    let declaration = |(name, parts): (String, Parts)| Declaration {
        number: name.split('_').nth(2).and_then(|number| number.parse().ok()),
        name: if is_made_up(&name) { elements.get(&name).cloned() } else { Some(name) }
            .filter(|name| !name.is_empty()),
        parts,
    };
    Ok(found.into_iter().map(declaration).collect())
}

fn parts(item: &Constraint) -> Option<(String, Parts)> {
    use Value::{Array, Scalar, Text};
    match &item.arguments[..] {
        &[Text(ref name), Scalar(Type::Bool, is_present), Scalar(kind, value)]
            if kind != Type::Float =>
        {
            Some((name.to_string(), Parts::Optional { is_present, kind, value }))
        }
        [Text(name), Array(Type::Int, values), Array(kind, has)]
            if values.len() == has.len() && (*kind == Type::Bool || has.is_empty()) =>
        {
            let members = values.iter().zip(&**has).map(|(it, &has)| Some((it.constant()?, has)));
            Some((name.to_string(), Parts::Set(members.collect::<Option<_>>()?)))
        }
        _ => None,
    }
}

/// Records a name such as `sets[2]` for each element of an array, by its name in FlatZinc.
fn name_elements(item: &Constraint, names: &mut HashMap<String, String>) -> Option<()> {
    let [Value::Text(call), Value::Array(Type::Int, bounds), Value::Text(elements)] =
        &item.arguments[..]
    else {
        return None;
    };
    let dimension = |ends: &[Term]| {
        let (first, last) = (ends[0].constant()?, ends.get(1)?.constant()?);
        last.checked_sub(first).filter(|it| (0..i64::MAX).contains(it)).map(|_| (first, last))
    };
    let dimensions: Vec<_> = bounds.chunks(2).map(dimension).collect::<Option<_>>()?;
    // An array that is all fixed comes without a name, and has no elements to name.
    if let Some(name) = call.strip_prefix("csp_name(").and_then(|it| it.strip_suffix(')')) {
        for (position, element) in elements.split(';').enumerate() {
            names.entry(element.to_owned()).or_insert(element_name(name, &dimensions, position));
        }
    }
    Some(())
}

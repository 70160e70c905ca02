//! The model's variables that the output depends on, each as one variable of the program with one
//! value for each of its own. `--count` and `--candidates` are about these.

use std::collections::{HashMap, HashSet};

use csp_core::Domain;

use crate::declarations::{Declaration, Parts};
use crate::error::{InputError, Result};
use crate::floats::Floats;
use crate::names::{Members, ShownTerm, shown_terms};
use crate::program::{Guard, Program, Term, Type, Value};

pub struct Shown {
    pub name: String,
    pub kind: Type,
    /// For a float, an integer that grows with it.
    pub term: Term,
    /// For an optional variable, the value of `term` that stands for `<>`. It is the least.
    pub absent: Option<i64>,
    pub members: Members,
}

impl Shown {
    fn new(name: String, kind: Type, term: Term) -> Self {
        Self { name, kind, term, absent: None, members: Members::default() }
    }
}

/// Adds to the program the helpers that this takes. Floats matter only if it `counts`.
pub fn list(
    program: &mut Program,
    declarations: &[Declaration],
    floats: &Floats,
    counts: bool,
) -> Result<Vec<Shown>> {
    let outputs = shown_terms(program);
    let owners = owners(program, declarations);
    let (mut shown, mut wholes, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for ShownTerm { is_loose, name, kind, term, members } in outputs {
        match term.variable().and_then(|index| owners.get(&index)).filter(|_| is_loose) {
            Some(owners) => wholes.extend(owners.iter().filter(|&&at| seen.insert(at))),
            None if kind == Type::Float => {}
            None => shown.push(Shown { members, ..Shown::new(name, kind, term) }),
        }
    }
    wholes.sort_by_key(|&at: &usize| (declarations[at].name.is_none(), declarations[at].number));
    let (mut sets, mut optionals) = (0, 0);
    for whole @ Declaration { parts, .. } in wholes.into_iter().map(|at| &declarations[at]) {
        let name = whole.name(program);
        let name = |word: &str, count: &mut u32| {
            *count += u32::from(name.is_none());
            name.unwrap_or_else(|| format!("{word}{count}"))
        };
        match *parts {
            Parts::Set(ref members) => {
                let name = name("set", &mut sets);
                shown.extend(members.iter().map(|&(value, term)| {
                    let name = format!("({value} in {name})");
                    Shown::new(name, Type::Bool, term)
                }));
            }
            Parts::Optional { is_present, kind, value } => {
                let (term, absent) = optional(program, is_present, value);
                let name = name("optional", &mut optionals);
                shown.push(Shown { absent: Some(absent), ..Shown::new(name, kind, term) });
            }
        }
    }
    if counts {
        add_floats(program, floats, &mut shown)?;
    }
    Ok(shown)
}

/// For each part of a set or optional that the output needs, the declarations that it belongs to.
/// MiniZinc passes such a part on as a single variable with a made-up name.
fn owners(program: &Program, declarations: &[Declaration]) -> HashMap<usize, Vec<usize>> {
    let printed: HashSet<_> = program.outputs.iter().flat_map(|it| it.terms.to_vec()).collect();
    let is_known = |term: &Term| term.constant().is_some() || printed.contains(term);
    let (mut owners, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
    let mut named_first: Vec<_> = declarations.iter().enumerate().collect();
    named_first.sort_by_key(|it| it.1.name.is_none());
    for (at, Declaration { parts, .. }) in named_first {
        let (is_printed, key) = match parts {
            // MiniZinc may work out from the value whether it is present.
            Parts::Optional { is_present, value, kind } => (
                is_known(value)
                    && (*kind == Type::Int || is_computable(program, is_present, is_known)),
                vec![(0, *is_present), (0, *value)],
            ),
            Parts::Set(members) => (members.iter().all(|it| is_known(&it.1)), members.clone()),
        };
        if is_printed && seen.insert(key) {
            parts.variables().into_iter().for_each(|it| owners.entry(it).or_default().push(at));
        }
    }
    owners
}

fn is_computable(program: &Program, term: &Term, is_known: impl Fn(&Term) -> bool) -> bool {
    is_known(term) || term.variable().is_some_and(|index| program.variables[index].defined)
}

/// An integer that is the value if that is present, and the number that it is otherwise.
fn optional(program: &mut Program, is_present: Term, value: Term) -> (Term, i64) {
    let values = match value {
        Term::Constant(value) => Domain::from([value]),
        Term::Variable(index) | Term::Not(index) => program.variables[index].domain.clone(),
    };
    let absent = values.min().unwrap_or(0).saturating_sub(1).max(Domain::MIN);
    let source = match is_present {
        Term::Constant(0) => return (Term::Constant(absent), absent),
        Term::Constant(_) => return (value, absent),
        Term::Variable(index) | Term::Not(index) => index,
    };
    let domain = Domain::from_ranges(values.ranges().chain([absent..=absent]));
    let whole = Term::Variable(program.add_integer(source, domain));
    for (case, equal) in [(is_present, value), (!is_present, Term::Constant(absent))] {
        let sides = [whole, equal].map(|term| Value::Scalar(Type::Int, term));
        program.add_constraint(source, "int_eq", sides.into(), Guard::If(case));
    }
    (whole, absent)
}

fn add_floats(program: &mut Program, floats: &Floats, shown: &mut Vec<Shown>) -> Result<()> {
    let mut known: HashSet<_> = shown.iter().filter_map(|it| it.term.variable()).collect();
    // MiniZinc makes a float of a Boolean by way of an integer.
    let coercions = program.constraints.iter().filter_map(|item| item.coercion());
    let coercions = coercions.filter_map(|(from, to)| from.variable().zip(to.variable()));
    known.extend(Vec::from_iter(coercions.filter(|it| known.contains(&it.0)).map(|it| it.1)));
    for (index, formula) in &floats.shown {
        if !formula.integers.iter().all(|integer| known.contains(integer)) {
            let cause = "cannot count the values of a printed float that is not a sum of integers \
                         times simple fractions; print the integers that it depends on too";
            let refusal = InputError::new(program.variables[*index].line, cause);
            let (term, _) = floats.multiple(*index, program).ok_or(refusal)?;
            shown.push(Shown::new(String::new(), Type::Float, term));
        }
    }
    Ok(())
}

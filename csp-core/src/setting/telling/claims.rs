//! What is said of several variables, as part of a sentence.

use crate::terms::words::all_of;

/// Each predicate, with the names that it is said of.
pub(super) struct Claims(Vec<(Vec<String>, String)>);

impl Claims {
    /// Takes names with their predicates, in the singular.
    pub fn new(claims: impl Iterator<Item = (String, String)>) -> Self {
        let mut groups = Vec::<(Vec<String>, String)>::new();
        for (name, said) in claims {
            match groups.iter_mut().find(|group| group.1 == said) {
                Some(group) => group.0.push(name),
                None => groups.push((vec![name], said)),
            }
        }
        Self(groups)
    }

    /// `a and b are 1; c is 0`, with at most so many predicates, and so many names for each.
    pub fn in_words(&self, most: usize) -> Option<String> {
        let clause = |(names, said): &(Vec<String>, String)| {
            let (named, rest) =
                names.split_at(if names.len() > most + 1 { most } else { names.len() });
            let others = (!rest.is_empty()).then(|| format!("{} others", rest.len()));
            let subject = all_of(named.iter().cloned().chain(others), |name| name);
            format!("{subject} {}", if names.len() > 1 { plural(said) } else { said.clone() })
        };
        let clauses = self.0.iter().take(most).map(clause);
        let more = (self.0.len() > most).then(|| "and so on".to_owned());
        Some(Vec::from_iter(clauses.chain(more)).join("; ")).filter(|text| !text.is_empty())
    }
}

/// `is a star` becomes `are stars`.
fn plural(predicate: &str) -> String {
    let predicate =
        predicate.strip_prefix("is ").map_or(predicate.to_owned(), |it| format!("are {it}"));
    match predicate.split_once(" a ") {
        Some((verb @ ("are" | "must be" | "cannot be"), noun)) if !noun.contains(' ') => {
            format!("{verb} {noun}s")
        }
        _ => predicate,
    }
}

/// A value may be called `not visited`.
pub(super) fn must_be(value: &str) -> String {
    value
        .strip_prefix("not ")
        .map_or_else(|| format!("must be {value}"), |it| format!("cannot be {it}"))
}

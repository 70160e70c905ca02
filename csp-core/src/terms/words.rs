//! Variables, values and conditions as people read them.

use std::fmt::Display;

use super::{Condition, Domain, Expr, IntVar, Relation, Terms, Test};

/// A longer list ends in a count of the rest.
pub(crate) const MOST_LISTED: usize = 16;

/// Deeper than this, a Boolean is called by its name, so that words stay short.
const MOST_NESTED: u8 = 2;

/// What wording needs to know of a model.
pub(crate) trait Naming {
    fn name(&self, var: IntVar) -> String;

    fn declared(&self, var: IntVar) -> &Domain;

    /// The condition of a Boolean that was made for it and has no name.
    fn stands_for(&self, var: IntVar) -> Option<Condition>;
}

#[derive(Clone, Copy)]
pub(crate) struct Phrases<'a> {
    pub names: &'a dyn Naming,
    /// What a variable is called, as in "the last cell".
    pub noun: &'a str,
    /// Within how many conditions of Booleans these words stand.
    pub nesting: u8,
}

/// Joins the first few items, without making the rest.
pub(crate) fn listed<T, S: Display>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    separator: &str,
    say: impl FnMut(T) -> S,
) -> String {
    let items = items.into_iter();
    let more = items.len().saturating_sub(MOST_LISTED);
    let mut parts: Vec<_> = items.take(MOST_LISTED).map(say).map(|it| it.to_string()).collect();
    parts.extend((more > 0).then(|| format!("… ({more} more)")));
    parts.join(separator)
}

/// `a, b and c`
pub(crate) fn all_of<T>(
    items: impl IntoIterator<Item = T>,
    say: impl FnMut(T) -> String,
) -> String {
    joined(items.into_iter().map(say).collect(), "and")
}

fn joined(parts: Vec<String>, conjunction: &str) -> String {
    match &parts[..] {
        [first @ .., last] if (1..MOST_LISTED).contains(&first.len()) => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => listed(parts, ", ", |part| part),
    }
}

/// `1, 2 or 5 to 9`
pub(crate) fn values(domain: &Domain) -> String {
    let mut parts = Vec::new();
    for (low, high) in domain.ranges().map(|range| range.into_inner()) {
        match high.abs_diff(low) {
            0 | 1 => parts.extend((low..=high).map(|value| value.to_string())),
            _ if low <= Domain::MIN && high < Domain::MAX => parts.push(format!("{high} or less")),
            _ if high >= Domain::MAX && low > Domain::MIN => parts.push(format!("{low} or more")),
            _ => parts.push(format!("{low} to {high}")),
        }
    }
    if parts.is_empty() { "nothing".to_owned() } else { joined(parts, "or") }
}

/// `2·a - b`, for terms that `say` puts in words.
pub(crate) fn sum<T: Copy>(terms: &[(i128, T)], say: impl Fn(T) -> String) -> String {
    if terms.is_empty() {
        return "0".to_owned();
    }
    listed(terms.iter().enumerate(), " ", |(place, &(coefficient, item))| {
        let sign = match (place, coefficient < 0) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => "+ ",
            (_, true) => "- ",
        };
        match coefficient.unsigned_abs() {
            1 => format!("{sign}{}", say(item)),
            factor => format!("{sign}{factor}·{}", say(item)),
        }
    })
}

/// A name stays on its line and cannot drive a terminal.
pub(crate) fn plain(name: String) -> String {
    if !name.contains(char::is_control) {
        return name;
    }
    let escaped = |it: char| if it.is_control() { it.escape_default().collect() } else { vec![it] };
    name.chars().flat_map(escaped).collect()
}

impl Phrases<'_> {
    pub fn variable(&self, var: IntVar) -> String {
        let name = || plain(self.names.name(var));
        self.meaning(var, true).map_or_else(name, |meaning| format!("[{meaning}]"))
    }

    /// What it means that a Boolean is true or false, if it stands for a condition.
    fn meaning(&self, var: IntVar, truth: bool) -> Option<String> {
        let condition = self.names.stands_for(var).filter(|_| self.nesting < MOST_NESTED)?;
        let Condition { expr, test } = if truth { condition } else { !condition };
        Some(Self { nesting: self.nesting + 1, ..*self }.condition(&expr, &test))
    }

    /// The same, for a test that only asks whether such a Boolean is true or false.
    fn meaning_of_test(&self, expr: &Expr, test: &Test) -> Option<String> {
        let [(_, var)] = expr.terms[..] else { return None };
        let [if_false, if_true] = [0, 1].map(|value| test.passes(expr.evaluate(|_| value)));
        self.meaning(var, if_true).filter(|_| if_false != if_true)
    }

    /// That a Boolean or its negation is true.
    pub fn literal(&self, literal: &Expr) -> String {
        let meaning = self.meaning_of_test(literal, &Test::In([1].into()));
        meaning.unwrap_or_else(|| format!("{} = 1", self.expr(literal)))
    }

    pub fn expr(&self, expr: &Expr) -> String {
        let Terms { terms, constant } = Terms::of(expr);
        if let (&[(-1, var)], 1) = (&terms[..], constant)
            && let Some(meaning) = self.meaning(var, false)
        {
            return format!("[{meaning}]");
        }
        self.side(&terms, constant)
    }

    fn side(&self, terms: &[(i128, IntVar)], constant: i128) -> String {
        let sum = sum(terms, |var| self.variable(var));
        match constant {
            _ if terms.is_empty() => constant.to_string(),
            0 => sum,
            1.. => format!("{sum} + {constant}"),
            _ => format!("{sum} - {}", constant.unsigned_abs()),
        }
    }

    pub fn condition(&self, expr: &Expr, test: &Test) -> String {
        if let Some(meaning) = self.meaning_of_test(expr, test) {
            return meaning;
        }
        let relation = match test {
            Test::Compare(relation) => relation,
            Test::In(set) => return format!("{} is {}", self.expr(expr), values(set)),
        };
        let Terms { terms, constant } = Terms::of(expr);
        let (left, mut right): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.0 > 0);
        right.iter_mut().for_each(|term| term.0 = -term.0);
        let symbol = match relation {
            Relation::Equal => "=",
            Relation::Different => "≠",
            Relation::AtMost if left.is_empty() => "≥",
            Relation::AtMost if constant == 1 && !right.is_empty() => {
                return format!("{} < {}", self.side(&left, 0), self.side(&right, 0));
            }
            Relation::AtMost => "≤",
        };
        if left.is_empty() {
            format!("{} {symbol} {constant}", self.side(&right, 0))
        } else if constant > 0 && !right.is_empty() {
            format!("{} {symbol} {}", self.side(&left, constant), self.side(&right, 0))
        } else {
            format!("{} {symbol} {}", self.side(&left, 0), self.side(&right, -constant))
        }
    }
}

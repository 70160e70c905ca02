//! Lists, values and sums as people read them.

use std::fmt::Display;

use super::Domain;

/// A longer list ends in a count of the rest.
pub(crate) const MOST_LISTED: usize = 16;

/// A wall or a loop of more parts is easier to see than to read.
pub(crate) const MOST_NAMED: usize = 4;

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

pub(super) fn joined(parts: Vec<String>, conjunction: &str) -> String {
    match &parts[..] {
        [first @ .., last] if (1..MOST_LISTED).contains(&first.len()) => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => listed(parts, ", ", |part| part),
    }
}

/// `1, 2 or 5 to 9`
pub(crate) fn values(domain: &Domain) -> String {
    values_with(domain, "or")
}

pub(crate) fn values_with(domain: &Domain, conjunction: &str) -> String {
    let mut parts = Vec::new();
    for (low, high) in domain.ranges().map(|range| range.into_inner()) {
        match high.abs_diff(low) {
            0 | 1 => parts.extend((low..=high).map(|value| value.to_string())),
            _ if low <= Domain::MIN && high < Domain::MAX => parts.push(format!("{high} or less")),
            _ if high >= Domain::MAX && low > Domain::MIN => parts.push(format!("{low} or more")),
            _ => parts.push(format!("{low} to {high}")),
        }
    }
    if parts.is_empty() { "nothing".to_owned() } else { joined(parts, conjunction) }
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

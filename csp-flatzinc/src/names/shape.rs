//! Recovers index sets and enums, which FlatZinc no longer holds, from declarations in the model.
//!
//! This understands only sums and products of numbers and of names that the same file defines.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::constraints::unescape;
use super::path::Declaration;

/// How many operators and definitions may lie between a bound and its numbers.
const DEPTH: u32 = 8;
/// A longer file is mostly data, and not worth searching.
const MAX_BYTES: u64 = 1 << 20;

/// The text of each model file, without comments. It is empty for a file that cannot be read.
#[derive(Default)]
pub struct Sources(HashMap<String, String>);

/// The names of an enum's values, from 1. It is empty for any other type.
pub type Members = std::sync::Arc<[String]>;

impl Sources {
    /// The text of the file, and that of the type before the declared name.
    fn declared(&mut self, it: Declaration) -> Option<(&str, &str)> {
        let text = &*self.0.entry(it.file.to_owned()).or_insert_with(|| read(it.file));
        let line = text.split_inclusive('\n').take(it.line.checked_sub(1)?).map(str::len).sum();
        let name = line + text[line..].char_indices().nth(it.column.checked_sub(1)?)?.0;
        let item = text[..name].rsplit(';').next().filter(|_| text[name..].starts_with(it.name))?;
        Some((text, item))
    }

    /// Those of a variable, or of the elements of an array.
    pub fn values(&mut self, variable: Declaration) -> Option<Members> {
        let (text, item) = self.declared(variable)?;
        let mut words = item.trim_end().strip_suffix(':')?.split_whitespace().rev();
        words.next().filter(|_| words.next() == Some("var")).and_then(|it| members(it, text))
    }

    /// Those of each index set of an array.
    pub fn indices(&mut self, array: Declaration) -> Option<Vec<Members>> {
        let (text, item) = self.declared(array)?;
        Some(index_sets(item)?.map(|set| members(set, text).unwrap_or_default()).collect())
    }

    /// The first and last index of each dimension of an array, which may be of known `size`.
    pub fn dimensions(
        &mut self,
        array: Declaration,
        size: Option<usize>,
    ) -> Option<Vec<(i64, i64)>> {
        let (text, item) = self.declared(array)?;
        let sets: Vec<_> = index_sets(item)?.map(|set| range(set, text)).collect::<Option<_>>()?;
        let extent = |&(first, last): &(i64, &str)| {
            number(last, text, DEPTH)?.checked_sub(first)?.checked_add(1).filter(|&it| it > 0)
        };
        let known = sets.iter().filter_map(extent).try_fold(1, i64::checked_mul)?;
        // Bounds that come from a data file follow from the size, if they are all the same.
        let unknown: Vec<_> = sets.iter().filter(|set| extent(set).is_none()).collect();
        let side = match (size, &unknown[..]) {
            (None, []) => 1,
            (None, [only]) if *only == &sets[0] => i64::from(i32::MAX),
            (Some(size), _) if unknown.windows(2).all(|pair| pair[0] == pair[1]) => {
                let count = unknown.len() as u32;
                let side = (size as f64 / known as f64).powf(1.0 / f64::from(count.max(1)));
                let side = side.round() as i64;
                (side.checked_pow(count)?.checked_mul(known)? == size as i64).then_some(side)?
            }
            _ => return None,
        };
        let ends =
            |set: &(i64, &str)| Some((set.0, set.0.checked_add(extent(set).unwrap_or(side) - 1)?));
        sets.iter().map(ends).collect()
    }
}

fn read(escaped: &str) -> String {
    let path = unescape(escaped);
    let is_model = Path::new(&path).extension().is_some_and(|it| it == "mzn")
        && fs::metadata(&path).is_ok_and(|it| it.is_file() && it.len() <= MAX_BYTES);
    let bytes = is_model.then(|| fs::read(&path).ok()).flatten().unwrap_or_default();
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.lines().flat_map(|line| [line.split('%').next().unwrap_or_default(), "\n"]).collect()
}

fn index_sets(item: &str) -> Option<impl Iterator<Item = &str>> {
    Some(item.split_once('[')?.1.split_once(']')?.0.split(','))
}

/// From the item that reads `enum name = {…}`, if that is a plain list.
fn members(name: &str, text: &str) -> Option<Members> {
    let list = text.split(';').find_map(|item| {
        let (declared, value) = item.split_once('=')?;
        declared.split_whitespace().eq(["enum", name.trim()]).then_some(value)
    })?;
    let list = list.trim().strip_prefix('{')?.strip_suffix('}')?.trim_end().trim_end_matches(',');
    let member = |it: &str| {
        let is_plain = it.trim().chars().all(|it| it.is_alphanumeric() || it == '_');
        is_plain.then(|| it.trim().to_owned())
    };
    list.split(',').map(member).collect()
}

/// The first index of a set, and the text of its last. An enum's name stands for its size.
fn range<'t>(set: &'t str, text: &'t str) -> Option<(i64, &'t str)> {
    if members(set, text).is_some() {
        return Some((1, set));
    }
    let (first, last) = set.split_once("..").or_else(|| definition(set, text)?.split_once(".."))?;
    Some((number(first, text, DEPTH)?, last.trim()))
}

fn number(expression: &str, text: &str, depth: u32) -> Option<i64> {
    let part = |part| number(part, text, depth.checked_sub(1)?);
    if let Ok(number) = expression.trim().parse() {
        Some(number)
    } else if let Some((left, right)) = expression.rsplit_once('+') {
        part(left)?.checked_add(part(right)?)
    } else if let Some((left, right)) = expression.rsplit_once('-') {
        part(left)?.checked_sub(part(right)?)
    } else if let Some((left, right)) = expression.rsplit_once('*') {
        part(left)?.checked_mul(part(right)?)
    } else if let Some(members) = members(expression, text) {
        Some(members.len() as i64)
    } else {
        part(definition(expression, text)?)
    }
}

/// The right-hand side of the one item that reads `int: name = …` or `set of int: name = …`.
fn definition<'t>(name: &str, text: &'t str) -> Option<&'t str> {
    let mut values = text.split(';').filter_map(|item| {
        let (declared, value) = item.split_once('=')?;
        let (kind, declared) = declared.split_once(':')?;
        (["int", "set of int"].contains(&kind.trim()) && declared.trim() == name.trim())
            .then_some(value)
    });
    values.next().filter(|_| values.next().is_none())
}

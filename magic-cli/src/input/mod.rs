//! Reading what people type or save: `magic.in`, grid files and the values of flags.

pub mod flags;
pub mod grid;
mod labels;
pub mod position;
pub mod puzzle;
mod row;
mod totals;

use std::path::Path;

use anyhow::{Context, Result};
use csp_command::run;

const MAX_MEBIBYTES: usize = 1;

/// Reads a file, or standard input for `-`, and parses it. Any error names the file.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = run::input::read(path, MAX_MEBIBYTES, "a few short lines")?;
    parse(&plain(&text)).with_context(|| run::input::name(path))
}

/// Turns the look-alikes of digits and punctuation into ASCII, and drops invisible marks.
/// Unicode's own folding would go too far: it reads `4²` as 42.
fn plain(text: &str) -> String {
    let fold = |character| match character {
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32),
        '−' | '–' => Some('-'),
        '、' => Some(','),
        '│' => Some('|'),
        '·' => Some('.'),
        '“' | '”' => Some('"'),
        '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
            None
        }
        _ => Some(character),
    };
    text.chars().filter_map(fold).collect()
}

/// A whole number, perhaps written `8.0` as spreadsheets do. `8.000` could be eight thousand.
fn integer(word: &str) -> Option<i64> {
    word.strip_suffix(".00").or(word.strip_suffix(".0")).unwrap_or(word).parse().ok()
}

/// A piece of the user's text, made short and printable for a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

/// The words of a list separated by white space, commas or semicolons.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || matches!(character, ',' | ';'))
        .filter(|word| !word.is_empty())
}

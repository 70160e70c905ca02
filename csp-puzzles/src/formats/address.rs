//! Finds the puzzle in a link, however that was copied.

use percent_encoding::percent_decode_str;

use super::typed::read_sudokus;
use crate::error::{Result, quoted, unreadable};

pub(super) enum Address {
    /// From the genre's name on, not yet percent-decoded.
    Pzpr(String),
    PzprFile(String),
    /// JSON under lz-string.
    Packed(String),
}

pub(super) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(super) fn only_drawings<T>(format: &str) -> Result<T> {
    unreadable(format!(
        "{format} holds only drawings and no rules; use the puzzle's puzz.link, f-puzzles or SudokuMaker link"
    ))
}

/// The text that an address of the workbench holds, such as `https://…/#play/slither/2/1/33`.
pub(super) fn in_workbench(text: &str) -> Option<String> {
    let (site, place) = text.trim().split_once('#')?;
    let (view, puzzle) = place.split_once('/')?;
    let is_own = site.starts_with("http")
        && !site.contains(char::is_whitespace)
        && ["play", "solve", "set", "watch"].contains(&view);
    is_own.then(|| decoded(&String::from_iter(puzzle.split_whitespace())))
}

/// Parts a link from the words before it, as in a message, in Markdown or in a shortcut.
pub(super) fn isolate(text: &str) -> (&str, &str) {
    let Some(start) = ["https://", "http://"].iter().filter_map(|it| text.find(it)).min() else {
        return ("", text);
    };
    let (before, link) = text.split_at(start);
    match before.chars().next_back() {
        Some('(') => (before, link.split(')').next().unwrap_or(link)),
        Some('=') => ("", link.lines().next().unwrap_or(link)),
        _ => (before, link),
    }
}

/// Gives `None` if the text is no link.
pub(super) fn read(text: &str) -> Result<Option<Address>> {
    let text = text.trim_matches(['"', '\'', '<', '>', '`', '“', '”']);
    let mut link = String::from_iter(text.split(['\n', '\r']).map(str::trim));
    if !link.contains('/') && link.to_ascii_lowercase().contains("%2f") {
        link = decoded(&link);
    }
    // On its way through a query, a plus sign may have become a space.
    let packed = |data: &str| {
        Ok(Some(Address::Packed(
            decoded(data.split(['&', '?', '#']).next().unwrap_or_default()).replace(' ', "+"),
        )))
    };
    let Some((site, rest)) = link.split_once(['/', '?']).filter(|it| is_site_or_genre(it.0)) else {
        return if link.starts_with("N4I") { packed(&link) } else { Ok(None) };
    };
    if link.matches("://").count() > 1 {
        return unreadable("found several links, where one is needed");
    } else if !site.contains(['.', ':']) && !link.contains('?') {
        return Ok((site.len() > 1).then_some(Address::Pzpr(link)));
    }
    let (path, query) = link.split_once('?').unwrap_or((&link, ""));
    let parameter = |name| query.split('&').find_map(|it| it.strip_prefix(name));
    if let Some(data) = parameter("load=").or(parameter("puzzle=")) {
        return packed(data);
    } else if path.contains("penpa") {
        return only_drawings("Penpa+");
    } else if path.contains("sudokupad") || path.contains("crackingthecryptic") {
        let after_site = if site.ends_with(':') {
            rest[1..].split_once('/').unwrap_or_default().1
        } else {
            rest
        };
        let id = parameter("puzzleid=").unwrap_or(after_site.trim_start_matches("sudoku/"));
        if let Some(data) = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
            return packed(data);
        } else if id.starts_with("scl") || id.starts_with("ctc") {
            return only_drawings("SudokuPad's `scl` format");
        }
    } else if let Some(data) =
        query.split('&').find(|it| it.contains('/') || it.to_ascii_lowercase().contains("%2f"))
    {
        let data = data.split('#').next().unwrap_or_default();
        let data = if data.contains('/') { data.to_owned() } else { decoded(data) };
        let is_file = data.split('/').take(2).any(|it| it.starts_with("pzprv3"));
        return Ok(Some(if is_file {
            Address::PzprFile(decoded(&data))
        } else {
            Address::Pzpr(data)
        }));
    } else if read_sudokus(query).is_ok() {
        return Ok(None);
    } else if path.contains("puzz.link") || path.contains("pzv.jp") || path.contains("pzprxs") {
        return unreadable("the link is cut short: it has no board");
    }
    unreadable(format!(
        "the link {} holds no puzzle: a short link needs its server, and we use no network. Open it in a browser, and copy the long link from there",
        quoted(&link)
    ))
}

fn is_site_or_genre(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_alphabetic())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || ".:-_".contains(it))
}

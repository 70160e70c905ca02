//! One line of a grid file, cut into cells.

use super::integer;

/// What stands in the place of a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry<'a> {
    /// Nothing between two separators.
    Empty,
    /// `.`, `_` or `?`, or a missing value as R and NumPy write it.
    Blank,
    Number(i64),
    Other(&'a str),
}

impl Entry<'_> {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Other(word) if word.contains(char::is_alphabetic))
    }
}

#[derive(Clone)]
pub struct Row<'a> {
    /// The line of the file, from 1.
    pub line: usize,
    pub entries: Vec<Entry<'a>>,
    /// The most cells that the line could be read as, even if its tabs were taken for padding.
    pub reach: usize,
    /// Whether the line starts and ends with `|`, as a drawn table does.
    pub framed: bool,
    /// How many cells were removed at the start, which messages still count.
    skipped: usize,
}

impl<'a> Row<'a> {
    /// `None` for an empty line, a `# comment`, a Markdown fence or a ruled line.
    pub fn parse(line: usize, text: &'a str) -> Option<Self> {
        let trimmed = text.trim();
        if is_comment(trimmed)
            || trimmed.starts_with("```")
            || is_ruled(trimmed)
            || (trimmed.is_empty() && !text.contains('\t'))
        {
            return None;
        }
        let mut entries = Vec::new();
        for field in fields(text) {
            let field = field.trim();
            let field = field
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                .unwrap_or(field)
                .trim();
            if field.is_empty() {
                entries.push(Entry::Empty);
            }
            entries.extend(field.split_whitespace().map(entry));
        }
        Some(Self {
            line,
            reach: entries.len().max(text.split('\t').count()),
            entries,
            framed: trimmed.len() > 1 && trimmed.starts_with('|') && trimmed.ends_with('|'),
            skipped: 0,
        })
    }

    pub fn is_separators_alone(&self) -> bool {
        self.entries.iter().all(|&entry| entry == Entry::Empty)
    }

    pub fn has_letter(&self) -> bool {
        self.entries.iter().any(Entry::is_word)
    }

    /// The entries within the frame, if there is one.
    pub fn cells(&self) -> &[Entry<'a>] {
        let frame = usize::from(self.framed);
        &self.entries[frame..self.entries.len() - frame]
    }

    pub fn remove_cell(&mut self, at: usize) {
        if at < self.cells().len() {
            self.entries.remove(usize::from(self.framed) + at);
            self.reach -= 1;
            self.skipped += usize::from(at == 0);
        }
    }

    /// Settles that the first `count` cells belong to the grid, even if they are empty.
    pub fn mark_blanks(&mut self, count: usize) {
        let cells = self.entries.iter_mut().skip(usize::from(self.framed)).take(count);
        cells.filter(|entry| **entry == Entry::Empty).for_each(|entry| *entry = Entry::Blank);
    }

    /// The first entry that cannot be a cell, with its column.
    pub fn stray(&self) -> Option<(usize, &'a str)> {
        (1 + self.skipped..).zip(&self.entries).find_map(|(column, entry)| match entry {
            Entry::Other(word) => Some((column, *word)),
            _ => None,
        })
    }
}

/// Cuts at the separators that can enclose an empty cell. Beside other separators, tabs only pad.
fn fields(text: &str) -> Vec<&str> {
    const MARKS: [char; 3] = [',', ';', '|'];
    if text.contains(MARKS) {
        text.split(MARKS).collect()
    } else if text.split('\t').all(|field| field.split_whitespace().nth(1).is_none()) {
        text.split('\t').collect()
    } else {
        vec![text]
    }
}

fn entry(word: &str) -> Entry<'_> {
    let is_marks = word.chars().all(|character| matches!(character, '.' | '_' | '?'));
    if is_marks || matches!(word, "NA" | "NaN" | "nan" | "<NA>") {
        Entry::Blank
    } else {
        integer(word).map_or(Entry::Other(word), Entry::Number)
    }
}

/// The `#` must stand apart, because `#REF!` is a spreadsheet's broken cell.
fn is_comment(text: &str) -> bool {
    text.split(' ').next() == Some("#")
}

/// Such as `+---+---+`, or Markdown's `|---|:-:|`.
fn is_ruled(text: &str) -> bool {
    let drawn = |character: char| {
        matches!(character, '-' | '=' | '+' | ':' | '|' | '─'..='╿') || character.is_whitespace()
    };
    text.chars().all(drawn)
        && ["--", "==", ":-", "-+", "─"].iter().any(|stroke| text.contains(stroke))
}

//! What is wrong with a FlatZinc file, and where.

use std::fmt;

/// A fault in the input. Boxed, so that the parser's results stay small.
#[derive(Debug)]
pub struct InputError(Box<(u32, String)>);

pub type Result<T> = std::result::Result<T, InputError>;

impl InputError {
    #[cold]
    pub fn new(line: u32, cause: impl Into<String>) -> Self {
        Self(Box::new((line, cause.into())))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, cause) = &*self.0;
        write!(f, "line {line}: {cause}")
    }
}

impl std::error::Error for InputError {}

/// Shortens input that a message quotes: one token may be megabytes long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

//! Why a puzzle cannot be read, stated or written.

use std::fmt;

/// Why a puzzle cannot be read, stated or written. Each kind has a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is cut short or damaged, or is in no format that we know.
    Unreadable(String),
    /// It has a genre or a rule that we do not know, without which a verdict would be wrong.
    UnknownRule(String),
    /// It is past a limit on size.
    TooLarge(String),
    /// The format that was asked for cannot hold it.
    Unwritable(String),
    /// No new puzzle can be made as asked.
    Unsettable(String),
    /// A rule that was added to its model is at fault.
    Model(csp_core::Error),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause)
            | Self::TooLarge(cause)
            | Self::Unwritable(cause)
            | Self::Unsettable(cause) => f.write_str(cause),
            Self::UnknownRule(rule) => {
                write!(f, "this puzzle has a rule that we do not know: {rule}")
            }
            Self::Model(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<csp_core::Error> for Error {
    fn from(error: csp_core::Error) -> Self {
        Self::Model(error)
    }
}

pub(crate) fn unreadable<T>(cause: impl Into<String>) -> Result<T> {
    Err(Error::Unreadable(cause.into()))
}

/// A piece of the user's text, made short and printable for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

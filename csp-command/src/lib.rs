//! What this project's commands share. It is no part of the API.

#[cfg(feature = "flags")]
mod flags;
mod linking;
#[cfg(feature = "run")]
#[allow(missing_docs, reason = "it is no part of the API")]
pub mod run;

#[cfg(feature = "flags")]
pub use flags::TraceFlags;
pub use linking::link_statically;

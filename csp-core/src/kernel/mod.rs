//! Domains that shrink and are restored, and propagators that wake when they do.

mod agenda;
mod change;
mod filter;
mod guard;
mod hook;
mod installer;
mod network;
mod queue;
mod reason;
mod store;

pub use change::Change;
pub(crate) use filter::{Filter, Inequality, Priority, Propagated, Rest};
pub(crate) use hook::{Hook, Motive, NoHook};
#[cfg(test)]
pub(crate) use installer::Clauses;
pub(crate) use installer::{Installer, Watching};
pub(crate) use network::Network;
pub(crate) use reason::{Reason, Standing};
pub use store::Conflict;
pub(crate) use store::{Cause, Cell, Entry, Fact, Inbox, Meaning, Position, Store};

// A propagator then needs one import.
pub(crate) use crate::terms::{Comparison, Decision, Literal, Peak, Sense, Var, View};

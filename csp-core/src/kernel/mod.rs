//! Domains that shrink and are restored, and propagators that wake when they do.

mod filter;
mod hook;
mod installer;
mod network;
mod queue;
mod store;

pub use filter::Change;
pub(crate) use filter::{Filter, Priority, Propagated, Rest};
pub(crate) use hook::{Hook, Motive, NoHook};
pub(crate) use installer::Installer;
pub(crate) use network::Network;
pub use store::Conflict;
pub(crate) use store::{Cell, Store};

// A propagator then needs one import.
pub(crate) use crate::terms::{Comparison, Decision, Var, View};

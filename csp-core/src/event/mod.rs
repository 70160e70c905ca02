//! The event engine: a trail, a queue of propagators woken by changes, and depth-first search.
//! It runs any model.

mod brancher;
mod decision;
mod filter;
mod hook;
mod installer;
mod network;
mod queue;
mod ranking;
mod search;
mod store;
mod view;

pub(crate) use decision::{Comparison, Decision};
pub use filter::Change;
pub(crate) use filter::{Filter, Priority, Propagated, Rest};
pub(crate) use hook::{Hook, NoHook, Reason};
pub(crate) use installer::Installer;
pub(crate) use network::Network;
pub(crate) use search::{Goal, Search};
pub use store::Conflict;
pub(crate) use store::{Cell, Store};
pub(crate) use view::{Var, View};

//! How `magic` and `puzzle` run: exit codes, limits, signals, progress, traces and files.

mod args;
mod bar;
pub mod file;
pub mod input;
pub mod overlap;
mod session;
mod signals;
mod status;
pub mod stdout;
mod watchers;

pub use self::args::{EffortArgs, WatchArgs, duration, positive};
pub use self::session::{Session, Stop};
pub use self::status::{Status, main, print_aside, tell, with_flags};

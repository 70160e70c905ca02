//! Putting questions to the engine: limits, progress, and which strategy suits which question.

mod bar;
mod session;
mod signals;
mod squares;
mod watchers;

pub use session::Session;
pub use squares::{Visit, Wanted, for_one_square};
pub use watchers::laid_out;

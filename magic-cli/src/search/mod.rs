//! Putting questions to the engine, each with the strategy that suits it.

mod session;
mod squares;

pub use session::{Session, laid_out};
pub use squares::{Visit, Wanted, for_one_square};

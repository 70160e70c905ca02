//! New puzzles, and what a setter wants to know of one made by hand.

mod asking;
mod booklet;
mod clues;
mod draft;
mod generator;
mod layout;
mod review;
mod start;

pub use self::booklet::Booklet;
pub use self::generator::{Generated, Generator};
pub use self::review::Review;

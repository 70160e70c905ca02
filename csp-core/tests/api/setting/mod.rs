//! Hints, grades, new puzzles and reviews.

pub mod futoshiki;
mod generating;
mod grading;
mod layouts;
mod positions;
mod replay;

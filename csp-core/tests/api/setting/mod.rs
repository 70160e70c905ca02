//! Hints, grades, new puzzles and reviews.

mod futoshiki;
mod generating;
mod grading;
mod positions;
mod replay;

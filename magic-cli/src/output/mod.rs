//! Writing results: where to, in which format, in which order.

pub mod booklet;
pub mod file;
pub mod overlap;
pub mod picture;
pub mod sorter;
pub mod squares;
pub mod stdout;

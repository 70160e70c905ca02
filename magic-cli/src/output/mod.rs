//! Writing results: in which format, and in which order.

pub mod booklet;
pub mod picture;
pub mod sorter;
pub mod squares;

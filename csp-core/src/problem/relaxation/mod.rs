//! The linear relaxation of a problem. Floating point suggests, and integers check: whatever leaves
//! this folder is a sum of whole multiples of rows that hold in every solution.

mod builder;
mod combination;
mod gradient;
mod program;
mod reach;
mod rounding;
mod rows;
mod simplex;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use self::builder::Knowledge;
pub(crate) use self::program::{Program, Solved};
pub(crate) use self::totals::{Implied, Totals};

//! From FlatZinc text to a [`Program`](crate::program::Program), in one pass.

mod arguments;
mod expression;
mod item;
mod lexer;
mod predicate;
#[cfg(test)]
mod tests;

pub use item::parse;
pub use lexer::{Lexer, Token};

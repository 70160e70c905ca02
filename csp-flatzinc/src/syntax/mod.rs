//! From FlatZinc text to a [`Program`](crate::program::Program), in one pass.

mod declaration;
mod expression;
mod item;
mod lexer;
#[cfg(test)]
mod tests;

pub use item::parse;
pub use lexer::{Lexer, Token};

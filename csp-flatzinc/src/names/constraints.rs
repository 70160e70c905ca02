//! What to call a constraint.

use super::path::place_in_model;
use crate::program::Origin;
use crate::syntax::{Lexer, Token};

/// The modeller's name for a constraint, or else its place in the model, or else in the FlatZinc.
/// Explanations and profiles treat all the items of one name as one constraint.
///
/// This reads the item again: most runs need no names, so the parser keeps none.
pub fn constraint_name(origin: Origin) -> String {
    let (mut predicate, mut name, mut place, mut annotation) = (None, None, None, "");
    let mut lexer = Lexer::new(origin.text).ok();
    while let Some(token) = lexer.as_ref().map(Lexer::peek).filter(|&token| token != Token::End) {
        match (annotation, token) {
            (_, Token::Word(word)) => (predicate, annotation) = (predicate.or(Some(word)), word),
            ("mzn_constraint_name", Token::Text(text)) => name = Some(unescape(text)),
            ("mzn_expression_name", Token::Text(text)) => _ = name.get_or_insert(unescape(text)),
            ("mzn_path", Token::Text(text)) => place = place_in_model(&unescape(text)),
            _ => {}
        }
        lexer.take_if(|lexer| lexer.advance().is_err());
    }
    let item = || format!("{} at FlatZinc line {}", predicate.unwrap_or_default(), origin.line);
    name.or(place).unwrap_or_else(item)
}

/// The text of a string on one line, since names end up in comments and tables.
pub fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    let mut plain = String::new();
    while let Some(character) = characters.next() {
        plain.push(match character {
            '\\' => characters.next().filter(|escaped| !"ntr".contains(*escaped)).unwrap_or(' '),
            other => other,
        });
    }
    plain
}

//! What MiniZinc's annotations say about where a constraint came from.

use std::path::Path;

use crate::program::Origin;
use crate::syntax::{Lexer, Token};

pub struct Source {
    /// The name that the modeller gave it.
    pub name: Option<String>,
    pub place: String,
}

impl Source {
    /// Reads the item again: most runs need no names, so the parser keeps none.
    pub fn of(origin: Origin) -> Self {
        let (mut name, mut place, mut annotation) = (None, None, "");
        let mut lexer = Lexer::new(origin.text).ok();
        while let Some(token) = lexer.as_ref().map(Lexer::peek).filter(|&it| it != Token::End) {
            match (annotation, token) {
                (_, Token::Word(word)) => annotation = word,
                ("mzn_constraint_name", Token::Text(text)) => name = Some(unescape(text)),
                ("mzn_expression_name", Token::Text(text)) => {
                    _ = name.get_or_insert(unescape(text))
                }
                ("mzn_path", Token::Text(text)) => place = place_in_model(&unescape(text)),
                _ => {}
            }
            lexer.take_if(|lexer| lexer.advance().is_err());
        }
        Self { name, place: place.unwrap_or_else(|| format!("FlatZinc line {}", origin.line)) }
    }
}

/// The text of a string on one line, since names end up in comments and tables.
fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    let mut plain = String::new();
    while let Some(character) = characters.next() {
        plain.push(match character {
            '\\' => characters.next().filter(|escaped| !"ntr".contains(*escaped)).unwrap_or(' '),
            other => other,
        });
    }
    plain.replace(char::is_control, " ")
}

/// A path is a call stack, `file|line|column|line|column|what;…`, in which `what` may bind a loop
/// variable. This gives the innermost line in the outermost file, and that file's bindings.
fn place_in_model(path: &str) -> Option<String> {
    let frames = path.split(';').filter_map(|frame| match Vec::from_iter(frame.split('|'))[..] {
        [file, line, _, _, _, what, ..] if !file.is_empty() => Some((file, line, what)),
        _ => None,
    });
    let (model, ..) = frames.clone().next()?;
    let own = frames.filter(|frame| frame.0 == model);
    let (_, line, _) = own.clone().next_back()?;
    let bindings = own.filter(|frame| frame.2.contains('=')).flat_map(|frame| [", ", frame.2]);
    let file = Path::new(model).file_name()?.display();
    Some(format!("{file}:{line}{}", String::from_iter(bindings)))
}

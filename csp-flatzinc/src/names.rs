//! What to call variables and constraints, as near to the MiniZinc model as the file allows.

use std::path::Path;

use crate::program::{Origin, Output, Program};
use crate::syntax::{Lexer, Token};

/// A name for each variable: its place in an output, such as `grid[2,3]`, or else as declared.
pub fn variable_names(program: &Program) -> Vec<String> {
    let mut names: Vec<_> = program.variables.iter().map(|it| it.name.to_owned()).collect();
    for output in program.outputs.iter().rev() {
        for (position, term) in output.terms.iter().enumerate().rev() {
            if let Some(index) = term.variable() {
                names[index] = element_name(output, position);
            }
        }
    }
    names
}

pub fn element_name(output: &Output, position: usize) -> String {
    let (mut indices, mut position) = (Vec::new(), position as i64);
    for (first, last) in output.dimensions.iter().rev() {
        let extent = last - first + 1;
        indices.push((first + position % extent).to_string());
        position /= extent;
    }
    indices.reverse();
    let name = output.name;
    if indices.is_empty() { name.to_owned() } else { format!("{name}[{}]", indices.join(",")) }
}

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
fn unescape(text: &str) -> String {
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

//! Reads the items of a file: declarations, constraints and the goal.

use csp_core::Consistency;

use super::Token::{self, Mark, Word};
use super::expression::Reader;
use crate::error::{InputError, Result};
use crate::program::{Annotation, Constraint, Goal, Guard, Origin, Program, Term, Type, Value};

pub const NO_SETS: &str = "set variables must be turned into Booleans by the solver's library: \
                       compile the model with `minizinc --solver csp`";

pub fn parse(source: &str) -> Result<Program<'_>> {
    let mut parser =
        Parser { reader: Reader::new(source)?, program: Program::default(), arguments: Vec::new() };
    loop {
        match parser.reader.lexer.peek() {
            Word("constraint") => parser.constraint()?,
            Word("var" | "array" | "int" | "bool" | "float" | "set") => parser.declaration()?,
            Word("predicate") => parser.skip_predicate()?,
            Word("solve") => break,
            Token::End => return Err(parser.reader.lexer.expected("a solve item")),
            _ => {
                let items = "a FlatZinc declaration, constraint or solve item";
                return Err(parser.reader.lexer.expected(items));
            }
        }
        parser.reader.lexer.expect(Mark(b';'))?;
    }
    parser.goal()?;
    parser.reader.lexer.expect(Mark(b';'))?;
    match parser.reader.lexer.peek() {
        Token::End => Ok(parser.program),
        _ => Err(parser.reader.lexer.expected("nothing after the solve item")),
    }
}

pub struct Parser<'a> {
    pub reader: Reader<'a>,
    pub program: Program<'a>,
    /// Reused for each constraint.
    arguments: Vec<Value>,
}

impl<'a> Parser<'a> {
    /// A declaration proves nothing: a predicate is judged where it is used.
    fn skip_predicate(&mut self) -> Result<()> {
        let lexer = &mut self.reader.lexer;
        lexer.advance()?;
        lexer.word()?;
        lexer.expect(Mark(b'('))?;
        while !matches!(lexer.peek(), Mark(b')' | b';') | Token::End) {
            lexer.advance()?;
        }
        lexer.expect(Mark(b')'))
    }

    fn constraint(&mut self) -> Result<()> {
        let Self { reader, program, arguments } = self;
        reader.lexer.advance()?;
        let (line, start) = (reader.lexer.line(), reader.lexer.offset());
        let name = reader.lexer.word()?;
        reader.lexer.expect(Mark(b'('))?;
        arguments.clear();
        reader.list(b')', |reader| reader.value().map(|value| arguments.push(value)))?;
        if arguments.iter().any(|value| matches!(value, Value::SetVariable)) {
            return Err(InputError::new(line, NO_SETS));
        }

        let (mut consistency, mut defines) = (Consistency::Auto, None);
        reader.annotations(|annotation| {
            let Annotation::Call(name, arguments) = annotation else { return };
            if let ("defines_var", [Annotation::Value(Value::Scalar(_, term))]) =
                (name, &arguments[..])
            {
                defines = term.variable();
            }
            consistency = match name {
                "domain" | "domain_propagation" => Consistency::Domain,
                "bounds" | "bounds_propagation" | "boundsZ" | "boundsR" | "boundsD" => {
                    Consistency::Bounds
                }
                "value_propagation" => Consistency::Value,
                _ => consistency,
            };
        })?;
        let origin = Origin { line, text: reader.lexer.since(start) };
        let (predicate, guard) = split_guard(name, arguments)
            .ok_or_else(|| origin.needs("a Boolean as its last argument"))?;
        let arguments = arguments.drain(..).collect();
        program.constraints.push(Constraint {
            predicate,
            arguments,
            guard,
            defines,
            consistency,
            origin,
        });
        Ok(())
    }

    fn goal(&mut self) -> Result<()> {
        let Self { reader, program, .. } = self;
        reader.lexer.advance()?;
        reader.annotations(|annotation| program.search.push(annotation))?;
        let goal = match reader.lexer.peek() {
            Word("satisfy") => return reader.lexer.advance(),
            Word("minimize") => Goal::Minimize,
            Word("maximize") => Goal::Maximize,
            _ => return Err(reader.lexer.expected("`satisfy`, `minimize` or `maximize`")),
        };
        reader.lexer.advance()?;
        program.goal = goal(match reader.value()? {
            Value::Scalar(Type::Float, Term::Constant(_)) => Term::Constant(0),
            Value::Scalar(_, objective) => objective,
            _ => return Err(reader.lexer.error("the objective must be an integer or a float")),
        });
        Ok(())
    }
}

/// Takes the truth value, where there is one, out of a predicate's name and arguments.
fn split_guard<'a>(name: &'a str, arguments: &mut Vec<Value>) -> Option<(&'a str, Guard)> {
    let count = arguments.len();
    let mut last = || match arguments.pop()? {
        Value::Scalar(Type::Bool, term) => Some(term),
        _ => None,
    };
    Some(match (name.strip_suffix("_reif"), name.strip_suffix("_imp"), (name, count)) {
        (Some(stem), ..) => (stem, Guard::Iff(last()?)),
        (_, Some(stem), _) => (stem, Guard::If(last()?)),
        (
            ..,
            ("array_bool_or" | "array_bool_and", 2) | ("bool_or" | "bool_and" | "bool_xor", 3),
        ) => (name, Guard::Iff(last()?)),
        _ => (name, Guard::Always),
    })
}

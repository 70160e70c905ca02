//! Reads literals, names and annotations.

use csp_core::Domain;

use foldhash::HashMap;

use super::lexer::Token::{DoubleColon, DoubleDot, Mark};
use super::{Lexer, Token};
use crate::error::{InputError, Result, excerpt};
use crate::limits;
use crate::program::{Annotation, Term, Type, Value};

/// The annotations whose arguments matter. Those of any other may hold what no constraint can.
const READ_ANNOTATIONS: [&str; 18] = [
    "defines_var",
    "mzn_path",
    "output_array",
    "int_search",
    "bool_search",
    "seq_search",
    "warm_start",
    "warm_start_array",
    "goal_hierarchy",
    "min_goal",
    "max_goal",
    "int_min_goal",
    "int_max_goal",
    "sat_goal",
    "restart_constant",
    "restart_linear",
    "restart_geometric",
    "restart_luby",
];

/// The tokens still to come, and the meaning of each name declared so far.
pub struct Reader<'a> {
    pub lexer: Lexer<'a>,
    names: HashMap<&'a str, Value>,
    /// Array elements reached through names so far.
    operands: usize,
    /// Reused for each array literal.
    elements: Vec<Term>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let lexer = Lexer::new(source)?;
        Ok(Self { lexer, names: HashMap::default(), operands: 0, elements: Vec::new() })
    }

    pub fn declare(&mut self, name: &'a str, value: Value, line: u32) -> Result<()> {
        match self.names.insert(name, value) {
            None => Ok(()),
            Some(_) => Err(InputError::new(line, format!("`{}` is declared twice", excerpt(name)))),
        }
    }

    /// Reads comma-separated items up to and including the mark `close`.
    pub fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.lexer.accept(Mark(close))? {
            item(self)?;
            if !self.lexer.accept(Mark(b','))? && self.lexer.peek() != Mark(close) {
                return Err(self.lexer.expected(format_args!("`,` or {}", Mark(close))));
            }
        }
        Ok(())
    }

    pub fn value(&mut self) -> Result<Value> {
        if self.lexer.accept(Mark(b'['))? { self.array() } else { self.basic_value() }
    }

    fn array(&mut self) -> Result<Value> {
        self.elements.clear();
        let (mut kind, mut others) = (None, false);
        self.list(b']', |reader| {
            match reader.basic_value()? {
                Value::Scalar(found, term) if *kind.get_or_insert(found) == found => {
                    reader.elements.push(term);
                }
                Value::Scalar(..) => {
                    return Err(reader.lexer.error(
                        "an array mixes integers and Booleans, or one of those and floats",
                    ));
                }
                Value::Array(..) => return Err(reader.lexer.error("arrays cannot be nested")),
                _ => others = true,
            }
            Ok(())
        })?;
        let array = || Value::Array(kind.unwrap_or(Type::Int), self.elements[..].into());
        Ok(if others { Value::Other } else { array() })
    }

    fn basic_value(&mut self) -> Result<Value> {
        let value = match self.lexer.peek() {
            Token::Int(_) => {
                return Ok(match self.int_or_range()? {
                    (value, None) => Value::Scalar(Type::Int, Term::Constant(value)),
                    (min, Some(max)) => Value::Set(Domain::from(min..=max)),
                });
            }
            Token::Float(value) => return self.float_or_range(value),
            Mark(b'{') => return self.set(),
            Token::Text(text) => Value::Text(text.into()),
            Token::Word("true") => Value::Scalar(Type::Bool, Term::Constant(1)),
            Token::Word("false") => Value::Scalar(Type::Bool, Term::Constant(0)),
            Token::Word(name) => match self.names.get(name) {
                Some(value) => value.clone(),
                None => return Err(self.undeclared(name)),
            },
            _ => return Err(self.lexer.expected("a value")),
        };
        self.lexer.advance()?;
        self.subscripted(value)
    }

    #[cold]
    fn undeclared(&mut self, name: &str) -> InputError {
        let error = self.lexer.error(format!("`{}` is not declared", excerpt(name)));
        let cut_short = self.lexer.advance().is_ok() && self.lexer.peek() == Token::End;
        if cut_short { self.lexer.expected("the rest of the item") } else { error }
    }

    /// Applies a subscript, if one follows the name that stood for `value`.
    fn subscripted(&mut self, value: Value) -> Result<Value> {
        let Value::Array(kind, terms) = &value else { return Ok(value) };
        if !self.lexer.accept(Mark(b'['))? {
            self.operands += terms.len();
            if self.operands > limits::OPERANDS {
                let limit = limits::OPERANDS;
                return Err(self
                    .lexer
                    .error(format!("the model uses over {limit} array elements")));
            }
            return Ok(value);
        }
        let index = self.lexer.int()?;
        let Some(&term) = usize::try_from(index - 1).ok().and_then(|at| terms.get(at)) else {
            return Err(self.lexer.error(format!("index {index} is outside 1..{}", terms.len())));
        };
        self.lexer.expect(Mark(b']'))?;
        Ok(Value::Scalar(*kind, term))
    }

    fn int_or_range(&mut self) -> Result<(i64, Option<i64>)> {
        let first = self.lexer.int()?;
        Ok((first, if self.lexer.accept(DoubleDot)? { Some(self.lexer.int()?) } else { None }))
    }

    fn float_or_range(&mut self, value: f64) -> Result<Value> {
        self.lexer.advance()?;
        if !self.lexer.accept(DoubleDot)? {
            return Ok(Value::Scalar(Type::Float, Term::float(value)));
        }
        let Token::Float(_) = self.lexer.peek() else { return Err(self.lexer.expected("a float")) };
        self.lexer.advance()?;
        Ok(Value::Other)
    }

    fn set(&mut self) -> Result<Value> {
        self.lexer.advance()?;
        let (mut values, mut floats) = (Vec::new(), false);
        self.list(b'}', |reader| {
            if let Token::Float(_) = reader.lexer.peek() {
                floats = true;
                return reader.lexer.advance();
            }
            reader.lexer.int().map(|value| values.push(value))
        })?;
        Ok(if floats { Value::Other } else { Value::Set(values.into()) })
    }

    /// Hands each `:: annotation` that follows to `note`.
    pub fn annotations(&mut self, mut note: impl FnMut(Annotation<'a>)) -> Result<()> {
        while self.lexer.accept(DoubleColon)? {
            let name = self.lexer.word()?;
            note(self.call(name, 0)?);
        }
        Ok(())
    }

    fn call(&mut self, name: &'a str, depth: usize) -> Result<Annotation<'a>> {
        let mut arguments = Vec::new();
        if self.lexer.accept(Mark(b'('))? {
            match READ_ANNOTATIONS.contains(&name) {
                true => arguments = self.nested(b')', depth)?,
                false => self.skip_arguments(depth)?,
            }
        }
        Ok(Annotation::Call(name, arguments))
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        let too_deep = || self.lexer.error(format!("an annotation is nested over {depth} deep"));
        if depth < limits::NESTING { Ok(()) } else { Err(too_deep()) }
    }

    /// Skips to the end of a bracket that is open, whatever it holds.
    fn skip_arguments(&mut self, depth: usize) -> Result<()> {
        let mut open = 1;
        while open > 0 {
            match self.lexer.peek() {
                Mark(b'(' | b'[' | b'{') => {
                    self.check_depth(depth + open)?;
                    open += 1;
                }
                Mark(b')' | b']' | b'}') => open -= 1,
                Mark(b';') | Token::End => return Err(self.lexer.expected(Mark(b')'))),
                _ => {}
            }
            self.lexer.advance()?;
        }
        Ok(())
    }

    fn nested(&mut self, close: u8, depth: usize) -> Result<Vec<Annotation<'a>>> {
        self.check_depth(depth)?;
        let mut items = Vec::new();
        self.list(close, |reader| reader.argument(depth + 1).map(|item| items.push(item)))?;
        Ok(items)
    }

    fn argument(&mut self, depth: usize) -> Result<Annotation<'a>> {
        match self.lexer.peek() {
            Mark(b'[') => {
                self.lexer.advance()?;
                self.nested(b']', depth).map(Annotation::List)
            }
            Token::Text(text) => self.lexer.advance().map(|()| Annotation::Text(text)),
            Token::Int(_) => Ok(match self.int_or_range()? {
                (value, None) => Annotation::Value(Value::Scalar(Type::Int, Term::Constant(value))),
                (first, Some(last)) => Annotation::Range(first, last),
            }),
            Token::Word(name) if name != "true" && name != "false" => {
                self.lexer.advance()?;
                match self.names.get(name) {
                    Some(value) if self.lexer.peek() != Mark(b'(') => {
                        self.subscripted(value.clone()).map(Annotation::Value)
                    }
                    _ => self.call(name, depth),
                }
            }
            _ => self.basic_value().map(Annotation::Value),
        }
    }
}

//! Reads the items of a file: declarations, constraints and the goal.

use csp_core::{Consistency, Domain};

use super::Token::{self, DoubleDot, Mark, Word};
use super::expression::Reader;
use super::predicate;
use crate::error::{InputError, Result, excerpt};
use crate::limits;
use crate::program::{
    Annotation, Constraint, Goal, Guard, Origin, Output, Program, Relation, Term, Terms, Type,
    Value, Variable, bounds_of,
};

const NO_FLOATS: &str = "float variables are not supported";
const NO_SETS: &str = "set variables must be turned into Booleans by the solver's library: \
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

struct Parser<'a> {
    reader: Reader<'a>,
    program: Program<'a>,
    /// Reused for each constraint.
    arguments: Vec<Value>,
}

/// The type of a parameter or variable, or of the elements of an array.
enum Declared {
    Parameter(Type),
    SetParameter,
    FloatParameter,
    Variable(Type, Domain),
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

    fn declaration(&mut self) -> Result<()> {
        let (line, start) = (self.reader.lexer.line(), self.reader.lexer.offset());
        let length = self.array_length()?;
        let declared = self.declared_type()?;
        self.reader.lexer.expect(Mark(b':'))?;
        let name = self.reader.lexer.word()?;
        let origin = Origin { line, text: self.reader.lexer.since(start) };
        let fault = |cause: &str| InputError::new(line, format!("`{}` {cause}", excerpt(name)));

        let (mut defined, mut introduced, mut output) = (false, false, None);
        self.reader.annotations(|annotation| match annotation {
            Annotation::Call("is_defined_var", _) => defined = true,
            Annotation::Call("var_is_introduced", _) => introduced = true,
            Annotation::Call("output_var" | "output_array", arguments) => output = Some(arguments),
            _ => {}
        })?;

        let value = if self.reader.lexer.accept(Mark(b'='))? {
            let value = self.reader.value()?;
            let value = conform(value, &declared, length).map_err(|cause| fault(&cause))?;
            if let Declared::Variable(_, domain) = &declared {
                self.restrict(&value, domain, origin);
            }
            value
        } else if let Declared::Variable(kind, domain) = declared {
            let first = self.program.variables.len();
            let end = first.saturating_add(length.unwrap_or(1));
            if end > limits::VARIABLES {
                return Err(fault(&format!("passes the limit of {} variables", limits::VARIABLES)));
            }
            let variable = || Variable { name, kind, domain: domain.clone(), defined, introduced };
            self.program.variables.resize_with(end, variable);
            match length {
                Some(_) => Value::Array(kind, (first..end).map(Term::Variable).collect()),
                None => Value::Scalar(kind, Term::Variable(first)),
            }
        } else {
            return Err(self.reader.lexer.expected("`=` and the parameter's value"));
        };

        if let Some(arguments) = output {
            let output = output_of(name, &value, &arguments);
            let misfit = || fault("has an output annotation that does not fit its shape");
            self.program.outputs.push(output.ok_or_else(misfit)?);
        }
        self.reader.declare(name, value, line)
    }

    /// Reads `array [1..n] of`, if it is there.
    fn array_length(&mut self) -> Result<Option<usize>> {
        let lexer = &mut self.reader.lexer;
        if !lexer.accept(Word("array"))? {
            return Ok(None);
        }
        [Mark(b'['), Token::Int(1), DoubleDot].into_iter().try_for_each(|t| lexer.expect(t))?;
        let length = usize::try_from(lexer.int()?.max(0)).unwrap_or(usize::MAX);
        [Mark(b']'), Word("of")].into_iter().try_for_each(|token| lexer.expect(token))?;
        Ok(Some(length))
    }

    fn declared_type(&mut self) -> Result<Declared> {
        let lexer = &mut self.reader.lexer;
        let declared = match (lexer.accept(Word("var"))?, lexer.peek()) {
            (false, Word("int")) => Declared::Parameter(Type::Int),
            (false, Word("bool")) => Declared::Parameter(Type::Bool),
            (false, Word("float")) => Declared::FloatParameter,
            (false, Word("set")) => {
                lexer.advance()?;
                lexer.expect(Word("of"))?;
                if !matches!(lexer.peek(), Word("int" | "float")) {
                    return Err(lexer.expected("`int`"));
                }
                Declared::SetParameter
            }
            (true, Word("int")) => Declared::Variable(Type::Int, Domain::from(i64::MIN..=i64::MAX)),
            (true, Word("bool")) => Declared::Variable(Type::Bool, Domain::from(0..=1)),
            (true, Word("float") | Token::Float(_)) => return Err(lexer.error(NO_FLOATS)),
            (true, Word("set")) => return Err(lexer.error(NO_SETS)),
            (true, Token::Int(_) | Mark(b'{')) => {
                return match self.reader.value()? {
                    Value::Set(domain) => Ok(Declared::Variable(Type::Int, domain)),
                    Value::Other => Err(self.reader.lexer.error(NO_FLOATS)),
                    _ => Err(self.reader.lexer.expected(DoubleDot)),
                };
            }
            _ => return Err(lexer.expected("a type")),
        };
        lexer.advance()?;
        Ok(declared)
    }

    /// Holds the right-hand side of a declaration to the declared domain.
    fn restrict(&mut self, value: &Value, domain: &Domain, origin: Origin<'a>) {
        let terms = match value {
            Value::Scalar(_, term) => std::slice::from_ref(term),
            Value::Array(_, terms) => terms,
            _ => &[],
        };
        for &term in terms {
            if let Some(index) = term.variable() {
                let variable = &mut self.program.variables[index];
                variable.domain = variable.domain.intersection(domain);
            } else if term.constant().is_some_and(|value| !domain.contains(value)) {
                let (relation, guard) = (Relation::AnyOf(Terms::default()), Guard::Always);
                self.program.constraints.push(Constraint {
                    relation,
                    guard,
                    consistency: Consistency::Auto,
                    origin,
                });
            }
        }
    }

    fn constraint(&mut self) -> Result<()> {
        let Self { reader, program, arguments } = self;
        reader.lexer.advance()?;
        let (line, start) = (reader.lexer.line(), reader.lexer.offset());
        let name = reader.lexer.word()?;
        reader.lexer.expect(Mark(b'('))?;
        arguments.clear();
        reader.list(b')', |reader| reader.value().map(|value| arguments.push(value)))?;
        let (relation, guard) =
            predicate::decode(name, arguments).map_err(|cause| InputError::new(line, cause))?;

        let mut consistency = Consistency::Auto;
        reader.annotations(|annotation| {
            let Annotation::Call(name, _) = annotation else { return };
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
        program.constraints.push(Constraint { relation, guard, consistency, origin });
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
        let Value::Scalar(_, objective) = reader.value()? else {
            return Err(reader.lexer.error("the objective must be an integer"));
        };
        program.goal = goal(objective);
        Ok(())
    }
}

/// Checks the right-hand side of a declaration against its type.
fn conform(
    value: Value,
    declared: &Declared,
    length: Option<usize>,
) -> std::result::Result<Value, String> {
    use Declared::{FloatParameter, Parameter, SetParameter, Variable};
    let allowed = |term: &Term| matches!(declared, Variable(..)) || term.constant().is_some();
    match (declared, length, value) {
        (Parameter(kind) | Variable(kind, _), None, Value::Scalar(found, term))
            if found == *kind && allowed(&term) =>
        {
            Ok(Value::Scalar(found, term))
        }
        (_, Some(length), Value::Array(_, terms)) if terms.len() != length => {
            Err(format!("is declared with {length} elements, but given {}", terms.len()))
        }
        (Parameter(kind) | Variable(kind, _), Some(_), Value::Array(found, terms))
            if (found == *kind || terms.is_empty()) && terms.iter().all(allowed) =>
        {
            Ok(Value::Array(*kind, terms))
        }
        (SetParameter, None, value @ Value::Set(_))
        | (FloatParameter, None, value @ Value::Float(_)) => Ok(value),
        (SetParameter, _, Value::Other) | (SetParameter, Some(0), Value::Array(..)) => {
            Ok(Value::Other)
        }
        (FloatParameter, ..) => Ok(Value::Other),
        _ => Err("is given a value of another type".to_owned()),
    }
}

/// Makes sense of `output_var`, which has no arguments, or `output_array([1..2, 1..3])`.
fn output_of<'a>(name: &'a str, value: &Value, arguments: &[Annotation]) -> Option<Output<'a>> {
    match (value, arguments) {
        (&Value::Scalar(kind, term), []) => {
            Some(Output { name, kind, dimensions: Vec::new(), terms: [term].into() })
        }
        (Value::Array(kind, terms), [Annotation::List(ranges)]) if !ranges.is_empty() => {
            let dimension = |range: &Annotation| match range {
                Annotation::Range(first, last) => Some((*first, *last)),
                Annotation::Value(Value::Set(set)) => Some(bounds_of(set).unwrap_or((1, 0))),
                _ => None,
            };
            let dimensions: Vec<_> = ranges.iter().map(dimension).collect::<Option<_>>()?;
            let extent = |&(first, last): &(i64, i64)| last.saturating_sub(first - 1).max(0);
            let size = dimensions.iter().map(extent).fold(1, i64::saturating_mul);
            (usize::try_from(size) == Ok(terms.len())).then(|| Output {
                name,
                kind: *kind,
                dimensions,
                terms: terms.clone(),
            })
        }
        _ => None,
    }
}

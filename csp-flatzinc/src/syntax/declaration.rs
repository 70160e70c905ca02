//! Reads the declaration of a parameter, a variable or an array.

use csp_core::{Consistency, Domain};

use super::Token::{self, DoubleDot, Mark, Word};
use super::item::{NO_SETS, Parser};
use crate::error::{InputError, Result, excerpt};
use crate::limits;
use crate::program::{
    Annotation, Constraint, Guard, Origin, Output, Term, Type, Value, Variable, bounds_of,
    is_made_up,
};

/// The type of a parameter or variable, or of the elements of an array.
enum Declared {
    Parameter(Type),
    SetParameter,
    Variable(Type, Domain),
    /// With its bounds, if it has any.
    FloatVariable(Option<[f64; 2]>),
    SetVariable,
}

impl<'a> Parser<'a> {
    pub fn declaration(&mut self) -> Result<()> {
        let (line, start) = (self.reader.lexer.line(), self.reader.lexer.offset());
        let length = self.array_length()?;
        let declared = self.declared_type()?;
        self.reader.lexer.expect(Mark(b':'))?;
        let name = self.reader.lexer.word()?;
        let origin = Origin { line, text: self.reader.lexer.since(start) };
        let fault = |cause: &str| InputError::new(line, format!("`{}` {cause}", excerpt(name)));

        let (mut defined, mut introduced, mut output, mut path) = (false, false, None, "");
        self.reader.annotations(|annotation| match annotation {
            Annotation::Call("is_defined_var", _) => defined = true,
            Annotation::Call("var_is_introduced", _) => introduced = true,
            Annotation::Call("output_var" | "output_array", arguments) => output = Some(arguments),
            Annotation::Call("mzn_path", arguments) => {
                if let [Annotation::Text(text)] = arguments[..] {
                    path = text;
                }
            }
            _ => {}
        })?;

        let domain = match &declared {
            Declared::Variable(kind, domain) => Some((*kind, domain.clone())),
            Declared::FloatVariable(_) => Some((Type::Float, Domain::from([0]))),
            _ => None,
        };
        let value = if self.reader.lexer.accept(Mark(b'='))? {
            conform(self.reader.value()?, &declared, length).map_err(|cause| fault(&cause))?
        } else if let Declared::SetVariable = declared {
            Value::SetVariable
        } else if let Some((kind, domain)) = domain {
            let first = self.program.variables.len();
            let end = first.saturating_add(length.unwrap_or(1));
            if end > limits::VARIABLES {
                return Err(fault(&format!("passes the limit of {} variables", limits::VARIABLES)));
            }
            let variable =
                || Variable { name, kind, domain: domain.clone(), defined, introduced, line, path };
            self.program.variables.resize_with(end, variable);
            match length {
                Some(_) => Value::Array(kind, (first..end).map(Term::Variable).collect()),
                None => Value::Scalar(kind, Term::Variable(first)),
            }
        } else {
            return Err(self.reader.lexer.expected("`=` and the parameter's value"));
        };

        self.restrict(&value, &declared, origin);
        if let (Declared::SetVariable, Some(_)) = (&declared, &output) {
            return Err(InputError::new(line, NO_SETS));
        } else if let Some(arguments) = output {
            let output = output_of(name, &value, &arguments);
            let misfit = || fault("has an output annotation that does not fit its shape");
            self.program.outputs.push(output.ok_or_else(misfit)?);
        } else if let (Declared::Variable(..), Value::Array(_, terms)) = (&declared, &value)
            && !is_made_up(name)
        {
            self.program.arrays.push((name, terms.clone()));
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
            (false, Word("float")) => Declared::Parameter(Type::Float),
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
            (true, Word("float")) => Declared::FloatVariable(None),
            (true, Token::Float(min)) => {
                lexer.advance()?;
                lexer.expect(DoubleDot)?;
                let Token::Float(max) = lexer.peek() else { return Err(lexer.expected("a float")) };
                Declared::FloatVariable(Some([min, max]))
            }
            (true, Word("set")) => {
                while !matches!(lexer.peek(), Mark(b':' | b';') | Token::End) {
                    lexer.advance()?;
                }
                return Ok(Declared::SetVariable);
            }
            (true, Token::Int(_) | Mark(b'{')) => {
                return match self.reader.value()? {
                    Value::Set(domain) => Ok(Declared::Variable(Type::Int, domain)),
                    Value::Other => {
                        Err(self.reader.lexer.error("a float's domain must be a range"))
                    }
                    _ => Err(self.reader.lexer.expected(DoubleDot)),
                };
            }
            _ => return Err(lexer.expected("a type")),
        };
        lexer.advance()?;
        Ok(declared)
    }

    /// Holds what a declaration stands for to the declared domain.
    fn restrict(&mut self, value: &Value, declared: &Declared, origin: Origin<'a>) {
        let terms = match value {
            Value::Scalar(_, term) => std::slice::from_ref(term),
            Value::Array(_, terms) => terms,
            _ => &[],
        };
        let mut require = |predicate, arguments: [Value; 2]| {
            self.program.constraints.push(Constraint {
                predicate,
                arguments: arguments.into(),
                guard: Guard::Always,
                defines: None,
                consistency: Consistency::Auto,
                origin,
            });
        };
        for &term in terms {
            match (declared, term) {
                (Declared::Variable(_, domain), Term::Variable(index)) => {
                    let variable = &mut self.program.variables[index];
                    variable.domain = variable.domain.intersection(domain);
                }
                (Declared::Variable(_, domain), Term::Constant(value))
                    if !domain.contains(value) =>
                {
                    require("set_in", [Value::Scalar(Type::Int, term), Value::Set(domain.clone())]);
                }
                (&Declared::FloatVariable(Some(bounds)), _) => {
                    let [min, max] = bounds.map(Term::float);
                    let float = |term| Value::Scalar(Type::Float, term);
                    require("float_bound", [min, term].map(float));
                    require("float_bound", [term, max].map(float));
                }
                _ => {}
            }
        }
    }
}

/// Checks the right-hand side of a declaration against its type.
fn conform(
    value: Value,
    declared: &Declared,
    length: Option<usize>,
) -> std::result::Result<Value, String> {
    use Declared::{FloatVariable, Parameter, SetParameter, SetVariable, Variable};
    let kind = match declared {
        Parameter(kind) | Variable(kind, _) => Some(*kind),
        FloatVariable(_) => Some(Type::Float),
        SetParameter | SetVariable => None,
    };
    let allowed = |term: &Term| !matches!(declared, Parameter(_)) || term.constant().is_some();
    match (declared, length, value) {
        (_, None, Value::Scalar(found, term)) if kind == Some(found) && allowed(&term) => {
            Ok(Value::Scalar(found, term))
        }
        (_, Some(length), Value::Array(_, terms)) if terms.len() != length => {
            Err(format!("is declared with {length} elements, but given {}", terms.len()))
        }
        (_, Some(_), Value::Array(found, terms))
            if (kind == Some(found) || terms.is_empty()) && terms.iter().all(allowed) =>
        {
            Ok(kind.map_or(Value::Other, |kind| Value::Array(kind, terms)))
        }
        (SetParameter | SetVariable, None, value @ Value::Set(_)) => Ok(value),
        (SetVariable, ..) => Ok(Value::SetVariable),
        (SetParameter, _, Value::Other) | (Parameter(Type::Float), ..) => Ok(Value::Other),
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

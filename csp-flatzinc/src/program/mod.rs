//! A FlatZinc model as plain data: names are resolved, but no predicate is looked up yet.

mod term;

use csp_core::{Consistency, Domain};

pub use self::term::{Guard, Term, Terms, Type};
use crate::error::InputError;

/// The predicate whose Booleans must hold, and are the ones to blame if there is no solution.
pub const ASSUME: &str = "fzn_assume";

/// A whole file. Names borrow from its text.
#[derive(Default)]
pub struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub outputs: Vec<Output<'a>>,
    /// The arrays of variables that the modeller declared and that are not printed.
    pub arrays: Vec<(&'a str, Terms)>,
    /// The integers that the shown floats depend on, once the floats are eliminated.
    pub behind_floats: Vec<usize>,
    /// The variables that a count, the candidates or a core are about.
    pub asked: Vec<usize>,
    /// Names for the variables that are parts of sets and optionals, if names are wanted.
    pub part_names: Vec<(usize, String)>,
    pub goal: Goal,
    /// The annotations of the solve item.
    pub search: Vec<Annotation<'a>>,
}

impl Program<'_> {
    /// Adds a helper, which errors blame on the variable `source`.
    pub fn add_integer(&mut self, source: usize, domain: Domain) -> usize {
        let Variable { name, line, .. } = self.variables[source];
        let (kind, defined, introduced) = (Type::Int, true, true);
        self.variables.push(Variable { name, kind, domain, defined, introduced, line, path: "" });
        self.variables.len() - 1
    }

    /// Adds a constraint, which errors blame on the variable `source`.
    pub fn add_constraint(
        &mut self,
        source: usize,
        predicate: &'static str,
        arguments: Box<[Value]>,
        guard: Guard,
    ) {
        let Variable { name, line, .. } = self.variables[source];
        let (origin, consistency) = (Origin { line, text: name }, Consistency::Auto);
        let item = Constraint { predicate, arguments, guard, defines: None, consistency, origin };
        self.constraints.push(item);
    }
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: Type,
    /// The extremes of `i64` stand for "no bound". A float has the one value 0.
    pub domain: Domain,
    /// Whether it is marked as a function of other variables.
    pub defined: bool,
    /// Whether MiniZinc made it up while flattening.
    pub introduced: bool,
    pub line: u32,
    /// Its place in the model, if MiniZinc kept that.
    pub path: &'a str,
}

impl Variable<'_> {
    pub fn is_helper(&self) -> bool {
        self.introduced || self.kind == Type::Float
    }
}

/// Whether a name is MiniZinc's and not the modeller's.
pub fn is_made_up(name: &str) -> bool {
    name.starts_with("X_INTRODUCED_")
}

/// The least and greatest value of a set that is not empty.
pub fn bounds_of(set: &Domain) -> Option<(i64, i64)> {
    set.min().zip(set.max())
}

pub fn is_bounded(domain: &Domain) -> bool {
    domain.min() != Some(i64::MIN) && domain.max() != Some(i64::MAX)
}

pub struct Constraint<'a> {
    /// Without `_reif` or `_imp`, which with the last argument make the guard.
    pub predicate: &'a str,
    pub arguments: Box<[Value]>,
    pub guard: Guard,
    /// The variable that it is marked as computing.
    pub defines: Option<usize>,
    pub consistency: Consistency,
    pub origin: Origin<'a>,
}

impl Constraint<'_> {
    /// With repeats.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        let terms = self.arguments.iter().flat_map(Value::terms).copied();
        terms.chain(self.guard.term()).filter_map(Term::variable)
    }

    /// The Boolean and the integer of a `bool2int`: one variable under two names.
    pub fn coercion(&self) -> Option<(Term, Term)> {
        match (&self.arguments[..], self.predicate, self.guard) {
            (
                &[Value::Scalar(Type::Bool, from), Value::Scalar(Type::Int, to)],
                "bool2int",
                Guard::Always,
            ) => Some((from, to)),
            _ => None,
        }
    }
}

/// Where a constraint came from.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub line: u32,
    /// The item as written, from its predicate to its last annotation.
    pub text: &'a str,
}

impl Origin<'_> {
    pub fn predicate(&self) -> &str {
        self.text.split('(').next().unwrap_or_default().trim()
    }

    pub fn needs(&self, need: &str) -> InputError {
        InputError::new(
            self.line,
            format!("`{}` needs {need}", crate::error::excerpt(self.predicate())),
        )
    }
}

/// A variable or array that each solution shows.
pub struct Output<'a> {
    pub name: &'a str,
    pub kind: Type,
    /// The first and last index of each dimension; none for a single variable.
    pub dimensions: Vec<(i64, i64)>,
    pub terms: Terms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Satisfy,
    Minimize(Term),
    Maximize(Term),
}

/// What a literal or a name stands for.
#[derive(Clone)]
pub enum Value {
    Scalar(Type, Term),
    Array(Type, Terms),
    Set(Domain),
    Text(Box<str>),
    /// Only an annotation may mention one.
    SetVariable,
    Test(Box<crate::floats::Test>),
    /// A parameter that no supported constraint takes, such as an array of sets.
    Other,
}

impl Value {
    /// Those of a scalar or an array.
    pub fn terms(&self) -> &[Term] {
        match self {
            Self::Scalar(_, term) => std::slice::from_ref(term),
            Self::Array(_, terms) => terms,
            _ => &[],
        }
    }
}

#[derive(Clone)]
pub enum Annotation<'a> {
    /// A name, with its arguments if it has any.
    Call(&'a str, Vec<Annotation<'a>>),
    List(Vec<Annotation<'a>>),
    Text(&'a str),
    /// A range as written, which matters for an empty index set.
    Range(i64, i64),
    Value(Value),
}

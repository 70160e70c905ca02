//! The vocabulary of every other layer: domains, variables, expressions, decisions and limits.

mod clock;
mod collections;
mod decision;
mod domain;
mod effort;
mod error;
mod expression;
mod limits;
mod literal;
mod memory;
mod partition;
mod phrases;
mod rng;
mod sorting;
mod strategy;
mod thresholds;
mod var;
mod variable;
mod view;
pub(crate) mod words;

pub(crate) use self::clock::Stopwatch;
pub(crate) use self::collections::{Map, Set, ascending, by_key};
pub(crate) use self::sorting::Sorting;
pub(crate) use self::thresholds::Thresholds;
pub(crate) use decision::{Comparison, Decision};
pub use domain::Domain;
pub use effort::{Statistics, Status};
pub use error::Error;
pub(crate) use error::MAX_SHARDS;
pub use expression::{At, Condition, Expr, NoValue, all_of, any_of, count_of, max_of, min_of, sum};
pub(crate) use expression::{
    Atom, Call, Function, Link, Meaning, Nested, Range, Relation, Terms, Test, Walk, term_range,
};
pub use limits::CancelHandle;
pub(crate) use limits::{Limits, Meter, Stopped};
pub(crate) use literal::{Literal, Sense};
pub(crate) use memory::{Memory, OnShortage, Peak};
pub(crate) use partition::Partition;
pub(crate) use phrases::{Naming, Phrases};
pub use rng::Rng;
pub use strategy::{Consistency, Engine, Restarts, ValueChoice, VariableChoice};
pub use var::{BoolVar, ConstraintId, IntVar};
pub(crate) use var::{Lineage, ModelId};
pub use variable::Variable;
pub(crate) use variable::assignment;
pub(crate) use view::{Var, View};

//! The vocabulary of every other layer: domains, variables, expressions, decisions and limits.

mod condition;
mod decision;
mod dice;
mod domain;
mod effort;
mod error;
mod expr;
mod limits;
mod linear;
mod literal;
mod memory;
mod strategy;
mod var;
mod variable;
mod view;
pub(crate) mod words;

pub use condition::Condition;
pub(crate) use condition::{Link, Relation, Test};
pub(crate) use decision::{Comparison, Decision};
pub(crate) use dice::Dice;
pub use domain::Domain;
pub use effort::{Statistics, Status};
pub use error::Error;
pub(crate) use error::MAX_SHARDS;
pub use expr::{Expr, sum};
pub use limits::CancelHandle;
pub(crate) use limits::{Limits, Meter, Stopped};
pub(crate) use linear::{Terms, term_range};
pub(crate) use literal::{Literal, Sense};
pub(crate) use memory::{Memory, OnShortage, Peak};
pub use strategy::{Consistency, Engine, Restarts, ValueChoice, VariableChoice};
pub use var::{BoolVar, ConstraintId, IntVar};
pub(crate) use var::{Lineage, ModelId};
pub use variable::Variable;
pub(crate) use variable::assignment;
pub(crate) use view::{Var, View};

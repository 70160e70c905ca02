//! What explanations consist of. Each displays as lines of text, with no line end after the last.

use std::fmt;

use crate::{ConstraintId, Domain, IntVar, Solution};

const UNKNOWN: &str = "The search was stopped before it could tell whether there is a solution.";

/// The answer of [`Explainer::conflict`](super::Explainer::conflict).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Explanation {
    /// There is no conflict: here is a solution.
    Solvable(Solution),
    /// There is no solution, because of this.
    Conflict(MinimalConflict),
    /// A limit came before either was known.
    Unknown,
}

/// The answer of [`Explainer::why_not`](super::Explainer::why_not).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum WhyNot {
    /// The variable has the value in this solution.
    Possible(Solution),
    /// Supposing the value leads to a dead end by these steps.
    Deduced(Chain),
    /// It takes search to rule the value out. These constraints cannot all hold with it.
    Conflict(MinimalConflict),
    /// A limit came before any of these was known.
    Unknown,
}

/// Constraints that cannot all hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MinimalConflict {
    /// The constraints, in order of posting. There are none if the domains and the background
    /// conflict by themselves.
    pub members: Vec<Member>,
    /// Whether each member has been shown to be needed. A limit may come first.
    pub is_minimal: bool,
    /// How they lead to a dead end, if propagation alone shows that.
    pub chain: Option<Chain>,
}

/// The constraints of one name in a conflict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// The name, with any control characters escaped.
    pub name: String,
    /// The constraints that have it.
    pub constraints: Vec<ConstraintId>,
    /// Their variables, each once, in order of creation.
    pub vars: Vec<IntVar>,
    /// What the constraint says, if there is just one.
    pub(super) statement: Option<String>,
}

/// Deductions that lead from the declared domains to a dead end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chain {
    /// The steps. The last is the dead end.
    pub deductions: Vec<Deduction>,
}

/// One step of a [`Chain`]. It displays as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deduction {
    /// The constraints from which it follows, given the steps before it. A supposition has none.
    pub constraints: Vec<ConstraintId>,
    /// The variables that it reasons about, each once, in order of creation.
    pub vars: Vec<IntVar>,
    /// A variable and the values that it is left with, unless this is the dead end.
    pub narrows: Option<(IntVar, Domain)>,
    pub(super) sentence: String,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solvable(_) => f.write_str("There is no conflict: a solution exists."),
            Self::Conflict(conflict) => conflict.fmt(f),
            Self::Unknown => f.write_str(UNKNOWN),
        }
    }
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Possible(_) => f.write_str("Nothing rules it out: a solution has that value."),
            Self::Deduced(chain) => chain.fmt(f),
            Self::Conflict(conflict) => write!(f, "Suppose that value. {conflict}"),
            Self::Unknown => f.write_str(UNKNOWN),
        }
    }
}

impl fmt::Display for MinimalConflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.members.len(), self.is_minimal) {
            (0, _) => {
                f.write_str("The variables' own domains and definitions leave no solution.")?
            }
            (1, true) => f.write_str("This cannot hold:")?,
            (count, true) => {
                write!(
                    f,
                    "These {count} cannot all hold. Drop any one, and the rest of them can:"
                )?;
            }
            (count, false) => write!(
                f,
                "These {count} cannot all hold (not yet minimal: some may not be needed):"
            )?,
        }
        self.members.iter().try_for_each(|member| write!(f, "\n  {member}"))?;
        match &self.chain {
            Some(chain) => write!(f, "\n\nWhy:\n{chain}"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.statement.as_ref().filter(|&statement| !self.name.ends_with(statement)) {
            Some(statement) => write!(f, "{}: {statement}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.deductions.len().to_string().len();
        for (number, deduction) in (1..).zip(&self.deductions) {
            write!(f, "{}{number:width$}. {deduction}", if number > 1 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

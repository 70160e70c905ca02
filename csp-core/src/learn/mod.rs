//! Search that learns from its conflicts, on the same store and propagators as event search.
//!
//! ```text
//! level 0    what holds for every question
//! level 1    the assumptions, and the bound on the objective (the "base")
//! then       the path of an enumeration, one level for each of its decisions
//! then       free decisions
//! ```
//!
//! A nogood names the assumptions' consequences like any other fact, so it holds for every
//! question. A search that will not be started again has its base at level 0, which makes its
//! nogoods shorter.

mod activity;
mod advisor;
mod analysis;
mod atoms;
mod bounder;
mod chooser;
mod clauses;
mod cores;
mod deducer;
mod exchange;
mod fullest;
mod guide;
mod learner;
mod lemmas;
mod loops;
mod method;
mod neighbourhood;
mod promise;
mod pseudocosts;
mod role;
mod splits;
mod styles;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use self::method::{CORES, ENTRY, NEIGHBOURHOODS, RELAXATION};

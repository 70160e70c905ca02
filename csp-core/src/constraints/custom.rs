//! A constraint with a propagator written outside this crate.

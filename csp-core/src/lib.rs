//! A constraint-propagation engine.

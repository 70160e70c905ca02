//! One module for each kind of constraint: its constructor, its meaning and its propagators.

pub(crate) mod algorithms;
pub(crate) mod all_different;
mod any_of;
pub(crate) mod arithmetic;
mod backoff;
pub(crate) mod bin_packing;
pub(crate) mod circuit;
mod citing;
pub(crate) mod clause;
mod condition;
mod constraint;
pub(crate) mod count;
pub(crate) mod custom;
pub(crate) mod element;
pub(crate) mod extremum;
mod form;
mod global;
pub mod graph;
mod guarded;
pub(crate) mod inverse;
mod known;
pub(crate) mod lex;
pub(crate) mod linear;
mod lowering;
pub(crate) mod member;
mod open;
pub(crate) mod parts;
mod places;
pub(crate) mod predicate;
mod ranks;
pub(crate) mod regular;
mod relaxer;
pub(crate) mod residue;
pub(crate) mod routes;
mod rule;
mod scene;
pub(crate) mod scheduling;
pub(crate) mod subcircuit;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod widening;
mod wording;

pub use self::constraint::Constraint;
use self::constraint::exprs;
pub(crate) use self::global::{
    Aspect, Form, Global, Operands, Routing, Scope, Tallies, Transitions,
};
pub(crate) use self::known::Known;
use self::ranks::ranked;
pub(crate) use self::relaxer::{Affine, Column, Reach, Relaxer};
pub(crate) use self::rule::Rule;
pub(crate) use self::scene::Scene;
pub(crate) use self::wording::Why;

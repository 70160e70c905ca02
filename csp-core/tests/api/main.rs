//! Tests of the public API, mostly on seeded random models beside a brute force.

mod case;
mod circles;
mod counting;
mod errors;
mod examples;
mod explaining;
mod expressions;
mod gaps;
mod idioms;
mod layers;
mod limits;
mod optimising;
mod presolve;
mod projection;
mod puzzles;
mod questions;
mod random;
mod scale;
mod setting;
mod sources;
mod splitting;
mod steering;
mod tracing;

//! Runs `fzn-csp` as its users do.

mod bad_input;
mod counting;
mod debugging;
mod differential;
mod driver;
mod flags;
mod floats;
mod graphs;
mod library;
mod names;
mod raw_faults;
mod releases;
mod run;
mod steps;
mod unbounded;

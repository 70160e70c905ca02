//! Runs `fzn-csp` as its users do.

mod bad_input;
mod debugging;
mod differential;
mod driver;
mod flags;
mod run;
mod unbounded;

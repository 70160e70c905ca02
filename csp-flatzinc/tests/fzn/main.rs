//! Runs `fzn-csp` as its users do.

mod bad_input;
mod debugging;
mod differential;
mod driver;
mod flags;
mod raw_faults;
mod run;
mod unbounded;

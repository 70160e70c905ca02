//! Runs `fzn-csp` as its users do.

mod assumptions;
mod bad_input;
#[path = "../../../csp-core/tests/api/tracing/browser.rs"]
#[expect(dead_code)]
mod browser;
mod counting;
mod debugging;
mod declarations;
mod differential;
mod driver;
mod expressions;
mod flags;
mod floats;
mod graphs;
mod library;
#[cfg(unix)]
mod messages;
mod names;
mod page;
mod raw_faults;
mod releases;
mod run;
mod steps;
mod unbounded;

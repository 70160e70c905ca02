//! Runs `magic` as its users do.

mod booklet;
#[path = "../../../csp-core/tests/api/tracing/browser.rs"]
#[expect(dead_code)]
mod browser;
mod check;
mod count;
mod explain;
mod grid_files;
mod judge;
mod margins;
mod overlap;
mod plain;
mod pools;
mod rules;
mod run;
mod setting;
mod solve;
#[cfg(unix)]
mod unix;
mod watch;

//! Runs `magic` as its users do.

mod check;
mod count;
mod explain;
mod grid_files;
mod judge;
mod margins;
mod plain;
mod pools;
mod rules;
mod run;
mod setting;
mod solve;
#[cfg(unix)]
mod unix;
mod watch;

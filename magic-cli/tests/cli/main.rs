//! Runs `magic` as its users do.

mod check;
mod count;
mod explain;
mod grid_files;
mod judge;
mod plain;
mod run;
mod solve;
#[cfg(unix)]
mod unix;
mod watch;

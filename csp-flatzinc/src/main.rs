//! The `fzn-csp` command.

fn main() {}

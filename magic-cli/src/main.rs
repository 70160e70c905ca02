//! The `magic` command.

fn main() {}

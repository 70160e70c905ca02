//! Each example ends in a test of its answer. Including them here saves an executable for each.

#![allow(dead_code, reason = "nothing calls their `main`")]
#![allow(clippy::duplicate_mod, reason = "two examples read sudokus alike")]

#[path = "../../examples/custom_propagator.rs"]
mod custom_propagator;
#[path = "../../examples/job_shop.rs"]
mod job_shop;
#[path = "../../examples/kakuro.rs"]
mod kakuro;
#[path = "../../examples/killer_sudoku.rs"]
mod killer_sudoku;
#[path = "../../examples/minesweeper.rs"]
mod minesweeper;
#[path = "../../examples/nonogram.rs"]
mod nonogram;
#[path = "../../examples/nurikabe.rs"]
mod nurikabe;
#[path = "../../examples/queens.rs"]
mod queens;
#[path = "../../examples/send_more_money.rs"]
mod send_more_money;
#[path = "../../examples/skyscrapers_setter.rs"]
pub mod skyscrapers_setter;
#[path = "../../examples/slitherlink.rs"]
mod slitherlink;
#[path = "../../examples/slitherlink_setter.rs"]
pub mod slitherlink_setter;
#[path = "../../examples/sudoku.rs"]
mod sudoku;
#[path = "../../examples/sudoku_setter/main.rs"]
pub mod sudoku_setter;
#[path = "../../examples/zebra.rs"]
mod zebra;

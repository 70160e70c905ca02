//! Counts the ways to place n queens on an n × n board so that none attacks another.
//!
//! `cargo run --release --example queens -- 12`

use std::error::Error;
use std::thread::available_parallelism;

use csp_core::{Model, all_different};

fn count(size: u8) -> Result<u64, Box<dyn Error>> {
    let mut model = Model::new();
    let columns = model.int_var_vec(size.into(), 0..size.into());
    model.post(all_different(&columns));
    model.post(all_different((0..).zip(&columns).map(|(row, column)| column + row)));
    model.post(all_different((0..).zip(&columns).map(|(row, column)| column - row)));
    Ok(model.compile()?.solver().threads(available_parallelism()?.get()).count().value)
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = std::env::args().nth(1).map_or(Ok(8), |text| text.parse());
    println!("{}", count(size.or(Err("the size must be a number up to 255"))?)?);
    Ok(())
}

#[test]
fn follows_oeis_a000170() {
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|n| count(n).unwrap()), [1, 0, 0, 2, 10, 4, 40, 92]);
}

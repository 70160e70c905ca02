//! Counts 14 queens through the library, beside a program that can do nothing else.
//!
//! `cargo bench -p csp-core -- [bitmask] [threads]`

mod race;

use std::hint::black_box;
use std::process::Command;

use csp_core::{Model, all_different};

const SIZE: u32 = 14;
const SOLUTIONS: u64 = 365_596;
const ROUNDS: usize = 25;
/// With this argument the benchmark counts once and exits, as one of the independent processes.
const COUNT_ONCE: &str = "--count-once";

fn by_library(threads: usize) {
    let mut model = Model::new();
    let queens = model.int_var_vec(SIZE as usize, 0..SIZE.into());
    for slope in [0, 1, -1] {
        model.post(all_different((0..).zip(&queens).map(|(row, queen)| queen + slope * row)));
    }
    let problem = model.compile().expect("a valid model");
    assert_eq!(problem.solver().threads(threads).count().value, SOLUTIONS);
}

fn by_bitmasks() {
    fn count(free: u32, left: u32, right: u32) -> u64 {
        let (mut open, mut total) = (free & !(left | right), u64::from(free == 0));
        while open != 0 {
            let queen = open & open.wrapping_neg();
            open ^= queen;
            total += count(free ^ queen, (left | queen) << 1, (right | queen) >> 1);
        }
        total
    }
    assert_eq!(count(black_box((1 << SIZE) - 1), 0, 0), SOLUTIONS);
}

fn by_two_processes() {
    let program = std::env::current_exe().expect("the benchmark's own path");
    let start = |()| Command::new(&program).arg(COUNT_ONCE).spawn().expect("a new process");
    for mut child in [(); 2].map(start) {
        assert!(child.wait().expect("an exit status").success());
    }
}

fn main() {
    if std::env::args().any(|it| it == COUNT_ONCE) {
        return by_library(1);
    }
    if race::is_wanted("bitmask") {
        let [plain, ours] = race::run(ROUNDS, [&by_bitmasks, &|| by_library(1)]);
        println!("\n| Counting {SIZE} queens | Time | Relative time |\n|---|--:|--:|");
        println!("| A three-bitmask counter | {plain:.3} s | 1× |");
        println!("| csp-core, compiling included | {ours:.3} s | {:.2}× |", ours / plain);
    }
    if race::is_wanted("threads") {
        let [one, two, apart] =
            race::run(ROUNDS, [&|| by_library(1), &|| by_library(2), &by_two_processes]);
        println!("\n| Counting {SIZE} queens | Time | Throughput |\n|---|--:|--:|");
        println!("| One thread | {one:.3} s | 1× |");
        println!("| Two threads | {two:.3} s | {:.2}× |", one / two);
        println!("| Two processes, each counting all | {apart:.3} s | {:.2}× |", 2.0 * one / apart);
    }
}

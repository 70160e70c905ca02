//! Generation, grades and hints beside Simon Tatham's puzzles, whose `sgt-*` programs must be on
//! the path. An argument picks the genres whose names contain it. One that ends in `.csv` is a file
//! of sudokus with their difficulty for people, to compare our grades with.

mod agreement;
mod generation;
mod levels;
mod naive;
#[allow(dead_code)]
#[path = "../../examples/skyscrapers_setter.rs"]
mod skyscrapers;
#[allow(dead_code)]
#[path = "../../examples/slitherlink_setter.rs"]
mod slitherlink;
#[allow(dead_code)]
#[path = "../../examples/sudoku_setter/main.rs"]
mod sudoku;

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if let [job, count] = &args[..] {
        return generation::work(job, count.parse()?);
    }
    let filter = args.first().map_or("", String::as_str);
    if filter.ends_with(".csv") {
        return agreement::measure(filter);
    }
    generation::compare(filter)?;
    levels::compare(filter)
}

/// What a program prints, and the CPU time that it takes.
fn run(command: &mut Command) -> Result<(String, Duration)> {
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| format!("{command:?}: {error}"))?;
    let mut output = String::new();
    child.stdout.take().expect("a pipe").read_to_string(&mut output)?;
    let end = child.wait4()?;
    if !end.status.success() {
        return Err(format!("{command:?}: {}", end.status).into());
    }
    Ok((output, end.rusage.utime + end.rusage.stime))
}

/// Puzzles of a kind such as `sgt-towers 6dh`, one a line.
fn peer(kind: &str, count: usize) -> Result<(String, Duration)> {
    let (program, parameters) = kind.split_once(' ').expect("a program and its parameters");
    let seeded = format!("{parameters}#1");
    run(Command::new(program).args(["--generate", &count.to_string(), &seeded]))
}

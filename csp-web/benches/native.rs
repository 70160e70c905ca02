//! The native side of `compare.ts`: for each puzzle on a line of standard input, the seconds from its
//! text to its verdict, and its number of solutions up to 2.

use std::error::Error;
use std::time::{Duration, Instant};

use csp_puzzles::{Puzzle, Verdict};

/// The fastest of so many runs counts, unless they have taken long enough.
const RUNS: usize = 4;
const ENOUGH: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let (line, began, mut best, mut found) = (line?, Instant::now(), Duration::MAX, 0);
        for _ in (0..RUNS).take_while(|_| began.elapsed() < ENOUGH) {
            let start = Instant::now();
            found = match Puzzle::open(&line)?.model()?.solve()? {
                Verdict::None => 0,
                Verdict::Unique(_) => 1,
                _ => 2,
            };
            best = best.min(start.elapsed());
        }
        println!("{} {found}", best.as_secs_f64());
    }
    Ok(())
}

//! What the benchmarks share.

use std::time::Instant;

/// Whether the command line asks for this section. `cargo test --all-targets` runs benchmarks too,
/// unoptimised and without `--bench`.
pub fn is_wanted(section: &str) -> bool {
    let (flags, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it.starts_with('-'));
    flags.iter().any(|it| it == "--bench")
        && (filters.is_empty() || filters.iter().any(|it| section.contains(it)))
}

/// The least seconds that each took. They take turns, so that a busy spell hits all alike.
pub fn run<const N: usize>(rounds: usize, rivals: [&dyn Fn(); N]) -> [f64; N] {
    let mut least = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (run, least) in rivals.iter().zip(&mut least) {
            let start = Instant::now();
            run();
            *least = least.min(start.elapsed().as_secs_f64());
        }
    }
    least
}

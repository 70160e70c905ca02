//! The CPU time of whole processes that generate puzzles.

use std::process::Command;
use std::{env, io};

use crate::{Result, naive, peer, run, skyscrapers, slitherlink, sudoku};

/// Our job, the peer's nearest, and how many puzzles each makes.
const CONTESTS: [(&str, &str, usize); 8] = [
    ("sudoku", "sgt-solo 3x3adi", 1000),
    ("skyscrapers 6 easy", "sgt-towers 6de", 100),
    ("skyscrapers 6", "sgt-towers 6du", 100),
    ("skyscrapers 6 by maximum and reify", "sgt-towers 6du", 10),
    ("slitherlink 7 easy", "sgt-loopy 7x7t0de", 50),
    ("slitherlink 7", "sgt-loopy 7x7t0dh", 50),
    ("slitherlink 10 easy", "sgt-loopy 10x10t0de", 20),
    ("slitherlink 10", "sgt-loopy 10x10t0dh", 20),
];

pub fn compare(filter: &str) -> Result<()> {
    println!(
        "| Puzzles | Peer | Peer, ms each | Ours, ms each | Speed-up |\n|---|---|--:|--:|--:|"
    );
    for (job, kind, count) in CONTESTS.into_iter().filter(|it| it.0.contains(filter)) {
        let (_, theirs) = peer(kind, count)?;
        let (puzzles, ours) =
            run(Command::new(env::current_exe()?).args([job, &count.to_string()]))?;
        assert_eq!(puzzles.lines().count(), count);
        let [theirs, ours] = [theirs, ours].map(|it| it.as_secs_f64() * 1e3 / count as f64);
        println!("| {job} | `{kind}` | {theirs:.1} | {ours:.1} | {:.2}× |", theirs / ours);
    }
    Ok(())
}

/// What the child process does.
pub fn work(job: &str, count: usize) -> Result<()> {
    let show = |puzzle: String| println!("{}", puzzle.replace('\n', "/"));
    let easy = job.ends_with("easy");
    match job.split(' ').collect::<Vec<_>>()[..] {
        ["sudoku"] => sudoku::run(&["generate", &count.to_string()], io::empty(), io::stdout()),
        ["skyscrapers", size, "by", ..] => naive::generate(size.parse()?, count),
        ["skyscrapers", size, ..] => skyscrapers::generate(size.parse()?, count, easy, show),
        ["slitherlink", size, ..] => slitherlink::generate(size.parse()?, count, easy, show),
        _ => Err(format!("there is no job {job:?}").into()),
    }
}

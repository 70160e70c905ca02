//! `magic count`.

use anyhow::Result;

use super::unsolvable::no_solution;
use crate::args::CountArgs;
use crate::input::puzzle::Draft;
use crate::receipt::Receipt;
use crate::search::Session;
use csp_command::run::Status;
use csp_command::run::file::print;

/// For the progress bar: roughly how much of the work is in the first of several parts.
const FIRST_PART_SHARE: f64 = 0.92;

pub fn run(args: &CountArgs) -> Result<Status> {
    let puzzle = Draft::read(&args.question.puzzle)?.into_puzzle()?;
    let squares = args.distinct.squares();
    let parts = match puzzle.obstacle() {
        Some(_) => Vec::new(),
        // A trace records a single search.
        None if args.no_symmetry || args.question.watch.trace.path().is_some() => {
            vec![puzzle.listing(squares)]
        }
        None => puzzle.census(squares),
    };

    let mut session = Session::new(&args.question)?;
    let done_after = |finished: usize| match finished {
        0 => 0.0,
        _ if finished == parts.len() => 1.0,
        _ => {
            FIRST_PART_SHARE
                + (1.0 - FIRST_PART_SHARE) * (finished - 1) as f64 / (parts.len() - 1) as f64
        }
    };
    let (mut total, mut split) = (0u128, 0);
    for (index, part) in parts.iter().enumerate() {
        session.expect_progress(done_after(index)..done_after(index + 1));
        let count = session.ask(&puzzle.model().within(part), |solver| {
            let solver = if let Some(shard) = args.shard { solver.shard(shard) } else { solver };
            let outcome = solver.count();
            split = mixed(mixed(split, outcome.statistics.split.unwrap_or(0)), part.weight());
            Ok(outcome)
        })?;
        total += u128::from(count) * u128::from(part.weight());
        if session.is_cut_short() {
            break;
        }
    }
    if let Some(stop) = session.finish()? {
        return Ok(stop.report(format_args!("the count is at least {total}")));
    }

    print(match args.shard.filter(|_| args.receipt) {
        Some(shard) => format!("{}\n", Receipt { count: total, shard, split }),
        None => format!("{total}\n"),
    })?;
    // An empty shard is a job well done: a scheduler must not run it again.
    Ok(if total == 0 && args.shard.is_none() { no_solution(&puzzle) } else { Status::Answered })
}

/// Adds `number` to a fingerprint. The factor is odd, so no difference is multiplied away.
fn mixed(fingerprint: u64, number: u64) -> u64 {
    fingerprint.wrapping_add(number).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

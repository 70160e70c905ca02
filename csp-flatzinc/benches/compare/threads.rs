//! Long enumerations on two threads, beside one thread and beside two independent processes, which
//! show what this machine's two cores can give.

use std::thread;

use anyhow::{Context, Result};

use crate::Bench;
use crate::model::Model;
use crate::setup::Setup;
use crate::table::{Table, duration, ratio};

const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let columns = "Model | One thread | `-p 2` | Speed-up | Throughput of two processes";
    let mut table = Table::new("Two threads", columns);
    for model in Model::all_in("long")? {
        if !bench.wants(&format!("threads/{}", model.name)) {
            continue;
        }
        let (flat, limit) = (Setup::Ours.flatten(bench, &model)?, bench.limit());
        let solve = |flags: &[&str]| {
            model.solve(&flat, flags, limit)?.with_context(|| format!("{} timed out", model.name))
        };
        let [mut one, mut two, mut apart] = [limit; 3];
        for _ in 0..ROUNDS {
            one = one.min(solve(&[])?);
            two = two.min(solve(&["-p", "2"])?);
            let (here, there) = thread::scope(|scope| {
                let other = scope.spawn(|| solve(&[]));
                (solve(&[]), other.join().expect("no panic"))
            });
            apart = apart.min(here?.max(there?));
        }
        let gains = [one.div_duration_f64(two), 2.0 * one.div_duration_f64(apart)].map(ratio);
        table.print(&[model.name, duration(one), duration(two), gains.join(" | ")].join(" | "));
    }
    Ok(())
}

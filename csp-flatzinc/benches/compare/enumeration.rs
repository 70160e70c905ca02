//! All solutions, or the proved optimum, on one thread. Flattening is not timed; the solver's whole
//! process is, printing every solution into a pipe.

use std::fs;

use anyhow::{Result, ensure};

use crate::chart::{self, Group};
use crate::contest::Contest;
use crate::model::Model;
use crate::setup::Setup;
use crate::table::{Table, ratio};
use crate::{Bench, in_workspace};

const SETS: [(&str, &str); 2] = [("classic", "Classic models"), ("further", "Further models")];

pub fn run(bench: &Bench) -> Result<()> {
    let (mut groups, mut is_whole) = (Vec::new(), true);
    for (folder, title) in SETS {
        let mut table = Table::new(title, Contest::COLUMNS);
        let mut bars = Vec::new();
        for model in Model::all_in(folder)? {
            if !bench.wants(&format!("models/{folder}/{}", model.name)) {
                is_whole = false;
                continue;
            }
            let contest = Contest::hold(bench, &model, &Setup::GECODE)?;
            table.print(&contest.row(&model.name));
            ensure!(contest.ours.is_some(), "no mean without a time for {}", model.name);
            bars.push((model.name, contest.speed_up()));
        }
        if let Some(worst) = bars.iter().map(|bar| bar.1).reduce(f64::min) {
            let mean = (bars.iter().map(|bar| bar.1.ln()).sum::<f64>() / bars.len() as f64).exp();
            println!("\nGeometric mean {}, worst {}.", ratio(mean), ratio(worst));
            groups.push(Group { title: format!("{title}: geometric mean {}", ratio(mean)), bars });
        }
    }
    if !groups.is_empty() {
        // A partial run must not replace the published chart.
        let partial = env!("CARGO_TARGET_TMPDIR").into();
        let path = if is_whole { in_workspace("docs") } else { partial }.join("performance.svg");
        fs::write(&path, chart::draw(&groups))?;
        eprintln!("\nwrote {}", path.display());
    }
    Ok(())
}

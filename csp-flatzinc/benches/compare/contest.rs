//! One model, put to Gecode's set-ups and to ours.

use std::time::Duration;

use anyhow::Result;

use crate::Bench;
use crate::model::Model;
use crate::process::{least_time, peak_memory};
use crate::setup::Setup;
use crate::table::{duration, ratio};

/// The fastest of some set-ups.
pub struct Winner {
    setup: Setup,
    time: Duration,
    mebibytes: f64,
}

/// Either side is `None` if it did not finish within the limit.
pub struct Contest {
    pub gecode: Option<Winner>,
    pub ours: Option<Winner>,
    limit: Duration,
}

impl Contest {
    pub const COLUMNS: &str =
        "Model | Gecode's best set-up | Gecode | fzn-csp | Speed-up | Gecode, MiB | fzn-csp, MiB";

    pub fn hold(bench: &Bench, model: &Model, gecode: &[Setup]) -> Result<Self> {
        Ok(Self {
            gecode: fastest(bench, model, gecode)?,
            ours: fastest(bench, model, &[Setup::Ours])?,
            limit: bench.limit(),
        })
    }

    /// A side that did not finish counts as taking just the limit.
    pub fn speed_up(&self) -> f64 {
        let time = |side: &Option<Winner>| side.as_ref().map_or(self.limit, |it| it.time);
        time(&self.gecode).div_duration_f64(time(&self.ours))
    }

    pub fn row(&self, name: &str) -> String {
        let [(gecode, gecode_memory), (ours, our_memory)] =
            [&self.gecode, &self.ours].map(|side| match side {
                Some(winner) => (duration(winner.time), format!("{:.1}", winner.mebibytes)),
                None => (format!("over {}", duration(self.limit)), "–".into()),
            });
        let speed_up = match (&self.gecode, &self.ours) {
            (Some(_), Some(_)) => ratio(self.speed_up()),
            (None, Some(_)) => format!("over {}", ratio(self.speed_up())),
            (Some(_), None) => format!("under {}", ratio(self.speed_up())),
            (None, None) => "–".into(),
        };
        let setup = self.gecode.as_ref().map_or("–", |winner| winner.setup.name());
        [name, setup, &gecode, &ours, &speed_up, &gecode_memory, &our_memory].join(" | ")
    }
}

fn fastest(bench: &Bench, model: &Model, setups: &[Setup]) -> Result<Option<Winner>> {
    let (mut best, mut to_beat) = (None, bench.limit());
    for setup in setups {
        let flat = setup.flatten(bench, model)?;
        // Some slack, so that one slow run does not rule out the set-up that is really fastest.
        let limit = bench.limit().min(to_beat.mul_f64(1.2));
        if let Some(time) = least_time(|| model.solve(&flat, &[], limit))?
            && time < to_beat
        {
            (best, to_beat) = (Some(flat), time);
        }
    }
    let Some(flat) = best else { return Ok(None) };
    let mebibytes = peak_memory(&flat.command(model.flags()))?;
    Ok(Some(Winner { setup: flat.setup, time: to_beat, mebibytes }))
}

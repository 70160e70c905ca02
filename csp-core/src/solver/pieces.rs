//! How many pieces a job is cut into, and what guides the cuts.

use super::fingerprint;
use super::job::Job;
use super::split::{Piece, Splitter};
use crate::kernel::Store;
use crate::lanes::Plan;
use crate::problem::{Goal, Query};
use crate::search::Search;
use crate::terms::Stopped;

/// Enough pieces that the last one to finish keeps the other threads waiting only briefly.
const PIECES_PER_THREAD: usize = 128;
const PIECES_FOR_PROGRESS: usize = 1024;

impl Job<'_> {
    pub fn split(&mut self) -> Result<Vec<Piece>, Stopped> {
        let settings = &self.settings;
        let for_threads = if settings.query.threads > 1 && self.goal == Goal::All {
            PIECES_PER_THREAD * settings.query.threads
        } else {
            1
        };
        let shows_progress = settings.progress.is_some() && !settings.is_ordered();
        let wanted = for_threads.max(if shows_progress { PIECES_FOR_PROGRESS } else { 1 });
        let mut pieces = vec![Piece::default()];
        if settings.shard.is_none() && wanted == 1 {
            return Ok(pieces);
        }

        let mut meter = self.meter();
        // Shards must agree on the split, so it rests on nothing else that they might set.
        let mut guide = if settings.shard.is_some() {
            let (givens, projection) =
                (settings.query.givens.clone(), settings.query.projection.clone());
            let shared = Query { givens, projection, is_exhaustive: true, ..Query::default() };
            self.problem
                .lane_program(&shared, Goal::All, &self.limits)
                .ok()
                .map(|program| Plan::new(program, &shared, Goal::All))
        } else {
            self.plan.clone()
        };
        if let Some(guide) = &mut guide {
            guide.tune(&mut meter)?;
            match &mut self.plan {
                Some(plan) if settings.shard.is_some() => plan.adopt(guide),
                Some(plan) => plan.clone_from(guide),
                None => {}
            }
        }
        if !Store::fits(self.problem.domains.len(), &mut meter) {
            return Err(Stopped);
        }
        let mut vars = settings.query.chosen_vars(self.problem);
        vars.retain(|&var| guide.as_ref().is_none_or(|guide| guide.can_decide(var)));
        let mut splitter = Splitter {
            search: Search::new(self.problem, &Query::default(), Goal::One, meter),
            givens: &settings.query.givens,
            vars,
            guide: guide.as_ref(),
        };
        if let Some(shard) = settings.shard {
            pieces = splitter.refine(pieces, shard.piece_count())?;
            self.split = Some(fingerprint::of_split(self.problem, &settings.query, shard, &pieces));
            pieces = shard.deal(pieces);
        }
        if pieces.len() < wanted {
            pieces = splitter.refine(pieces, wanted)?;
        }
        Ok(pieces)
    }
}

//! How methods leave a race.

use super::{Race, Rival};
use crate::Status;
use crate::method::Scope;
use crate::solver::seen::Seen;
use crate::solver::shares::leader;
use crate::terms::{OnShortage, Stopped};

impl Race<'_> {
    /// No more solutions can be remembered, so only the fastest method may go on finding them.
    #[cold]
    pub(super) fn leave_to_leader(&mut self) {
        self.end_turn();
        let mut standings = self.standings();
        standings
            .iter_mut()
            .filter(|it| it.bid.scope == Scope::Whole)
            .for_each(|it| it.solutions = 0);
        let leader = leader(&standings, self.job.question.problem.thresholds.min_turn);
        let leader = leader.map(|place| self.rivals[place].row);
        self.retain(|it| Some(it.row) == leader || !it.standing.bid.finds_solutions);
    }

    /// The solutions of a search of the whole are not wanted. It goes on with pieces, if this thread
    /// has any.
    #[cold]
    pub(super) fn leave_whole(&mut self) -> Option<u64> {
        let row = self.rivals[self.current].row;
        if self.job.question.is_split {
            self.restart(self.current);
            self.rivals[self.current].standing.bid.scope = Scope::Piece;
            self.begin_turn(Some(row));
        } else {
            self.retain(|it| it.row != row);
        }
        None
    }

    /// The current method does not fit, has given up or is short of memory, and leaves. But one that
    /// a hungrier method has crowded out starts again without that.
    #[cold]
    pub(super) fn drop_current(&mut self) -> Result<(), Stopped> {
        self.end_turn();
        let rival = &self.rivals[self.current];
        let is_crowded = match rival.method {
            Some(_) => rival.standing.report.is_short_of_memory,
            None => !rival.standing.bid.may_give_up,
        };
        let is_hungry = |it: &Rival| {
            it.standing.bid.on_shortage == OnShortage::StopEarly && it.method.is_some()
        };
        let hungry =
            self.rivals.iter().position(is_hungry).filter(|&it| is_crowded && it != self.current);
        let row = self.rivals[hungry.unwrap_or(self.current)].row;
        if let Some(hungry) = hungry {
            self.restart(self.current);
            self.restart(hungry);
        }
        self.retain(|it| it.row != row);
        // Without a reason for ending, the search would seem complete.
        if self.rivals.is_empty() && self.is_relied_on() {
            return Err(self.job.question.limits.stop(Status::MemoryLimit));
        }
        Ok(())
    }

    /// Frees a method's memory. It will be set up afresh.
    fn restart(&mut self, place: usize) {
        let rival = &mut self.rivals[place];
        rival.method.take().inspect(|method| self.past_effort.absorb(method.statistics()));
        (rival.found, rival.standing) = (None, rival.standing.bid.into());
        self.scheduler.set_work(place, rival.standing.bid.setup);
        self.seen.iter_mut().for_each(Seen::expect_repeats);
    }

    /// Goes on with only some of the methods.
    pub(super) fn retain(&mut self, stays: impl Fn(&Rival) -> bool) {
        let last = self.rivals.get(self.current).map(|rival| rival.row);
        self.past_effort.engine =
            last.map_or(self.past_effort.engine, |row| self.job.method(row).engine);
        for place in (0..self.rivals.len()).rev() {
            if !stays(&self.rivals[place]) {
                self.scheduler.remove(place);
                let rival = self.rivals.remove(place);
                self.retire(rival);
            }
        }
        self.begin_turn(last);
    }

    fn retire(&mut self, rival: Rival) {
        let Some(mut method) = rival.method else { return };
        self.past_effort.absorb(method.statistics());
        if let Some(kept) = &mut self.kept
            && !method.report(&self.job.question).is_short_of_memory
        {
            method.keep(&self.job.question, kept);
        }
    }
}

impl Drop for Race<'_> {
    fn drop(&mut self) {
        // A panic may have left a method in the middle of a step.
        if let Some(kept) = self.kept.as_mut().filter(|_| !std::thread::panicking()) {
            kept.last_row = self.rivals.get(self.current).map(|rival| rival.row);
            std::mem::take(&mut self.rivals).into_iter().for_each(|rival| self.retire(rival));
        }
    }
}

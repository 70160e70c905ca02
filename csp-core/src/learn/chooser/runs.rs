//! When a run ends, what it takes in, and what the next one aims for.

use super::{Aims, Chooser, Witness};
use crate::kernel::{Store, Var};
use crate::learn::guide::Guide;
use crate::learn::styles::{Stage, Style};

impl Chooser {
    /// A conflict has come with these domains.
    pub fn note_failure(&mut self, store: &mut Store) {
        if self.styles.current() == Style::Fullest {
            self.fullest.note_failure(store);
        }
    }

    /// The nogood of a conflict is about these variables.
    pub fn note_conflict(&mut self, vars: impl Iterator<Item = Var>) {
        self.conflicts += 1;
        self.neighbourhood.iter_mut().for_each(|it| it.kinds.note_conflict(self.is_keeping));
        if let Some(guide) = &mut self.guide {
            guide.note_conflict(vars);
        }
    }

    /// Ends the run if it is time to, and then tells how many of its decisions the next one keeps.
    pub fn end_run(&mut self, spent: u64) -> Option<u32> {
        let is_asked_for = self.guide.as_mut().is_some_and(Guide::take_restart);
        let is_spent = match &self.neighbourhood {
            Some(neighbourhood) if self.styles.current() == Style::Neighbourhood => {
                neighbourhood.kinds.is_spent()
            }
            _ => self.conflicts >= self.styles.allowance(),
        };
        if !is_asked_for && !is_spent {
            return None;
        }
        self.styles.end_run(spent - self.run_began);
        self.styles.take_next(match self.has_solution {
            true if self.witness != Witness::Final => Stage::Improving,
            false if spent >= self.patience => Stage::Stuck,
            _ => Stage::Early,
        });
        self.step.note_setback();
        self.strict_step.note_setback();
        let guide = self.guide.as_ref().filter(|_| !is_asked_for && self.aims == Aims::default());
        Some(guide.map_or(0, |guide| guide.shared_depth(self.following())))
    }

    /// Takes in a better solution: its own, which is in the store, or another search's.
    pub fn note_best(&mut self, cost: i64, is_own: bool, store: &Store) {
        let Some((_, incumbent)) = &self.objective else { return };
        if let Some(guide) = self.guide.as_mut().filter(|_| self.follows_solutions) {
            let values = &incumbent.best().0;
            (0..).zip(values).for_each(|(var, &value)| guide.brancher.hint(Var(var), value));
        }
        self.strict_step.note_improvement(cost, self.conflicts);
        match self.witness {
            Witness::Costing(own) if own < cost => return,
            Witness::Final => return,
            _ if is_own => {
                self.targets.take_from(store);
                self.neighbourhood
                    .iter_mut()
                    .for_each(|it| it.kinds.end_run(true, store.meter.spent()));
            }
            _ => self.targets.take(&incumbent.best().0),
        }
        (self.witness, self.has_solution) = (Witness::None, true);
        self.step.note_improvement(cost, self.conflicts);
    }

    /// If the solution in the store may not be reported, takes it as the witness and tells how many
    /// decisions to keep.
    pub fn withhold(&mut self, store: &Store) -> Option<u32> {
        let guide = self.guide.as_mut().filter(|guide| guide.has_strayed())?;
        self.targets.take_from(store);
        match &self.objective {
            Some((objective, incumbent)) if self.witness != Witness::Final => {
                let cost = store.min(*objective);
                incumbent.keep_in_reserve(
                    cost,
                    (0..self.vars.len() as u32).map(|var| store.min(Var(var))),
                );
                (self.witness, self.has_solution) = (Witness::Costing(cost), true);
                self.step.note_improvement(cost, self.conflicts);
                Some(0)
            }
            _ => {
                self.witness = Witness::Final;
                Some(guide.take_witness())
            }
        }
    }

    /// Takes in that no solution costs less, and tells whether that proves the witness the best.
    pub fn note_floor(&mut self, floor: i64) -> bool {
        let is_proof = self.witness == Witness::Costing(floor);
        if is_proof {
            self.witness = Witness::Final;
            self.styles.take_next(Stage::Early);
        }
        is_proof
    }

    /// Under other assumptions the witness need not hold.
    pub fn forget_witness(&mut self) {
        (self.witness, self.aims) = (Witness::None, Aims::default());
    }

    /// Begins a run. After an improvement the style stays, since it is working.
    pub fn begin_run(&mut self, store: &mut Store) {
        (self.run_began, self.conflicts, self.aims) = (store.meter.spent(), 0, Aims::default());
        self.neighbourhood.iter_mut().for_each(|it| it.kinds.end_run(false, store.meter.spent()));
        store.set_cell(self.cursors.neighbourhood, 0);
        if self.styles.current() == Style::Hint && !self.has_solution {
            // A wrong one that came early may have been in the way.
            self.rng.shuffle(&mut self.hints);
        }
        let may_improve = self.has_solution && self.witness != Witness::Final;
        let Some((objective, _)) = self.objective.as_ref().filter(|_| may_improve) else { return };
        let (min, mut max) = store.bounds(*objective);
        if self.styles.current() == Style::Given
            && self.guide.as_ref().is_some_and(|it| it.is_strict)
        {
            self.aims.to_gain_more = self.strict_step.aim(min, max);
            return;
        } else if let Witness::Costing(cost) = self.witness {
            (self.aims.to_beat_witness, max) = (Some(cost - 1), (cost - 1).clamp(min, max));
        }
        self.aims.to_gain_more = match self.styles.current() {
            Style::NearBound => Some(min + (max.abs_diff(min) >> (1 + self.rng.below(4))) as i64),
            _ => self.step.aim(min, max),
        };
        if let Some(neighbourhood) =
            self.neighbourhood.as_mut().filter(|_| self.styles.current() == Style::Neighbourhood)
        {
            neighbourhood.draw(&self.targets, store, &mut self.rng);
        }
    }
}

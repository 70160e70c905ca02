//! Where the search for failed literals has got to, and its share of the work.

use crate::kernel::{Literal, Position, Sense, Store, Var};
use crate::method::Scheduler;

/// The rivals for the learner's steps. The first stands for all of them.
const ALL: usize = 0;
const LOOKAHEAD: usize = 1;
/// The share of the work that lookahead gets while it finds nothing, and in one turn.
const SHARE: f64 = 1.0 / 16.0;
const TURN_DIVISOR: u64 = 8;
/// A failed literal makes its turn longer by so many steps, and pays for a quarter of them.
const STEPS_PER_FAILURE: u64 = 1 << 15;

pub(super) struct Lookahead {
    scheduler: Scheduler,
    vars: u32,
    /// The last one that was tried, and how many are left before a whole round has found nothing.
    last: u32,
    left: u32,
    round: u32,
    /// By Boolean and value: the round in which another choice last implied that.
    safe: Vec<[u32; 2]>,
    /// The steps when this turn began, and the failures since.
    began: u64,
    failures: u64,
}

impl Lookahead {
    pub fn new(vars: usize) -> Self {
        let (scheduler, vars) = (Scheduler::new([1.0, SHARE]), vars as u32);
        Self {
            scheduler,
            vars,
            last: 0,
            left: 0,
            round: 0,
            safe: Vec::new(),
            began: 0,
            failures: 0,
        }
    }

    /// Tells whether one is due.
    pub fn begin_turn(&mut self, store: &Store) -> bool {
        (self.began, self.failures) = (store.meter.spent(), 0);
        (self.left, self.round) = (self.vars, self.round.wrapping_add(1));
        self.safe.resize(self.vars as usize, [0; 2]);
        self.scheduler.set_work(ALL, self.began);
        self.scheduler.next() == Some(LOOKAHEAD)
    }

    /// There is none when the turn is over.
    pub fn next(&mut self, store: &Store) -> Option<Var> {
        let allowed = self.began / TURN_DIVISOR + STEPS_PER_FAILURE * self.failures;
        self.left =
            self.left.checked_sub(1).filter(|_| store.meter.spent() - self.began < allowed)?;
        self.last = (self.last + 1) % self.vars;
        self.round = self.round.wrapping_add((self.last == 0).into());
        Some(Var(self.last))
    }

    /// Looking at the variables costs something, even if none can be tried.
    pub fn end_turn(&mut self, store: &Store) {
        let work = store.meter.spent() - self.began + u64::from(self.vars);
        self.scheduler
            .add_work(LOOKAHEAD, work.saturating_sub(self.failures * STEPS_PER_FAILURE / 4));
    }

    pub fn note_failure(&mut self) {
        (self.left, self.failures) = (self.vars, self.failures + 1);
    }

    /// What a choice implies without failing cannot fail either.
    pub fn note_safe(&mut self, start: Position, store: &Store) {
        for Literal { var, sense, .. } in
            store.log.entries[start as usize..].iter().map(|it| it.literal)
        {
            if let Some(safe) = self.safe.get_mut(var.index()) {
                safe[usize::from(sense == Sense::AtLeast)] = self.round;
            }
        }
    }

    pub fn is_safe(&self, Literal { var, sense, .. }: Literal, store: &Store) -> bool {
        store.log.is_boolean(var)
            && self.safe[var.index()][usize::from(sense == Sense::AtLeast)] == self.round
    }
}

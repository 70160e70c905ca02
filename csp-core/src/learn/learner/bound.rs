//! Searching under the linear relaxation.

use super::root::Root;
use super::{Learner, Specialist};
use crate::kernel::{NoHook, Store, View};
use crate::learn::advisor::Advisor;
use crate::learn::bounder::{Bounder, Progress};
use crate::method::Question;
use crate::problem::relaxation::Program;
use crate::terms::Stopped;

/// The terms that global constraints may add to the relaxation. More would make each node too slow.
const MAX_ROOM: usize = 1 << 17;
const ROOM_PER_OPERAND: usize = 64;
/// Beyond this, setting it up takes so long that a limit would be noticed late.
const MAX_PROBLEM_SIZE: u64 = 1 << 19;

impl Learner {
    /// Sets the relaxation up, at the root. It fails if there is none, or no memory for it.
    pub fn add_bounder(&mut self, question: &Question, objective: View) -> Result<(), Stopped> {
        let problem = question.problem;
        (problem.size <= MAX_PROBLEM_SIZE).then_some(()).ok_or(Stopped)?;
        let room = MAX_ROOM.min(ROOM_PER_OPERAND * problem.size as usize);
        self.meter().reserve(Program::bytes(problem, room))?;
        let mut root = Root { deducer: &mut self.deducer, can_probe: true };
        let program = Program::new(problem, objective, &mut root, room).ok_or(Stopped)?;
        let bounder = Bounder::new(program, objective, &mut self.deducer);
        self.specialist = Some(Box::new(bounder));
        // A probe that a limit cut short has shown nothing.
        self.meter().check()
    }
}

impl Specialist for Bounder {
    fn step(&mut self, learner: &mut Learner) -> Result<bool, Stopped> {
        let result = match self.advance(&mut learner.deducer) {
            Progress::Solving => return Ok(true),
            Progress::Settled => return Ok(false),
            Progress::Changed(result) => result,
        };
        // What it deduces at the root holds for the other learners too.
        if let Some(link) = learner.link.as_ref().filter(|_| learner.decisions.is_empty()) {
            let entries = learner.store().log.entries.iter();
            entries.for_each(|entry| link.send(1, [entry.literal].into_iter()));
        }
        learner.settle(result, &mut NoHook).map(|()| true)
    }

    fn bound(&self, _: &Store) -> Option<f64> {
        self.root_bound
    }

    fn note_conflict(&mut self) {
        self.forget_branch();
    }

    fn advisor(&mut self) -> Option<&mut dyn Advisor> {
        Some(self)
    }
}

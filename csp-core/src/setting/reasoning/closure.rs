//! Which clues a player needs who makes no trials.
//!
//! Whatever the order of such moves, they end at the same board. So there is no need to grade the
//! draft for each clue.

use super::board::on_board;
use super::{Reasoner, Strength};
use crate::setting::draft::{Draft, Judge};
use crate::setting::oracle::Clock;
use crate::setting::{Impasse, Technique};
use crate::{IntVar, Solution};

pub(in crate::setting) struct Closure<'a> {
    reasoner: &'a mut Reasoner,
    clock: &'a Clock,
    has_combinations: bool,
    /// By level: how many readers had been tried when it began.
    marks: Vec<usize>,
}

impl<'a> Closure<'a> {
    /// If the `hardest` technique is one that it can follow.
    pub fn new(reasoner: &'a mut Reasoner, hardest: Technique, clock: &'a Clock) -> Option<Self> {
        reasoner.set_up(clock).ok()?;
        matches!(hardest, Technique::Elimination | Technique::Combinations).then(|| {
            reasoner.begin(&[]);
            reasoner.journal = None;
            let has_combinations = hardest == Technique::Combinations;
            Self { reasoner, clock, has_combinations, marks: Vec::new() }
        })
    }
}

impl Judge for Closure<'_> {
    fn impose(&mut self, clues: &[IntVar], solution: &Solution) -> Result<(), Impasse> {
        let reasoner = &mut *self.reasoner;
        self.marks.push(reasoner.tried.len());
        reasoner.board.push_level();
        for &clue in clues {
            if !reasoner.board.store.is_fixed(on_board(clue)) {
                reasoner
                    .board
                    .store
                    .fix(on_board(clue), solution[clue])
                    .or(Err(Impasse::NoSolution))?;
                reasoner.wake(on_board(clue));
            }
        }
        let mut found = |strengths| reasoner.round(strengths).or(Err(Impasse::NoSolution));
        while found(&Strength::PLAIN)? || (self.has_combinations && found(&Strength::COMBINATIONS)?)
        {
            self.clock.check()?;
        }
        Ok(())
    }

    fn retract(&mut self) {
        self.reasoner.retract(self.marks.pop().expect("an open level"));
        self.reasoner.changed.clear();
    }

    fn can_spare(&mut self, _: &[IntVar], _: &Draft) -> Result<bool, Impasse> {
        let Reasoner { answer, board, .. } = &*self.reasoner;
        Ok(answer.iter().all(|&var| board.store.is_fixed(on_board(var))))
    }
}

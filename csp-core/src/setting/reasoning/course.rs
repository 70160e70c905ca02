//! From the clues to the answer, always by the easiest technique that does anything.

use super::board::on_board;
use super::{By, Journal, Reasoner, Strength};
use crate::kernel::Var;
use crate::setting::facts::Fact;
use crate::setting::grade::Round;
use crate::setting::oracle::{Clock, Oracle};
use crate::setting::{Grade, Impasse, Technique};
use crate::{IntVar, Solution};

#[derive(Clone, Copy)]
pub(in crate::setting) enum Aim<'a> {
    /// A journal, up to the first round that fills something in. No trial begins with a shunned value.
    Step { shunned: &'a [(Var, i64)] },
    /// The grade, unless it is above one of these.
    Grade { value: f64, technique: Technique },
}

impl Aim<'_> {
    pub const GRADE: Self = Self::Grade { value: f64::INFINITY, technique: Technique::Search };

    pub fn admits(self, grade: &Grade) -> bool {
        match self {
            Self::Grade { value, technique } => grade.value <= value && grade.hardest <= technique,
            _ => true,
        }
    }
}

pub(in crate::setting) enum Ending {
    Reached(Grade),
    /// The journal is kept, and its last round has filled these in.
    Filled(Vec<(IntVar, i64)>),
    Ambiguous,
    TooHard,
}

impl Ending {
    pub fn grade(self) -> Option<Grade> {
        if let Self::Reached(grade) = self { Some(grade) } else { None }
    }
}

impl Reasoner {
    /// Works on a puzzle of which `solution` is one.
    pub fn follow(
        &mut self,
        facts: &[Fact],
        solution: &Solution,
        aim: Aim,
        oracle: &mut Oracle,
        clock: &Clock,
    ) -> Result<Ending, Impasse> {
        self.start(clock)?;
        self.resume(facts, solution, aim, oracle, clock)
    }

    /// Gets ready for another puzzle.
    pub fn start(&mut self, clock: &Clock) -> Result<(), Impasse> {
        self.decided = None;
        self.refuted.clear();
        self.set_up(clock)
    }

    /// Follows facts that have the same solutions as all since the start.
    pub fn resume(
        &mut self,
        facts: &[Fact],
        solution: &Solution,
        aim: Aim,
        oracle: &mut Oracle,
        clock: &Clock,
    ) -> Result<Ending, Impasse> {
        self.begin(facts);
        self.journal = matches!(aim, Aim::Step { .. }).then(Journal::default);
        let shunned = if let Aim::Step { shunned } = aim { shunned } else { &[] };
        let mut blanks: Vec<_> = self.blanks().collect();
        let mut grade = Grade::default();
        while !blanks.is_empty() {
            clock.check()?;
            let share = blanks.len() as f64 / self.answer.len() as f64;
            let shortest = Round { technique: Technique::Trial, depth: 1, fixed: 0 };
            let (technique, depth) = match self.plain_round()? {
                Some(technique) => (technique, 0),
                None if !aim.admits(&grade.after(shortest, share)) => return Ok(Ending::TooHard),
                None => {
                    // Until now, finishing would itself have shown that there is one solution.
                    let decided = match &mut self.decided {
                        Some(decided) => decided,
                        None => self.decided.insert(decidable(facts, aim, oracle, clock)?),
                    };
                    let blank = decided.iter().filter(|var| !self.written[var.index()]);
                    let size = |var: &&IntVar| self.board.store.size(on_board(**var));
                    let Some(&narrowest) = blank.min_by_key(size) else {
                        return Ok(Ending::Ambiguous);
                    };
                    match self.trials(solution, shunned, clock)? {
                        Some(trial) => trial,
                        None => (self.reveal(on_board(narrowest), solution[narrowest]), 0),
                    }
                }
            };
            let filled = blanks.extract_if(.., |var| self.written[var.index()]);
            let filled: Vec<_> = filled.map(|var| (var, solution[var])).collect();
            grade = grade.after(Round { technique, depth, fixed: filled.len() }, share);
            if !aim.admits(&grade) {
                return Ok(Ending::TooHard);
            }
            if self.journal.is_some() && !filled.is_empty() {
                return Ok(Ending::Filled(filled));
            }
        }
        Ok(Ending::Reached(grade))
    }

    /// A round that supposes nothing, if any does something.
    fn plain_round(&mut self) -> Result<Option<Technique>, Impasse> {
        // Only a user's propagator that is wrong can fail on the way to a solution.
        let found = |it: &mut Self, strengths| it.round(strengths).or(Err(Impasse::NoSolution));
        // Striking out is what the eye does while it looks, and no move.
        found(self, &[Strength::Strike])?;
        Ok(if found(self, &[Strength::Place, Strength::Simple])? {
            Some(Technique::OneRule)
        } else if self.notice_last_values() {
            Some(Technique::Elimination)
        } else if found(self, &Strength::COMBINATIONS)? {
            Some(Technique::Combinations)
        } else {
            found(self, &[Strength::Across])?.then_some(Technique::Totals)
        })
    }

    fn notice_last_values(&mut self) -> bool {
        let unwritten = self.written.zeroes().map(|index| Var(index as u32));
        let last: Vec<_> = unwritten.filter(|&var| self.board.store.is_fixed(var)).collect();
        last.iter().for_each(|&var| self.notice(var));
        !last.is_empty()
    }

    /// Lets the rules know of a change, and fills the variable in if it has one value left.
    pub(super) fn notice(&mut self, var: Var) {
        self.written.set(var.index(), self.board.store.is_fixed(var));
        self.wake(var);
    }

    fn reveal(&mut self, var: Var, value: i64) -> Technique {
        if let Some(journal) = &mut self.journal {
            let others = self.domains[var.index()].difference(&[value].into());
            journal.add(By::Search, 0, vec![(var, others)]);
        }
        self.board.store.fix(var, value).expect("the solution's value is left");
        self.notice(var);
        Technique::Search
    }
}

/// The variables worth working on: those on which all solutions agree, and for a grade all or none.
fn decidable(
    facts: &[Fact],
    aim: Aim,
    oracle: &mut Oracle,
    clock: &Clock,
) -> Result<Vec<IntVar>, Impasse> {
    match aim {
        Aim::Grade { .. } if oracle.is_unique(facts, clock)? => Ok(oracle.answer.clone()),
        Aim::Grade { .. } => Ok(Vec::new()),
        _ => oracle.decided(facts, clock),
    }
}

//! A grade in a word.

use std::fmt;

use csp_core::setting::{Grade, Technique};

use crate::puzzle::Puzzle;

/// How hard a puzzle is beside published ones of its genre and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each says what it means")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
    Fiendish,
}

impl Difficulty {
    /// Each with its word.
    pub const NAMES: [(&str, Self); 5] = [
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("expert", Self::Expert),
        ("fiendish", Self::Fiendish),
    ];
}

/// The grade, in pars, from which each word after the first holds. About a quarter of published
/// puzzles are then easy, and one in fourteen is fiendish.
const STEPS: [(f64, Difficulty); 4] = [
    (0.6, Difficulty::Medium),
    (1.2, Difficulty::Hard),
    (2.4, Difficulty::Expert),
    (4.8, Difficulty::Fiendish),
];

impl Puzzle {
    /// The word for its grade. A puzzle that needs a search is fiendish whatever its number,
    /// and one that needs only plain steps is at most medium or hard.
    pub fn difficulty(&self, grade: &Grade) -> Difficulty {
        let pars = grade.value / (self.genre.par * (self.board.clues.len() as f64).sqrt() / 10.0);
        let reached = STEPS.iter().rfind(|it| pars >= it.0 || grade.hardest == Technique::Search);
        let most = match grade.hardest {
            Technique::OneRule => Difficulty::Medium,
            Technique::Elimination | Technique::Combinations => Difficulty::Hard,
            _ => Difficulty::Fiendish,
        };
        reached.map_or(Difficulty::Easy, |it| it.1).min(most)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

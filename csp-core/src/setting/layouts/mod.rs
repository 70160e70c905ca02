//! New puzzles whose rules depend on a layout: rooms, cages, lines or blocked cells.

mod descent;
mod designer;
mod drafter;
mod openness;
mod player;
mod switches;

pub use self::descent::descend;
pub use self::designer::{Designed, Designer};
use crate::{ConstraintId, Error, IntVar, Model};

pub use crate::terms::Rng as Dice;

/// A puzzle in the making, and the solution that it is built around. A [`Designer`] changes it
/// until that is the only one, and then takes away the clues that it can spare.
pub trait Layout: Clone + Send {
    /// Its rules, and each variable of the answer with its value in the solution.
    ///
    /// # Errors
    ///
    /// Any error ends the design.
    fn rules(&self) -> Result<(Model, Vec<(IntVar, i64)>), Error>;

    /// It with a small change near a `place` in that list, where the solution is not yet forced.
    /// The solution may change too. If the rules then refute it, the change is dropped.
    fn changed(&self, place: usize, dice: &mut Dice) -> Option<Self>;

    /// A number for each clue that may go, in the order in which to try them.
    fn loose_clues(&self, _dice: &mut Dice) -> Vec<usize> {
        Vec::new()
    }

    /// Takes one of those away. The later ones must keep their numbers.
    fn remove(&mut self, _clue: usize) {}

    /// Its rules again, if each of these loose clues only adds constraints to them. The model is
    /// then compiled once and not for each clue, which is several times as fast. The puzzle is still
    /// confirmed by its own [`rules`](Self::rules).
    fn separate(&self, _clues: &[usize]) -> Option<Separate> {
        None
    }
}

/// A layout's rules, which still hold for it if some clues go with their constraints.
#[derive(Clone, Debug)]
pub struct Separate {
    /// The rules, with all clues.
    pub model: Model,
    /// Each variable of the answer with its value in the solution.
    pub solution: Vec<(IntVar, i64)>,
    /// The constraints of each clue.
    pub clues: Vec<Vec<ConstraintId>>,
}

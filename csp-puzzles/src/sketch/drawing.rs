//! Has the engine draw an answer at random.

use csp_core::{Restarts, Solver, ValueChoice, VariableChoice};

use super::{Sketch, Spare};
use crate::board::{Board, Clue};
use crate::rules::{Rules, Stated};

/// Random choices run into long dead ends, which starting afresh cuts short.
const RESTARTS: Restarts = Restarts::Luby(64);
/// For each open variable. A layout that takes more is mostly one that has no answer.
const NODES: u64 = 40;

impl Sketch {
    /// Takes the clues away, but not the walls or rooms, and draws any answer that the genre's rules allow.
    pub fn draw(&mut self) -> Option<()> {
        self.draw_by(self.brief.rules, ValueChoice::Random)
    }

    /// The same for an answer in which no further cell could be shaded, and no further line drawn.
    pub fn draw_full(&mut self) -> Option<()> {
        self.draw_by(self.brief.rules, ValueChoice::Max)
    }

    /// The same by other rules, which must have the same kind of answer.
    pub fn draw_by(&mut self, rules: fn(&Board, &mut Rules), choice: ValueChoice) -> Option<()> {
        self.blank();
        let stated = Stated::of(&self.board, &self.brief.lattice, rules).ok()?;
        let (mut kept, mut open) = (Vec::new(), Vec::new());
        for (place, (var, mark)) in stated.places().zip(self.answer.places()).enumerate() {
            match var {
                Some(var) if self.cells_at(place).iter().all(|&it| self.is_near(it)) => {
                    open.push(var)
                }
                Some(var) => kept.push((var, mark.unwrap_or(0))),
                None => {}
            }
        }
        let (problem, nodes) = (stated.model.compile().ok()?, NODES * (1 + open.len() as u64));
        let solver = self.brief.deadline.limit(problem.solver(), Solver::time_limit);
        let solver = solver.node_limit(nodes).cancel_on(&self.brief.cancel).given(kept);
        let solver =
            solver.ok()?.branch(self.shuffled(open), VariableChoice::SmallestDomain, choice);
        let solution = solver.ok()?.restarts(RESTARTS).seed(self.dice.roll()).first().value?;
        self.answer = stated.marks(|var| Some(solution[var]));
        Some(())
    }

    /// The two cells that a place of the answer lies between, or the one that it is, twice.
    pub(crate) fn cells_at(&self, place: usize) -> [usize; 2] {
        let (Self { board, .. }, lattice) = (self, &self.brief.lattice);
        let Some(edge) = place.checked_sub(board.clues.len()) else { return [place; 2] };
        let width = board.width() + usize::from(lattice.node_count() > board.clues.len());
        <[_; 2]>::from(lattice.edges()[edge]).map(|it| board.cell_at_corner(it / width, it % width))
    }

    fn blank(&mut self) {
        let is_free = self.brief.recipe.spare == Spare::Clues;
        for clue in &mut self.board.clues {
            *clue = clue.as_ref().filter(|_| !is_free).map(Clue::without_number);
        }
        self.board.clear_outside();
        self.brief.overlay(&mut self.board);
    }
}

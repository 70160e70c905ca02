//! A sketch, as the engine's designer sees it.

use std::sync::Arc;

use csp_core::setting::{Dice, Layout, Separate};
use csp_core::{IntVar, Model};

use super::clues::{self, Seat};
use crate::rules::Stated;
use crate::sketch::{Brief, Move, Sketch, Spare};

/// How many cells around its focus a change may reach, at most.
const LONGEST_REACH: usize = 3;
/// So many of each of a sudoku's further rules stay, or the player would hardly meet it.
const FEWEST_OF_A_KIND: usize = 3;

impl Sketch {
    /// With a change, and the clues that its answer then gives.
    pub(super) fn after(mut self, change: Move) -> Option<Self> {
        change(&mut self)?;
        (self.brief.recipe.read)(&mut self)?;
        Some(self)
    }

    /// With any of its genre's changes, near one of some cells.
    pub(super) fn changed_near(&self, cells: &[usize], dice: &mut Dice) -> Option<Self> {
        let change = *dice.pick(self.brief.recipe.changes)?;
        let mut next = Self { dice: Dice::with_seed(dice.roll()), ..self.clone() };
        next.focus = Some((*next.dice.pick(cells)?, next.between(1..=LONGEST_REACH)));
        next.after(change)
    }

    /// With all that the setter has placed, and no other clue that the symmetry leaves alone.
    pub(super) fn overlaid(mut self) -> Self {
        let brief = Arc::clone(&self.brief);
        brief.overlay(&mut self.board);
        for cell in self.board.cells().filter(|_| brief.recipe.spare == Spare::Clues) {
            if self.images(cell).iter().any(|&it| self.board.clues[it].is_none()) {
                self.board.clues[cell].clone_from(&brief.draft.clues[cell]);
            }
        }
        self
    }

    /// Whether the designer may take a clue away. Of those that go together, that is the first.
    fn is_loose(&self, seat: Seat) -> bool {
        let (draft, variants) = (&self.brief.draft, &self.board.variants);
        match seat {
            Seat::Cell(cell) => {
                self.together(cell).iter().all(|&it| it >= cell && draft.clues[it].is_none())
            }
            Seat::Outside(side, index) => draft.outside[side as usize][index].is_empty(),
            Seat::Variant(back) => {
                let (earlier, [variant, later @ ..]) = variants.split_at(variants.len() - 1 - back)
                else {
                    return false;
                };
                let alike = later.iter().filter(|it| it.kind() == variant.kind());
                earlier.len() >= draft.variants.len()
                    && alike.count() >= FEWEST_OF_A_KIND
                    && !self.brief.is_plain_killer()
            }
        }
    }

    /// Each place of the answer, also one that takes no mark.
    fn solution(&self, stated: &mut Stated) -> Vec<(IntVar, i64)> {
        let nothing = (stated.model.constant(0), 0);
        let marks = stated.places().zip(self.answer.places());
        marks.map(|(var, mark)| var.map_or(nothing, |it| (it, mark.unwrap_or(0)))).collect()
    }

    /// Walls keep the symmetry, whichever of them have a number.
    fn together(&self, cell: usize) -> Vec<usize> {
        if self.brief.recipe.spare == Spare::Clues { self.images(cell) } else { vec![cell] }
    }
}

impl Layout for Sketch {
    fn rules(&self) -> Result<(Model, Vec<(IntVar, i64)>), csp_core::Error> {
        let Ok(mut stated) = Stated::of(&self.board, &self.brief.lattice, self.brief.rules) else {
            // A board that is refused for its size is a dead end like any other.
            let mut model = Model::new();
            let never = model.constant(0);
            return Ok((model, vec![(never, 1)]));
        };
        let solution = self.solution(&mut stated);
        Ok((stated.model, solution))
    }

    fn changed(&self, place: usize, dice: &mut Dice) -> Option<Self> {
        let next = self.changed_near(&self.cells_at(place), dice)?.overlaid();
        (next.board != self.board).then_some(next)
    }

    /// Those in cells go first, as a puzzle is better off with the others.
    fn loose_clues(&self, dice: &mut Dice) -> Vec<usize> {
        let seat = |number| clues::seat(&self.board, number);
        let loose = clues::loose(&self.board, self.brief.recipe.spare);
        let mut loose = Vec::from_iter(loose.filter(|&it| self.is_loose(seat(it))));
        dice.shuffle(&mut loose);
        loose.sort_by_cached_key(|&number| match seat(number) {
            Seat::Cell(_) => 0,
            Seat::Outside(..) => 1,
            Seat::Variant(back) => usize::MAX - back,
        });
        loose
    }

    fn remove(&mut self, clue: usize) {
        let seats = match clues::seat(&self.board, clue) {
            Seat::Cell(cell) => self.together(cell).into_iter().map(Seat::Cell).collect(),
            seat => vec![seat],
        };
        seats.into_iter().for_each(|seat| seat.clear(&mut self.board, self.brief.recipe.spare));
    }

    fn separate(&self, clues: &[usize]) -> Option<Separate> {
        let Brief { recipe, lattice, rules, .. } = &*self.brief;
        let are_in_cells = clues.iter().all(|&it| clues::seat(&self.board, it) == Seat::Cell(it));
        (recipe.has_separate_clues && are_in_cells).then_some(())?;
        let blank = Stated { may_lose_clues: true, ..Stated::default() };
        let mut stated = blank.state(&self.board, lattice, *rules).ok()?;
        let mut by_cell = vec![Vec::new(); self.board.clues.len()];
        stated.seats.iter().for_each(|&(constraint, cell)| by_cell[cell].push(constraint));
        let constraints = |&clue: &usize| {
            self.together(clue).iter().flat_map(|&it| &by_cell[it]).copied().collect()
        };
        let (solution, clues) =
            (self.solution(&mut stated), clues.iter().map(constraints).collect());
        Some(Separate { model: stated.model, solution, clues })
    }
}

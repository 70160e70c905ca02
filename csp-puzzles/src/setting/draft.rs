//! What a setter has placed, and what is left to lay out.

use csp_core::CancelHandle;

use crate::board::Clue;
use crate::deadline::Deadline;
use crate::genre::Layer;
use crate::puzzle::Puzzle;
use crate::sketch::{Brief, Recipe};

impl Puzzle {
    /// For sketches that begin from this board.
    pub(super) fn brief(&self, recipe: Recipe, deadline: Deadline, cancel: &CancelHandle) -> Brief {
        Brief {
            rules: self.genre.rules,
            recipe,
            lattice: self.genre.lattice(&self.board),
            symmetry: None,
            kinds: Vec::new(),
            draft: self.board.clone(),
            kept_rooms: self.board.owners(&self.rooms_so_far().unwrap_or_default()),
            deadline,
            cancel: cancel.clone(),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.board.variants.is_empty() && self.board == self.board.bare()
    }

    /// Whether it needs more than clues: rooms, grey cells or the ends of a route.
    pub(super) fn lacks_layout(&self) -> bool {
        let board = &self.board;
        let grey = board.is_grey.iter().filter(|&&it| it).count();
        let has_ends =
            [Clue::Start, Clue::Goal].into_iter().all(|it| board.clues.contains(&Some(it)));
        self.rooms_so_far().is_some()
            || (self.genre.has(Layer::Grey) && 2 * grey < board.clues.len())
            || (self.genre.has(Layer::Maze) && !has_ends)
    }

    /// The finished rooms, if others are still to be drawn. An area of over a third of the board is
    /// taken for what is left, unless that is as small as rooms anywhere are.
    fn rooms_so_far(&self) -> Option<Vec<Vec<usize>>> {
        const USUAL_ROOM: usize = 9;
        let largest = USUAL_ROOM.max(self.board.clues.len() / 3);
        let rooms = self.genre.has(Layer::Rooms).then(|| self.board.rooms())?;
        let (finished, left): (Vec<_>, Vec<_>) =
            rooms.into_iter().partition(|it| it.len() <= largest);
        (!left.is_empty()).then_some(finished)
    }
}

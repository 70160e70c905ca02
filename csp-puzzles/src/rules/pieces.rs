//! Genres in which each of some pieces lies in one of a list of ways.

use csp_core::BoolVar;

use super::Rules;
use crate::error::Error;

/// The cells of all ways together. A 100×100 shikaku has about a million.
const MAX_CELLS: usize = 1 << 23;

/// Keeps a model within a limit where it can grow faster than the board.
#[derive(Default)]
pub(crate) struct Budget(usize);

impl Budget {
    /// Tells whether so many more cells fit. If not, the puzzle is refused.
    pub fn allows(&mut self, cells: usize, rules: &mut Rules) -> bool {
        self.0 += cells;
        if self.0 > MAX_CELLS {
            let cause = format!(
                "the clues leave too many cases: stating them takes over {MAX_CELLS} cells in all"
            );
            rules.stated.refusal = Some(Error::TooLarge(cause));
        }
        self.0 <= MAX_CELLS
    }
}

impl Rules<'_> {
    /// A Boolean for a piece that covers these cells, which is added to the list of each.
    pub(crate) fn piece(
        &mut self,
        noun: &str,
        cells: &[usize],
        covers: &mut [Vec<BoolVar>],
    ) -> BoolVar {
        let [first, last] = [cells[0], cells[cells.len() - 1]].map(|it| self.board.place(it));
        let piece = self.stated.model.bool_var();
        match *cells {
            // Its ends would not tell it from every other.
            [_, b, c, _] => {
                let [b, c] = [b, c].map(|it| self.board.place(it));
                self.stated
                    .model
                    .set_name(piece, format_args!("the {noun} {first} {b} {c} {last}"));
            }
            _ => {
                self.stated.model.set_name(piece, format_args!("the {noun} from {first} to {last}"))
            }
        }
        self.stated.pieces.push(piece.var());
        self.stated.spots.extend([cells[0], cells[cells.len() - 1]].map(|it| (piece.var(), it)));
        cells.iter().for_each(|&cell| covers[cell].push(piece));
        piece
    }
}

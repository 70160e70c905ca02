//! Clues that a tap or a drag makes.

use super::{Action, variants};
use crate::board::{Board, Clue};
use crate::editing::input::{self, Stroke, beside};
use crate::genre::{Genre, Layer};

/// A tap as near as this to a cell's centre erases what is in the cell, and not what is on its sides.
const CENTRE: f32 = 0.3;

pub(super) fn draw(genre: &Genre, board: &mut Board, action: &Action, stroke: &Stroke) {
    let cells = stroke.cells(board);
    match (action, &cells[..]) {
        (&Action::Variant(kind), _) => variants::draw(board, kind, stroke),
        (Action::Erase, _) => erase(genre, board, stroke),
        (Action::Borders, _) => {
            let edges = input::borders(board, stroke);
            let is_drawn = edges.first().is_some_and(|&it| !board.borders[it]);
            edges.into_iter().for_each(|it| board.borders[it] = is_drawn);
        }
        (Action::Arrows, &[cell, ..]) if !stroke.is_tap() => {
            let number = board.number(cell).filter(|_| genre.has(Layer::Arrows));
            board.clues[cell] = Some(Clue::Arrow(stroke.direction(), number));
        }
        (Action::Place(end @ (Clue::Start | Clue::Goal)), &[.., cell]) if !is_end(board, cell) => {
            board.clues.iter_mut().for_each(|it| _ = it.take_if(|it| it == end));
            board.clues[cell] = Some(end.clone());
        }
        (Action::Place(Clue::Start | Clue::Goal), _) => {}
        (Action::Place(clue), &[first, ..]) => {
            let is_new = board.clues[first].as_ref().is_none_or(|it| it.without_number() != *clue);
            for cell in Vec::from_iter(cells.iter().copied().filter(|&it| !is_end(board, it))) {
                let old = board.clues[cell].take().filter(|it| it.without_number() == *clue);
                board.clues[cell] = is_new.then(|| old.unwrap_or(clue.clone()));
            }
        }
        (Action::Grey, &[first, ..]) => {
            let is_grey = !board.is_grey[first];
            cells.iter().for_each(|&it| board.is_grey[it] = is_grey);
        }
        (Action::Room, _) => {
            for (edge, ends) in board.grid().edges().to_vec().into_iter().enumerate() {
                let (one, other) = (cells.contains(&ends.0), cells.contains(&ends.1));
                if one || other {
                    board.borders[edge] = one != other;
                }
            }
        }
        (Action::Region, &[first, ..]) => {
            let mut regions = board.regions.clone();
            cells.iter().for_each(|&it| regions[it] = regions[first]);
            board.set_regions(regions);
        }
        _ => {}
    }
}

fn is_end(board: &Board, cell: usize) -> bool {
    board.clues[cell].as_ref().is_some_and(Clue::is_end)
}

fn erase(genre: &Genre, board: &mut Board, stroke: &Stroke) {
    let border = stroke.tapped_pair(CENTRE).and_then(|it| input::edge_between(board, it));
    if let Some(edge) = border.filter(|&it| board.borders[it] && !genre.has(Layer::Boxes)) {
        board.borders[edge] = false;
        return;
    }
    let mut cells = stroke.cells(board);
    // A tap takes one thing at a time, and a digit before what lies under it.
    if !stroke.is_tap() || cells.iter().all(|&it| board.clues[it].is_none()) {
        variants::erase(board, stroke);
        cells.iter().for_each(|&it| board.is_grey[it] = false);
    }
    cells.retain(|&it| !is_end(board, it));
    cells.into_iter().for_each(|it| board.clues[it] = None);
    if let Some((side, index, _)) = beside(board, stroke.start()) {
        board.outside[side as usize][index].clear();
    }
}

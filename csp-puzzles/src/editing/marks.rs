//! A player's tools, for each kind of answer.

use std::collections::HashSet;

use csp_core::IntVar;

use super::Tool;
use super::input::{self, Input, Key, Spot, Stroke};
use crate::error::Result;
use crate::genre::{CellAnswer, EdgeAnswer, Layer};
use crate::model::PuzzleModel;
use crate::puzzle::Puzzle;

/// A tap as near as this to a cell's centre is meant for the cell, where lines could be meant too.
const CENTRE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    /// With whether it rules out, as the right button does.
    Cells(bool),
    Edges(bool),
    Digits,
    Pencil,
}

pub(super) fn tools(Puzzle { genre, board, .. }: &Puzzle) -> Vec<Tool> {
    let tool = |name, help, action| Tool::new(name, help, super::Action::Mark(action));
    let marking = |name, help| {
        let dot = "Tap or drag over cells that stay empty. The right button does this too.";
        vec![tool(name, help, Action::Cells(false)), tool("Dot", dot, Action::Cells(true))]
    };
    let digits = if genre.is_latin() {
        Vec::from_iter(1..=board.width() as i64)
    } else {
        (1..=9).chain((!genre.has(Layer::Sums)).then_some(0)).collect()
    };
    let typing = |name, help, action| {
        tool(name, help, action).typing(digits.iter().copied(), false).selecting()
    };
    let cells = match genre.cells {
        CellAnswer::Nothing => Vec::new(),
        CellAnswer::Shading => {
            marking("Shade", "Tap or drag to shade cells, and again to clear them.")
        }
        CellAnswer::Lights => {
            marking("Light", "Tap a cell to place a light, and again to take it away.")
        }
        CellAnswer::Stars => {
            marking("Star", "Tap a cell to place a star, and again to take it away.")
        }
        CellAnswer::Triangles => marking(
            "Triangle",
            "Tap the corner of a cell that is to be black. Space turns a triangle.",
        ),
        CellAnswer::Stones => vec![
            tool("Black", "Tap or drag to place black stones.", Action::Cells(false)),
            tool(
                "White",
                "Tap or drag to place white stones. The right button does this too.",
                Action::Cells(true),
            ),
        ],
        CellAnswer::Digits => vec![
            typing(
                "Digit",
                "Select cells, and type. With Shift, a digit is a pencil mark.",
                Action::Digits,
            ),
            typing(
                "Pencil",
                "Select cells, and type the digits that they may have.",
                Action::Pencil,
            ),
        ],
    };
    let drawing = |name, help| {
        let cross = "Tap or drag where nothing is drawn. The right button does this too.";
        let both =
            [tool(name, help, Action::Edges(false)), tool("Cross", cross, Action::Edges(true))];
        let is_on_corners = matches!(genre.edges, EdgeAnswer::Fences | EdgeAnswer::Borders);
        both.map(|it| Tool { is_on_corners, ..it }).into()
    };
    let edges = match genre.edges {
        EdgeAnswer::Nothing => Vec::new(),
        EdgeAnswer::Lines => {
            drawing("Line", "Drag from cell to cell to draw, and again to rub out.")
        }
        EdgeAnswer::Bridges => {
            drawing("Bridge", "Drag from an island for a bridge, and again for a second.")
        }
        EdgeAnswer::Borders => {
            drawing("Border", "Drag along the sides of cells, and again to rub out.")
        }
        EdgeAnswer::Fences => {
            drawing("Line", "Drag from dot to dot to draw, and again to rub out.")
        }
    };
    if genre.cells == CellAnswer::Digits { [cells, edges] } else { [edges, cells] }.concat()
}

/// The rules say which places take a mark, and which take it together.
pub(super) struct Player<'a> {
    puzzle: &'a mut Puzzle,
    model: PuzzleModel,
}

impl<'a> Player<'a> {
    pub fn new(puzzle: &'a mut Puzzle) -> Result<Self> {
        Ok(Self { model: puzzle.model()?, puzzle })
    }

    pub fn edit(mut self, action: Action, input: &Input) {
        self.puzzle.marks.is_solution = false;
        match *input {
            Input::Stroke { ref points, is_secondary } => match (action, Stroke::new(points)) {
                (Action::Cells(rules_out), Some(stroke)) => {
                    self.mark_cells(&stroke, rules_out || is_secondary)
                }
                (Action::Edges(rules_out), Some(stroke)) => {
                    self.mark_edges(&stroke, rules_out || is_secondary)
                }
                _ => {}
            },
            Input::Typed { ref spots, key, follows } => match (action, key) {
                (_, Key::Erase) => self.erase(spots),
                (Action::Digits, Key::Number(digit)) => self.write(spots, digit, follows),
                (Action::Pencil, Key::Number(digit)) => self.note(spots, digit),
                _ => {}
            },
        }
    }

    /// A given digit or stone is a variable, but takes no mark.
    fn variable(&self, cell: usize) -> Option<IntVar> {
        let Puzzle { genre, board, .. } = &*self.puzzle;
        let is_given = match genre.cells {
            CellAnswer::Digits => board.number(cell).is_some(),
            CellAnswer::Stones => board.clues[cell].is_some(),
            _ => false,
        };
        self.model.cells()[cell].filter(|_| !is_given)
    }

    fn open_cells(&self, spots: &[Spot]) -> Vec<usize> {
        let cells = spots.iter().filter_map(|&it| self.puzzle.board.cell_at(it));
        cells.filter(|&it| self.variable(it).is_some()).collect()
    }

    fn write(&mut self, spots: &[Spot], digit: i64, follows: bool) {
        for cell in self.open_cells(spots) {
            let mark = &mut self.puzzle.marks.cells[cell];
            *mark =
                input::typed(*mark, digit, follows, 1..=self.model.stated.greatest_digit).or(*mark);
        }
    }

    /// It goes if all the cells have it.
    fn note(&mut self, spots: &[Spot], digit: i64) {
        let (mut cells, marks) = (self.open_cells(spots), &mut self.puzzle.marks);
        cells.retain(|&it| {
            marks.cells[it].is_none() && (1..=self.model.stated.greatest_digit).contains(&digit)
        });
        let is_new = cells.iter().any(|&it| !marks.pencil[it].contains(&digit));
        for cell in cells {
            let noted = &mut marks.pencil[cell];
            noted.retain(|&it| it != digit);
            noted.extend(is_new.then_some(digit));
            noted.sort_unstable();
        }
    }

    /// Pencil marks under a digit come back.
    fn erase(&mut self, spots: &[Spot]) {
        let (cells, marks) = (self.open_cells(spots), &mut self.puzzle.marks);
        for cell in cells {
            if marks.cells[cell].take().is_none() {
                marks.pencil[cell].clear();
            }
        }
    }

    /// The first cell decides whether all are marked or cleared.
    fn mark_cells(&mut self, stroke: &Stroke, rules_out: bool) {
        let mut cells = stroke.cells(&self.puzzle.board);
        cells.retain(|&it| self.variable(it).is_some());
        let (kind, marks) = (self.puzzle.genre.cells, &mut self.puzzle.marks.cells);
        let Some(old) = cells.first().map(|&it| marks[it]) else { return };
        let new = match (kind, stroke.offset()) {
            _ if rules_out => Some(0),
            (CellAnswer::Triangles, (0.0, 0.0)) => Some(old.unwrap_or(0) + 1).filter(|&it| it <= 4),
            (CellAnswer::Triangles, (x, y)) => {
                Some([[4, 3], [1, 2]][usize::from(y > 0.0)][usize::from(x > 0.0)])
            }
            _ => Some(1),
        };
        // A row of these is never wanted, and a hand may slip.
        if !rules_out
            && matches!(kind, CellAnswer::Lights | CellAnswer::Stars | CellAnswer::Triangles)
        {
            cells.truncate(1);
        }
        cells.into_iter().for_each(|it| marks[it] = new.filter(|_| new != old));
    }

    /// The first edge decides for all. Taps go on from a line to a cross.
    fn mark_edges(&mut self, stroke: &Stroke, rules_out: bool) {
        let genre = self.puzzle.genre;
        if genre.cells == CellAnswer::Shading
            && stroke.is_tap()
            && stroke.tapped_pair(CENTRE).is_none()
        {
            return self.mark_cells(stroke, rules_out);
        }
        let vars = self.model.edges();
        let edges = Vec::from_iter(self.edges(stroke).into_iter().filter(|&it| vars[it].is_some()));
        let marks = &mut self.puzzle.marks.edges;
        let Some(old) = edges.first().map(|&it| marks[it]) else { return };
        let new = match old {
            _ if rules_out => (old != Some(0)).then_some(0),
            Some(1) if genre.edges == EdgeAnswer::Bridges => Some(2),
            Some(1..) => stroke.is_tap().then_some(0),
            Some(_) if stroke.is_tap() => None,
            _ => Some(1),
        };
        let chosen = HashSet::<_>::from_iter(edges.into_iter().map(|it| vars[it]));
        marks.iter_mut().zip(vars).filter(|it| chosen.contains(it.1)).for_each(|it| *it.0 = new);
    }

    fn edges(&self, stroke: &Stroke) -> Vec<usize> {
        let Puzzle { genre, board, .. } = &*self.puzzle;
        let pairs = |stroke: &Stroke| stroke.steps().into_iter().chain(stroke.tapped_pair(0.0));
        match genre.edges {
            EdgeAnswer::Borders => input::borders(board, stroke),
            EdgeAnswer::Fences => {
                let dots = genre.lattice(board);
                let dot = |(row, column): Spot| {
                    let is_on_board = (0..=board.height() as isize).contains(&row)
                        && (0..=board.width() as isize).contains(&column);
                    is_on_board.then(|| dots.cell(row as usize, column as usize))
                };
                pairs(&stroke.on_corners())
                    .filter_map(|it| dots.edge_between(dot(it.0)?, dot(it.1)?))
                    .collect()
            }
            _ => pairs(stroke).filter_map(|it| input::edge_between(board, it)).collect(),
        }
    }
}

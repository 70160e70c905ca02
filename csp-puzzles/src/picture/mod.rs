//! A picture is one list of shapes, which both SVG and the terminal draw.

mod clues;
mod emphasis;
mod marks;
mod shape;
mod svg;
mod terminal;
mod variants;

use std::fmt;

use csp_core::trace::TraceOptions;

pub use self::emphasis::Emphasis;
use self::shape::{Canvas, Level, Shape};
use crate::board::Marks;
use crate::genre::{CellAnswer, EdgeAnswer, Layer};
use crate::model::PuzzleModel;
use crate::puzzle::Puzzle;

/// A board, drawn. It displays as text for a terminal, which leaves out a variant sudoku's lines,
/// cages and dots.
#[derive(Clone, Debug)]
pub struct Picture {
    shapes: Vec<Shape>,
    caption: String,
    /// Whether the terminal may close up rows that no border parts.
    is_compact: bool,
}

impl Puzzle {
    /// The board with the player's marks.
    pub fn picture(&self) -> Picture {
        self.picture_of(&self.marks)
    }

    /// The board with other marks, such as a solution.
    pub fn picture_of(&self, marks: &Marks) -> Picture {
        self.picture_against(marks, marks)
    }

    /// The same, with the places tinted in which `other` differs.
    pub fn picture_against(&self, marks: &Marks, other: &Marks) -> Picture {
        self.picture_with(
            marks,
            &Emphasis { doubtful: marks.differences(other), ..Emphasis::default() },
        )
    }

    /// The same, with any places pointed at.
    pub fn picture_with(&self, marks: &Marks, emphasis: &Emphasis) -> Picture {
        let mut canvas = Canvas::default();
        clues::draw(self, marks, &mut canvas);
        variants::draw(&self.board, &mut canvas);
        marks::draw(self, marks, &mut canvas);
        emphasis.draw(self, &mut canvas);
        canvas.shapes.sort_by_cached_key(|shape| shape.level as usize);

        let names = [&self.title[..], &self.author].into_iter().filter(|it| !it.is_empty());
        let unseen = self.board.variants.iter().filter(|it| variants::is_unseen(it));
        let parts = [Vec::from_iter(names).join(", by ")].into_iter().filter(|it| !it.is_empty());
        let caption =
            Vec::from_iter(parts.chain(unseen.map(|it| it.name(|_| String::new())))).join("; ");
        Picture {
            shapes: canvas.shapes,
            caption,
            is_compact: self.genre.has(Layer::Boxes)
                || self.genre.has(Layer::LineRuns)
                || self.genre.has(Layer::Outside),
        }
    }

    /// Has a trace of its model show the board.
    pub fn lay_out(&self, model: &PuzzleModel, options: &mut TraceOptions) {
        let Self { genre, board, .. } = self;
        options.title = if self.title.is_empty() { genre.title } else { &self.title }.to_owned();
        if genre.cells == CellAnswer::Digits {
            options.add_grid("", board.width(), model.cells().iter().copied());
        }

        let blank = self.picture_of(&genre.blank_marks(board));
        let (below, above) =
            blank.shapes.split_at(blank.shapes.partition_point(|it| it.level <= Level::Marks));
        let (mut drawn, lattice) = (Vec::new(), genre.lattice(board));
        let mut add = |var, value, draw: &dyn Fn(&mut Canvas)| {
            let mut canvas = Canvas::default();
            draw(&mut canvas);
            drawn.push((var, value, svg::shapes(&canvas.shapes)));
        };
        let most = if genre.cells == CellAnswer::Digits {
            board.width().max(board.height()).max(9)
        } else {
            genre.cells.value_names().len().saturating_sub(1)
        };
        for (cell, var) in model.cells().iter().enumerate().filter_map(|it| Some((it.0, (*it.1)?)))
        {
            (0..=most as i64).for_each(|value| {
                add(var, value, &|canvas| marks::cell(self, cell, value, true, canvas))
            });
        }
        for (&ends, var) in
            lattice.edges().iter().zip(model.edges()).filter_map(|it| Some((it.0, (*it.1)?)))
        {
            for value in 0..=1 + i64::from(genre.edges == EdgeAnswer::Bridges) {
                add(var, value, &|canvas| marks::edge(self, ends, value, true, canvas));
            }
        }
        options.set_picture(
            svg::head(&blank.shapes, &blank.caption) + &svg::shapes(below),
            drawn,
            svg::shapes(above) + svg::TAIL,
        );
    }
}

impl Picture {
    /// An SVG document, fit to print.
    pub fn svg(&self) -> String {
        svg::head(&self.shapes, &self.caption) + &svg::shapes(&self.shapes) + svg::TAIL
    }

    /// Only the elements, with no caption, for a page that has its own `<svg>`. The board's top left
    /// corner is at 0, and a cell's side is [`CELL`](Self::CELL).
    pub fn svg_elements(&self) -> String {
        svg::shapes(&self.shapes)
    }

    /// In SVG's units.
    pub const CELL: f32 = svg::CELL;

    /// The left, top, right and bottom of all that is drawn, in cells from the board's top left corner.
    pub fn frame(&self) -> [f32; 4] {
        shape::frame(&self.shapes)
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::draw(&self.shapes, self.is_compact))
    }
}

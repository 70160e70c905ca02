//! The shapes of a picture. Lengths are in cells, from the board's top left corner.

use crate::board::Board;

/// Across and down.
pub(super) type Point = (f32, f32);
pub(super) type Colour = &'static str;

pub(super) const BLACK: Colour = "#000";
pub(super) const WHITE: Colour = "#fff";
pub(super) const GREY: Colour = "#ccc";
pub(super) const CLEAR: Colour = "none";
/// What a player writes and draws.
pub(super) const PEN: Colour = "#1657b8";

/// Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    #[default]
    Ground,
    Marks,
    Grid,
    Lines,
    Clues,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Area(Vec<Point>),
    Line { points: Vec<Point>, width: f32, is_dashed: bool },
    Disc { centre: Point, radius: f32, rim: Colour },
    Text { centre: Point, size: f32, text: String },
}

/// What stands for a shape in a terminal.
#[derive(Clone, Debug)]
pub(super) enum Typed {
    Nothing,
    /// All over its cell.
    Fill(char),
    /// At its middle.
    Text(String),
    /// Along it: 0 is thin, 1 heavy and 2 double.
    Rule(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub form: Form,
    pub colour: Colour,
    pub level: Level,
    pub typed: Typed,
}

impl Shape {
    pub fn points(&self) -> &[Point] {
        match &self.form {
            Form::Area(points) | Form::Line { points, .. } => points,
            Form::Disc { centre, .. } | Form::Text { centre, .. } => std::slice::from_ref(centre),
        }
    }

    pub fn typed(&mut self, text: impl ToString) {
        self.typed = Typed::Text(text.to_string());
    }

    pub fn dashed(&mut self) -> &mut Self {
        if let Form::Line { is_dashed, .. } = &mut self.form {
            *is_dashed = true;
        }
        self
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    pub shapes: Vec<Shape>,
    /// That of the next shapes.
    pub level: Level,
}

impl Canvas {
    fn add(&mut self, form: Form, colour: Colour) -> &mut Shape {
        self.shapes.push(Shape { form, colour, level: self.level, typed: Typed::Nothing });
        self.shapes.last_mut().expect("just added")
    }

    /// Its corners are given from `centre`.
    pub fn area(&mut self, centre: Point, corners: &[Point], colour: Colour) -> &mut Shape {
        self.add(Form::Area(corners.iter().map(|&it| moved(centre, it, 1.0)).collect()), colour)
    }

    pub fn square(&mut self, centre: Point, side: f32, colour: Colour) -> &mut Shape {
        self.area(centre, &CORNERS.map(|(x, y)| (x * side, y * side)), colour)
    }

    pub fn line(
        &mut self,
        points: impl Into<Vec<Point>>,
        width: f32,
        colour: Colour,
    ) -> &mut Shape {
        self.add(Form::Line { points: points.into(), width, is_dashed: false }, colour)
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour, rim: Colour) -> &mut Shape {
        self.add(Form::Disc { centre, radius, rim }, colour)
    }

    /// A long text is made smaller, to be about as wide as two digits.
    pub fn text(
        &mut self,
        centre: Point,
        size: f32,
        text: impl ToString,
        colour: Colour,
    ) -> &mut Shape {
        let text = text.to_string();
        let size = size.min(1.4 / text.chars().count() as f32);
        self.add(Form::Text { centre, size, text }, colour)
    }

    /// With a head at its last point.
    pub fn arrow(&mut self, points: &[Point], head: f32, width: f32, colour: Colour) {
        self.line(points, width, colour);
        if let [.., from, tip] = *points {
            let (x, y) = towards(tip, from);
            let barb = |side: f32| moved(tip, (x + side * y * 0.7, y - side * x * 0.7), head);
            self.line([barb(1.0), tip, barb(-1.0)], width, colour);
        }
    }
}

/// Of a cell, from its centre: anticlockwise from the lower left.
pub(super) const CORNERS: [Point; 4] = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];

pub(super) fn moved(from: Point, way: Point, length: f32) -> Point {
    (from.0 + way.0 * length, from.1 + way.1 * length)
}

/// A step of length 1.
pub(super) fn towards(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = (x * x + y * y).sqrt().max(f32::EPSILON);
    (x / length, y / length)
}

pub(super) fn middle(points: &[Point]) -> Point {
    points.iter().fold((0.0, 0.0), |total, &it| moved(total, it, 1.0 / points.len() as f32))
}

/// So many rows and columns, as a point.
pub(super) fn offset((down, right): (isize, isize)) -> Point {
    (right as f32, down as f32)
}

pub(super) fn centre(board: &Board, cell: usize) -> Point {
    let (row, column) = board.position(cell);
    (column as f32 + 0.5, row as f32 + 0.5)
}

/// The side that two neighbours share.
pub(super) fn border(board: &Board, (a, b): (usize, usize)) -> [Point; 2] {
    let (from, to) = (centre(board, a), centre(board, b));
    [-0.5, 0.5].map(|half| moved(middle(&[from, to]), (to.1 - from.1, to.0 - from.0), half))
}

/// The left, top, right and bottom of the cells in which anything is drawn.
pub(super) fn frame<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> [f32; 4] {
    shapes.into_iter().flat_map(Shape::points).fold(
        [0.0; 4],
        |[left, top, right, bottom], &(x, y)| {
            [left.min(x.floor()), top.min(y.floor()), right.max(x.ceil()), bottom.max(y.ceil())]
        },
    )
}

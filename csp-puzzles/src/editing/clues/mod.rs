//! A setter's tools, for each layer of clues.

mod drawing;
mod typing;
mod variants;

use self::typing::{Typing, range};
use super::Tool;
use super::input::{Input, Stroke};
use crate::board::variant::Kind;
use crate::board::{Clue, Direction};
use crate::genre::{Layer, Look};
use crate::puzzle::Puzzle;

#[derive(Clone, Debug)]
pub(super) enum Action {
    /// In cells and outside, wherever the genre has them.
    Numbers,
    /// The same, and a drag points an arrow.
    Arrows,
    Runs,
    /// A kakuro's, for the run that goes this way.
    Totals(Direction),
    Place(Clue),
    Grey,
    Borders,
    Room,
    Region,
    Variant(Kind),
    Erase,
}

fn tool(name: &str, help: &'static str, action: Action) -> Tool {
    Tool::new(name, help, super::Action::Clue(action))
}

pub(super) fn tools(puzzle: &Puzzle) -> Vec<Tool> {
    let mut all = Vec::<Tool>::new();
    for own in puzzle.genre.clues.iter().flat_map(|&layer| of_layer(layer, puzzle)) {
        all.extend(Some(own).filter(|own| all.iter().all(|it| it.name != own.name)));
    }
    all.push(tool(
        "Erase",
        "Tap or drag over what is to go. The right button does this too.",
        Action::Erase,
    ));
    if puzzle.genre.has(Layer::Boxes) {
        all.extend(variants::tools(&puzzle.board));
    }
    all
}

fn of_layer(layer: Layer, puzzle @ Puzzle { genre, board, .. }: &Puzzle) -> Vec<Tool> {
    let place = |name, clue| {
        tool(name, "Tap a cell to place one, and again to take it away.", Action::Place(clue))
    };
    let (range, is_latin) = (range(genre, board), genre.is_latin());
    let digits = || match is_latin || *range.end() < 10 {
        true => Vec::from_iter(range.clone()),
        false => (1..=9).chain([0]).collect(),
    };
    let typing = |name, help, action| {
        let has_unknown = !is_latin
            && genre.look != Look::Walls
            && !genre.has(Layer::LineRuns)
            && !genre.has(Layer::Sums);
        tool(name, help, action).typing(digits().into_iter(), has_unknown)
    };
    let numbers = |help| typing("Number", help, Action::Numbers).selecting();
    let in_cells = "Select a cell, and type its number.";
    match layer {
        Layer::Counts if genre.look == Look::Walls => {
            vec![place("Wall", Clue::Unknown), numbers(in_cells)]
        }
        Layer::Numbers | Layer::Counts | Layer::DenseNumbers => vec![numbers(in_cells)],
        Layer::RoomNumbers => vec![numbers("Select a cell, and type the number of its room.")],
        Layer::Outside => {
            vec![numbers("Select a cell or a place outside the board, and type its number.")]
        }
        Layer::LineRuns => vec![numbers(
            "Select a place above a column or left of a row, and type. Begin next to the board.",
        )],
        Layer::Arrows => vec![typing(
            "Clue",
            "Select a cell and type its number. Drag from it to point it.",
            Action::Arrows,
        )],
        Layer::Corners => vec![
            typing(
                "Circle",
                "Select a cell, and type its number, or ? for an empty circle.",
                Action::Numbers,
            )
            .selecting(),
            tool("Arrow", "Drag from a cell in the direction of its arrow.", Action::Arrows),
        ],
        Layer::Runs => vec![
            typing(
                "Number",
                "Select a cell, and type up to four numbers in quick succession.",
                Action::Runs,
            )
            .selecting(),
        ],
        Layer::Sums => {
            let help = "Select a blocked cell or a place outside the board, and type the total.";
            let totals = |name, way| typing(name, help, Action::Totals(way)).selecting();
            let block = place("Block", Clue::Sums { across: None, down: None });
            vec![block, totals("Across", Direction::Right), totals("Down", Direction::Down)]
        }
        Layer::Pearls => vec![place("White", Clue::White), place("Black", Clue::Black)],
        Layer::Rooms => vec![
            tool("Room", "Drag over the cells that are to be one room.", Action::Room),
            tool("Border", "Drag along the sides of cells, and again to rub out.", Action::Borders)
                .on_corners(),
        ],
        Layer::Grey => {
            vec![tool("Grey", "Tap or drag to make cells grey, and again for white.", Action::Grey)]
        }
        Layer::Blocks => vec![place("Block", Clue::Block)],
        Layer::Maze => vec![
            tool("Start", "Tap a cell to move the start there.", Action::Place(Clue::Start)),
            tool("Goal", "Tap a cell to move the goal there.", Action::Place(Clue::Goal)),
            place("Circle", Clue::Circle(None)),
            place("Triangle", Clue::Triangle),
        ],
        Layer::Optional(&layer) => of_layer(layer, puzzle),
        Layer::Boxes | Layer::Stars => Vec::new(),
    }
}

pub(super) fn edit(puzzle: &mut Puzzle, action: &Action, input: &Input) {
    let (margins, genre, board) = (puzzle.margins(), puzzle.genre, &mut puzzle.board);
    match *input {
        Input::Stroke { ref points, is_secondary } => {
            let action = if is_secondary { &Action::Erase } else { action };
            Stroke::new(points).inspect(|stroke| drawing::draw(genre, board, action, stroke));
        }
        Input::Typed { ref spots, key, follows } => {
            let typing = Typing { genre, key, follows, range: range(genre, board) };
            match *action {
                Action::Variant(kind) => variants::write(board, kind, spots, key, follows),
                _ => spots.iter().for_each(|&spot| match board.cell_at(spot) {
                    Some(cell) => typing.in_cell(board, action, cell),
                    None => _ = typing.outside(board, spot, margins),
                }),
            }
        }
    }
    if genre.has(Layer::RoomNumbers) {
        board.gather_room_numbers();
    }
    // A line that begins with a blocked cell has no total before it.
    for side in [Direction::Up, Direction::Left].into_iter().filter(|_| genre.has(Layer::Sums)) {
        for index in 0..board.outside[side as usize].len() {
            if board.clues[board.line(side, index).1[0]].is_some() {
                board.outside[side as usize][index].clear();
            }
        }
    }
}

//! JSON of our own, for scripts.

use serde_json::{Value, json};

use crate::board::{Clue, Direction, Marks};
use crate::genre::EdgeAnswer;
use crate::puzzle::Puzzle;

fn of_puzzle(puzzle: &Puzzle) -> Value {
    let Puzzle { genre, board, .. } = puzzle;
    let rows = |cells: Vec<Value>| Vec::from_iter(cells.chunks(board.width()).map(Value::from));
    let [above, below, left, right] = &board.outside;
    let rooms =
        if board.regions.is_empty() { board.owners(&board.rooms()) } else { board.regions.clone() };
    json!({
        "genre": genre.names[0], "rows": board.height(), "columns": board.width(),
        "title": puzzle.title, "author": puzzle.author, "notes": puzzle.notes,
        "rules": puzzle.rules(), "unread": puzzle.unread(),
        "clues": rows(board.clues.iter().map(|it| it.as_ref().map_or(Value::Null, clue)).collect()),
        "rooms": rows(rooms.into_iter().map(Value::from).collect()),
        "grey": rows(board.is_grey.iter().map(|&it| it.into()).collect()),
        "outside": {"above": above, "below": below, "left": left, "right": right},
        "stars": genre.has(crate::Layer::Stars).then_some(board.stars),
        "marks": puzzle.json_of(&puzzle.marks),
    })
}

fn clue(clue: &Clue) -> Value {
    let name = |way: Direction| ["up", "down", "left", "right"][way as usize];
    match clue {
        Clue::Number(number) => json!(number),
        Clue::Arrow(way, number) => json!({"arrow": way.map(name), "number": number}),
        Clue::Circle(number) => json!({"circle": number}),
        Clue::Runs(lengths) => json!(lengths),
        Clue::Sums { across, down } => json!({"across": across, "down": down}),
        Clue::Unknown => json!("?"),
        Clue::White => json!("white"),
        Clue::Black => json!("black"),
        Clue::Triangle => json!("triangle"),
        Clue::Start => json!("start"),
        Clue::Goal => json!("goal"),
        Clue::Block => json!("block"),
    }
}

impl Puzzle {
    /// Its clues, rules and marks as JSON.
    pub fn json(&self) -> Value {
        of_puzzle(self)
    }

    /// Marks as JSON. `cells` and `pencil` are lists of rows, and so are `across` and `down`: the
    /// edges from each cell to the next in its row and in its column.
    pub fn json_of(&self, marks: &Marks) -> Value {
        let width = self.board.width();
        let mut json = json!({"cells": Vec::from_iter(marks.cells.chunks(width))});
        if marks.pencil.iter().any(|it| !it.is_empty()) {
            json["pencil"] = json!(Vec::from_iter(marks.pencil.chunks(width)));
        }
        if self.genre.edges != EdgeAnswer::Nothing {
            let extra = usize::from(self.genre.edges == EdgeAnswer::Fences);
            let (height, width) = (self.board.height() + extra, width + extra);
            let (across, down) = marks.edges.split_at(height * (width - 1));
            json["across"] =
                (0..height).map(|row| &across[row * (width - 1)..][..width - 1]).collect();
            json["down"] = down.chunks(width).collect();
        }
        json
    }
}

//! Writes f-puzzles' JSON.

use std::iter::successors;

use serde_json::{Value, json};

use super::keys::{CELLS, DIAGONALS, LINES, NEGATIVES, OUTSIDE, SWITCHES, usual_regions};
use super::read::read;
use crate::board::Board;
use crate::board::variant::{Line, Pair, Variant};
use crate::error::{Error, Result};
use crate::genre::Layer;
use crate::puzzle::Puzzle;

pub(in crate::formats) fn write(puzzle: &Puzzle) -> Result<Value> {
    let Puzzle { genre, board, marks, .. } = puzzle;
    let refusal = || Error::Unwritable("f-puzzles holds only sudokus, of up to 16 rows".into());
    if !genre.has(Layer::Boxes) {
        return Err(refusal());
    }
    let mut json = Value::Object(puzzle.extras.clone());
    let usual = usual_regions(board);
    let entry = |cell: usize| {
        let mut entry = puzzle.cell_extras.get(cell).cloned().unwrap_or_default();
        let pencil = Some(json!(marks.pencil[cell])).filter(|it| *it != json!([]));
        let fields = [
            ("value", board.number(cell).or(marks.cells[cell]).map(Value::from)),
            ("given", board.number(cell).map(|_| true.into())),
            ("centerPencilMarks", pencil),
            (
                "region",
                board.regions.get(cell).filter(|&&it| it != usual[cell]).map(|&it| it.into()),
            ),
        ];
        entry.extend(fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?))));
        Value::Object(entry)
    };
    json["size"] = board.width().into();
    json["grid"] = Vec::from_iter(board.cells().map(entry)).chunks(board.width()).collect();
    for (key, text) in
        [("title", &puzzle.title), ("author", &puzzle.author), ("ruleset", &puzzle.notes)]
    {
        if !text.is_empty() {
            json[key] = text.as_str().into();
        }
    }
    board.variants.iter().for_each(|variant| add(variant, board, &mut json));
    read(&json).map_err(|_| refusal())?;
    Ok(json)
}

fn add(variant: &Variant, board: &Board, json: &mut Value) {
    let name = |cell: usize| board.place(cell).to_string().to_uppercase();
    let names = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&it| name(it)));
    let mut push = |key: &str, entry: Value| match &mut json[key] {
        Value::Array(entries) => entries.push(entry),
        empty => *empty = json!([entry]),
    };
    match variant {
        Variant::Global(rule) => {
            NEGATIVES
                .iter()
                .filter(|it| it.1 == *rule)
                .for_each(|it| push("negative", it.0.into()));
            SWITCHES.iter().filter(|it| it.1 == *rule).for_each(|it| json[it.0] = true.into());
        }
        Variant::Cell(rule, cell) => CELLS
            .iter()
            .filter(|it| it.1 == *rule)
            .for_each(|it| push(it.0, json!({"cell": name(*cell)}))),
        Variant::Candidates(cell, digits) => {
            json["grid"][cell / board.width()][cell % board.width()]["givenPencilMarks"] =
                json!(digits)
        }
        Variant::Pair(pair, cells) => {
            let (key, value) = match *pair {
                Pair::Difference(value) => ("difference", (value != 1).then(|| value.to_string())),
                Pair::Ratio(value) => ("ratio", (value != 2).then(|| value.to_string())),
                Pair::Sum(total) => ("xv", Some(if total == 5 { "V" } else { "X" }.into())),
            };
            push(key, valued(json!({"cells": names(cells)}), value));
        }
        Variant::ExtraRegion(cells) => push("extraregion", json!({"cells": names(cells)})),
        Variant::Cage(cells, total) => {
            push("killercage", valued(json!({"cells": names(cells)}), *total))
        }
        Variant::Quadruple(cells, digits) => {
            push("quadruple", json!({"cells": names(cells), "values": digits}))
        }
        Variant::Clone(cells, copies) => {
            push("clone", json!({"cells": names(cells), "cloneCells": names(copies)}))
        }
        Variant::Arrow(bulb, lines) => push(
            "arrow",
            json!({"cells": names(bulb), "lines": Vec::from_iter(lines.iter().map(|it| names(it)))}),
        ),
        Variant::Line(kind, cells) => {
            let (listed, gap) = if let Line::Whispers(gap) = *kind {
                (Line::Whispers(0), Some(gap))
            } else {
                (*kind, None)
            };
            for &(key, _, drawn) in LINES.iter().filter(|it| it.1 == listed) {
                push(key, valued(json!({"lines": [names(cells)]}), gap));
                if !drawn.is_empty() {
                    push(
                        "line",
                        json!({"lines": [names(cells)], "outlineC": kind.style().1, "width": 0.2, "isNewConstraint": true, "fromConstraint": drawn}),
                    );
                }
            }
        }
        &Variant::Outside { kind, at, step, value } => {
            let mut entry =
                valued(json!({"cell": format!("R{}C{}", at.0 + 1, at.1 + 1)}), Some(value));
            if let Some(diagonal) = DIAGONALS.iter().find(|it| it.1 == step) {
                let cells = successors(board.cell_at((at.0 + step.0, at.1 + step.1)), |&it| {
                    board.moved(it, step)
                });
                (entry["direction"], entry["cells"]) =
                    (diagonal.0.into(), cells.map(name).collect());
            }
            for &(key, _, drawn) in OUTSIDE.iter().filter(|it| it.1 == kind) {
                if !drawn.is_empty() {
                    push(
                        "text",
                        json!({"cells": [entry["cell"]], "value": entry["value"], "fontC": "#000000", "size": 0.7, "fromConstraint": drawn}),
                    );
                }
                push(key, entry.clone());
            }
        }
    }
}

fn valued(mut entry: Value, value: Option<impl ToString>) -> Value {
    if let Some(value) = value {
        entry["value"] = value.to_string().into();
    }
    entry
}

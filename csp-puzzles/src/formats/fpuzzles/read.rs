//! Reads f-puzzles' JSON.

use serde_json::{Map, Value, json};

use super::keys::{CELLS, DIAGONALS, LINES, NEGATIVES, OUTSIDE, SWITCHES, usual_regions};
use crate::board::variant::{Line, Outside, Pair, Variant};
use crate::board::{Board, Clue};
use crate::error::{Error, Result, quoted, unreadable};
use crate::genres::SUDOKU;
use crate::puzzle::Puzzle;

const SIZES: std::ops::RangeInclusive<i64> = 3..=16;
/// Far beyond any clue, and far within what sums can hold.
const MAX_VALUE: i64 = 1 << 20;
/// Of one rule's cells: a line may come back to some. Of the rules: many times what any puzzle has.
const MAX_CELLS: usize = 1 << 9;
const MAX_RULES: usize = 1 << 12;
/// Digits of a bulb.
const MAX_BULB: usize = 4;

const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];
const CELL_DRAWINGS: [&str; 2] = ["c", "cArray"];
/// These are read by themselves.
const BASICS: [&str; 5] = ["size", "grid", "title", "author", "ruleset"];
const CELL_BASICS: [&str; 5] =
    ["value", "given", "region", "givenPencilMarks", "centerPencilMarks"];
/// These say nothing of which grids are solutions.
const NO_RULES: [&str; 8] = [
    "solution",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "id",
];

pub(in crate::formats) fn read(json: &Value) -> Result<Puzzle> {
    let size = integer(&json["size"]).unwrap_or(list(&json["grid"]).len() as i64);
    if !SIZES.contains(&size) {
        return Err(Error::TooLarge(format!(
            "the sudoku has size {size}, and f-puzzles has those from {} to {}",
            SIZES.start(),
            SIZES.end()
        )));
    }
    let mut puzzle = Puzzle::new(&SUDOKU, Board::new(size as usize, size as usize)?);
    read_grid(&json["grid"], &mut puzzle)?;
    let text = |key| json[key].as_str().unwrap_or_default().to_owned();
    (puzzle.title, puzzle.author, puzzle.notes) = (text("title"), text("author"), text("ruleset"));

    for (key, value) in json.as_object().into_iter().flatten() {
        if is_set(value) && !BASICS.contains(&&key[..]) {
            read_entry(key, value, json, &mut puzzle)?;
        }
    }
    if puzzle.board.variants.len() > MAX_RULES {
        return Err(Error::TooLarge(format!(
            "a sudoku may have at most {MAX_RULES} further rules"
        )));
    }
    Ok(puzzle)
}

fn read_entry(key: &str, value: &Value, json: &Value, puzzle: &mut Puzzle) -> Result<()> {
    let mut entries = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).to_vec();
    if NO_RULES.contains(&key) {
        puzzle.extras.insert(key.into(), value.clone());
    } else if let Some(&(_, rule)) = SWITCHES.iter().find(|it| it.0 == key) {
        if *value != true {
            return damaged(key, value);
        }
        puzzle.board.variants.push(Variant::Global(rule));
    } else if DRAWINGS.contains(&key) {
        entries.retain(|it| !draws_a_rule(it, json));
        if !entries.is_empty() {
            puzzle.has_drawings = true;
            puzzle.extras.insert(key.into(), entries.into());
        }
    } else {
        if key == "negative" && entries.contains(&json!("foglight")) {
            entries.retain(|it| *it != "foglight");
            puzzle.extras.insert(key.into(), json!(["foglight"]));
        }
        for entry in &entries {
            let Some(rules) = rules_of(key, entry, &puzzle.board)? else {
                return damaged(key, entry);
            };
            let variants = &mut puzzle.board.variants;
            if key != "negative" || !rules.iter().any(|it| variants.contains(it)) {
                variants.extend(rules);
            }
        }
    }
    Ok(())
}

fn damaged<T>(key: &str, entry: &Value) -> Result<T> {
    unreadable(format!(
        "an entry of {} is damaged, or does not fit the grid: {}",
        quoted(key),
        quoted(&entry.to_string().replace('"', ""))
    ))
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

pub(in crate::formats) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The format has numbers in quotes and without.
fn integer(value: &Value) -> Option<i64> {
    value
        .as_i64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|it| (0..=MAX_VALUE).contains(it))
}

fn integers(value: &Value) -> Option<Vec<i64>> {
    let items = if is_set(value) { value.as_array()? } else { &[][..] };
    items.iter().map(integer).collect::<Option<Vec<_>>>().filter(|it| it.len() <= MAX_CELLS)
}

fn read_grid(grid: &Value, puzzle: &mut Puzzle) -> Result<()> {
    let Puzzle { board, marks, cell_extras, has_drawings, .. } = puzzle;
    let side = board.width();
    if list(grid).len() != side || list(grid).iter().any(|row| list(row).len() != side) {
        return unreadable(format!("the grid does not have {side} rows of {side} cells"));
    }
    let mut regions = usual_regions(board);
    for (cell, entry) in list(grid).iter().flat_map(list).enumerate() {
        let mut read = || {
            let value =
                if is_set(&entry["value"]) { Some(integer(&entry["value"])?) } else { None };
            match is_set(&entry["given"]) && entry["given"].as_bool()? {
                true => board.clues[cell] = value.map(Clue::Number),
                false => marks.cells[cell] = value,
            }
            // Corner marks say where a digit can go, and not all that a cell can be.
            marks.pencil[cell] = integers(&entry["centerPencilMarks"]).unwrap_or_default();
            let allowed = integers(&entry["givenPencilMarks"])?;
            board
                .variants
                .extend((!allowed.is_empty()).then_some(Variant::Candidates(cell, allowed)));
            match entry.get("region") {
                Some(Value::Null) => regions[cell] = None,
                Some(region) => regions[cell] = Some(integer(region)? as usize),
                None => {}
            }
            (entry.is_object() || entry.is_null()).then_some(())
        };
        if read().is_none() {
            return damaged("grid", entry);
        }
        let mut others: Map<_, _> = entry.as_object().cloned().unwrap_or_default();
        others.retain(|key, value| is_set(value) && !CELL_BASICS.contains(&&key[..]));
        *has_drawings |= CELL_DRAWINGS.iter().any(|&key| others.contains_key(key));
        cell_extras.push(others);
    }
    board.set_regions(regions);
    if cell_extras.iter().all(Map::is_empty) {
        cell_extras.clear();
    }
    Ok(())
}

/// An extension adds a drawing of each rule that the site does not know.
fn draws_a_rule(drawing: &Value, json: &Value) -> bool {
    if drawing["isNewConstraint"] != true && !drawing["fromConstraint"].is_string() {
        return false;
    }
    let mut lines = LINES.iter().flat_map(|it| list(&json[it.0]));
    let mut others = LINES.iter().map(|it| (it.0, it.2)).chain(OUTSIDE.map(|it| (it.0, it.2)));
    match drawing.get("lines") {
        Some(own) => lines.any(|rule| rule["lines"] == *own),
        None => others.any(|(key, name)| drawing["fromConstraint"] == name && is_set(&json[key])),
    }
}

/// The row and column of `R1C2`, from 0.
fn position(name: &Value) -> Option<(isize, isize)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((isize::from(row.parse::<u8>().ok()?) - 1, isize::from(column.parse::<u8>().ok()?) - 1))
}

/// Gives `None` for an entry that is damaged.
fn rules_of(key: &str, entry: &Value, board: &Board) -> Result<Option<Vec<Variant>>> {
    let cell = |name: &Value| board.cell_at(position(name)?);
    let cells = |names: &Value| {
        list(names)
            .iter()
            .map(cell)
            .collect::<Option<Vec<_>>>()
            .filter(|it| (1..=MAX_CELLS).contains(&it.len()))
    };
    let lines = || {
        entry["lines"]
            .as_array()?
            .iter()
            .filter(|it| is_set(it))
            .map(cells)
            .collect::<Option<Vec<_>>>()
    };
    let (own, has_value) = (cells(&entry["cells"]), is_set(&entry["value"]));
    let value = integer(&entry["value"]);
    let pair = |pair: Pair| Some(Variant::Pair(pair, own.clone()?.try_into().ok()?));
    // Further fields mostly say how to draw it, but a switch is likely to change the rule.
    let mut fields = entry.as_object().into_iter().flatten();
    if let Some((field, _)) = fields.find(|it| it.1.is_boolean() && it.0 != "isNewConstraint") {
        return Err(Error::UnknownRule(format!("{} with {}", quoted(key), quoted(field))));
    }
    if has_value && value.is_none() && key != "xv" {
        return Err(Error::UnknownRule(format!(
            "{} with the value {}",
            quoted(key),
            quoted(entry["value"].as_str().unwrap_or(&entry["value"].to_string()))
        )));
    }

    if let Some(&(_, kind, _)) = LINES.iter().find(|it| it.0 == key) {
        let kind = if kind == Line::Whispers(0) {
            Line::Whispers(value.unwrap_or(board.usual_whispers_gap()))
        } else {
            kind
        };
        return Ok(lines().map(|all| all.into_iter().map(|it| Variant::Line(kind, it)).collect()));
    } else if let Some(&(_, kind, _)) = OUTSIDE.iter().find(|it| it.0 == key) {
        let rule = |value| outside(kind, entry, value, board).map(|it| vec![it]);
        return Ok(value.map_or(Some(Vec::new()), rule));
    }
    let rule = match key {
        "killercage" => own.map(|cells| Variant::Cage(cells, value.filter(|&it| it > 0))),
        "extraregion" => own.map(Variant::ExtraRegion),
        "quadruple" => own.zip(integers(&entry["values"])).map(|it| Variant::Quadruple(it.0, it.1)),
        "clone" => own
            .zip(cells(&entry["cloneCells"]))
            .filter(|it| it.0.len() == it.1.len())
            .map(|it| Variant::Clone(it.0, it.1)),
        "arrow" => own.filter(|it| it.len() <= MAX_BULB).zip(lines()).map(|(bulb, lines)| {
            Variant::Arrow(bulb, lines.into_iter().filter(|it| it.len() > 1).collect())
        }),
        "difference" => pair(Pair::Difference(value.unwrap_or(1))),
        "ratio" => pair(Pair::Ratio(value.unwrap_or(2))),
        "xv" => match entry["value"].as_str() {
            Some("X" | "x") => pair(Pair::Sum(10)),
            Some("V" | "v") => pair(Pair::Sum(5)),
            _ => return Ok((!has_value).then(Vec::new)),
        },
        "negative" => match NEGATIVES.iter().find(|it| *entry == it.0) {
            Some(&(_, rule)) => Some(Variant::Global(rule)),
            None => {
                return Err(Error::UnknownRule(format!(
                    "the negative constraint {}",
                    quoted(entry.as_str().unwrap_or_default())
                )));
            }
        },
        _ => match CELLS.iter().find(|it| it.0 == key) {
            Some(&(_, rule)) => cell(&entry["cell"]).map(|it| Variant::Cell(rule, it)),
            None => return Err(Error::UnknownRule(quoted(key))),
        },
    };
    Ok(rule.map(|it| vec![it]))
}

fn outside(kind: Outside, entry: &Value, value: i64, board: &Board) -> Option<Variant> {
    let at = position(&entry["cell"])?;
    let step = match kind {
        Outside::LittleKiller => {
            board.way_in(at, DIAGONALS.iter().find(|it| entry["direction"] == it.0).map(|it| it.1))
        }
        _ => board.way_in(at, crate::Direction::ALL.map(|it| it.offset())),
    };
    Some(Variant::Outside { kind, at, step: step?, value })
}

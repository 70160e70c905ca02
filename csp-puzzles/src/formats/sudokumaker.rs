//! Reads SudokuMaker's JSON, by putting it in f-puzzles' terms.

use serde_json::{Value, json};

use super::fpuzzles::read::{self, list};
use crate::error::{Error, Result, quoted, unreadable};
use crate::puzzle::Puzzle;

/// What f-puzzles calls the types that are read like some other.
const KEYS: [(u64, &str); 22] = [
    (10, "diagonal-"),
    (11, "diagonal+"),
    (12, "antiking"),
    (13, "antiknight"),
    (14, "disjointgroups"),
    (15, "nonconsecutive"),
    (100, "even"),
    (101, "odd"),
    (102, "maximum"),
    (103, "minimum"),
    (200, "difference"),
    (201, "ratio"),
    (202, "xv"),
    (400, "renban"),
    (402, "palindrome"),
    (403, "betweenline"),
    (404, "regionsumline"),
    (409, "doublearrow"),
    (500, "littlekillersum"),
    (501, "sandwichsum"),
    (502, "xsum"),
    (503, "skyscraper"),
];
/// The types that we do not read, or not in every form, as far as we know their names.
const OTHERS: [(u64, &str); 14] = [
    (15, "non-consecutive digits beside dots"),
    (200, "this form of difference dots"),
    (201, "this form of ratio dots"),
    (202, "this form of X and V"),
    (404, "region sum lines with one total for each region"),
    (406, "entropic lines with these groups of digits"),
    (16, "global entropy"),
    (304, "look-and-say cages"),
    (405, "sequence lines"),
    (407, "lockout lines"),
    (504, "numbered rooms"),
    (600, "row indexers"),
    (601, "column indexers"),
    (1000, "a custom constraint"),
];
const ROWS_AND_COLUMNS: u64 = 2003;

struct Translation<'a> {
    side: u64,
    constraints: &'a [&'a Value],
    json: Value,
    has_drawings: bool,
}

pub(super) fn read(puzzle: &Value) -> Result<Puzzle> {
    let cells = list(&puzzle["cells"]);
    let side = cells.len().isqrt();
    let is_usual = |key: &str, usual: usize| puzzle.get(key).is_none_or(|it| *it == usual);
    if side == 0
        || side * side != cells.len()
        || !["size", "width", "height"].iter().all(|key| is_usual(key, side))
    {
        return unreadable("the grid is not square");
    }
    // Without a word on it, the digits end at 9.
    if !is_usual("minDigit", 1)
        || puzzle["maxDigit"].as_u64().unwrap_or(side.min(9) as u64) != side as u64
    {
        return Err(Error::UnknownRule(format!("digits other than 1 to {side}")));
    }
    let constraints =
        Vec::from_iter(list(&puzzle["constraints"]).iter().filter(|it| it["disabled"] != true));
    if puzzle["type"] == "custom" && !constraints.iter().any(|it| it["type"] == ROWS_AND_COLUMNS) {
        return Err(Error::UnknownRule("rows and columns in which digits may repeat".into()));
    }
    let entry = |cell: &Value| {
        let noted =
            (1..=16).filter(|digit| cell["candidates"].as_u64().unwrap_or(0) >> digit & 1 == 1);
        json!({"value": cell["value"], "given": cell["given"], "region": null, "centerPencilMarks": Vec::from_iter(noted)})
    };
    let grid =
        Value::from_iter(cells.chunks(side).map(|row| Value::from_iter(row.iter().map(entry))));
    let json = json!({"size": side, "grid": grid, "title": puzzle["name"], "author": puzzle["author"], "ruleset": puzzle["comment"]});
    let mut translation =
        Translation { side: side as u64, constraints: &constraints, json, has_drawings: false };
    for constraint in &constraints {
        translation.add(constraint).ok_or_else(|| unknown(constraint))?;
    }
    Ok(Puzzle { has_drawings: translation.has_drawings, ..read::read(&translation.json)? })
}

fn unknown(constraint: &Value) -> Error {
    let kind = OTHERS.iter().find(|it| constraint["type"] == it.0).map(|it| it.1.to_owned());
    let kind = kind.unwrap_or(format!(
        "this form of SudokuMaker's constraint {}",
        constraint["type"].as_u64().unwrap_or(0)
    ));
    let name = constraint["name"].as_str().or(constraint["definition"]["name"].as_str());
    Error::UnknownRule(name.map_or(kind.clone(), |name| format!("{kind}, {}", quoted(name))))
}

fn key_of(kind: u64) -> Option<&'static str> {
    KEYS.iter().find(|it| it.0 == kind).map(|it| it.1)
}

fn id_of(value: &Value) -> Option<u64> {
    value.as_u64().filter(|&id| u32::try_from(id).is_ok())
}

fn name(row: u64, column: u64) -> Value {
    format!("R{row}C{column}").into()
}

impl Translation<'_> {
    /// Gives `None` for a constraint that has no equal.
    fn add(&mut self, constraint: &Value) -> Option<()> {
        let (side, kind) = (self.side, constraint["type"].as_u64()?);
        let cell =
            |id: &Value| id_of(id).map_or(Value::Null, |id| name(id / side + 1, id % side + 1));
        let cells = |ids: &Value| Value::from_iter(list(ids).iter().map(cell));
        let each = |key: &str, entry: &dyn Fn(&Value) -> Option<Value>| {
            let items =
                if constraint[key].is_null() { &[][..] } else { constraint[key].as_array()? };
            items.iter().map(entry).collect::<Option<Value>>()
        };
        let lines = |key| {
            each(key, &|line| {
                Some(json!({"lines": [cells(line)], "value": constraint["minDifference"]}))
            })
        };
        let (key, value) = match kind {
            0 | 4000 | 4001 => return Some(()),
            ROWS_AND_COLUMNS => return constraint["areas"].is_null().then_some(()),
            2000..=2002 => {
                self.has_drawings |= ["lines", "cages", "symbols"]
                    .iter()
                    .any(|key| !list(&constraint[key]).is_empty());
                return Some(());
            }
            1 => return self.add_regions(list(&constraint["regions"])),
            // Unlike that of f-puzzles, it makes no exception for dots.
            15 if self.has_dots(200) || self.has_dots(201) => return None,
            10..=15 => (key_of(kind)?, true.into()),
            100..=103 => (key_of(kind)?, each("cells", &|id| Some(json!({"cell": cell(id)})))?),
            200..=202 => {
                self.add_negative(kind, constraint)?;
                (key_of(kind)?, each("clues", &|clue| pair(clue, kind == 202, side))?)
            }
            300 => (
                if constraint["slow"] == true { "slowthermometer" } else { "thermometer" },
                lines("thermometers")?,
            ),
            301 => (
                "killercage",
                each("cages", &|cage| {
                    Some(json!({"cells": cells(&cage["cells"]), "value": cage["value"]}))
                })?,
            ),
            302 => (
                "clone",
                each("groups", &|group| {
                    let (first, copies) =
                        list(group).split_first().filter(|it| !it.1.is_empty())?;
                    let originals = vec![cell(first); copies.len()];
                    let copies = Value::from_iter(copies.iter().map(cell));
                    Some(json!({"cells": originals, "cloneCells": copies}))
                })?,
            ),
            303 => ("quadruple", each("clues", &|clue| quadruple(clue, side))?),
            305 => (
                "extraregion",
                Value::from_iter(
                    (!list(&constraint["cells"]).is_empty())
                        .then(|| json!({"cells": cells(&constraint["cells"])})),
                ),
            ),
            401 => ("whispers", lines("lines").filter(|_| constraint["minDifference"].is_u64())?),
            404 if constraint["singleRegionTotals"] == true => return None,
            400 | 402..=404 | 409 => (key_of(kind)?, lines("lines")?),
            406 => (grouping(list(&constraint["groups"]), side)?, lines("lines")?),
            408 => {
                // Its bulbs begin with the units.
                let bulb = |arrow: &Value| {
                    Value::from_iter(list(&arrow["bulbCells"]).iter().rev().map(cell))
                };
                (
                    "arrow",
                    each("bulbsWithArrows", &|it| {
                        Some(
                            json!({"cells": bulb(it), "lines": Value::from_iter(list(&it["arrows"]).iter().map(cells))}),
                        )
                    })?,
                )
            }
            500..=503 => (key_of(kind)?, each("clues", &|it| outside(it, kind == 500, side))?),
            _ => return None,
        };
        self.merge(key, value);
        Some(())
    }

    fn merge(&mut self, key: &str, value: Value) {
        match (&mut self.json[key], value) {
            (Value::Array(old), Value::Array(new)) => old.extend(new),
            (old, new) => *old = new,
        }
    }

    fn of_type(&self, kind: u64) -> impl Iterator<Item = &Value> {
        self.constraints.iter().copied().filter(move |it| it["type"] == kind)
    }

    fn has_dots(&self, kind: u64) -> bool {
        self.of_type(kind).any(|it| !list(&it["clues"]).is_empty())
    }

    fn add_regions(&mut self, regions: &[Value]) -> Option<()> {
        let side = self.side as usize;
        (regions.len() == side * side && self.of_type(1).count() == 1).then_some(())?;
        for (cell, region) in regions.iter().enumerate() {
            self.json["grid"][cell / side][cell % side]["region"] = region.as_u64().into();
        }
        Some(())
    }

    /// In f-puzzles a dot of either colour is an exception, and only the usual values can be ruled out.
    fn add_negative(&mut self, kind: u64, constraint: &Value) -> Option<()> {
        let mut values = Vec::from_iter(list(&constraint["negative"]).iter().map(Value::as_u64));
        values.sort_unstable();
        let spares = |other: u64, key: &str| {
            !self.has_dots(other) || self.of_type(other).all(|it| it[key] == true)
        };
        let are_double = || list(&constraint["clues"]).iter().all(|it| it["value"] == 2);
        match (kind, &values[..]) {
            (_, []) => {}
            _ if self.of_type(kind).count() > 1 => return None,
            (200, [Some(1)]) if spares(201, "overrideNegativeDifferences") => {
                self.merge("nonconsecutive", true.into())
            }
            (201, [Some(2)]) if spares(200, "overrideNegativeRatios") && are_double() => {
                self.merge("negative", json!(["ratio"]))
            }
            (202, [Some(5), Some(10)]) => self.merge("negative", json!(["xv"])),
            _ => return None,
        }
        Some(())
    }
}

/// Each row of cells has two rows of edges: those to their left, and those below them.
fn pair(clue: &Value, is_sum: bool, side: u64) -> Option<Value> {
    let edge = id_of(&clue["edge"])?;
    let (row, column) = (edge / side / 2 + 1, edge % side + 1);
    let other =
        if (edge / side).is_multiple_of(2) { name(row, column - 1) } else { name(row + 1, column) };
    let value = match (is_sum, clue["value"].as_u64()?) {
        (true, 5) => "V".into(),
        (true, 10) => "X".into(),
        (true, _) => return None,
        (false, value) => Value::from(value),
    };
    Some(json!({"cells": [name(row, column), other], "value": value}))
}

fn quadruple(clue: &Value, side: u64) -> Option<Value> {
    let corner = id_of(&clue["corner"])?;
    let (row, column) = (corner / (side + 1), corner % (side + 1));
    let cells =
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| name(row + down, column + right));
    Some(json!({"cells": cells, "values": clue["digits"]}))
}

fn outside(clue: &Value, is_diagonal: bool, side: u64) -> Option<Value> {
    let id = id_of(&clue["outerCell"])?;
    let (row, column, is_rising) = (id / (side + 2), id % (side + 2), clue["diagonal"] == 1);
    (clue["diagonal"].is_null() != is_diagonal).then_some(())?;
    let goes_down = row == 0 || (row <= side && (column == 0) != is_rising);
    let direction = [["UL", "UR"], ["DR", "DL"]][usize::from(goes_down)][usize::from(is_rising)];
    Some(json!({"cell": name(row, column), "value": clue["value"], "direction": direction}))
}

/// The line that has these sets of digits, as bits.
fn grouping(groups: &[Value], side: u64) -> Option<&'static str> {
    let has_all = |group_of: &dyn Fn(u64) -> u64| {
        let bits = |group| {
            (1..=side.min(16))
                .filter(|&digit| group_of(digit) == group)
                .map(|digit| 1_u64 << digit)
                .sum::<u64>()
        };
        groups.len() == 3 && (0..3).all(|group| groups.contains(&bits(group).into()))
    };
    let outer = (side + 1) / 3;
    let is_entropic = has_all(&|digit| u64::from(digit > outer) + u64::from(digit > side - outer));
    is_entropic.then_some("entropicline").or(has_all(&|digit| digit % 3).then_some("modularline"))
}

//! Each further rule of a sudoku, on all 288 grids of 4×4.

use csp_puzzles::{Error, Format, Puzzle, Verdict};
use serde_json::{Value, json};

type Grid = [[i64; 4]; 4];

fn blank(size: usize) -> Value {
    json!({"size": size, "grid": vec![vec![json!({}); size]; size]})
}

fn with(mut puzzle: Value, rules: &Value) -> Value {
    rules.as_object().unwrap().iter().for_each(|(key, rule)| puzzle[key] = rule.clone());
    puzzle
}

fn grids(puzzle: &Puzzle) -> Vec<Grid> {
    let model = puzzle.model().unwrap();
    let grid = |solution: csp_core::Solution| {
        [0, 1, 2, 3]
            .map(|row| [0, 1, 2, 3].map(|column| solution[model.cell(row, column).unwrap()]))
    };
    let mut all = Vec::from_iter(model.model().compile().unwrap().solutions().map(grid));
    all.sort();
    all
}

fn differ<const N: usize>(digits: [i64; N]) -> bool {
    (0..N).all(|at| !digits[..at].contains(&digits[at]))
}

/// Whether all neighbours but the first two of row 1 pass a test.
fn other_pairs(grid: &Grid, test: fn(i64, i64) -> bool) -> bool {
    (0..4).all(|a| {
        (0..3).all(|b| {
            ((a, b) == (0, 0) || test(grid[a][b], grid[a][b + 1]))
                && test(grid[b][a], grid[b + 1][a])
        })
    })
}

/// The line is r1c1, r1c2, r2c3 and r3c3, or its first three.
#[allow(clippy::type_complexity, reason = "it is a table")]
fn cases() -> Vec<(Value, fn(&Grid) -> bool)> {
    let (long, short) = (
        json!([{"lines": [["R1C1", "R1C2", "R2C3", "R3C3"]]}]),
        json!([{"lines": [["R1C1", "R1C2", "R2C3"]]}]),
    );
    let pair = json!(["R1C1", "R1C2"]);
    vec![
        (json!({"diagonal+": true}), |g| differ([g[0][3], g[1][2], g[2][1], g[3][0]])),
        (json!({"diagonal-": true}), |g| differ([g[0][0], g[1][1], g[2][2], g[3][3]])),
        (json!({"antiknight": true}), |g| {
            (0..16).all(|a: usize| {
                (0..16).all(|b: usize| {
                    (a / 4).abs_diff(b / 4) * (a % 4).abs_diff(b % 4) != 2
                        || g[a / 4][a % 4] != g[b / 4][b % 4]
                })
            })
        }),
        (json!({"antiking": true}), |g| {
            (0..9).all(|at| {
                differ([g[at / 3][at % 3], g[at / 3 + 1][at % 3 + 1]])
                    && differ([g[at / 3 + 1][at % 3], g[at / 3][at % 3 + 1]])
            })
        }),
        (json!({"disjointgroups": true}), |g| {
            (0..4).all(|at| {
                differ([0, 1, 2, 3].map(|it| g[it / 2 * 2 + at / 2][it % 2 * 2 + at % 2]))
            })
        }),
        (json!({"nonconsecutive": true, "ratio": [{"cells": pair}]}), |g| {
            (g[0][0] == 2 * g[0][1] || g[0][1] == 2 * g[0][0])
                && other_pairs(g, |a, b| (a - b).abs() != 1)
        }),
        (json!({"negative": ["ratio"], "ratio": [{"cells": pair, "value": "4"}]}), |g| {
            g[0][0] * g[0][1] == 4 && other_pairs(g, |a, b| a * b != 4)
        }),
        (json!({"negative": ["xv"]}), |g| {
            g[0][0] + g[0][1] != 5 && other_pairs(g, |a, b| a + b != 5)
        }),
        (json!({"xv": [{"cells": pair, "value": "V"}]}), |g| g[0][0] + g[0][1] == 5),
        (json!({"difference": [{"cells": pair, "value": "2"}]}), |g| {
            (g[0][0] - g[0][1]).abs() == 2
        }),
        (json!({"odd": [{"cell": "R1C1"}], "even": [{"cell": "R2C3"}]}), |g| {
            g[0][0] % 2 == 1 && g[1][2] % 2 == 0
        }),
        (json!({"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), |g| {
            g[0][0] < g[1][0] && g[0][1] < g[1][1].min(g[0][2])
        }),
        (json!({"maximum": [{"cell": "R1C1"}]}), |g| g[0][0] > g[1][0].max(g[0][1])),
        (json!({"extraregion": [{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"]}]}), |g| {
            differ([g[1][1], g[1][2], g[2][1], g[2][2]])
        }),
        (json!({"killercage": [{"cells": ["R1C2", "R2C2", "R2C3"], "value": "7"}]}), |g| {
            differ([g[0][1], g[1][1], g[1][2]]) && g[0][1] + g[1][1] + g[1][2] == 7
        }),
        (json!({"clone": [{"cells": pair, "cloneCells": ["R3C2", "R3C3"]}]}), |g| {
            g[0][..2] == g[2][1..3]
        }),
        (
            json!({"quadruple": [{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1, 2]}]}),
            |g| {
                let digits = [g[1][1], g[1][2], g[2][1], g[2][2]];
                digits.contains(&2) && digits.iter().filter(|&&it| it == 1).count() == 2
            },
        ),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R2C3"], ["R1C1", "R2C1", "R3C2"]]}]}),
            |g| g[0][0] == g[0][1] + g[1][2] && g[0][0] == g[1][0] + g[2][1],
        ),
        (
            json!({"arrow": [{"cells": pair, "lines": [["R1C2", "R1C3", "R2C2", "R3C1", "R4C1"]]}]}),
            |g| 10 * g[0][0] + g[0][1] == g[0][2] + g[1][1] + g[2][0] + g[3][0],
        ),
        (json!({"thermometer": short}), |g| g[0][0] < g[0][1] && g[0][1] < g[1][2]),
        (json!({"slowthermometer": short}), |g| g[0][0] <= g[0][1] && g[0][1] <= g[1][2]),
        (json!({"palindrome": long}), |g| g[0][0] == g[2][2] && g[0][1] == g[1][2]),
        (json!({"betweenline": short}), |g| (g[0][0] - g[0][1]) * (g[1][2] - g[0][1]) < 0),
        (json!({"renban": short}), |g| {
            differ([g[0][0], g[0][1], g[1][2]]) && (g[0][0] + g[0][1] + g[1][2]) % 3 == 0
        }),
        (json!({"nabner": [{"lines": [pair]}]}), |g| (g[0][0] - g[0][1]).abs() > 1),
        (json!({"whispers": short}), |g| {
            (g[0][0] - g[0][1]).abs() >= 2 && (g[0][1] - g[1][2]).abs() >= 2
        }),
        (json!({"regionsumline": long}), |g| g[0][0] + g[0][1] == g[1][2] && g[1][2] == g[2][2]),
        (json!({"entropicline": short}), |g| differ([g[0][0], g[0][1], g[1][2]].map(|it| it / 2))),
        (json!({"modularline": long}), |g| {
            differ([g[0][0] % 3, g[0][1] % 3, g[1][2] % 3]) && g[0][0] % 3 == g[2][2] % 3
        }),
        (json!({"zipperline": short}), |g| g[0][0] + g[1][2] == g[0][1]),
        (json!({"doublearrow": long}), |g| g[0][0] + g[2][2] == g[0][1] + g[1][2]),
        (json!({"littlekillersum": [{"cell": "R0C4", "direction": "DL", "value": "7"}]}), |g| {
            g[0][2] + g[1][1] + g[2][0] == 7
        }),
        (json!({"sandwichsum": [{"cell": "R1C0", "value": "3"}]}), |g| {
            g[0].windows(3).any(|it| it[1] == 3 && it[0] * it[2] == 4)
        }),
        (json!({"xsum": [{"cell": "R1C5", "value": "6"}]}), |g| {
            g[0].iter().rev().take(g[0][3] as usize).sum::<i64>() == 6
        }),
        (json!({"skyscraper": [{"cell": "R5C1", "value": "2"}]}), |g| {
            (0..4).filter(|&at| g[at + 1..].iter().all(|it| it[0] < g[at][0])).count() == 2
        }),
    ]
}

#[test]
fn each_rule_keeps_just_the_grids_that_obey_it_also_after_it_is_written() {
    let all = grids(&Puzzle::open(&blank(4).to_string()).unwrap());
    assert_eq!(all.len(), 288);
    for (rules, obeys) in cases() {
        let puzzle = Puzzle::open(&with(blank(4), &rules).to_string()).unwrap();
        assert_eq!(grids(&puzzle), Vec::from_iter(all.iter().copied().filter(obeys)), "{rules}");
        for format in [Format::FPuzzles, Format::SudokuPad, Format::FPuzzlesJson] {
            let copy = Puzzle::open(&puzzle.write(format).unwrap()).unwrap();
            assert_eq!((&copy.board, copy.unread()), (&puzzle.board, None), "{rules}");
        }
        assert!(matches!(puzzle.write(Format::PuzzLink), Err(Error::Unwritable(_))), "{rules}");
        assert!(puzzle.picture().svg().ends_with("</svg>\n"));
    }
}

#[test]
fn every_size_has_its_usual_boxes() {
    for (size, high) in [
        (4, 2),
        (5, 1),
        (6, 2),
        (7, 1),
        (8, 2),
        (9, 3),
        (10, 2),
        (12, 3),
        (14, 2),
        (15, 3),
        (16, 4),
    ] {
        let puzzle = Puzzle::open(&blank(size).to_string()).unwrap();
        assert_eq!(
            puzzle.board.rooms()[0].last(),
            Some(&((high - 1) * size + size / high - 1)),
            "{size}"
        );
        assert!(matches!(puzzle.model().unwrap().solve().unwrap(), Verdict::Several(..)));
    }
}

#[test]
fn an_entry_is_no_clue() {
    let mut json = blank(4);
    json["grid"][0] = json!([{"value": 1, "given": true}, {"value": 1}, {"centerPencilMarks": [2, 3]}, {"givenPencilMarks": [2]}]);
    let puzzle = Puzzle::open(&json.to_string()).unwrap();
    assert_eq!(
        (puzzle.marks.cells[1], &puzzle.marks.pencil[2], grids(&puzzle).len()),
        (Some(1), &vec![2, 3], 24)
    );
    assert_eq!(Puzzle::open(&puzzle.write(Format::FPuzzles).unwrap()).unwrap().marks, puzzle.marks);
}

#[test]
fn what_cannot_be_read_is_an_error_or_a_proviso() {
    let open = |rules: Value| Puzzle::open(&with(blank(4), &rules).to_string());
    assert_eq!(
        open(json!({"lockout": [{}]})).unwrap_err(),
        Error::UnknownRule("\"lockout\"".into())
    );
    assert!(matches!(open(json!({"negative": ["difference"]})), Err(Error::UnknownRule(_))));
    assert!(matches!(
        open(json!({"killercage": [{"cells": ["R1C1"], "value": "<7"}]})),
        Err(Error::UnknownRule(_))
    ));
    assert!(matches!(
        open(json!({"thermometer": [{"lines": [["R1C1", "R1C5"]]}]})),
        Err(Error::Unreadable(_))
    ));
    assert_eq!(open(json!({"lockout": [], "ruleset": "Kings!"})).unwrap().unread(), Some("prose"));
    // It draws a rule that is not there.
    let line =
        open(json!({"line": [{"lines": [["R1C1", "R1C2"]], "isNewConstraint": true}]})).unwrap();
    assert_eq!(
        Puzzle::open(&line.write(Format::FPuzzles).unwrap()).unwrap().unread(),
        Some("drawings")
    );
}

#[test]
fn sudokumaker_gives_the_same_rules() {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let open = |constraint: &Value| {
        let json = json!({"puzzle": {"cells": vec![json!({}); 16], "constraints": [{"type": 0}, boxes, constraint, {"type": 405, "disabled": true}]}});
        Puzzle::open(&format!(
            "https://sudokumaker.app/?puzzle={}",
            lz_str::compress_to_encoded_uri_component(&json.to_string())
        ))
    };
    let pairs = [
        (json!({"type": 11}), json!({"diagonal+": true})),
        (json!({"type": 103, "cells": [5]}), json!({"minimum": [{"cell": "R2C2"}]})),
        (
            json!({"type": 200, "clues": [{"edge": 9, "value": 1}], "negative": [1]}),
            json!({"difference": [{"cells": ["R2C2", "R2C1"]}], "nonconsecutive": true}),
        ),
        (
            json!({"type": 202, "clues": [{"edge": 5, "value": 5}]}),
            json!({"xv": [{"cells": ["R1C2", "R2C2"], "value": "V"}]}),
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 4], "value": 0}]}),
            json!({"killercage": [{"cells": ["R1C1", "R2C1"]}]}),
        ),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [3]}]}),
            json!({"quadruple": [{"cells": ["R1C2", "R1C3", "R2C2", "R2C3"], "values": [3]}]}),
        ),
        (
            json!({"type": 401, "lines": [[0, 1]], "minDifference": 3}),
            json!({"whispers": [{"lines": [["R1C1", "R1C2"]], "value": "3"}]}),
        ),
        (
            json!({"type": 406, "lines": [[0, 1]], "groups": [18, 4, 8]}),
            json!({"modularline": [{"lines": [["R1C1", "R1C2"]]}]}),
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 5}]}),
            json!({"littlekillersum": [{"cell": "R3C0", "direction": "UR", "value": "5"}]}),
        ),
        (
            json!({"type": 502, "clues": [{"outerCell": 2, "value": 6}]}),
            json!({"xsum": [{"cell": "R0C2", "value": "6"}]}),
        ),
    ];
    for (constraint, rules) in pairs {
        assert_eq!(
            open(&constraint).unwrap().board,
            Puzzle::open(&with(blank(4), &rules).to_string()).unwrap().board,
            "{constraint}"
        );
    }
    assert_eq!(
        open(&json!({"type": 407})).unwrap_err(),
        Error::UnknownRule("lockout lines".into())
    );
    assert_eq!(open(&json!({"type": 2000, "lines": [[]]})).unwrap().unread(), Some("drawings"));
}

/// Some puzzles that between them have every rule.
pub fn samples() -> Vec<String> {
    cases()
        .chunks(6)
        .map(|it| it.iter().fold(blank(4), |all, case| with(all, &case.0)).to_string())
        .collect()
}

#[test]
fn fog_and_a_players_notes_survive_and_the_default_link_keeps_prose() {
    let extras = json!({"fogofwar": ["R1C1"], "negative": ["foglight"], "solution": [1, 2]});
    let mut json = with(blank(4), &extras);
    json["grid"][0][0] =
        json!({"centerPencilMarks": [1], "cornerPencilMarks": [3], "highlight": "#f00"});
    json["grid"][0][1] = json!({"cornerPencilMarks": [2]});
    json["ruleset"] = "Knights differ.".into();
    let puzzle = Puzzle::open(&json.to_string()).unwrap();
    assert_eq!(puzzle.write(Format::FPuzzlesJson).unwrap(), json.to_string());
    assert_eq!(
        (puzzle.link_format(), puzzle.left_out(Format::PuzzLink).len()),
        (Format::FPuzzles, 3)
    );
}

#[test]
fn a_field_of_the_wrong_kind_is_not_taken_for_none() {
    let square = ["R1C1", "R1C2", "R2C1", "R2C2"];
    let mut given = blank(4);
    given["grid"][0][0] = json!({"value": 1, "given": 1});
    for json in [
        given,
        with(blank(4), &json!({"quadruple": [{"cells": square, "values": "12"}]})),
        with(blank(4), &json!({"thermometer": [{"lines": [square], "slow": true}]})),
    ] {
        assert!(Puzzle::open(&json.to_string()).is_err(), "{json}");
    }
}

#[test]
fn a_rule_that_is_repeated_many_times_stays_small_or_is_refused() {
    let puzzle = |rules| Puzzle::open(&with(blank(16), &rules).to_string()).unwrap();
    assert_eq!(puzzle(json!({"negative": vec!["ratio"; 4000]})).rules().len(), 2);
    let line = Vec::from_iter((0..256).map(|it| format!("R{}C{}", it / 16 + 1, it % 16 + 1)));
    let lines = puzzle(json!({"nabner": [{"lines": vec![line; 40]}]}));
    assert!(matches!(lines.model(), Err(Error::TooLarge(_))));
}

#[test]
fn lines_with_the_same_ends_have_different_names() {
    let thermometer = |cells: [&str; 3]| json!({"lines": [cells]});
    let rules = json!({
        "thermometer": [thermometer(["R1C1", "R1C2", "R2C2"]), thermometer(["R1C1", "R2C1", "R2C2"])],
        "odd": [{"cell": "R2C2"}],
    });
    let puzzle = Puzzle::open(&with(blank(4), &rules).to_string()).unwrap();
    let mut clashes = puzzle.model().unwrap().clashes().unwrap().unwrap();
    clashes.sort();
    let lines = ["the thermometer r1c1 r1c2 r2c2", "the thermometer r1c1 r2c1 r2c2"];
    assert_eq!(clashes, [&["the odd cell r2c2"][..], &lines].concat());
}

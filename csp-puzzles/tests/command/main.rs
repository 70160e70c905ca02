//! The `puzzle` command.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const SUDOKU: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const SOLUTION: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// Its exit code, its output and its messages.
fn run_in(folder: &Path, arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzle"));
    let command = command.args(arguments).current_dir(folder).env_remove("RUST_LOG");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(arguments: &[&str]) -> (i32, String, String) {
    run_in(Path::new("."), arguments, b"")
}

fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(&[arguments, &["--json"]].concat()).1).unwrap()
}

#[test]
fn solve_gives_each_verdict_with_its_exit_code() {
    assert_eq!(
        run(&["solve", "slither/2/1/33"]),
        (0, "┏━━━━━━━┓\n┃ 3   3 ┃\n┗━━━━━━━┛\n\nunique\n".into(), String::new())
    );
    assert_eq!(
        run(&["solve", "slither/4/1/04h"]),
        (2, "none\nThese clash:\n  the 0 in r1c1\n  the 4 in r1c2\n".into(), String::new())
    );
    let (code, out, _) = run(&["solve", "akari/2/1/"]);
    assert_eq!(
        (code, out.ends_with("several\nThese two differ at r1c1, r1c2.\n")),
        (0, true),
        "{out}"
    );
    let (code, out, err) = run(&["solve", "slither/2/1/3"]);
    assert_eq!(
        (code, &out[..], &err[..]),
        (1, "", "puzzle: the link is cut short: it ends before the board does\n")
    );
}

#[test]
fn a_limit_is_never_taken_for_an_answer() {
    for question in ["solve", "count", "candidates", "hint", "steps", "grade"] {
        let (code, out, err) = run(&[question, "slither/30/30/", "--time-limit", "0"]);
        assert_eq!((code, &out[..]), (3, if question == "solve" { "unknown\n" } else { "" }));
        assert!(err.starts_with("puzzle: incomplete (the time limit was reached)"), "{err}");
    }
}

#[test]
fn counts_and_candidates() {
    assert_eq!(run(&["count", "slither/6/6/"]).1, "487150371\n");
    assert_eq!(json_of(&["count", "sudoku/4/4/"])["count"], "288");
    assert_eq!(
        json_of(&["candidates", "sudoku/4/4/12t"])["candidates"]["pencil"][0],
        json!([[], [], [3, 4], [3, 4]])
    );
    assert_eq!(json_of(&["solve", "slither/2/1/33"])["solutions"][0]["down"], json!([[1, 0, 1]]));
}

#[test]
fn a_sudokus_grid_has_no_other_digits() {
    let mut sudoku: Value =
        serde_json::from_str(&run(&["convert", SUDOKU, "--to", "f-puzzles-json"]).1).unwrap();
    sudoku["killercage"] = json!([{"cells": ["R1C1", "R1C2"], "value": "12"}]);
    sudoku["skyscraper"] = json!([{"cell": "R2C0", "value": "1"}]);
    assert_eq!(
        run(&["solve", &sudoku.to_string()]).1.replace(|it: char| !it.is_ascii_digit(), ""),
        SOLUTION
    );
    sudoku["ruleset"] = "And more.".into();
    let out = run(&["solve", &sudoku.to_string()]).1;
    assert!(
        out.contains("unique, under the rules listed here only")
            && out.contains("  the 12 cage r1c1 r1c2\n"),
        "{out}"
    );
}

#[test]
fn many_sudokus_are_answered_in_order() {
    let three =
        format!("{SUDOKU}\r\n{}\r\n33{}\r\n", SUDOKU.replace(['3', '4'], "."), &SUDOKU[2..])
            .repeat(5);
    let utf16 =
        Vec::from_iter(format!("\u{feff}{three}").encode_utf16().flat_map(u16::to_le_bytes));
    let (code, out, _) = run_in(Path::new("."), &["solve", "--threads", "2"], &utf16);
    let verdicts = Vec::from_iter(out.lines().filter_map(|it| it.split(' ').next_back()));
    assert_eq!((code, verdicts), (2, ["unique", "several", "none"].repeat(5)));
    assert!(out.starts_with(SOLUTION));
}

#[test]
fn no_output_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("loop.txt"), "slither/2/1/33").unwrap();
    for arguments in
        [["solve", "loop.txt", "--svg", "./loop.txt"], ["convert", "loop.txt", "-o", "loop.txt"]]
    {
        assert_eq!(run_in(folder.path(), &arguments, b"").0, 1);
    }
    assert_eq!(
        run_in(folder.path(), &["solve", "loop.txt", "--svg", "a.svg", "--trace", "a.jsonl"], b"")
            .0,
        0
    );
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((&read("loop.txt")[..], &read("a.svg")[..4]), ("slither/2/1/33", "<svg"));
    let start: Value = serde_json::from_str(read("a.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(
        (start["picture"]["marks"].as_array().unwrap().len(), &start["variables"][0]["name"]),
        (14, &json!("the top of r1c1"))
    );
}

#[test]
fn convert_says_what_it_leaves_out_and_refuses_to_drop_a_rule() {
    let (code, out, err) = run(&["convert", "pzprv3/lightup/1/2/# . /"]);
    assert_eq!(
        (code, &out[..], &err[..]),
        (0, "https://puzz.link/p?akari/2/1/h\n", "puzzle: that format leaves out the marks\n")
    );
    assert_eq!(run(&["convert", "slither/2/1/33", "--to", "f-puzzles"]).0, 1);
}

#[test]
fn the_genres_and_the_completions_are_listed() {
    assert_eq!(json_of(&["genres"]).as_array().unwrap().len(), 30);
    assert!(run(&["genres"]).1.contains("Akari (akari, lightup, bijutsukan)\n"));
    assert!(run(&["completions", "bash"]).1.contains("candidates"));
}

#[test]
fn a_hint_goes_on_from_the_board_of_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let (mut board, mut hints) = ("slither/2/1/33".to_owned(), 0);
    loop {
        let (code, out, _) =
            run_in(folder.path(), &["hint", "--json", "--svg", "a.svg"], board.as_bytes());
        let hint: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(code, 0);
        let Some(next) = hint["board"].as_str() else {
            break assert_eq!(hint["verdict"], "solved");
        };
        assert!(fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("#d1242f"));
        assert!(next != board && hint["sentences"][0].is_string());
        (board, hints) = (next.to_owned(), hints + 1);
    }
    assert!(hints > 1);
    let wrong = "pzprv3\nslither\n1\n2\n3 3\n0 1 0\n0 0\n0 0\n";
    assert_eq!(
        run_in(folder.path(), &["hint"], wrong.as_bytes()),
        (2, "the left of r1c2 is wrong.\n".into(), String::new())
    );
    assert_eq!(json_of(&["hint", wrong])["wrong"], json!(["the left of r1c2"]));
}

#[test]
fn steps_end_with_the_board_and_a_grade_needs_one_solution() {
    let (code, out, _) = run(&["steps", SUDOKU, "--json"]);
    let steps = Vec::from_iter(out.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    let (last, rest) = steps.split_last().unwrap();
    assert!(code == 0 && rest.len() > 40 && rest.iter().all(|it| it["board"].is_null()));
    assert_eq!(
        run_in(Path::new("."), &["hint"], last["board"].as_str().unwrap().as_bytes()).1,
        "The puzzle is solved.\n"
    );
    assert_eq!(
        run(&["steps", SUDOKU, "--svg", "-", "--step", "99"]).2,
        "puzzle: --step: there are 49 steps\n"
    );

    assert_eq!(json_of(&["grade", SUDOKU])["difficulty"], "easy");
    assert_eq!(json_of(&["grade", "akari/2/1/"])["verdict"], "several");
    assert_eq!(json_of(&["steps", "akari/2/1/"])["verdict"], "several");
    assert_eq!(run(&["steps", "slither/4/1/04h"]).0, 2);
}

#[test]
fn generate_prints_the_same_links_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let order =
        ["generate", "Light-Up", "--size", "6x5", "--count", "3", "--seed=7", "--booklet=b.html"];
    let [one, two] =
        ["1", "2"].map(|it| run_in(folder.path(), &[&order[..], &["--threads", it]].concat(), b""));
    assert_eq!((one.0, one.1.lines().count(), &one), (0, 3, &two));
    for link in one.1.lines() {
        assert!(link.starts_with("https://puzz.link/p?akari/6/5/"));
        assert_eq!(json_of(&["review", link])["verdict"], "unique");
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("b.html")).unwrap().matches("<svg").count(),
        6
    );
}

#[test]
fn generate_says_why_it_makes_nothing() {
    for (order, code, cause) in [
        (&["chess"][..], 1, "no genre called"),
        (&["slither", "--size", "99x5"], 1, "from 4 to"),
        (&["sudoku", "--size", "7"], 1, "into boxes"),
        (&["dbchoco", "--size", "5"], 1, "even number"),
        (&["lits", "--symmetry", "mirror"], 1, "in a pattern"),
        (&["--from", "sudoku/4/4/11t"], 2, "no solution"),
        (&["slither", "--time-limit", "0"], 3, "0 of 1 made"),
    ] {
        let (own, out, err) = run(&[&["generate"], order].concat());
        assert!(own == code && out.is_empty() && err.contains(cause), "{err}");
    }
}

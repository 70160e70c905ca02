//! From `magic.in` to `magic.out`.

use std::fs::{self, File};

use crate::judge;
use crate::run::{Folder, Run, answer, data, magic};

const EARLIER: &str = "an earlier result\n";

#[test]
fn every_cell_gives_its_216_squares_in_order() {
    for (row, column) in (1..=4).flat_map(|row| (1..=4).map(move |column| (row, column))) {
        let folder = Folder::with("magic.in", format!("{row} {column}\n"));
        assert_eq!(folder.magic("").answer(), "");
        let written = folder.read("magic.out");
        let squares = judge::squares(&written);
        assert_eq!(squares.len(), 216);
        assert!(squares.is_sorted_by(|a, b| a < b));
        assert!(
            squares.iter().all(
                |square| square[row - 1][column - 1] == 1 && judge::is_normal(square, "blocks")
            )
        );
        assert_eq!(written, answer(&format!("{row}-{column}")));
        assert_eq!(folder.file_count(), 2);
    }
}

/// `NAME.as-I-J.in` must be read as `I J`, and `NAME.refused.in` refused.
#[test]
fn files_as_people_save_them() {
    let inputs: Vec<_> =
        fs::read_dir(data("inputs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let folder = Folder::with("magic.in", fs::read(&input).unwrap());
        folder.write("magic.out", EARLIER);
        let run = folder.magic("");
        let expected = match input.file_stem().unwrap().to_str().unwrap().split_once(".as-") {
            Some((_, cell)) => run.answer() + &answer(cell),
            None => {
                run.ends(1, &["magic.in", "found", "expected two whole numbers from 1 to 4"]);
                EARLIER.into()
            }
        };
        assert_eq!(folder.read("magic.out"), expected, "{}", input.display());
    }
}

#[test]
fn a_refusal_shows_what_was_found() {
    for (input, found) in [
        ("1 5", "\"5\" for the column"),
        ("-1 2", "\"-1\" for the row"),
        ("1 2 3", "3 items"),
        ("\u{1b}[2J 1", "\\u{1b}"),
    ] {
        Folder::with("magic.in", input).magic("").ends(1, &[found]);
    }
    let run = Folder::with("magic.in", "7".repeat(100_000)).magic("");
    assert!(run.code == Some(1) && run.err.len() < 300, "{run:?}");
}

#[test]
fn a_missing_input_is_named() {
    magic("").ends(1, &["cannot read magic.in", "expected two whole numbers"]);
}

#[test]
fn the_input_may_have_one_mebibyte() {
    let padded = |bytes: usize| Folder::with("magic.in", " ".repeat(bytes - 3) + "1 1").magic("");
    padded(1 << 20).answer();
    padded((1 << 20) + 1).ends(1, &["magic.in", "1 MiB"]);
}

#[test]
fn other_paths_and_standard_streams() {
    let folder = Folder::with("cell.txt", "3;2");
    folder.magic("--input cell.txt --output squares.txt").answer();
    assert_eq!(folder.read("squares.txt"), answer("3-2"));
    let piped =
        Run::of(folder.command("-i - -o -").stdin(File::open(folder.path("cell.txt")).unwrap()));
    assert_eq!(piped.answer(), answer("3-2"));
    folder
        .magic("-i cell.txt -o nowhere/squares.txt")
        .ends(1, &["cannot write nowhere/squares.txt"]);
}

#[test]
fn stats_go_to_standard_error() {
    let folder = Folder::with("magic.in", "1 1");
    folder.magic("--stats").ends(0, &["engine", "lane", "nodes", "failures", "time"]);
    assert_eq!(folder.read("magic.out"), answer("1-1"));
}

#[test]
fn help_shows_an_example_and_a_wrong_flag_is_bad_input() {
    assert!(magic("--help").answer().contains("echo 2 3 > magic.in"));
    magic("--wrong").ends(1, &["--wrong"]);
}

#[test]
fn completions_know_the_commands_and_rules() {
    let script = magic("completions bash").answer();
    assert!(
        ["candidates", "--no-symmetry", "most-perfect"].iter().all(|word| script.contains(word))
    );
}

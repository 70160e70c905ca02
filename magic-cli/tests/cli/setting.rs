//! `magic generate` and `magic hint`.

use crate::run::{Folder, magic, magic_on};

const DURER: &str = "16 3 . 13\n5 . 11 8\n. 6 7 .\n4 15 . 1\n";

#[test]
fn each_grid_file_has_one_solution_under_the_flags_that_it_names() {
    for rules in ["--order 4", "--order 3 --values -2..9 --sum 12", "--order 7 --rules pandiagonal"]
    {
        let folder = Folder::empty();
        folder.magic(&format!("generate {rules} -d easy --count 2 --folder new")).answer();
        assert_ne!(folder.read("new/puzzle-1.txt"), folder.read("new/puzzle-2.txt"));
        let text = folder.read("new/puzzle-2.txt");
        let flags = text.lines().find_map(|line| line.strip_prefix("# Read it with")).unwrap_or("");
        assert!(rules.ends_with(flags) && text.contains(" ."), "{text}");
        let verdict = folder.magic(&format!("check new/puzzle-2.txt {flags}")).answer();
        assert!(verdict.starts_with("one solution"), "{verdict}");
    }
}

#[test]
fn the_difficulty_is_the_hardest_step_of_the_walk_through() {
    for (difficulty, step) in [("medium", "combinations"), ("hard", "trial")] {
        let puzzle = magic(&format!("generate --order 4 --difficulty {difficulty}")).answer();
        let grade = puzzle.lines().next().unwrap().strip_prefix("# ").unwrap();
        assert!(grade.contains(&format!("hardest step: {step}")), "{puzzle}");
        assert!(magic_on("hint --all", &puzzle).answer().ends_with(&format!("Solved. {grade}.\n")));
    }
}

#[test]
fn givens_stay_and_the_pattern_may_be_symmetric() {
    let puzzle = magic("generate --order 4 --given 1,1=7 --symmetric --grade ..3").answer();
    let cells: Vec<_> = puzzle.lines().skip(1).flat_map(str::split_whitespace).collect();
    assert_eq!(cells[0], "7");
    assert!(cells.iter().map(|&it| it == ".").eq(cells.iter().rev().map(|&it| it == ".")));
}

#[test]
fn the_page_has_each_puzzle_and_its_answer() {
    let folder = Folder::empty();
    folder.magic("generate --order 3 --count 3 -o book.html").answer();
    let page = folder.read("book.html");
    let (puzzles, answers) = page.split_once("<h2>Answers").unwrap();
    assert!(
        puzzles.contains("numbers 1 to 9, so that every row, column and diagonal has the sum 15")
    );
    assert_eq!((puzzles.matches("<td>").count(), answers.matches("<td").count()), (27, 27));
    assert_eq!(puzzles.matches("<td>").count() - answers.matches("found").count(), 6);
}

#[test]
fn what_cannot_be_made_is_said() {
    let run = magic("generate --order 3 --grade 900..");
    assert!(run.code == Some(3) && run.out.starts_with("# Grade") && run.err.contains("nearest"));
    let run = magic("generate --order 1 --count 2");
    assert!(run.code == Some(3) && run.err.contains("found only 1 puzzle"), "{run:?}");
    magic("generate --order 2").ends(2, &["no solution"]);
    magic("generate --order 5 --time-limit 0").ends(3, &["time limit"]);
    magic("generate --order 3 --grade 5..3").ends(1, &["backwards"]);
    magic("generate --order 3 --grade nan..").ends(1, &["expected a range of grades"]);
}

#[test]
fn a_hint_marks_its_cells_and_gives_the_reason() {
    let hint = magic_on("hint", DURER).answer();
    assert!(hint.contains("[A11 = 16]") && hint.contains("A13 is 2.\n    row 1: "), "{hint}");
    assert!(!magic_on("hint --entry 1,3=2", DURER).answer().contains("A13 is 2."));
    assert_eq!(magic_on("hint", "8 1 6\n3 5 7\n4 9 2").answer(), "The square is complete.\n");
    assert!(magic("hint --order 4").answer().starts_with("No cell can be filled in"));
}

#[test]
fn wrong_entries_are_named_and_not_corrected() {
    let run = magic_on("hint --entry 1,3=2 --entry 2,2=9", DURER);
    assert_eq!((run.code, run.out.as_str()), (Some(2), "A22 is wrong.\n"));
    assert_eq!(magic_on("hint --entry 2,2=9 --entry 2,2=9", DURER).out, "A22 is wrong.\n");
    magic("hint -n 3 -e 1,1=8 -e 1,1=2").ends(1, &["both 8 and 2 for 1,1"]);
    magic_on("hint --entry 5,1=2", DURER).ends(1, &["--entry"]);
    magic_on("hint --given 2,2=9", DURER).ends(2, &["no solution"]);
}

#[test]
fn the_steps_can_be_recorded() {
    let folder = Folder::with("grid.txt", DURER);
    let steps = folder.magic("hint grid.txt --all --trace steps.jsonl").answer();
    assert!(steps.starts_with("1. A13 is 2."), "{steps}");
    assert!(folder.read("steps.jsonl").contains(r#""says":"1. A13 is 2.""#));
    folder.magic("hint grid.txt --all --trace steps.txt").ends(1, &[".jsonl or .html"]);
}

#[test]
fn a_sum_from_the_totals_of_a_file_is_passed_on() {
    let folder = Folder::with("totals.txt", ". . . 24\n".repeat(3));
    folder.magic("generate totals.txt --values 1..15 --folder new").answer();
    assert!(folder.read("new/puzzle-1.txt").contains("with --values 1..15 --sum 24\n"));
    let verdict = folder.magic("check new/puzzle-1.txt --values 1..15 --sum 24").answer();
    assert!(verdict.starts_with("one solution"), "{verdict}");
    folder.magic("generate totals.txt --values 1..15 -o book.html").answer();
    assert!(folder.read("book.html").contains("has the sum 24"));
}

/// The example in Wikipedia's article "Sudoku".
const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Its solution without a rectangle of 1s and 3s, which can then be swapped.
const TWO: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";

/// What it prints, and its complaint.
fn run(args: &str, input: &str) -> (String, String) {
    let mut output = Vec::new();
    let result = super::run(&Vec::from_iter(args.split(' ')), input.as_bytes(), &mut output);
    (String::from_utf8(output).unwrap(), result.err().map(|it| it.to_string()).unwrap_or_default())
}

#[test]
fn generates_different_puzzles_with_no_clue_to_spare() {
    let (puzzles, _) = run("generate 2", "");
    assert_ne!(puzzles[..81], puzzles[82..163]);
    assert_eq!(run("review", &puzzles).0, "One solution. Spare clues: none.\n".repeat(2));
    assert_ne!(run("generate 1 5", "").0, puzzles[..82]);
}

#[test]
fn grades_each_line_even_after_one_that_has_no_grade() {
    let (output, complaint) = run("grade", &format!("\u{feff}{TWO}\r\n\r\n{EASY}:1\n"));
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[0], "- (the clues leave several solutions)");
    assert!(lines[1].split(' ').next().unwrap().parse::<f64>().unwrap() > 1.0, "{output}");
    assert_eq!(complaint, "line 1: the clues leave several solutions");
}

#[test]
fn hints_and_names_wrong_entries() {
    let (hint, _) = run("hint", EASY);
    assert!(hint.contains("has no other place"), "{hint}");
    assert_eq!(run("hint r1c3=4 r1c4=2 R9C1=1", EASY).0, "r1c4 and r9c1 are wrong.\n");
    assert_eq!(run("hint r0c3=4", EASY).1, "expected an entry such as r1c3=4, found \"r0c3=4\"");
}

#[test]
fn says_where_solutions_differ() {
    let (review, _) = run("review", TWO);
    let start =
        "Solutions differ in r4c6 r4c9 r5c6 r5c9. Clues that would settle it: r4c6=1 r4c6=3";
    assert!(review.starts_with(start), "{review}");
}

//! `--steps`.

use crate::driver::Driver;
use crate::run::solve;

const DICE: &str = r#"var 1..6: a :: output_var; var 1..6: b :: output_var;
    constraint int_lin_eq([1, 1], [a, b], 11) :: mzn_constraint_name("the total");"#;

#[test]
fn the_steps_follow_the_solution_as_comments() {
    let rises = r#"constraint int_lt(a, b) :: mzn_constraint_name("rising");"#;
    let model = format!("{DICE} {rises} solve satisfy;");
    let (plain, told) = (solve("", &model), solve("--steps", &model));
    let steps = told.out.strip_prefix(&plain.out).unwrap();
    assert!(steps.lines().all(|line| line.starts_with("% ")), "{steps}");
    for words in ["% 1. ", "a is 5", "b is 6", "the total: ", "rising: ", "% Solved. Grade "] {
        assert!(steps.contains(words), "{steps}");
    }
}

#[test]
fn it_says_what_stands_in_the_way() {
    let several = solve("--steps", &format!("{DICE} solve satisfy;"));
    assert!(several.ending().contains("there are several solutions"), "{several:?}");
    let unbounded = "var int: a :: output_var; constraint int_lt(0, a); solve satisfy;";
    assert!(solve("--steps", unbounded).ending().contains("assumed bounds"));
}

#[test]
fn an_optimum_is_a_clue() {
    let trace = tempfile::NamedTempFile::with_suffix(".jsonl").unwrap();
    let flags = format!("--steps --trace {}", trace.path().display());
    let run = solve(&flags, &format!("{DICE} solve maximize a;"));
    assert!(std::fs::read_to_string(trace).unwrap().contains(r#""says":"1. b is 5.""#));
    assert!(run.ending().contains("the objective is 6.\n% 1. b is 5."), "{run:?}");
}

#[test]
fn minizinc_passes_the_flag_and_the_names_on() {
    let Some(driver) = Driver::new() else { return };
    let model = r#"include "globals.mzn"; array[1..3] of var 1..3: x;
        constraint :: "spread" all_different(x);
        constraint :: "ends" x[1] + x[3] = 3;
        constraint :: "order" x[1] < x[3];"#;
    let run = driver.solve("--steps --keep-paths", model);
    assert!(run.out.contains("x[2] is 3") && run.out.contains("spread: "), "{run:?}");
}

#[test]
fn candidates_go_by_their_enum() {
    let Some(driver) = Driver::new() else { return };
    let model = "enum Colour = {red, green, blue}; array[1..2] of var Colour: c;
        constraint c[1] = red /\\ c[2] != c[1];";
    let run = driver.solve("--candidates --keep-paths", model);
    assert!(run.out.contains("c[1] in {red}\n% c[2] in {green, blue}"), "{run:?}");
}

#[test]
fn an_optimum_that_took_a_second_search_to_prove_has_steps() {
    let Some(driver) = Driver::new() else { return };
    for (constraints, step) in [
        (r"x mod 7 = 3 /\ x mod 11 = 5 /\ y = 0; solve minimize x", "objective is 38."),
        ("3 * x + 5 * y >= 47; solve minimize 2 * x + 3 * y", "objective is 29."),
        ("3 * x + 5 * y = 47; solve minimize x + y", "x is 4"),
    ] {
        let model =
            format!(r"var int: x; var int: y; constraint x >= 0 /\ y >= 0 /\ {constraints};");
        let run = driver.solve("--steps", &model);
        assert!(run.out.contains(step) && !run.out.contains("no solution"), "{run:?}");
        assert!(!run.err.contains("--keep-paths"), "{run:?}");
    }
}

pub const BOXES: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
const CLUES: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 4, 0, 0, 3, 0, 0];

/// A sudoku of order 4 as MiniZinc writes it, with a number for each clue.
pub fn sudoku(regions: [[usize; 4]; 4]) -> String {
    let cell = |at: usize| match CLUES[at] {
        0 => format!("X_INTRODUCED_{at}_"),
        clue => clue.to_string(),
    };
    let list = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&at| cell(at))).join(",");
    let blanks = (0..16).filter(|&at| CLUES[at] == 0);
    let mut text: String = blanks.map(|at| format!("var 1..4: {};\n", cell(at))).collect();
    let all = list(&Vec::from_iter(0..16));
    text += &format!("array [1..16] of var int: g :: output_array([1..4,1..4]) = [{all}];\n");
    let lines =
        (0..4).flat_map(|i| [[0, 1, 2, 3].map(|j| 4 * i + j), [0, 4, 8, 12].map(|j| i + j)]);
    for cells in lines.chain(regions) {
        text += &format!("constraint fzn_all_different_int([{}]);\n", list(&cells));
    }
    text + "solve satisfy;"
}

#[test]
fn a_clue_is_named_by_its_cell() {
    let jigsaw = [[0, 1, 2, 5], [3, 6, 7, 11], [4, 8, 9, 12], [10, 13, 14, 15]];
    for regions in [BOXES, jigsaw] {
        let (plain, told) = (solve("-a", &sudoku(regions)), solve("-a --steps", &sudoku(regions)));
        let steps = told.out.strip_prefix(&plain.out).unwrap();
        let reasons: Vec<_> =
            steps.lines().filter_map(|line| line.strip_prefix("%     ")).collect();
        assert!(reasons.len() > 12 && steps.contains(": g[4,2] is 3, so "), "{steps}");
        for reason in reasons {
            let (premise, _) =
                reason.split_once(": ").unwrap().1.split_once(", so ").expect(reason);
            assert!(
                premise.starts_with("g[") && !premise.contains("taken")
                    || premise.ends_with("no other place"),
                "{reason}"
            );
        }
    }
}

#[test]
fn clues_do_not_count_as_variables() {
    assert!(solve("--steps -s", &sudoku(BOXES)).out.contains(": variables=12\n"));
}

//! `magic explain`.

use crate::judge;
use crate::run::magic;

/// The explanation of a puzzle or a value that has no solution.
fn refusal(flags: &str) -> String {
    let run = magic(&format!("explain {flags}"));
    assert!(run.code == Some(2) && run.err.is_empty(), "{run:?}");
    run.out
}

fn members(explanation: &str) -> Vec<&str> {
    let listed = explanation.lines().skip_while(|line| !line.contains("cannot all hold")).skip(1);
    listed
        .take_while(|line| !line.is_empty())
        .map(|line| line.split(':').next().unwrap().trim())
        .collect()
}

#[test]
fn a_row_that_cannot_reach_its_sum() {
    let text = refusal("--order 4 --given 1,1=1 --given 1,2=2 --given 1,3=3 --given 3,2=9");
    assert_eq!(members(&text), ["row 1", "given A11 = 1", "given A12 = 2", "given A13 = 3"]);
    assert!(text.contains("would have to be 28"), "{text}");
    let marked: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with('|'))
        .flat_map(|line| line.split('[').skip(1))
        .map(|cell| &cell[..3])
        .collect();
    assert_eq!(marked, ["A11", "A12", "A13", "A14"]);
    assert!(text.lines().count() <= 24, "{text}");
}

#[test]
fn a_conflict_that_takes_search() {
    let text = refusal("--order 3 --given 1,2=2");
    assert!(members(&text).contains(&"given A12 = 2") && text.contains("Drop any one"), "{text}");
    assert!(text.contains("it took search") && !text.contains("Why:"), "{text}");
    let deduced = refusal("--order 3 --given 1,1=1");
    assert!(deduced.contains("Why:") && !deduced.contains("it took search"), "{deduced}");
}

#[test]
fn values_that_cannot_be_shared_out() {
    assert!(refusal("--order 3 --values 1..8,10").contains("total 46"));
}

#[test]
fn a_possible_value_comes_with_a_solution() {
    for flags in ["--order 6 --why-not 2,3=36", "--order 6 --given 2,3=36"] {
        let text = magic(&format!("explain {flags}")).answer();
        let square = &judge::squares(text.split_once("\n\n").unwrap().1)[0];
        assert!(square[1][2] == 36 && judge::is_normal(square, ""));
    }
}

#[test]
fn an_impossible_value_comes_with_its_deductions() {
    let text = refusal("--order 4 --given 1,1=1 --given 1,2=2 --why-not 1,3=3");
    assert!(
        ["A13 cannot be 3", "1. Suppose A13 is 3", "row 1", "28"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    assert!(refusal("--order 4 --given 1,1=1 --why-not 2,2=1").contains("each number once"));
    magic("explain --order 4 --why-not 5,1=1").ends(1, &["--why-not", "outside"]);
    magic("explain --order 4 --why-not 1,1=17").ends(1, &["--why-not", "1 to 16"]);
}

#[test]
fn a_time_limit_is_not_a_verdict() {
    magic("explain --order 30 --given 1,1=1 --given 9,9=2 --time-limit 0.05")
        .ends(3, &["incomplete"]);
}

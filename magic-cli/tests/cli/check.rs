//! `magic check` and `magic candidates`.

use std::collections::BTreeSet;

use crate::judge;
use crate::run::{answer, magic, magic_on};

#[test]
fn none_one_or_several() {
    let none = magic("check --order 3 --given 2,2=1");
    assert_eq!((none.code, none.out.as_str()), (Some(2), "no solution\n"));
    assert_eq!(
        magic("check --order 3 --given 1,1=8 --given 1,2=1").answer(),
        "one solution\n\n8 1 6\n3 5 7\n4 9 2\n"
    );
    for puzzle in ["--order 3", "--order 6 --given 1,2=1", "--order 31"] {
        let several = magic(&format!("check {puzzle}")).answer();
        let two =
            judge::squares(several.strip_prefix("several solutions; here are two\n\n").unwrap());
        assert!(
            two.len() == 2
                && two[0] != two[1]
                && two.iter().all(|square| judge::is_normal(square, ""))
        );
    }
}

#[test]
fn a_full_grid_is_marked() {
    let duerer = "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1\n";
    assert!(
        magic_on("check --rules blocks,associative", duerer).answer().starts_with("one solution")
    );
    let run = magic_on("check --rules pandiagonal", duerer);
    assert!(
        run.code == Some(2)
            && run.out.contains("broken diagonal down-right from A12: the sum is 30, not 34"),
        "{run:?}"
    );

    let run = magic_on("check", "8 1 6\n3 5 7\n4 8 2\n");
    let faults = [
        "no solution: the grid is full, and breaks these rules",
        "  8 is used twice: in row 1, column 1 and in row 3, column 2",
        "  9 is missing",
        "  row 3: the sum is 14, not 15",
        "  column 2: the sum is 14, not 15",
    ];
    assert_eq!((run.code, run.out.lines().collect::<Vec<_>>()), (Some(2), faults.to_vec()));

    let agreeing = magic_on("check --given 1,1=8", "8 1 6\n3 5 7\n4 8 2\n");
    assert_eq!((agreeing.code, agreeing.out), (Some(2), run.out));
    magic_on("check --given 1,1=3", duerer).ends(1, &["both 16 and 3"]);
    magic_on("check --given 5,1=3", duerer).ends(1, &["outside"]);
}

/// The numbers in each cell of a drawn grid, row by row.
fn drawn_cells(picture: &str, order: usize) -> Vec<BTreeSet<i64>> {
    let mut cells = vec![BTreeSet::new(); order * order];
    let mut rules_passed = 0;
    for line in picture.lines() {
        rules_passed += usize::from(line.starts_with('+'));
        for (column, text) in line.split('|').skip(1).take(order).enumerate() {
            cells[(rules_passed - 1) * order + column]
                .extend(text.split_whitespace().map(|number| number.parse::<i64>().unwrap()));
        }
    }
    cells
}

#[test]
fn candidates_are_the_values_of_the_solutions() {
    let squares: Vec<Vec<i64>> =
        judge::squares(&answer("1-2")).iter().map(|square| square.concat()).collect();
    let taken: Vec<BTreeSet<i64>> =
        (0..16).map(|cell| squares.iter().map(|square| square[cell]).collect()).collect();
    assert_eq!(
        drawn_cells(&magic("candidates --order 4 --rules blocks --given 1,2=1").answer(), 4),
        taken
    );
    magic("candidates --order 3 --given 1,1=1").ends(2, &["no solution"]);
}

#[test]
fn frequencies_count_the_solutions_with_each_value() {
    let run = magic("candidates --order 3 --frequencies");
    let picture = run.answer();
    assert_eq!(picture.matches("| 5: 8 |").count(), 1, "{picture}");
    assert_eq!(picture.matches(": 2 ").count(), 8 * 4, "{picture}");
    magic("candidates --order 3 --given 1,1=1 --frequencies").ends(2, &["no solution"]);
    let run = magic("candidates --order 9 --frequencies --time-limit 0.05");
    assert!(run.code == Some(3) && run.out.is_empty(), "{run:?}");
}

#[test]
fn a_time_limit_is_not_a_verdict() {
    let run = magic("candidates --order 9 --time-limit 0.05");
    assert!(run.code == Some(3) && run.err.contains("incomplete"), "{run:?}");
    magic("check --order 30 --given 1,1=1 --given 9,9=2 --time-limit 0.05")
        .ends(3, &["incomplete"]);
}

#[test]
fn a_full_square_of_other_numbers_is_judged_by_its_own() {
    let primes = "17 89 71\n113 59 5\n47 29 101\n";
    assert_eq!(
        magic_on("check", primes).answer(),
        "the square is magic, with sum 177, but its values are not 1 to 9\n"
    );
    assert!(magic_on("check", "7 0 5\n2 4 6\n3 8 1\n").answer().contains("magic, with sum 12"));
    assert!(magic_on("check", "8 0 6\n3 5 7\n4 9 2\n").answer().starts_with("one solution\n"));

    let faults = |flags: &str, grid: &str| {
        let run = magic_on(&format!("check {flags}"), grid);
        assert_eq!(run.code, Some(2), "{run:?}");
        run.out.lines().skip(1).map(|line| line.trim().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        faults("", &primes.replace("89", "83")),
        ["row 1: the sum is 171, not 177", "column 2: the sum is 171, not 177"]
    );
    assert!(faults("", "8 1 6\n3 5 7\n4 19 2\n").contains(&"9 is missing".into()));
    assert!(faults("--values 1..9", primes).contains(&"9 is missing".into()));
    assert_eq!(faults("--sum 180", primes)[0], "row 1: the sum is 177, not 180");
    assert!(faults("--rules pandiagonal", primes).iter().all(|it| it.starts_with("broken")));
}

#[test]
fn a_short_last_line_of_marks_keeps_its_columns() {
    let picture = magic("candidates --order 3 --values 1..11").answer();
    assert!(picture.contains("| 10 11    |"), "{picture}");
}

//! The rules `semi` and `bimagic`, and constructions fitted to givens.

use crate::judge::{self, Square};
use crate::run::{magic, magic_on};

fn solve(flags: &str) -> Vec<Square> {
    judge::squares(&magic(&format!("solve {flags}")).answer())
}

#[test]
fn published_counts_of_semi_magic_squares() {
    for (order, distinct) in [(3, 9), (4, 68_688)] {
        let count = |flags| magic(&format!("count --order {order} --rules semi {flags}")).answer();
        assert_eq!(count("--distinct"), format!("{distinct}\n"));
        assert_eq!(count(""), format!("{}\n", 8 * distinct));
    }
}

#[test]
fn bimagic_squares_are_the_magic_ones_whose_squares_agree() {
    let values = [1, 7, 11, 13, 17, 22, 26, 35, 37, 43, 46, 53, 61, 62, 67, 71];
    let list = values.map(|value| value.to_string()).join(",");
    let puzzle = format!("--order 4 --values {list} --given 1,1=1 --rules semi");
    let mut wanted = solve(&format!("--all {puzzle}"));
    wanted.retain(|square| judge::obeys(square, values, "semi,bimagic"));
    assert_eq!(solve(&format!("--all {puzzle},bimagic")), wanted);
    assert_eq!(magic(&format!("count {puzzle},bimagic")).answer(), format!("{}\n", wanted.len()));
    for order in [3, 4] {
        magic(&format!("solve --order {order} --rules bimagic")).ends(2, &["no solution"]);
    }
}

#[test]
fn bimagic_squares_are_built_and_marked() {
    for order in [8, 9] {
        let squares = solve(&format!("--order {order} --rules bimagic -t 20 --given 2,3=1"));
        assert!(judge::is_normal(&squares[0], "bimagic") && squares[0][1][2] == 1);
    }
    let run = magic_on("check --rules bimagic", "8 1 6\n3 5 7\n4 9 2\n");
    assert!(run.out.contains("row 1: the sum of the squares is 101, not 95"), "{run:?}");
    magic("solve --order 3 --rules bimagic --values 1..8,10000001").ends(1, &["too large"]);
}

#[test]
fn a_construction_is_fitted_to_a_few_givens() {
    for (order, rules, givens) in [
        (7, "pandiagonal", &[(1, 1, 5)][..]),
        (11, "pandiagonal", &[(1, 1, 5), (2, 7, 100), (9, 4, 63)]),
        (12, "most-perfect", &[(3, 4, 77), (8, 9, 2)]),
        (11, "pandiagonal,associative", &[(1, 2, 10)]),
        (21, "associative", &[(1, 2, 10), (5, 9, 300)]),
    ] {
        let flags: Vec<_> =
            givens.iter().map(|(r, c, it)| format!("--given {r},{c}={it}")).collect();
        let square =
            &solve(&format!("--order {order} --rules {rules} -t 20 {}", flags.join(" ")))[0];
        assert!(judge::is_normal(square, rules), "{order} {rules}");
        assert!(givens.iter().all(|&(row, column, value)| square[row - 1][column - 1] == value));
    }
}

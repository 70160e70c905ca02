//! `magic solve`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::judge::{self, Square};
use crate::run::{answer, magic};

fn solve(flags: &str) -> Vec<Square> {
    judge::squares(&magic(&format!("solve {flags}")).answer())
}

#[test]
fn every_order_but_two_has_a_square() {
    for order in (1..=32).filter(|&order| order != 2) {
        let squares = solve(&format!("--order {order}"));
        assert!(
            squares.len() == 1 && squares[0].len() == order && judge::is_normal(&squares[0], ""),
            "{order}"
        );
    }
    magic("solve --order 2").ends(2, &["no solution"]);
}

#[test]
fn every_rule_is_obeyed() {
    for (order, rules) in [
        (4, "blocks"),
        (4, "blocks,associative"),
        (9, "pandiagonal"),
        (7, "associative"),
        (8, "most-perfect"),
        (12, "pandiagonal,associative"),
    ] {
        let squares = solve(&format!("--order {order} --rules {rules} --seed 1"));
        assert!(judge::is_normal(&squares[0], rules), "{order} {rules}");
    }
}

#[test]
fn search_completes_a_square_from_givens() {
    let square = &solve("--order 6 --given 1,2=30 --given 3,3=5 --given 6,1=17")[0];
    assert!(judge::is_normal(square, ""));
    assert_eq!([square[0][1], square[2][2], square[5][0]], [30, 5, 17]);
}

#[test]
fn other_values() {
    let primes = [5, 17, 29, 47, 59, 71, 89, 101, 113];
    let squares = solve("--all --order 3 --values 17,89,71,113,59,5,47,29,101");
    assert!(squares.len() == 8 && squares.iter().all(|square| judge::obeys(square, primes, "")));
    assert!(judge::obeys(&solve("--order 4 --values -8..7")[0], -8..=7, ""));
    assert!(judge::obeys(
        &solve("--order 3 --values 2147483639..2147483647")[0],
        2147483639..=2147483647,
        ""
    ));
}

#[test]
fn arithmetic_that_rules_a_puzzle_out_is_shown() {
    magic("solve --order 3 --values 1..8,10").ends(2, &["no solution", "total 46", "3 rows"]);
    for rule in ["pandiagonal", "associative", "most-perfect"] {
        magic(&format!("solve --order 10 --rules {rule}"))
            .ends(2, &["no solution", "quarter", "5050"]);
    }
}

#[test]
fn all_is_the_format_of_magic_out() {
    assert_eq!(magic("solve --all --order 4 --rules blocks --given 2,3=1").answer(), answer("2-3"));
}

#[test]
fn unsorted_gives_the_same_squares() {
    let mut squares = solve("--all --unsorted --threads 2 --order 4 --rules blocks --given 2,3=1");
    squares.sort();
    assert_eq!(squares, judge::squares(&answer("2-3")));
}

#[test]
fn a_limit_sorts_the_first_found() {
    let mut first = solve("--order 4 --limit 20 --unsorted");
    assert_eq!(first[0], solve("--order 4")[0]);
    first.sort();
    assert!(
        first.len() == 20
            && first.is_sorted_by(|a, b| a < b)
            && first.iter().all(|square| judge::is_normal(square, ""))
    );
    assert_eq!(solve("--order 4 --limit 20"), first);
    assert_eq!(solve("--order 3 --limit 20").len(), 8);
}

#[test]
fn distinct_prints_the_smallest_of_each_class() {
    for puzzle in [
        "--order 3",
        "--order 4 --rules pandiagonal",
        "--order 4 --rules blocks --given 2,2=7",
        "--order 3 --given 1,2=9",
    ] {
        let all: BTreeSet<Square> = solve(&format!("--all {puzzle}")).into_iter().collect();
        let is_smallest = |square: &&Square| {
            judge::turns(square).iter().all(|turn| turn >= square || !all.contains(turn))
        };
        let smallest: Vec<Square> = all.iter().filter(is_smallest).cloned().collect();
        assert_eq!(solve(&format!("--all --distinct {puzzle}")), smallest, "{puzzle}");
        assert_eq!(
            magic(&format!("count --distinct {puzzle}")).answer(),
            format!("{}\n", smallest.len())
        );
    }
    assert!(judge::is_normal(&solve("--order 14 --distinct --seed 3")[0], ""));
}

#[test]
fn seeds_give_other_squares_and_repeat() {
    for puzzle in ["--order 4", "--order 5 --given 1,1=3", "--order 10"] {
        let seeded = |seed| solve(&format!("{puzzle} --seed {seed}")).remove(0);
        let squares: BTreeSet<Square> = (1..=4).map(seeded).collect();
        assert!(
            squares.len() >= 3 && squares.iter().all(|square| judge::is_normal(square, "")),
            "{puzzle}"
        );
        assert!(squares.contains(&seeded(1)));
    }
}

#[test]
fn csv_and_json() {
    let puzzle = "solve --all --order 3 --given 1,1=8 --format";
    assert_eq!(
        magic(&format!("{puzzle} csv")).answer(),
        "8,1,6\n3,5,7\n4,9,2\n\n8,3,4\n1,5,9\n6,7,2\n"
    );
    let json = |arguments: &str| serde_json::from_str::<Value>(&magic(arguments).out).unwrap();
    let solutions = [[[8, 1, 6], [3, 5, 7], [4, 9, 2]], [[8, 3, 4], [1, 5, 9], [6, 7, 2]]];
    assert_eq!(json(&format!("{puzzle} json")), json!({"solutions": solutions, "complete": true}));
    assert_eq!(json("solve --order 2 --format json"), json!({"solutions": [], "complete": true}));
    assert_eq!(json("solve --all --order 5 --time-limit 0.05 --format json")["complete"], false);
}

#[test]
fn sorting_stops_at_its_memory_limit() {
    magic("solve --all --order 4 --sort-memory 0").ends(3, &["0 MiB", "--unsorted"]);
    let run = magic("solve --all --order 4 --sort-memory 0 --format json");
    assert_eq!(
        (run.code, run.out.as_str()),
        (Some(3), "{\"solutions\":[\n],\"complete\":false}\n")
    );
}

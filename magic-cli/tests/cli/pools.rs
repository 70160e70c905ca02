//! `--values` with numbers to spare, and `--sum`.

use std::collections::BTreeSet;

use crate::judge::{self, Square};
use crate::run::{magic, magic_on};

fn list(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

fn primes_below(limit: i64) -> Vec<i64> {
    (2..limit).filter(|number| (2..*number).all(|factor| number % factor != 0)).collect()
}

fn numbers(square: &Square) -> Vec<i64> {
    square.concat().into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}

/// Every square of order 3 from `pool`, in order. The top row and two more cells settle the rest.
fn brute_force(pool: &[i64], rules: &str) -> Vec<Square> {
    let pick = |code: usize, place| pool[code / pool.len().pow(place) % pool.len()];
    let squares = (0..pool.len().pow(5)).filter_map(|code| {
        let [a, b, c, d, e] = [4, 3, 2, 1, 0].map(|place| pick(code, place));
        let sum = a + b + c;
        let rows = [[a, b, c], [d, e, sum - d - e], [sum - a - d, sum - b - e, d + e - c]];
        let is_in_pool = rows.as_flattened().iter().all(|number| pool.contains(number));
        is_in_pool.then(|| rows.map(Vec::from).to_vec())
    });
    squares.filter(|square| judge::obeys(square, numbers(square), rules)).collect()
}

#[test]
fn the_primes_below_120_give_eight_squares_of_sum_177() {
    let puzzle = format!("--order 3 --values {} --sum 177", list(&primes_below(120)));
    assert_eq!(magic(&format!("count {puzzle}")).answer(), "8\n");
    assert_eq!(
        magic(&format!("solve --all --distinct {puzzle}")).answer(),
        "17 89 71\n113 59 5\n47 29 101\n"
    );
}

#[test]
fn a_pool_gives_the_squares_of_brute_force() {
    let uneven = [-3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 8];
    let even: Vec<i64> = (1..=11).collect();
    for (pool, rules) in [(&even[..], ""), (&even, "semi"), (&uneven, ""), (&uneven, "associative")]
    {
        let all = brute_force(pool, rules);
        let middle = all[all.len() / 2][0].iter().sum::<i64>();
        for sum in [None, Some(middle), Some(all[0][0].iter().sum())] {
            let mut flags = format!("--order 3 --values {}", list(pool));
            flags.extend(sum.map(|sum| format!(" --sum {sum}")));
            flags.extend((!rules.is_empty()).then(|| format!(" --rules {rules}")));
            let mut wanted = all.clone();
            wanted.retain(|square| sum.is_none_or(|sum| square[0].iter().sum::<i64>() == sum));
            let ask = |command: &str| magic(&format!("{command} {flags}")).answer();
            assert_eq!(judge::squares(&ask("solve --all")), wanted, "{flags}");
            assert_eq!(ask("count"), format!("{}\n", wanted.len()), "{flags}");
            assert_eq!(ask("count --distinct"), format!("{}\n", wanted.len() / 8), "{flags}");
            let some = judge::squares(&ask("solve --limit 5"));
            assert!(some.len() == 5 && some.iter().all(|it| wanted.contains(it)), "{flags}");
        }
    }
}

#[test]
fn a_large_square_is_drawn_from_a_pool() {
    let square = &judge::squares(&magic("solve --order 9 --values 1..200 --sum 900").answer())[0];
    assert!(judge::obeys(square, 60..=140, ""));
}

#[test]
fn the_other_commands_take_a_pool() {
    let marked = magic_on("check --values 1..20", "9 2 7\n4 6 8\n5 10 3\n").answer();
    assert!(marked.starts_with("one solution"));
    let run = magic("explain --order 3 --values 1..20 --sum 30 --why-not 2,2=9");
    assert!(run.code == Some(2) && run.out.contains("A22 cannot be 9"), "{run:?}");
    let run = magic("explain --order 3 --values 1..12 --given 2,2=1");
    assert!(run.code == Some(2) && run.out.contains("given A22 = 1"), "{run:?}");
    assert!(magic("candidates --order 3 --values 1..30 --sum 60").answer().contains(" 20 "));
}

#[test]
fn a_sum_out_of_reach_is_explained() {
    magic("solve --order 3 --sum 16").ends(2, &["sum 16", "48", "the values total 45"]);
    magic("solve --order 3 --values 1..20 --sum -4").ends(2, &["at least 45"]);
    magic("solve --order 3 --values 1..20 --sum 49").ends(2, &["at most 144"]);
    magic("solve --order 3 --values 1..20 --sum 31").ends(2, &["no solution"]);
    magic("solve --order 3 --sum -9223372036854775808").ends(1, &["too large"]);
    magic("solve --order 3 --sum many").ends(1, &["whole number"]);
    magic("solve --order 3 --values 0..10000").ends(1, &["at most 10000"]);
}

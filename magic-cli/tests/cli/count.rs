//! `magic count`.

use crate::run::{magic, magic_on};

fn count(flags: &str) -> u64 {
    let run = magic(&format!("count {flags}"));
    run.out
        .strip_suffix('\n')
        .and_then(|number| number.parse().ok())
        .unwrap_or_else(|| panic!("{run:?}"))
}

#[track_caller]
fn assert_known(puzzle: &str, all: u64, distinct: u64) {
    assert_eq!(
        (count(puzzle), count(&format!("{puzzle} --distinct"))),
        (all, distinct),
        "{puzzle}"
    );
}

#[test]
fn known_counts() {
    assert_known("--order 1", 1, 1);
    assert_known("--order 3", 8, 1);
    assert_known("--order 4", 7040, 880);
    assert_known("--order 4 --rules blocks", 3456, 432);
    for rule in ["pandiagonal", "associative", "most-perfect"] {
        assert_known(&format!("--order 4 --rules {rule}"), 384, 48);
    }
}

#[test]
#[ignore = "slow unless optimised: cargo test --release -p magic-cli -- --ignored"]
fn known_counts_of_order_five() {
    assert_known("--order 5 --rules pandiagonal", 28_800, 3_600);
    assert_known("--order 5 --rules associative", 388_352, 48_544);
    assert_known("--order 5 --given 3,3=1", 34_926_336, 4_365_792);
}

#[test]
fn no_symmetry_counts_the_same() {
    for puzzle in [
        "--order 3 --given 2,2=5",
        "--order 4 --given 1,1=3 --given 4,4=14",
        "--order 4 --rules most-perfect",
    ] {
        for squares in ["", "--distinct"] {
            assert_eq!(
                count(&format!("{puzzle} {squares} --no-symmetry")),
                count(&format!("{puzzle} {squares}")),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn symmetry_runs_in_the_lane_engine() {
    let run = magic("count --order 4 --stats");
    assert!(run.err.contains("lane") && !run.err.contains("event"), "{run:?}");
}

#[test]
fn shards_add_up_whatever_the_threads() {
    let shards = |flags| [1, 2, 3].map(|k| count(&format!("{flags} --shard {k}/3")));
    let counts = shards("--order 4");
    assert_eq!(counts.iter().sum::<u64>(), 7040);
    assert_eq!(shards("--order 4 --threads 2"), counts);
    assert_eq!(shards("--order 4 --rules associative --distinct").iter().sum::<u64>(), 48);
    assert_eq!(shards("--order 3 --no-symmetry").iter().sum::<u64>(), 8);
    magic("count --order 3 --shard 0/3").ends(1, &["K/N"]);
    magic("count --order 3 --shard 4/3").ends(1, &["K/N"]);
}

#[test]
fn receipts_add_up_only_if_they_make_one_whole() {
    let receipt = |flags: &str| magic(&format!("count --order 3 --receipt {flags}")).answer();
    let [first, second, third] = [1, 2, 3].map(|k| receipt(&format!("--shard {k}/3")));
    let total = |receipts: &[&str]| magic_on("total", receipts.concat());
    assert_eq!(total(&[&third, &first, "\n", &second]).answer(), "8\n");
    total(&[&second]).ends(1, &["missing: 1,3"]);
    total(&[&first, &second, &third, &first]).ends(1, &["1/3 is there twice", "line 4"]);
    total(&[&first, "8\n"]).ends(1, &["line 2", "--receipt"]);
    total(&[]).ends(1, &["no receipts"]);
    for flags in ["3/4", "3/3 --distinct", "3/3 --no-symmetry", "3/3 --rules semi", "3/3 -g 2,2=5"]
    {
        let stranger = receipt(&format!("--shard {flags}"));
        total(&[&first, &second, &stranger]).ends(1, &["do not belong together", "line 3"]);
    }
}

#[test]
fn an_empty_shard_is_a_success_but_an_empty_puzzle_is_not() {
    assert_eq!(magic("count --order 2 --shard 1/2").answer(), "0\n");
    let run = magic("count --order 2");
    assert_eq!((run.code, run.out.as_str()), (Some(2), "0\n"));
}

#[test]
fn an_unfinished_count_prints_no_number() {
    magic("count --order 6 --time-limit 50ms").ends(3, &["incomplete", "time limit", "at least"]);
}

//! The solver's MiniZinc library, on each release of MiniZinc.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::releases::Release;
use crate::run::{COMPLETE, UNSATISFIABLE, solve};

/// Given `x[0]`, `x[1]` and `x[2]` in 0..3, and `y` in 0..2.
type Meaning = fn([i64; 3], i64) -> bool;

/// The file to include, the predicate that must reach the solver, a call with awkward arguments,
/// and its meaning.
#[rustfmt::skip]
const GLOBALS: &[(&str, &str, &str, Meaning)] = &[
    ("all_different", "fzn_all_different_int", "all_different(x)", |x, _| distinct(&x)),
    ("alldifferent_except_0", "fzn_alldifferent_except", "alldifferent_except_0(x ++ [y])",
        |[p, q, r], y| distinct(&Vec::from_iter([p, q, r, y].into_iter().filter(|&it| it != 0)))),
    ("circuit", "csp_circuit", "circuit(x)", |x, _| x == [1, 2, 0] || x == [2, 0, 1]),
    ("count", "fzn_count_eq", "count(x, y, x[0])", |x, y| count(x, y) == x[0]),
    ("cumulative", "fzn_cumulative", "cumulative(x, array1d(0..2, [2, y, 1]), array1d(0..2, [1, 1, y]), 2)",
        |x, y| fits(x, [2, y, 1], [1, 1, y], 2)),
    ("cumulative", "fzn_cumulative", "cumulative([x[0], 6000 * x[1]], [1, y], [1, x[2]], 2)",
        |x, y| fits([x[0], 6 * x[1], 0], [1, y, 0], [1, x[2], 0], 2)),
    ("bin_packing_load", "csp_bin_packing", "bin_packing_load(array1d(1..2, [y, x[2]]), [x[0], x[1]], [1, 2])",
        |x, y| [(1, y), (2, x[2])].iter().all(|&(bin, load)| load == i64::from(x[0] == bin) + 2 * i64::from(x[1] == bin)) && y + x[2] == 3),
    ("diffn", "csp_no_overlap", "diffn(x, array1d(0..2, [0, 1, 1]), array1d(0..2, [2, y, 1]), array1d(0..2, [2, 1, 1]))",
        |x, y| [(0, 1), (0, 2), (1, 2)].iter().all(|&(i, j)| x[i] + [2, y, 1][i] <= x[j] || x[j] + [2, y, 1][j] <= x[i])),
    ("diffn_nonstrict", "csp_no_overlap", "diffn_nonstrict(x, array1d(0..2, [0, 1, 1]), array1d(0..2, [2, y, 1]), array1d(0..2, [2, 1, 1]))",
        |x, y| fits(x, [2, y, 1], [1; 3], 1)),
    ("disjunctive", "fzn_disjunctive", "disjunctive(x, array1d(0..2, [2, y, 1]))",
        |x, y| fits(x, [2, y, 1], [1; 3], 1)),
    ("disjunctive_strict", "fzn_disjunctive", "disjunctive_strict(x, array1d(0..2, [2, y, 0]))",
        |x, y| [(0, 1), (0, 2), (1, 2)].iter().all(|&(i, j)| x[i] + [2, y, 0][i] <= x[j] || x[j] + [2, y, 0][j] <= x[i])),
    ("globals", "csp_cumulative_opt", "cumulative([x[0], if y > 0 then x[1] else <> endif], [2, y + 1], [1, x[2]], 2)",
        |x, y| fits(x, [2, y + 1, 0], [1, x[2] * y.min(1), 0], 2)),
    ("globals", "csp_cumulative_opt", "disjunctive([x[0], if y > 0 then x[1] else <> endif], [2, x[2]])",
        |x, y| fits(x, [2, x[2], 0], [1, y.min(1), 0], 1)),
    ("globals", "csp_cumulative_opt", "disjunctive_strict([x[0], if y > 0 then x[1] else <> endif], [2, x[2]])",
        |x, y| y == 0 || x[0] + 2 <= x[1] || x[1] + x[2] <= x[0]),
    ("globals", "int_", "alternative(if x[2] > 0 then x[0] else <> endif, y, [if x[2] = 1 then x[1] else <> endif, if x[2] > 1 then 2 else <> endif], [2, x[1]])",
        |x, y| [y == 0, (x[0], y) == (x[1], 2), (x[0], y) == (2, x[1])][x[2].min(2) as usize]),
    ("global_cardinality", "csp_global_cardinality", "global_cardinality(x, [1, 1, 0], [y, y, x[1]])",
        |x, y| count(x, 1) == y && count(x, 0) == x[1] && 2 * y + x[1] <= 3),
    ("global_cardinality_closed", "csp_global_cardinality", "global_cardinality_closed(x, [1, 2], [0, 1], [1, 5])",
        |x, _| count(x, 1) <= 1 && count(x, 1) + count(x, 2) == 3),
    ("inverse", "csp_inverse", "inverse(array1d(1..2, [x[0], x[1]]), array1d(0..1, [x[2], y]))",
        |x, y| (x, y) == ([0, 1, 1], 2) || (x, y) == ([1, 0, 2], 1)),
    ("lex_less", "fzn_lex_less_int", "lex_less([x[0], y], x)", |x, y| [x[0], y][..] < x[..]),
    ("lex_lesseq", "fzn_lex_lesseq_int", "lex_lesseq(x, [x[2], y])", |x, y| x[..] <= [x[2], y][..]),
    ("lex_less", "fzn_lex_less_bool", "lex_less([v > 1 | v in x], [y = 0, y = 1, y = 2])",
        |x, y| x.map(|v| v > 1) < [y == 0, y == 1, y == 2]),
    ("lex_lesseq", "fzn_lex_lesseq_bool", "lex_lesseq([v > 1 | v in x], [y = 0, y = 1, y = 2])",
        |x, y| x.map(|v| v > 1) <= [y == 0, y == 1, y == 2]),
    ("globals", "csp_regular", "regular(x, 2, 2, [| 1, 2 | 1, 0 |], 1, {2})",
        |x, _| x == [1, 1, 2] || x == [2, 1, 2]),
    ("regular", "csp_regular", "regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 1, 0]), 1, {2})",
        |x, _| x == [0, 0, 1] || x == [1, 0, 1]),
    ("table", "csp_table_int", "table([y, x[1]], [| 0, 1 | 2, 2 | 7, 0 |])", |x, y| [(0, 1), (2, 2)].contains(&(y, x[1]))),
    ("table", "csp_table_bool", "table([y > 0, x[1] > 0], [| true, false | false, true |])", |x, y| (y > 0) != (x[1] > 0)),
    ("maximum", "array_int_maximum", "maximum(y, x)", |x, y| x.iter().max() == Some(&y)),
    ("minimum", "array_int_minimum", "minimum(y, x)", |x, y| x.iter().min() == Some(&y)),
    ("minimum", "int_pow", "pow(x[0] - 1, 3) = y - 1", |x, y| (x[0] - 1).pow(3) == y - 1),
];

fn distinct(items: &[i64]) -> bool {
    BTreeSet::from_iter(items).len() == items.len()
}

fn count(items: [i64; 3], value: i64) -> i64 {
    items.iter().filter(|&&item| item == value).count() as i64
}

fn fits(starts: [i64; 3], durations: [i64; 3], demands: [i64; 3], capacity: i64) -> bool {
    let runs = |task: usize, time| (starts[task]..starts[task] + durations[task]).contains(&time);
    (0..30).all(|time| {
        (0..3).filter(|&it| runs(it, time)).map(|it| demands[it]).sum::<i64>() <= capacity
    })
}

/// What precedes a call, and when the whole holds, given `b` and the call's truth.
type Context = (&'static str, fn(bool, bool) -> bool);
const CONTEXTS: [Context; 3] =
    [("", |_, holds| holds), ("not", |_, holds| !holds), ("b ->", |b, holds| !b || holds)];

fn globals_agree_with_brute_force(release: Release) {
    let cases = Vec::from_iter(GLOBALS.iter().flat_map(|global| CONTEXTS.map(|it| (global, it))));
    let models = Vec::from_iter(cases.iter().map(|((file, _, call, _), (context, _))| {
        format!(
            "include \"{file}.mzn\"; array[0..2] of var 0..3: x; var 0..2: y; var bool: b;
             var 0..383: code :: add_to_output;
             constraint code = x[0] + 4 * x[1] + 16 * x[2] + 64 * b + 128 * y;
             constraint {context} ({call});"
        )
    }));
    let Some(flats) = release.flatten(&[], &models) else { return };
    for (((_, native, call, meaning), (context, allows)), flat) in cases.iter().zip(flats) {
        assert!(!context.is_empty() || flat.contains(&format!("constraint {native}")), "{flat}");
        let holds = |code: &i64| meaning([code % 4, code / 4 % 4, code / 16 % 4], code / 128);
        let expected = Vec::from_iter((0..384).filter(|code| allows(code & 64 != 0, holds(code))));
        let run = solve("-a", &flat);
        let codes = run.out.lines().filter_map(|it| it.strip_prefix("code = ")?.strip_suffix(';'));
        let mut found = Vec::from_iter(codes.map(|code| code.parse::<i64>().unwrap()));
        found.sort_unstable();
        assert_eq!((found, run.ending()), (expected, COMPLETE), "{context} {call}");
    }
}

fn known_faults_give_their_stated_answers(release: Release) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fzn/faults");
    let read = |entry: std::io::Result<fs::DirEntry>| fs::read_to_string(entry.unwrap().path());
    let models = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| read(entry).unwrap()));
    assert!(models.len() >= 36);
    let Some(flats) = release.flatten(&[], &models) else { return };
    for (model, flat) in models.iter().zip(flats) {
        let expected = model.lines().find_map(|line| line.strip_prefix("% expect: ")).unwrap();
        let run = solve("-a -s", &flat);
        assert!(
            [COMPLETE, UNSATISFIABLE].iter().any(|it| run.out.contains(it)),
            "{model}: {run:?}"
        );
        match expected.strip_prefix("optimum ") {
            Some(best) => assert!(run.out.contains(&format!("objective={best}\n")), "{model}"),
            None => assert_eq!(format!("{} solutions", run.solutions().len()), expected, "{model}"),
        }
    }
}

#[test]
fn globals_at_the_root_negated_and_implied_on_the_installed_release() {
    globals_agree_with_brute_force(Release::Installed);
}

#[test]
fn globals_at_the_root_negated_and_implied_on_the_newest_release() {
    globals_agree_with_brute_force(Release::Newest);
}

#[test]
fn known_faults_on_the_installed_release() {
    known_faults_give_their_stated_answers(Release::Installed);
}

#[test]
fn known_faults_on_the_newest_release() {
    known_faults_give_their_stated_answers(Release::Newest);
}

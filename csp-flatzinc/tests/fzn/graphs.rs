//! MiniZinc's graph globals, beside the standard library's decompositions of them.

use std::collections::BTreeSet;

use crate::releases::Release;
use crate::run::{COMPLETE, solve};

/// It has a cycle, a bridge, two parallel edges and an edge from a node to itself.
fn model(first: i64, constraint: &str) -> String {
    format!(
        "include \"globals.mzn\";
         set of int: N = {first}..{first} + 3;
         array[int] of int: from = [{first} + n | n in [0, 1, 2, 2, 3, 1]];
         array[int] of int: to = [{first} + n | n in [1, 2, 0, 3, 2, 1]];
         array[N] of var bool: ns;
         array[1..6] of var bool: es;
         var N: s;
         var N: t;
         array[int] of var bool: all = ns ++ es;
         var 0..16383: code :: add_to_output;
         constraint code = 16 * sum(i in 1..10)(pow(2, i - 1) * all[i]) + 4 * (s - min(N)) + t - min(N);
         constraint {constraint};"
    )
}

/// The predicate that must reach the solver, the number of the first node, and a call.
#[rustfmt::skip]
const CALLS: &[(&str, i64, &str)] = &[
    ("csp_connected", -1, "s = t /\\ t = 0 /\\ connected(from, to, ns, es)"),
    ("csp_connected", 0, "s = t /\\ reachable(from, to, s, ns, es)"),
    ("csp_connected", 1, "s = t /\\ reachable(4, 6, from, to, s, ns, es)"),
    ("csp_tree", 3, "s = t /\\ tree(from, to, s, ns, es)"),
    ("csp_tree", 1, "s = t /\\ dtree(4, 6, from, to, s, ns, es)"),
    ("csp_tree", 1, "path(4, 6, from, to, s, t, ns, es)"),
    ("csp_tree", 0, "dpath(from, to, s, t, ns, es)"),
    ("csp_tree", 1, "s = t /\\ steiner(4, 6, from, to, [1, 2, 1, 1, 3, 1], ns, es, s)"),
    ("csp_subcircuit", 2, "forall(es) /\\ subcircuit(array1d(N, [s, t, 4 + ns[2], 2 + 3 * ns[3]]))"),
];

fn agree_with_their_decompositions(release: Release) {
    let models = Vec::from_iter(CALLS.iter().map(|&(_, first, call)| model(first, call)));
    let Some(ours) = release.flatten(&[], &models) else { return };
    let Some(standard) = release.flatten(&["-G", "std"], &models) else { return };
    for (((native, _, call), ours), standard) in CALLS.iter().zip(ours).zip(standard) {
        assert!(ours.contains(&format!("constraint {native}(")), "{ours}");
        assert!(!standard.contains("csp_"), "{standard}");
        let runs = [ours, standard].map(|flat| solve("-a", &flat));
        let [ours, standard] = runs.each_ref().map(|run| {
            assert_eq!(run.ending(), COMPLETE, "{call}: {run:?}");
            let codes = run.out.lines().filter(|line| line.starts_with("code = "));
            BTreeSet::from_iter(codes)
        });
        assert!(!ours.is_empty(), "{call}");
        assert_eq!(ours, standard, "{call}");
    }
}

#[test]
fn graph_globals_on_the_installed_release() {
    agree_with_their_decompositions(Release::Installed);
}

#[test]
fn graph_globals_on_the_newest_release() {
    agree_with_their_decompositions(Release::Newest);
}

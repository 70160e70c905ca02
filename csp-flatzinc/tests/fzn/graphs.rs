//! MiniZinc's graph globals, beside the standard library's decompositions of them. Those work only
//! at the root, so a negated or implied call is judged by what they allow there.

use std::collections::BTreeSet;

use crate::releases::Release;
use crate::run::{COMPLETE, solve};

/// It has a cycle, a bridge, two parallel edges and an edge from a node to itself.
fn model(first: i64, constraint: &str) -> String {
    format!(
        "include \"bounded_path.mzn\"; include \"connected.mzn\"; include \"steiner.mzn\";
         include \"reachable.mzn\"; include \"subcircuit.mzn\";
         set of int: N = {first}..{first} + 3;
         array[int] of int: from = [{first} + n | n in [0, 1, 2, 2, 3, 1]];
         array[int] of int: to = [{first} + n | n in [1, 2, 0, 3, 2, 1]];
         array[int] of int: w = [1, 2, 1, 1, 3, 1];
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

/// The predicate that must reach the solver, the number of the first node, the assignments to try,
/// and a call.
#[rustfmt::skip]
const CALLS: &[(&str, i64, &str, &str)] = &[
    ("csp_connected", -1, "s = 0 /\\ t = 0", "connected(from, to, ns, es)"),
    ("csp_area", 0, "s = 0 /\\ t = 0 /\\ forall(es)",
        "connected(from, to, ns, [ns[from[e]] /\\ ns[to[e]] | e in 1..6])"),
    ("csp_connected", 0, "s = 0 /\\ t = 0 /\\ forall(es)",
        "connected(from, to, ns, [ns[from[e]] /\\ ns[to[if e = 6 then 2 else e endif]] | e in 1..6])"),
    ("csp_connected", 0, "s = t /\\ s > 1", "reachable(from, to, s, ns, es)"),
    ("csp_connected", 1, "s = t /\\ s < 3", "reachable(4, 6, from, to, s, ns, es)"),
    ("csp_tree", 1, "s = t /\\ s > 2", "dreachable(4, 6, from, to, s, ns, es)"),
    ("csp_tree", 2, "s = 2 /\\ t = 2", "dconnected(from, to, ns, es)"),
    ("csp_tree", 3, "s = t /\\ s < 5", "tree(from, to, s, ns, es)"),
    ("csp_tree", 1, "s = t /\\ s > 2", "dtree(4, 6, from, to, s, ns, es)"),
    ("csp_tree", 1, "s = 2 /\\ ns[2]", "path(4, 6, from, to, s, t, ns, es)"),
    ("csp_tree", 0, "t = 1 /\\ ns[1]", "dpath(from, to, s, t, ns, es)"),
    ("csp_tree", 1, "t = 1 /\\ ns[3] /\\ s > 2", "bounded_path(4, 6, from, to, w, s, t, ns, es, 2)"),
    ("csp_tree", 1, "s = t /\\ s > 2", "steiner(4, 6, from, to, w, ns, es, s)"),
    ("csp_tree", 1, "s = t /\\ s > 2", "dsteiner(4, 6, from, to, w, s, ns, es, 2)"),
    ("csp_tree", 1, "s = t /\\ forall(n in 1..3)(ns[n])", "weighted_spanning_tree(4, 6, from, to, w, es, s)"),
    ("csp_tree", 1, "forall(n in 1..3)(ns[n])", "d_weighted_spanning_tree(4, 6, from, to, w, s, es, t + 2)"),
    ("csp_subcircuit", 2, "forall(es)", "subcircuit(array1d(N, [s, t, 4 + 2 * ns[2] - ns[4], 2 + 3 * ns[3]]))"),
];

fn codes(flat: &str, call: &str) -> BTreeSet<i64> {
    let run = solve("-a", flat);
    assert_eq!(run.ending(), COMPLETE, "{call}: {run:?}");
    let codes = run.out.lines().filter_map(|it| it.strip_prefix("code = ")?.strip_suffix(';'));
    codes.map(|code| code.parse().unwrap()).collect()
}

fn agree_with_their_decompositions(release: Release) {
    let flatten = |flags, contexts: &[&str]| {
        let models = CALLS.iter().flat_map(|&(_, first, tried, call)| {
            let stated = move |it: &&str| format!("{tried} /\\ ({})", it.replace('#', call));
            contexts.iter().map(stated).map(move |constraint| model(first, &constraint))
        });
        release.flatten(flags, &Vec::from_iter(models))
    };
    let Some(ours) = flatten(&[], &["#", "not #", "ns[max(N)] -> #"]) else { return };
    let Some(standard) = flatten(&["-G", "std"], &["#", "true"]) else { return };
    for (((native, .., call), ours), standard) in
        CALLS.iter().zip(ours.chunks(3)).zip(standard.chunks(2))
    {
        assert!(ours[0].contains(&format!("constraint {native}(")), "{}", ours[0]);
        assert!(!standard[0].contains("csp_"), "{}", standard[0]);
        let [holds, tried] = [0, 1].map(|place| codes(&standard[place], call));
        let excused = tried.iter().copied().filter(|code| code >> 7 & 1 == 0).collect();
        assert_eq!(codes(&ours[0], call), holds, "{call}");
        assert_eq!(codes(&ours[1], call), &tried - &holds, "not {call}");
        assert_eq!(codes(&ours[2], call), &holds | &excused, "implied {call}");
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

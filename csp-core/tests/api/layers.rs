//! Imports run one way: a folder of `src` may name only itself and the folders of lower layers.

use std::collections::HashMap;

use crate::sources::{code, is_in_word, sources};

/// From the lowest up. Folders of one layer may not import each other.
const LAYERS: &[&[&str]] = &[
    &["terms"],
    &["kernel"],
    &["constraints"],
    &["model"],
    &["problem"],
    &["branching", "trace"],
    &["method"],
    &["event"],
    &["learn", "lanes", "merging"],
    &["solver"],
    &["explain"],
    &["setting"],
    &["testing"],
];

fn layer(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_in_word(it)).filter(|word| !word.is_empty())
}

/// The folder of each name that the crate's root exports.
fn homes(root: &str) -> HashMap<&str, &str> {
    let exports = root.split("\npub use ").skip(1).map(|it| it.split(';').next().unwrap());
    exports
        .flat_map(|path| words(path).map(move |name| (name, words(path).next().unwrap())))
        .collect()
}

/// The first name of each path from the crate's root, in a module so many levels below it.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = code(source).replace(&"super::".repeat(depth), "crate::");
    let names = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split([';']).next().unwrap().split(',').collect(),
        None => vec![path],
    });
    names.filter_map(|path| words(path).next()).map(str::to_owned).collect()
}

/// The names that a source in `folder` must not use.
fn upward(source: &str, folder: &str, depth: usize, homes: &HashMap<&str, &str>) -> Vec<String> {
    let own = layer(folder).unwrap_or_else(|| panic!("{folder} has no layer"));
    let mut names = imports(source, depth);
    names.retain(|name| {
        let home = if layer(name).is_some() { name } else { homes[name.as_str()] };
        home != folder && layer(home) >= Some(own)
    });
    names
}

#[test]
fn no_import_runs_upward() {
    let (root, others): (Vec<_>, Vec<_>) = sources().into_iter().partition(|it| it.0.is_empty());
    let homes = homes(&root[0].1);
    for (module, source) in others {
        let names = upward(&source, &module[0], module.len(), &homes);
        assert!(names.is_empty(), "{} imports {names:?}", module.join("/"));
    }
}

#[test]
fn the_check_sees_each_way_to_reach_up() {
    let homes = homes("\npub use solver::{Shard, Solver};\npub use terms::Domain;");
    let source = "use crate::{Domain,\n Solver}; // crate::Shard\nuse crate::lanes::Plan;\n\
        use super::super::explain::Chain; use crate::learn::Learner;";
    assert_eq!(upward(source, "learn", 2, &homes), ["Solver", "lanes", "explain"]);
}

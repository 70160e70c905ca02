//! Outside of test code, no file of `src` imports itself by way of others.
//!
//! A file imports the one that defines a name it uses. Declaring a module and re-exporting a name
//! are no imports.

use std::collections::{BTreeMap, BTreeSet};

use crate::sources::{Module, code, is_in_word, sources};

#[derive(Default)]
struct File {
    /// By name: the path that a `use` gives it.
    names: BTreeMap<String, String>,
    /// The paths that it uses, as written.
    paths: Vec<String>,
}

impl File {
    fn new(source: &str) -> Self {
        let mut file = Self::default();
        // A visibility is no use of the module that it names.
        for statement in format!(" {}", code(source)).replace("pub(in crate::", "pub(").split(';') {
            let (before, tree) = statement.split_once(" use ").unwrap_or((statement, ""));
            let is_use = tree.chars().all(|it| is_in_word(it) || ":{},* ".contains(it));
            let (before, tree) = if is_use { (before, tree) } else { (statement, "") };
            let words = before.split(|it| !is_in_word(it) && it != ':');
            file.paths.extend(words.map(|path| path.trim_end_matches(':').to_owned()));
            let is_export = before.rsplit(' ').next().unwrap().starts_with("pub");
            for (name, path) in leaves(tree) {
                file.paths.extend((!is_export).then(|| path.clone()));
                file.names.insert(name, path);
            }
        }
        file
    }
}

/// Each name that a tree such as `a::{self, b::C as D}` brings in, with its path.
fn leaves(tree: &str) -> Vec<(String, String)> {
    let (mut prefixes, mut leaves) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let text = piece.trim_matches(['{', '}', ',', ' ']);
        if piece.ends_with('{') {
            prefixes.push(text);
        } else if !text.is_empty() {
            let leaf = (prefixes.concat() + text).replace("::self", "");
            let path = leaf.split(' ').next().unwrap();
            leaves.push((leaf.rsplit([':', ' ']).next().unwrap().to_owned(), path.to_owned()));
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    leaves
}

/// The file that defines what a path in the module `at` names, unless that is itself a module.
fn home(files: &BTreeMap<Module, File>, at: &[String], path: &str) -> Option<Module> {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = [at, &[first.to_owned()]].concat();
    // A function may be named after its module or crate, as in `use lex::lex`.
    let is_meant = |it: &&String| rest.is_empty() || it.split("::").next() != Some(first);
    let given = files[at].names.get(first).filter(|&it| it != first && first != "*");
    match (first, given.filter(is_meant)) {
        ("", _) => None,
        ("crate", _) => home(files, &[], rest),
        ("self", _) => home(files, at, rest),
        ("super", _) => home(files, at.split_last()?.1, rest),
        _ if files.contains_key(&child) && !rest.is_empty() => home(files, &child, rest),
        (_, Some(given)) => home(files, at, format!("{given}::{rest}").trim_end_matches(':')),
        _ => (!files.contains_key(&child)).then(|| at.to_vec()),
    }
}

/// Some files of which each imports the next, and the last is the first.
fn circle(sources: Vec<(Module, String)>) -> Option<Vec<String>> {
    let files: BTreeMap<_, _> = sources.into_iter().map(|it| (it.0, File::new(&it.1))).collect();
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, file) in &files {
        let homes = file.paths.iter().filter_map(|path| home(&files, module, path));
        imports.insert(module, homes.filter(|home| home != module).collect());
    }
    // A file that imports none of those that are left is on no circle.
    while let Some((&leaf, _)) = imports.iter().find(|it| it.1.is_empty()) {
        imports.remove(leaf);
        imports.values_mut().for_each(|homes| _ = homes.remove(leaf));
    }
    let mut walk = vec![*imports.keys().next()?];
    loop {
        let next = imports[walk[walk.len() - 1]].first()?;
        let start = walk.iter().position(|&it| it == next);
        walk.push(next);
        if let Some(start) = start {
            return Some(walk[start..].iter().map(|module| module.join("/")).collect());
        }
    }
}

#[test]
fn no_imports_run_in_a_circle() {
    let mut sources = sources();
    sources.retain(|(module, _)| module.first().is_none_or(|folder| folder != "testing"));
    assert_eq!(circle(sources), None, "move what these files share to one of its own");
}

#[test]
fn the_check_sees_a_circle() {
    let circle_with = |parent: &str| {
        let files = [
            ("", "mod a;\nmod b;\npub use b::{Other as B};"),
            ("a", &format!("mod child;\npub(crate) use child::Child;\n{parent}")),
            ("a/child", "use crate::{B, b::{self}};\npub(in crate::a) struct Child(B);"),
            ("b", "pub struct Other(super::a::Parent);"),
        ];
        let module = |path: &str| path.split_terminator('/').map(str::to_owned).collect();
        circle(files.map(|(path, source)| (module(path), source.to_owned())).into())
    };
    assert_eq!(circle_with("pub struct Parent; // Child"), None);
    assert_eq!(circle_with("pub struct Parent(Child);").unwrap(), ["a", "a/child", "b", "a"]);
}

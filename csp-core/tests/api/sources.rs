//! The crate's own source, for the tests of its structure.

use std::fs;
use std::path::{Path, PathBuf};

const SKIPPED: [&str; 3] = ["node_modules", "tests", "tests.rs"];

/// The path of a module from the crate's root.
pub type Module = Vec<String>;

/// Each file of `src` other than tests, with its text.
pub fn sources() -> Vec<(Module, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&src).unwrap().with_extension("");
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let module = parts.filter(|part| part != "mod" && part != "lib").collect();
        (module, fs::read_to_string(&path).unwrap().replace('\r', ""))
    };
    files(&src).into_iter().map(read).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !SKIPPED.iter().any(|name| path.ends_with(name)));
    let all = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// A source on one line, without its comments and tests.
pub fn code(source: &str) -> String {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect()
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

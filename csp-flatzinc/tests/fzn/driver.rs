//! End to end, through the real `minizinc`.

use std::fs;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::run::{COMPLETE, Run, SOLVER};

/// `None`, with a notice, if a tool is missing.
pub fn is_available(tool: &str, is_installed: bool) -> Option<()> {
    if !is_installed {
        assert!(std::env::var_os("CSP_REQUIRE_TOOLS").is_none(), "{tool} is not installed");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        stderr().write_all(format!("LEFT OUT: {test} needs {tool}\n").as_bytes()).unwrap();
    }
    is_installed.then_some(())
}

/// The path and text of each file in the library that `--register` writes.
pub fn library() -> Vec<(String, String)> {
    let folder = TempDir::new().unwrap();
    Command::new(SOLVER).arg("--register").arg(folder.path()).output().unwrap();
    files_in(&folder.path().join(concat!("csp-", env!("CARGO_PKG_VERSION"))))
}

fn files_in(root: &Path) -> Vec<(String, String)> {
    let (mut files, mut pending) = (Vec::new(), vec![root.to_owned()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    files
}

/// A home folder in which the solver is registered.
pub struct Driver(TempDir);

impl Driver {
    /// `None`, with a notice, where MiniZinc is not installed.
    pub fn new() -> Option<Self> {
        is_available("minizinc", Command::new("minizinc").arg("--version").output().is_ok())?;
        let driver = Self(TempDir::new().unwrap());
        assert_eq!(driver.run(SOLVER, &["--register"]).code, Some(0));
        Some(driver)
    }

    pub fn home(&self) -> &Path {
        self.0.path()
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Run {
        let mut command = Command::new(program);
        command.env("HOME", self.home()).env("APPDATA", self.home()).current_dir(self.home());
        command.args(arguments).output().unwrap().into()
    }

    pub fn solve(&self, flags: &str, model: &str) -> Run {
        self.minizinc(&format!("--non-unique {flags}"), model)
    }

    pub fn minizinc(&self, flags: &str, model: &str) -> Run {
        fs::write(self.home().join("model.mzn"), model).unwrap();
        let mut arguments = vec!["--solver", "csp", "model.mzn"];
        arguments.extend(flags.split_whitespace());
        self.run("minizinc", &arguments)
    }
}

const QUEENS: &str = r#"include "globals.mzn";
    array[1..6] of var 1..6: q;
    constraint all_different(q);
    constraint all_different(i in 1..6)(q[i] + i) /\ all_different(i in 1..6)(q[i] - i);"#;

#[test]
fn the_standard_flags_are_passed_on() {
    let Some(driver) = Driver::new() else { return };
    assert_eq!(driver.solve("-n 3 -f -p 2 -r 5 -t 60000", QUEENS).solutions().len(), 3);
    let run = driver.solve("-i -s -v", &format!("{QUEENS} solve maximize q[1];"));
    assert!(run.out.contains("q = [5, 3, 1, 6, 4, 2];"), "{run:?}");
    assert!(run.out.contains(COMPLETE) && run.out.contains("%%%mzn-stat: objective=5"), "{run:?}");
}

#[test]
fn our_own_flags_are_passed_on() {
    let Some(driver) = Driver::new() else { return };
    let shard = |k| driver.solve(&format!("-a --engine event --shard {k}/2"), QUEENS);
    assert_eq!(shard(1).solutions().len() + shard(2).solutions().len(), 4);
}

#[test]
fn flattened_offsets_and_disequalities_still_reach_the_lanes() {
    let Some(driver) = Driver::new() else { return };
    // With `-G std` each all-different arrives as a clique of disequalities.
    for flags in ["-a -s", "-a -s -G std"] {
        let run = driver.solve(flags, QUEENS);
        assert!(run.out.contains("engine=\"lanes\"") && run.solutions().len() == 4, "{run:?}");
    }
}

#[test]
fn free_floats_are_refused() {
    let Some(driver) = Driver::new() else { return };
    let run = driver.solve("", "var 0.0..1.0: f; var 0..1: x; constraint f > x;");
    assert!(run.code != Some(0) && run.err.contains("float variables are not"), "{run:?}");
}

#[test]
fn registering_writes_the_whole_library_into_the_named_folder() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("new \"solvers\"");
    assert!(Command::new(SOLVER).arg("--register").arg(&folder).output().unwrap().status.success());
    let text = fs::read_to_string(folder.join("csp.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(configuration["stdFlags"].as_array().unwrap().len(), 9);

    let written = folder.join(configuration["mznlib"].as_str().unwrap());
    for (path, text) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("mznlib")) {
        assert_eq!(fs::read_to_string(written.join(path)).unwrap(), text);
    }
}

//! End to end, through the real `minizinc`.

use std::fs;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::run::{COMPLETE, Run, SOLVER, UNSATISFIABLE};

/// A home folder in which the solver is registered.
pub struct Driver(TempDir);

impl Driver {
    /// `None`, with a notice, where MiniZinc is not installed.
    pub fn new() -> Option<Self> {
        if Command::new("minizinc").arg("--version").output().is_err() {
            assert!(std::env::var_os("CSP_REQUIRE_TOOLS").is_none(), "minizinc is not installed");
            // Unlike `eprintln!`, this is shown for a test that passes.
            let test = std::thread::current().name().unwrap_or_default().to_owned();
            stderr().write_all(format!("LEFT OUT: {test} needs minizinc\n").as_bytes()).unwrap();
            return None;
        }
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
        fs::write(self.home().join("model.mzn"), model).unwrap();
        let mut arguments = vec!["--solver", "csp", "--non-unique", "model.mzn"];
        arguments.extend(flags.split_whitespace());
        self.run("minizinc", &arguments)
    }
}

const QUEENS: &str = r#"include "globals.mzn";
    array[1..6] of var 1..6: q;
    constraint all_different(q);
    constraint all_different(i in 1..6)(q[i] + i) /\ all_different(i in 1..6)(q[i] - i);"#;

#[test]
fn models_of_known_faults_give_their_stated_answers() {
    let Some(driver) = Driver::new() else { return };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fzn/faults");
    let mut checked = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let model = fs::read_to_string(&path).unwrap();
        let expected = model.lines().find_map(|line| line.strip_prefix("% expect: ")).unwrap();
        let run = driver.solve("-a", &model);
        assert!([COMPLETE, UNSATISFIABLE].contains(&run.ending()), "{path:?}: {run:?}");
        match expected.strip_prefix("optimum ") {
            Some(best) => {
                assert!(run.solutions().last().unwrap().contains(&format!("objective = {best};")));
            }
            None => {
                assert_eq!(format!("{} solutions", run.solutions().len()), expected, "{path:?}")
            }
        }
        checked += 1;
    }
    assert!(checked >= 27);
}

/// Each global, with awkward arguments, against the standard library's decomposition of it.
#[test]
fn native_globals_agree_with_their_decompositions() {
    let Some(driver) = Driver::new() else { return };
    for (native, constraint) in [
        ("fzn_all_different_int", "all_different(x)"),
        ("fzn_alldifferent_except", "alldifferent_except_0(x ++ [y])"),
        ("csp_circuit", "circuit(x)"),
        ("fzn_count_eq", "count(x, y, x[0])"),
        ("fzn_cumulative", "cumulative(x, array1d(0..2, [2, y, 1]), array1d(0..2, [1, 1, y]), 2)"),
        ("fzn_disjunctive", "disjunctive(x, array1d(0..2, [2, y, 1]))"),
        ("fzn_disjunctive", "disjunctive_strict(x, array1d(0..2, [2, y, 0]))"),
        ("csp_global_cardinality", "global_cardinality(x, [1, 1, 0], [y, y, x[1]])"),
        ("csp_global_cardinality", "global_cardinality_closed(x, [1, 2], [0, 1], [1, 5])"),
        ("csp_inverse", "inverse(array1d(1..2, [x[0], x[1]]), array1d(0..1, [x[2], y]))"),
        ("fzn_lex_less_int", "lex_less([x[0], y], x)"),
        ("fzn_lex_lesseq_int", "lex_lesseq(x, [x[2], y])"),
        ("fzn_lex_less_bool", "lex_less([v > 1 | v in x], [y = 0, y = 1, y = 2])"),
        ("fzn_lex_lesseq_bool", "lex_lesseq([v > 1 | v in x], [y = 0, y = 1, y = 2])"),
        ("csp_regular", "regular(x, 2, 2, [| 1, 2 | 1, 0 |], 1, {2})"),
        ("csp_regular", "regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 1, 0]), 1, {2})"),
        ("csp_table_int", "table([y, x[1]], [| 0, 1 | 2, 2 | 7, 0 |])"),
        ("csp_table_bool", "table([y > 0, x[1] > 0], [| true, false | false, true |])"),
        ("array_int_maximum", "max(x) = y + min(x)"),
        ("int_pow_fixed", "pow(x[0] - 1, 3) = y - 1"),
    ] {
        let model = format!(
            "include \"globals.mzn\"; array[0..2] of var 0..3: x; var 0..2: y;
             constraint {constraint};"
        );
        let runs = ["-a --fzn native.fzn", "-a -G std"].map(|flags| driver.solve(flags, &model));
        let flat = fs::read_to_string(driver.home().join("native.fzn")).unwrap();
        assert!(flat.contains(&format!("constraint {native}(")), "{flat}");
        let [ours, standard] = runs.each_ref().map(|run| {
            assert_eq!(run.ending(), COMPLETE, "{constraint}: {run:?}");
            let mut solutions = run.solutions();
            solutions.sort_unstable();
            solutions
        });
        assert_eq!(ours, standard, "{constraint}");
    }
}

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
fn floats_are_refused() {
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

    let library = folder.join(configuration["mznlib"].as_str().unwrap());
    for source in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/mznlib")).unwrap() {
        let source = source.unwrap();
        assert_eq!(fs::read(library.join(source.file_name())).ok(), fs::read(source.path()).ok());
    }
}

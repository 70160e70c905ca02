//! What traces call the variables, on each release of MiniZinc.

use std::fs;

use serde_json::Value;

use crate::releases::Release;
use crate::run::solve;

const MODEL: &str = r#"include "all_different.mzn";
int: n = 3; % 1..9
set of int: Rows = 1..n - 1;
array[Rows, 0..n - 1] of var 1..9: g;
array[0..2] of var 1..9: q;
array[2..3] of var 1..9: unprinted;
constraint g[1, 1] = 3 /\ q[1] = 2 /\ g[2, 2] = q[0];
constraint all_different(g) /\ all_different([q[i] - i | i in 0..2] ++ unprinted);
constraint q[0] * q[2] > abs(g[1, 0] - g[2, 0]) \/ g[1, 0] = 4;
output [show(g), show(q)];"#;

/// The first record of the model's trace, and the warnings. `saved` puts the model where its paths
/// point.
fn traced(release: Release, flags: &[&str], saved: bool) -> Option<(Value, String)> {
    trace_of(MODEL, release, flags, saved)
}

fn trace_of(text: &str, release: Release, flags: &[&str], saved: bool) -> Option<(Value, String)> {
    let flat = release.flatten(flags, &[text.to_owned()])?.remove(0);
    let folder = tempfile::tempdir().unwrap();
    let [model, trace] = ["model.mzn", "trace.jsonl"].map(|name| folder.path().join(name));
    if saved {
        fs::write(&model, text).unwrap();
    }
    let old =
        flat.split(['"', '|']).find(|part| part.ends_with("model.mzn") && !part.contains(' '));
    let flat = flat.replace(old.unwrap_or("model.mzn"), &model.to_str()?.replace('\\', "/"));
    let run = solve(&format!("--trace {}", trace.display()), &flat);
    let text = fs::read_to_string(trace).unwrap();
    Some((serde_json::from_str(text.lines().next().unwrap()).unwrap(), run.err))
}

fn assert_has(start: &Value, wanted: &[&str]) {
    let variables = start["variables"].as_array().unwrap();
    let names = Vec::from_iter(variables.iter().map(|it| it["name"].as_str().unwrap()));
    assert!(wanted.iter().all(|name| names.contains(name)), "{names:?}");
    for (name, variable) in names.iter().zip(variables) {
        assert!(!name.contains("X_INTRODUCED"), "{names:?}");
        assert!(!name.starts_with('(') || variable["helper"] == true, "{name}");
    }
}

#[test]
fn with_paths_variables_and_rules_are_in_the_modellers_names() {
    for release in [Release::Installed, Release::Newest] {
        let Some((start, warnings)) = traced(release, &["--keep-paths"], true) else { continue };
        assert_has(&start, &["g[1,0]", "g[1,1]", "g[2,2]", "q[1]", "q[2]", "unprinted[3]"]);
        let rules = start["constraints"].to_string();
        for formula in ["q[2] - 2", "g[2,2]·q[2]", "|g[1,0] - g[2,0]|", "g[1,0] = 4"] {
            assert!(rules.contains(formula), "{rules}");
        }
        assert_eq!(
            (&start["grids"][0]["name"], &start["grids"][0]["columns"]),
            (&"g".into(), &3.into())
        );
        assert_eq!(warnings, "");
    }
}

#[test]
fn with_paths_values_and_indices_go_by_their_enums() {
    let model = "enum Person = {Ann, Bob};\nenum Colour = {red, green,\n blue};\n\
        array[Person, 1..2] of var Colour: wears;\nvar Person: host;\nvar 1..3: plain;\n\
        constraint wears[host, 1] != wears[Bob, 2] /\\ plain != wears[Ann, 2];";
    for release in [Release::Installed, Release::Newest] {
        let Some((start, _)) = trace_of(model, release, &["--keep-paths"], true) else { continue };
        let names_of = |name: &str| {
            let mut variables = start["variables"].as_array().unwrap().iter();
            variables.find(|it| it["name"] == name).expect(name)["names"].to_string()
        };
        assert_eq!(names_of("wears[Bob,2]"), r#"[[1,"red"],[2,"green"],[3,"blue"]]"#);
        assert_eq!(names_of("host"), r#"[[1,"Ann"],[2,"Bob"]]"#);
        assert_eq!(names_of("plain"), "null");
    }
}

#[test]
fn without_the_model_elements_go_by_position() {
    let Some((start, _)) = traced(Release::Newest, &["--keep-paths"], false) else { return };
    assert_has(&start, &["g[#1]", "g[#2]", "q[#3]", "unprinted[#2]"]);
}

#[test]
fn without_paths_the_user_is_told_of_them() {
    for release in [Release::Installed, Release::Newest] {
        let Some((start, warnings)) = traced(release, &[], true) else { continue };
        assert_has(&start, &[if release == Release::Newest { "output1[#1]" } else { "g[1,0]" }]);
        assert!(warnings.contains("--keep-paths"), "{warnings}");
    }
}

#[test]
fn an_array_that_is_declared_but_not_printed_names_its_elements() {
    let model = "var 1..2: X_INTRODUCED_0_; var 1..2: X_INTRODUCED_1_;
        array [1..2] of var int: seats = [X_INTRODUCED_0_, X_INTRODUCED_1_];
        constraint int_lt(seats[1], seats[2]); constraint int_lt(seats[2], seats[1]);
        solve satisfy;";
    assert!(solve("--explain", model).out.contains("seats[#2]"));
}

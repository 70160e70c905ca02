//! `--count` and `--candidates` on set, optional and enum variables.

use fastrand::Rng;

use crate::counting::count_in;
use crate::driver::Driver;
use crate::releases::Release;
use crate::run::{COMPLETE, rounds, solve};

/// A type, and conditions on a variable of it.
const TYPES: [(&str, &[&str]); 8] = [
    ("var opt bool", &["occurs(#)", "absent(#)", "# = true", "(# ~= false)"]),
    ("var opt 0..2", &["occurs(#)", "absent(#)", "# = 0", "# > 1", "# != 1"]),
    ("var opt 1..2", &["occurs(#)", "# = 2"]),
    ("var opt Colour", &["absent(#)", "# = Red", "# != Blue"]),
    ("var set of {1, 3}", &["1 in #", "card(#) = 1", "# = {}", "# subset {3}"]),
    ("var set of Colour", &["Red in #", "card(#) > 1"]),
    ("var Colour", &["# = Red", "# < Blue"]),
    ("var 0..2", &["# = 1", "# > 0"]),
];

fn random_model(rng: &mut Rng) -> String {
    let mut text = "enum Colour = {Red, Blue};\n".to_owned();
    let (mut conditions, mut printed) = (Vec::new(), Vec::new());
    for name in &["a", "b", "c"][..rng.usize(1..=3)] {
        let (kind, tests) = TYPES[rng.usize(..TYPES.len() + 2) % TYPES.len()];
        let (array, elements) = match rng.u8(..4) {
            0 => ("array[1..2] of ", &["[1]", "[2]"][..]),
            1 => ("array[0..0, 3..3] of ", &["[0, 3]"][..]),
            _ => ("", &[""][..]),
        };
        text += &format!("{array}{kind}: {name};\n");
        let places = elements.iter().map(|element| format!("{name}{element}"));
        conditions
            .extend(places.flat_map(|it| tests.iter().map(move |test| test.replace('#', &it))));
        printed.extend(rng.bool().then(|| format!("show({name})")));
    }
    for _ in 0..rng.usize(..4) {
        rng.shuffle(&mut conditions);
        let (p, q) = (&conditions[0], &conditions[1]);
        text += &match rng.u8(..5) {
            0 => format!("constraint {p};\n"),
            1 | 2 => format!("constraint ({p}) \\/ ({q});\n"),
            3 => format!("constraint ({p}) <-> ({q});\n"),
            _ => format!("constraint ({p}) xor ({q});\n"),
        };
    }
    if rng.bool() && !printed.is_empty() {
        text += &format!("output [{}];\n", printed.join(", \" \", "));
    }
    text
}

#[test]
fn the_count_is_the_number_of_solutions_that_minizinc_prints() {
    let Some(driver) = Driver::new() else { return };
    let models =
        Vec::from_iter((0..rounds(30)).map(|seed| random_model(&mut Rng::with_seed(seed))));
    // MiniZinc prints a solution only if its text is new.
    let printed = |model: &String| driver.minizinc("-a", model).solutions().len() as u64;
    let expected = Vec::from_iter(models.iter().map(printed));
    let mut wrong = Vec::new();
    for release in [Release::Installed, Release::Newest] {
        let flats = release.flatten(&[], &models).unwrap_or_default();
        for ((model, flat), &expected) in models.iter().zip(flats).zip(&expected) {
            let count = count_in(&solve("--count", &flat).out);
            if count != expected {
                wrong.push(format!("{release:?}: {count}, not {expected}\n{model}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_absent_optional_is_one_value() {
    let models = [3, 39].map(|it| format!("array[1..{it}] of var opt bool: b;"));
    for release in [Release::Installed, Release::Newest] {
        let flats = release.flatten(&[], &models).unwrap_or_default();
        for (flat, expected) in flats.iter().zip([27, 3_u64.pow(39)]) {
            assert_eq!(count_in(&solve("--count", flat).out), expected, "{release:?}");
        }
    }
}

#[test]
fn candidates_have_the_models_names_and_values() {
    let Some(driver) = Driver::new() else { return };
    let model = "var opt 0..12: o; var set of {1, 4}: s; array[0..1] of var opt bool: b;
        array[1..1, 2..2] of var set of 7..7: t;
        constraint o != 1 /\\ 4 in s /\\ occurs(b[0]) /\\ (occurs(b[1]) -> absent(o));";
    let sorted = |flags| {
        let out = driver.minizinc(flags, model).out;
        let mut lines = Vec::from_iter(out.lines().filter_map(|it| it.strip_prefix("% ")));
        lines.sort_unstable();
        lines.join("\n")
    };
    assert_eq!(
        sorted("--candidates"),
        "(1 in s) in {false, true}\n(4 in s) in {true}\n(7 in t[1,2]) in {false, true}\n\
         b[0] in {false, true}\nb[1] in {<>, false, true}\no in {<>, 0, 2..12}"
    );
    let counted = sorted("--candidates --count");
    assert!(counted.contains("b[1] in {<>: 104, false: 8, true: 8}\no in {<>: 24, 0: 8, 2: 8,"));
}

#[test]
fn the_newest_release_passes_on_fewer_names() {
    let model =
        ["var set of 1..2: s; array[0..0] of var opt 1..2: o; constraint 1 in s;".to_owned()];
    for (flags, name) in [(&[][..], "optional1"), (&["--keep-paths"], "o[#1]")] {
        let Some(flats) = Release::Newest.flatten(flags, &model) else { return };
        let lines = format!(
            "% (1 in s) in {{true}}\n% (2 in s) in {{false, true}}\n% {name} in {{<>, 1, 2}}\n"
        );
        assert_eq!(solve("--candidates", &flats[0]).out, lines + COMPLETE);
    }
}

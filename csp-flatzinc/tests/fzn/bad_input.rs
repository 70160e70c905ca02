//! Bad files are refused with their line and cause; files as editors save them are not bad.

use std::fs::File;
use std::process::Command;

use crate::run::{Run, SOLVER, attempt, file, solve};

const MODEL: &str = "% café\nvar 1..3: x :: output_var;\nvar bool: b :: output_var;\n\
                     constraint int_le_reif(x, 1, b) :: mzn_path(\"a \\\"b\\\"\");\nsolve satisfy;\n";

fn assert_refused(run: &Run, message: &str) {
    assert_eq!((run.code, run.out.as_str()), (Some(1), ""), "{message}: {}", run.err);
    assert!(run.err.contains(message), "{message:?} is not in {:?}", run.err);
}

#[test]
fn each_fault_is_named_with_its_line() {
    let deep = format!("var bool: c :: {}b{};", "f([".repeat(100_000), "])".repeat(100_000));
    for (item, cause) in [
        ("var float: f;", "the integers do not determine `f`"),
        ("var 0.5..1.0e3: f;", "the integers do not determine `f`"),
        ("var set of 1..3: s :: output_var;", "set variables must be turned into Booleans"),
        ("var set of 1..3: s; constraint set_in(x, s);", "set variables must be turned into"),
        ("constraint frob(x);", "unknown predicate `frob`"),
        ("constraint int_times_reif(x, x, x, b);", "unknown predicate `int_times_reif`"),
        ("constraint int_le(x y);", "expected `,` or `)`, found `y`"),
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("constraint int_le(x);", "`int_le` needs an integer as argument 2"),
        ("constraint int_le(x, b);", "`int_le` needs an integer as argument 2"),
        ("constraint int_le(x, x, x);", "`int_le` needs 2 arguments, not 3"),
        ("constraint int_lin_eq([1], [x, x], 0);", "`int_lin_eq` needs 1 elements in argument 2"),
        ("constraint int_lin_eq([x], [x], 0);", "`int_lin_eq` needs fixed values in argument 1"),
        ("constraint csp_table_int([x, x], [1]);", "`csp_table_int` needs whole rows of 2"),
        ("constraint csp_regular([x], 1, 1, [2], 1, {1});", "`csp_regular` needs its states"),
        ("constraint int_le(x, 99999999999999999999);", "99999999999999999999 is out of range"),
        ("var -4611686018427387905..0: y;", "-4611686018427387905 is out of range"),
        ("constraint int_le(x, 12ab);", "`12ab` is not a number"),
        ("constraint int_le(x, “1”);", "unexpected character '“'"),
        ("var bool: c :: f(\"open);", "a string has no closing quote"),
        ("var 1..2: x;", "`x` is declared twice"),
        ("int: n = x;", "`n` is given a value of another type"),
        ("array [1..2] of int: a = [1];", "`a` is declared with 2 elements, but given 1"),
        ("array [1..1] of int: a = [1]; int: n = a[2];", "index 2 is outside 1..1"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", "`a` has an output"),
        ("array [1..4000000000] of var bool: a;", "`a` passes the limit of 50000000 variables"),
        ("include \"globals.mzn\";", "expected a FlatZinc declaration"),
        (&deep, "an annotation is nested over 200 deep"),
    ] {
        let model = format!("var 1..3: x;\nvar bool: b;\n{item}\nsolve satisfy;\n");
        assert_refused(&attempt("", model), &format!("line 3: {cause}"));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for end in 0..MODEL.trim_end().len() {
        assert_refused(&attempt("", &MODEL.as_bytes()[..end]), "line ");
    }
    assert_refused(&attempt("", "var 1..3: x;\n"), "line 1: expected a solve item");
    assert_refused(&attempt("", "var 1..3: xy;\nconstraint int_le(x"), "is it truncated?");
}

#[test]
fn a_short_file_cannot_stand_for_a_huge_model() {
    let array = format!("array [1..100000] of var int: a = [{}];\n", "x,".repeat(100_000));
    let uses = "constraint fzn_all_different_int(a);\n".repeat(10_000);
    let run = attempt("", format!("var 1..3: x;\n{array}{uses}solve satisfy;"));
    assert_refused(&run, "the model uses over 500000000 array elements");
}

#[test]
fn a_missing_or_oversized_file_is_refused() {
    let run = |path| Run::from(Command::new(SOLVER).arg(path).output().unwrap());
    let sparse = file("");
    File::create(&sparse).unwrap().set_len(3 << 30).unwrap();
    assert_refused(&run(sparse.path()), "larger than 2 GiB");
    assert_refused(&run("no-such.fzn".as_ref()), "no-such.fzn");
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let expected = solve("-a", MODEL).out;
    let utf16 = format!("\u{feff}{MODEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = MODEL.chars().map(|character| character as u8).collect();
    let texts =
        [format!("\u{feff}{MODEL}"), MODEL.replace('\n', "\r\n"), MODEL.replace('\n', "\r")];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(attempt("-a", saved).out, expected);
    }
    assert_refused(&attempt("", "var bool: b;\r\n\r\n?"), "line 3");
}

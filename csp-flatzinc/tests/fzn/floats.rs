//! Floats that the integers determine.

use crate::releases::Release;
use crate::run::{COMPLETE, attempt, solve};

/// `p` and `q` are `x` and `y` as floats.
const PAIR: &str = "var -6..9: x :: output_var; var -6..9: y :: output_var; var bool: b;
    var float: p; var float: q; var float: f;
    constraint int2float(x, p); constraint int2float(y, q);";

#[test]
fn constraints_on_floats_mean_what_they_would_on_real_numbers() {
    type Meaning = fn(i64, i64) -> bool;
    let cases: [(&str, &str, Meaning); 12] = [
        ("float_lin_eq([0.1, 0.2, -1.0], [p, q, f], 0.0)", "float_eq(f, 0.3)", |x, y| {
            x + 2 * y == 3
        }),
        ("float_lin_eq([0.3333333333333333, -1.0], [p, f], 0.0)", "float_lt(f, q)", |x, y| {
            x < 3 * y
        }),
        ("float_lin_eq([0.1428571428571428, -1.0], [p, f], 0.0)", "float_ne(f, 1.0)", |x, _| {
            x != 7
        }),
        ("float_plus(p, f, q)", "float_le(f, 0.5)", |x, y| y <= x),
        ("float_div(p, q, f)", "float_eq(f, 0.6666666666666666)", |x, y| y != 0 && 3 * x == 2 * y),
        ("float_div(p, q, f)", "float_le_reif(f, 0.0, false)", |x, y| x * y > 0),
        ("float_sqrt(p, f)", "float_times(f, f, q)", |x, y| x >= 0 && x == y),
        ("float_sqrt(p, f)", "float_lt_reif(f, q, b); constraint int_le_reif(4, x, b)", |x, y| {
            x >= 0 && (y > 0 && x < y * y) == (x >= 4)
        }),
        ("float_pow(2.0, p, f)", "float_log2(f, q)", |x, y| x == y),
        ("array_float_maximum(f, [p, q, 1.5])", "float_le(f, 2.0)", |x, y| x.max(y) <= 2),
        ("array_var_float_element(x, [q, 0.5], f)", "float_lt(0.0, f)", |x, y| {
            x == 2 || (x == 1 && y > 0)
        }),
        ("float_abs(p, f)", "float_eq(g, f)", |x, _| (2..=3).contains(&x.abs())),
    ];
    for (definition, check, meaning) in cases {
        let bounded =
            if check.contains('g') && !check.contains("log") { "var 1.5..3.0: g;" } else { "" };
        let model =
            format!("{PAIR} {bounded} constraint {check}; constraint {definition}; solve satisfy;");
        let pairs = (-6..=9).flat_map(|x| (-6..=9).map(move |y| (x, y)));
        let pairs = pairs.filter(|&(x, y)| meaning(x, y));
        let mut expected = Vec::from_iter(pairs.map(|(x, y)| format!("x = {x};\ny = {y};\n")));
        let run = solve("-a", &model);
        let mut found = run.solutions();
        expected.sort_unstable();
        found.sort_unstable();
        assert!(found == expected && run.ending() == COMPLETE, "{check}: {found:?}");
    }
}

#[test]
fn each_function_is_undone_by_its_inverse() {
    // Of -6..9, scaled by 1/4, so many lie where the pair is defined and gives them back.
    for (first, second, count) in [
        ("float_exp(q, f)", "float_ln(f, q)", 16),
        ("float_asin(q, f)", "float_sin(f, q)", 9),
        ("float_acos(q, f)", "float_cos(f, q)", 9),
        ("float_atan(q, f)", "float_tan(f, q)", 16),
        ("float_sinh(q, f)", "float_asinh(f, q)", 16),
        ("float_cosh(q, f)", "float_acosh(f, q)", 10),
        ("float_atanh(q, f)", "float_tanh(f, q)", 7),
        ("float_pow(10.0, q, f)", "float_log10(f, q)", 16),
        ("float_pow(q, 2.0, f)", "float_pow(f, 0.5, q)", 10),
        ("float_pow(q, -1.0, f)", "float_div(1.0, f, q)", 15),
    ] {
        let model = format!(
            "var -6..9: x :: output_var; var float: p; var float: q; var float: f;
             constraint int2float(x, p); constraint float_lin_eq([0.25, -1.0], [p, q], 0.0);
             constraint {first}; constraint {second}; solve satisfy;"
        );
        assert_eq!(solve("-a", &model).solutions().len(), count, "{first}");
    }
}

#[test]
fn floats_are_printed_and_optimised() {
    let run = solve(
        "-s",
        "var 1..5: x; var float: p; var float: mean :: output_var; var float: root;
         array [1..2] of var float: both :: output_array([1..2]) = [root, 1.5];
         constraint int2float(x, p); constraint float_sqrt(p, root);
         constraint float_lin_eq([0.25, -1.0], [p, mean], -1.0); constraint float_le(root, 2.1);
         solve maximize mean;",
    );
    assert_eq!(run.solutions(), ["mean = 2.0;\nboth = array1d(1..2, [2.0, 1.5]);\n"]);
    assert!(run.ending().starts_with(COMPLETE) && run.out.contains("objective=2.0\n"), "{run:?}");
}

#[test]
fn a_free_float_and_a_curved_objective_are_refused_with_advice() {
    for (rest, advice) in [
        ("constraint float_le(p, f); solve satisfy;", "line 2: the integers do not determine `f`"),
        ("constraint float_sqrt(p, f); solve minimize f;", "optimise an integer"),
    ] {
        let run = attempt("", format!("{PAIR} {rest}"));
        assert!(run.code == Some(1) && run.err.contains(advice), "{run:?}");
    }
}

#[test]
fn terms_that_cancel_lose_no_solution_and_add_none() {
    let count = |first: i64, step: i64, rest: &str| {
        let range = format!("{first}..{}", first + 199);
        let model = format!(
            "var {range}: x :: output_var; var int: y; var float: p; var float: q; var float: f;
             constraint int_lin_eq([1, -1], [y, x], {step});
             constraint int2float(x, p); constraint int2float(y, q); {rest} solve satisfy;"
        );
        solve("-a", &model).solutions().len()
    };
    let cents = "constraint float_lin_eq([0.01, -0.01, -1.0], [p, q, f], 0.0);
                 constraint float_abs(f, 0.01);";
    for first in [1900, 1_000_000_000_000_000] {
        assert_eq!([0, 1, 2].map(|step| count(first, step, cents)), [0, 200, 0], "{first}");
    }
    // Quotients have no exact form, so their errors must be carried along.
    let quotients = "var float: r; var float: s; var float: square;
        constraint float_div(p, 100.0, r); constraint float_div(q, 100.0, s);
        constraint float_lin_eq([1.0, -1.0, -1.0], [r, s, f], 0.0);
        constraint float_times(f, f, square); constraint float_sqrt(square, 0.01);";
    for first in [1900, 1_000_000_000] {
        assert_eq!([0, 1, 2].map(|step| count(first, step, quotients)), [0, 200, 0], "{first}");
    }
}

/// The domain of `x`, a constraint, and the values that it leaves or a part of the error.
type Case<'a> = (&'a str, &'a str, Result<&'a [i64], &'a str>);

fn check_on_both_releases(cases: &[Case]) {
    let model = |case: &Case| format!("var {}: x; constraint {};", case.0, case.1);
    let (models, mut wrong) = (Vec::from_iter(cases.iter().map(model)), Vec::new());
    for release in [Release::Installed, Release::Newest] {
        for (case, flat) in cases.iter().zip(release.flatten(&[], &models).unwrap_or_default()) {
            let run = attempt("-a", &flat);
            let values =
                run.out.lines().filter_map(|it| it.strip_prefix("x = ")?.strip_suffix(';'));
            let mut found = Vec::from_iter(values.map(|it| it.parse::<i64>().unwrap()));
            found.sort_unstable();
            let is_right = match case.2 {
                Ok(expected) => run.code == Some(0) && found == expected,
                Err(cause) => {
                    run.code == Some(1) && run.err.contains(cause) && !run.err.contains("X_INTRO")
                }
            };
            wrong.extend((!is_right).then(|| format!("{release:?} {case:?}: {run:?}\n{flat}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_undefined_value_fails_only_the_comparisons_that_use_it() {
    check_on_both_releases(&[
        ("0..1", r"x = 0 \/ ln(x) > 1.0", Ok(&[0])),
        ("0..2", "if x > 0 then ln(x) > 0.5 else true endif", Ok(&[0, 2])),
        ("0..2", "x > 0 -> log10(x) > 0.1", Ok(&[0, 2])),
        ("-1..2", r"x = 0 \/ log2(x) >= 1.0", Ok(&[0, 2])),
        ("0..2", r"x = 2 \/ asin(x) > 2.0", Ok(&[2])),
        ("0..2", r"x = 2 \/ acos(x) > 1.0", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ acosh(x) > 1.0", Ok(&[0, 2])),
        ("0..2", r"x = 1 \/ atanh(x) < 1.0", Ok(&[0, 1])),
        ("-1..2", r"x < 0 \/ pow(int2float(x), 0.5) > 1.1", Ok(&[-1, 2])),
        ("0..2", r"x = 0 \/ pow(int2float(x), -1.0) < 0.9", Ok(&[0, 2])),
        ("0..2", "if x > 0 then ln(x) else 3.0 endif > 0.5", Ok(&[0, 2])),
        ("3..5", r"x = 3 \/ ln(x * 0.1 - 0.3) > -2.0", Ok(&[3, 5])),
        // MiniZinc gives these results bounds.
        ("0..2", r"x = 0 \/ 2.0 * abs(ln(x)) + x > 1.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ sqrt(ln(x)) > 0.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ sqrt(abs(ln(x)) + 1.0) > 1.1", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ abs(sin(ln(x)) * x + 0.1) > 0.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ max(ln(x), 0.1) > 0.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ min([ln(x), 0.6, x]) > 0.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ exp(ln(x)) > 1.5", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ cosh(ln(x)) > 1.1", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ atan(ln(x)) > 0.1", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ ln(x) * ln(x) > 0.1", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ ln(x) / x > 0.1", Ok(&[0, 2])),
        ("0..2", r"x = 0 \/ 1.0 / (abs(ln(x)) + 1.0) < 0.9", Ok(&[0, 2])),
        ("0..3", r"x = 0 \/ ln(ln(x)) > 0.0", Ok(&[0, 3])),
        // Outside of a condition, the value has to be defined.
        ("0..2", "ln(x) <= 5.0", Ok(&[1, 2])),
        ("0..2", "max(ln(x), 0.1) <= 5.0", Ok(&[1, 2])),
        ("0..2", r"abs(ln(x)) <= 5.0 /\ (x = 0 \/ ln(x) > 0.5)", Ok(&[2])),
        ("1..3", "sqrt(ln(x) - 1.0) >= 0.0", Ok(&[3])),
        ("0..3", r"sqrt(ln(x) - 1.0) >= 0.0 /\ ln(x) < 9.0", Ok(&[3])),
        ("0..2", "abs(ln(x)) >= 0.0", Err("may be undefined")),
    ]);
}

#[test]
fn a_long_decimal_is_not_taken_for_the_fraction_beside_it() {
    check_on_both_releases(&[
        ("0..3", "x / 3 = 0.333333333333333", Err("stands for 1/3")),
        ("0..3", "x / 3 + 5.0 = 16 / 3", Err("stands for 1/3")),
        ("0..3", "x / 3 >= 0.333333333333333", Ok(&[1, 2, 3])),
        ("0..3", "x / 3 >= 0.666666666666667", Err("stands for 2/3")),
        ("0..3", "x / 3 <= 0.33333333333333", Ok(&[0])),
        ("1..3", "x / 7 >= 0.142857142857143", Err("stands for 1/7")),
        ("0..3", "x * 0.999999999999999 < 1.0", Ok(&[0, 1])),
        ("1..3", "sqrt(x) = 1.41421356237309", Ok(&[])),
        ("1..3", "x / (x + 2) <= 0.333333333333333", Err("stands for 1/3")),
        (
            "999999999999999..1000000000000001",
            "x / 1000000000000000.0 > 1.0",
            Ok(&[1_000_000_000_000_001]),
        ),
        ("0..3", "x / 10 + 5.3 = 5.4", Ok(&[1])),
        ("1..3", "sqrt(x) + 20.0 = sqrt(2.0) + 20.0", Ok(&[2])),
    ]);
}

#[test]
fn numbers_beyond_doubles_are_compared_or_refused() {
    check_on_both_releases(&[
        ("709..711", "exp(x) > 1.0", Ok(&[709, 710, 711])),
        ("709..711", "exp(x) > exp(1420 - x)", Ok(&[711])),
        ("709..711", "ln(exp(x)) = 710.0", Ok(&[710])),
        ("38..40", "exp(-20.0 * x) > 0.0", Ok(&[38, 39, 40])),
        ("38..40", "exp(-10.0 * x) * exp(-11.0 * x) > 0.0", Ok(&[38, 39, 40])),
        ("399..400", "pow(10.0, int2float(x)) > 1.0", Ok(&[399, 400])),
        ("800..801", "tanh(sinh(x)) > 0.5", Ok(&[800, 801])),
        ("30..31", "exp(exp(x)) > 1.0", Err("too large")),
        ("800..801", "sin(exp(x)) > 0.0", Err("too large")),
    ]);
}

#[test]
fn a_float_that_no_double_holds_is_not_printed() {
    let model = "var 710..710: x; var float: p; var float: f :: output_var;
                 constraint int2float(x, p); constraint float_exp(p, f); solve satisfy;";
    let run = attempt("", model);
    assert!(run.code == Some(1) && run.out.is_empty() && run.err.contains("too large"), "{run:?}");
}

#[test]
fn a_refusal_names_no_made_up_float() {
    let optional = "let { var opt float: f } in f = if x > 1 then int2float(x) else <> endif";
    check_on_both_releases(&[("1..3", optional, Err("do not determine a float of the model"))]);
}

#[test]
fn a_float_is_rounded_only_if_it_is_defined() {
    let models = ["1..9", "0..9"]
        .map(|domain| format!(r"var {domain}: x; constraint x = 0 \/ floor(log2(x)) = 2;"));
    let Some(flats) = Release::Newest.flatten(&[], &models) else { return };
    assert_eq!(solve("-a", &flats[0]).solutions().len(), 4);
    let run = attempt("-a", &flats[1]);
    assert!(run.code == Some(1) && run.err.contains("may be undefined"), "{run:?}");
}

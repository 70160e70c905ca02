//! The standard flags, the output format and the ways a search ends.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::run::{COMPLETE, Run, SEPARATOR, SOLVER, UNKNOWN, attempt, file, solve};

const DIGIT: &str = "var 1..5: x :: output_var;\n";

/// A search that no propagation shortens: an odd total from forty even terms, unless `x` helps.
fn endless(x: &str, goal: &str) -> String {
    let names = Vec::from_iter((0..40).map(|index| format!("y{index}")));
    let declarations = String::from_iter(names.iter().map(|name| format!("var 0..1: {name};\n")));
    let (names, twos) = (names.join(", "), "2, ".repeat(40));
    format!(
        "var {x}: x :: output_var; var 0..1: odd; var 0..1: pad;\n{declarations}
         constraint int_lin_eq([{twos} 1, 1], [{names}, odd, pad], 41);
         constraint csp_table_int([x, odd, pad], [1, 0, 1,  2, 0, 0,  2, 1, 1]);
         solve :: int_search([x, {names}], input_order, indomain_min, complete) {goal};"
    )
}

#[test]
fn solutions_have_the_specified_format() {
    let model = "predicate unused(array [int] of var int: xs, set of 1..3: s);
        float: pi = 3.14e0; set of int: odd = {3, 1}; array [1..2] of set of int: sets = [1..2, {}];
        var 0x10..0o20: a :: output_var; var bool: b :: output_var = true; var bool: c;
        var -1000..-1000: d; var int: alias :: output_var = d; var 999..1000: e;
        array [1..6] of var int: m :: output_array([0..1, -1..1]) = [7, a, d, 0, e, 1000];
        array [1..2] of var bool: flags :: output_array([1..2]) = [c, false];
        array [1..0] of var int: none :: output_array([1..0]) = [];
        constraint bool_eq(b, flags[1]) :: unknown(1.5, [\"text\", f(odd)]);
        constraint int_lt(m[5], m[6]);
        solve :: unknown satisfy;";
    let expected = "a = 16;\nb = true;\nalias = -1000;\n\
                    m = array2d(0..1, -1..1, [7, 16, -1000, 0, 999, 1000]);\n\
                    flags = array1d(1..2, [true, false]);\nnone = array1d(1..0, []);\n";
    assert_eq!(solve("-a", model).out, [expected, SEPARATOR, COMPLETE].concat());
}

#[test]
fn the_number_of_solutions_follows_the_flags() {
    let model = format!("{DIGIT} solve satisfy;");
    for (flags, count, ending) in [
        ("", 1, ""),
        ("-n 2", 2, ""),
        ("-a -n 3", 3, ""),
        ("-n 9", 5, COMPLETE),
        ("-a", 5, COMPLETE),
    ] {
        let run = solve(flags, &model);
        assert_eq!((run.solutions().len(), run.ending()), (count, ending), "{flags}");
    }
}

#[test]
fn intermediate_solutions_are_printed_only_when_asked_for() {
    let model = format!("{DIGIT} solve :: int_search([x], input_order, indomain_min) maximize x;");
    for (flags, count) in [("", 1), ("-i", 5), ("-a", 5)] {
        let run = solve(flags, &model);
        assert_eq!((run.solutions().len(), run.ending()), (count, COMPLETE), "{flags}");
        assert_eq!(run.solutions().last(), Some(&"x = 5;\n"));
    }
}

#[test]
fn the_value_choice_is_followed() {
    for (choice, first) in [
        ("indomain", 1),
        ("indomain_min", 1),
        ("indomain_max", 20),
        ("indomain_median", 3),
        ("indomain_middle", 9),
        ("indomain_split", 1),
        ("indomain_reverse_split", 20),
        ("indomain_interval", 1),
    ] {
        let model = format!(
            "var {{1, 2, 3, 9, 20}}: x :: output_var;
             solve :: int_search([x], input_order, {choice}, complete) satisfy;"
        );
        assert_eq!(solve("", &model).solutions(), [format!("x = {first};\n")], "{choice}");
    }
}

#[test]
fn the_variable_choice_is_followed() {
    // The variable that is chosen first takes its greatest value, which rules out the others'.
    for (choice, first) in [
        ("input_order", "a = 5"),
        ("first_fail", "b = 4"),
        ("anti_first_fail", "c = 8"),
        ("smallest", "d = 3"),
        ("largest", "e = 9"),
        ("max_regret", "f = 7"),
    ] {
        let mut model = String::new();
        let domains = ["3..5", "3..4", "2..8", "0..3", "7..9", "{1, 6, 7}"];
        for ((name, domain), top) in ('a'..).zip(domains).zip([5, 4, 8, 3, 9, 7]) {
            model += &format!(
                "var {domain}: {name} :: output_var; var bool: {name}_top;
                 constraint int_eq_reif({name}, {top}, {name}_top);"
            );
        }
        model += &format!(
            "constraint bool_lin_le([1,1,1,1,1,1], [a_top, b_top, c_top, d_top, e_top, f_top], 1);
             solve :: seq_search([int_search([a,b,c,d,e,f], {choice}, indomain_max)]) satisfy;"
        );
        assert!(solve("", &model).out.contains(first), "{choice}");
    }
}

#[test]
fn the_seed_decides_random_choices() {
    let model = "var 1..1000: x :: output_var;
                 solve :: int_search([x], input_order, indomain_random, complete) satisfy;";
    assert_eq!(solve("-r 1", model).out, solve("-r 1", model).out);
    assert_ne!(solve("-r 1", model).out, solve("-r -2", model).out);
}

#[test]
fn statistics_are_comments_and_the_log_goes_to_standard_error() {
    let run = solve("-s -v", &format!("{DIGIT} solve maximize x;"));
    for statistic in ["nodes=", "failures=", "solveTime=", "initTime=", "objective=5\n"] {
        assert!(run.ending().contains(&format!("%%%mzn-stat: {statistic}")), "{}", run.out);
    }
    assert!(run.out.ends_with("%%%mzn-stat-end\n"));
    let answer = Vec::from_iter(run.out.lines().filter(|line| !line.starts_with('%')));
    assert_eq!(answer, ["x = 5;", "----------", "=========="]);
    assert!(run.err.contains("1 variables"), "{}", run.err);
}

#[test]
fn a_time_limit_keeps_the_best_solution_and_claims_nothing() {
    assert_eq!(solve("-t 100", &endless("2..2", "satisfy")).out, UNKNOWN);
    let run = solve("-t 1000", &endless("1..2", "maximize x"));
    assert_eq!(run.out, ["x = 1;\n", SEPARATOR].concat());
}

#[cfg(unix)]
#[test]
fn a_slow_search_shows_solutions_at_once_and_stops_on_a_signal() {
    for (signal, goal) in [("INT", "maximize x"), ("TERM", "maximize x"), ("INT", "satisfy")] {
        let model = file(endless("1..2", goal));
        let mut command = Command::new(SOLVER);
        command.args(["-i", "-n", "9"]).arg(model.path()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        let mut text = String::new();
        out.read_line(&mut text).unwrap();

        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        out.read_to_string(&mut text).unwrap();
        assert_eq!(text, ["x = 1;\n", SEPARATOR].concat());
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn a_full_pipe_does_not_hold_off_the_time_limit_or_a_signal() {
    let model = file("var 1..1000000000000: x :: output_var; solve satisfy;");
    let children = [("", "500"), ("INT", "0"), ("TERM", "0")].map(|(signal, limit)| {
        let mut command = Command::new(SOLVER);
        command.args(["-a", "-t", limit]).arg(model.path()).stdout(Stdio::piped());
        (signal, command.spawn().unwrap())
    });
    for (signal, mut child) in children {
        if !signal.is_empty() {
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            sleep(Duration::from_millis(300));
            let kill = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        let has_ended = (0..600).any(|_| {
            sleep(Duration::from_millis(100));
            child.try_wait().unwrap().is_some()
        });
        drop(child.stdout.take());
        child.wait().unwrap();
        assert!(has_ended, "{signal}");
    }
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let model = file("var 1..1000000000000: x :: output_var; solve satisfy;");
    let mut command = Command::new(SOLVER);
    command.arg("-a").arg(model.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Run::from(child.wait_with_output().unwrap()).err, "");
}

#[test]
fn shards_that_belong_together_report_one_split() {
    let split = |shard: &str, most: u32| {
        let model = format!("var 1..{most}: x :: output_var; solve satisfy;");
        let run = attempt(&format!("-a -s --shard {shard}"), &model);
        run.out.lines().find(|line| line.starts_with("%%%mzn-stat: split=")).unwrap().to_owned()
    };
    assert_eq!(split("1/2", 9), split("2/2", 9));
    assert_ne!(split("1/2", 9), split("2/3", 9));
    assert_ne!(split("1/2", 9), split("2/2", 8));
}

#[test]
fn a_shard_outside_its_count_is_refused() {
    for shard in ["0/2", "3/2", "1/0", "1", "a/b"] {
        let run = attempt(&format!("-a --shard {shard}"), "solve satisfy;");
        assert!(run.code != Some(0) && run.err.contains("--shard"), "{shard}: {run:?}");
    }
}

#[test]
fn forcing_the_lanes_on_a_model_that_does_not_fit_is_an_error() {
    let run = attempt("-a --engine lanes", "var 1..1000: x :: output_var; solve satisfy;");
    assert!(run.code == Some(1) && run.err.contains("lanes cannot"), "{run:?}");
}

#[test]
fn a_gap_ends_an_optimisation_without_a_proof() {
    let model = "var 100..110: x :: output_var;
        solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    for (flags, best) in [("--gap 3", 107), ("--relative-gap 0.05", 105)] {
        assert_eq!(solve(flags, model).out, format!("x = {best};\n{SEPARATOR}"));
    }
    assert_eq!(solve("--gap 0.5", model).out, format!("x = 110;\n{SEPARATOR}{COMPLETE}"));
    assert!(attempt("--gap=-1", model).err.contains("expected a number from 0"));
    let log = attempt("-v --gap 3", model).err;
    let words = Vec::from_iter(log.split_whitespace()).join(" ");
    assert!(words.contains("s best 107 bound 110 gap 2.80% found by "), "{log}");
}

#[test]
fn a_goal_hierarchy_is_optimised_in_order() {
    let model = |goals: &str| {
        format!(
            "var 0..9: x :: output_var; var 0..9: y :: output_var; constraint int_lin_le([1, 1], [x, y], 12);
             solve :: goal_hierarchy([{goals}]) satisfy;"
        )
    };
    for (goals, [x, y]) in [
        ("int_max_goal(x), max_goal(y)", [9, 3]),
        ("max_goal(y), int_min_goal(4), min_goal(x)", [0, 9]),
    ] {
        assert_eq!(
            solve("", &model(goals)).out,
            format!("x = {x};\ny = {y};\n{SEPARATOR}{COMPLETE}")
        );
    }
    let log = solve("-v", &model("max_goal(x), max_goal(y)")).err;
    assert!(log.contains("best         9  bound         9") && !log.contains(" -"), "{log}");
    let wish = "var bool: b :: output_var; solve :: goal_hierarchy([sat_goal(b)]) satisfy;";
    assert_eq!(solve("", wish).out, format!("b = true;\n{SEPARATOR}{COMPLETE}"));
    assert!(solve("", &model("float_min_goal(1.5)")).err.contains("`float_min_goal` is no goal"));
}

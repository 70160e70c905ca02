//! Random models over every predicate, against brute force.
//!
//! `CSP_ROUNDS=100 cargo test -p csp-flatzinc differential` searches for longer.

mod generator;
mod oracle;

use std::collections::BTreeSet;

use fastrand::Rng;
use generator::{RandomModel, VARIABLES};
use oracle::{PREDICATES, Predicate, Values};

use crate::run::{COMPLETE, Run, UNSATISFIABLE, solve};

/// Calls `check` with models that feature each form of each predicate, alone and among others.
fn for_each_model(stream: u64, check: impl Fn(RandomModel, &mut Rng)) {
    let with_suffixes =
        |p: &'static Predicate| [""].iter().chain(p.suffixes).map(move |&suffix| (p, suffix));
    let forms: Vec<_> = PREDICATES.iter().flat_map(with_suffixes).collect();
    let rounds = std::env::var("CSP_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let mut rng = Rng::with_seed(stream);
    for round in 0..rounds {
        for &form in &forms {
            let mut model = RandomModel::new(rng.u64(..));
            let others = (0..[0, 1, 3][round % 3]).map(|_| forms[rng.usize(..forms.len())]);
            others.chain([form]).for_each(|(predicate, suffix)| model.add(predicate, suffix));
            check(model, &mut rng);
        }
    }
}

fn printed(run: &Run) -> Vec<Values> {
    let value = |line: &str| match line.split_once(" = ").unwrap().1.strip_suffix(';').unwrap() {
        "false" => 0,
        "true" => 1,
        number => number.parse().unwrap(),
    };
    run.solutions().iter().map(|solution| solution.lines().map(value).collect()).collect()
}

fn final_marker(solutions: usize) -> &'static str {
    if solutions == 0 { UNSATISFIABLE } else { COMPLETE }
}

/// Checks that `-a` prints each assignment of `shown` once, over all the runs together.
fn check_enumeration(mut model: RandomModel, shown: &[usize], runs: &[&str], rng: &mut Rng) {
    let annotation = if rng.bool() { model.annotation() } else { String::new() };
    let text = format!("{}solve {annotation} satisfy;", model.text(shown));
    let project = |solution: &Values| shown.iter().map(|&index| solution[index]).collect();
    let expected: BTreeSet<Values> = model.solutions().iter().map(project).collect();

    let mut found = Vec::new();
    for flags in runs {
        let run = solve(flags, &text);
        assert_eq!(run.ending(), final_marker(run.solutions().len()), "{flags}\n{text}");
        found.extend(printed(&run));
    }
    found.sort();
    let counts = (found.len(), expected.len());
    assert!(found.iter().eq(&expected), "(found, expected) = {counts:?} with {runs:?}\n{text}");
}

#[test]
fn all_solutions_match() {
    for_each_model(1, |model, rng| {
        let flags = rng.choice(["-a", "-a", "-a --engine event", "-a -p 2"]).unwrap();
        check_enumeration(model, &Vec::from_iter(0..VARIABLES), &[flags], rng);
    });
}

#[test]
fn each_assignment_of_the_output_variables_appears_once() {
    for_each_model(2, |model, rng| {
        let shown: Vec<_> = (0..VARIABLES).filter(|_| rng.bool()).collect();
        let runs: &[&str] = match rng.u8(..6) {
            0 => &["-a --shard 1/2", "-a --shard 2/2"],
            1 => &["-a -p 2"],
            2 => &["-n 100000"],
            _ => &["-a"],
        };
        check_enumeration(model, &shown, runs, rng);
    });
}

#[test]
fn first_solutions_and_optima_are_right() {
    for_each_model(3, |mut model, rng| {
        let objective = rng.usize(..4);
        let (goal, sign) = match rng.u8(..3) {
            0 => (format!("minimize v{objective}"), 1),
            1 => (format!("maximize v{objective}"), -1),
            _ => ("satisfy".to_owned(), 0),
        };
        let declarations = model.text(&Vec::from_iter(0..VARIABLES));
        let text = format!("{declarations}solve {} {goal};", model.annotation());
        let flags = rng.choice(["", "-i", "-f", "-i -f -r 7", "-i -p 2"]).unwrap();
        let (run, solutions) = (solve(flags, &text), model.solutions());

        let (found, context) = (printed(&run), format!("{flags}\n{text}\n{}", run.out));
        let cost = |solution: &Values| sign * solution[objective];
        assert!(found.iter().all(|solution| solutions.contains(solution)), "{context}");
        assert!(found.is_sorted_by(|a, b| cost(a) > cost(b)), "{context}");
        assert_eq!(found.last().map(cost), solutions.iter().map(cost).min(), "{context}");
        if sign != 0 || solutions.is_empty() {
            assert_eq!(run.ending(), final_marker(solutions.len()), "{context}");
        }
    });
}

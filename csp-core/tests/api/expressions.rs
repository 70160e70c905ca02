//! Nested expressions: their meaning, their size and their words.

use csp_core::setting::Setter;
use csp_core::trace::{Observer, Profile, Step};
use csp_core::*;

const DEPTH: usize = 100_000;

fn named<const N: usize>(
    model: &mut Model,
    names: [&str; N],
    domain: impl Into<Domain>,
) -> [IntVar; N] {
    let vars = model.int_vars(domain);
    vars.iter().zip(names).for_each(|(var, name)| model.set_name(var, name));
    vars
}

fn count_with(state: impl Fn(IntVar, IntVar) -> Condition) -> u64 {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..3);
    model.post(state(x, y));
    model.compile().unwrap().solver().count().value
}

#[test]
fn the_nearest_condition_around_a_missing_value_is_false() {
    assert_eq!(count_with(|x, y| (x / y).equals(1)), 2);
    assert_eq!(count_with(|x, y| (x / y).differs_from(1)), 4);
    assert_eq!(count_with(|x, y| !(x / y).equals(1)), 7);
    assert_eq!(count_with(|x, y| [5, 5].at(x).equals(5) | y.equals(0)), 7);
    assert_eq!(count_with(|x, y| y.equals(0).choose(0, x / y).equals(0)), 6);
    assert_eq!(count_with(|x, y| all_different([x / y, 9.into()]).into()), 6);
}

#[test]
fn a_global_constraint_is_a_condition() {
    assert_eq!(count_with(|x, y| !all_different([x, y])), 3);
    assert_eq!(count_with(|x, y| circuit([x, y]) | table([x, y], [[2, 2]])), 2);
    assert_eq!(count_with(|x, y| (x + all_different([x, y])).equals(2)), 3);
}

#[test]
fn a_solution_says_why_an_expression_has_no_value() {
    let mut model = Model::new();
    let zero = model.constant(0);
    let solution = model.compile().unwrap().solutions().next().unwrap();
    assert_eq!(solution.evaluate(7 / zero), Err(NoValue::DivisionByZero));
    assert_eq!(solution.evaluate([1].at(zero + 1)), Err(NoValue::OutOfRange));
    assert_eq!(solution.evaluate((zero + 2).pow(127)), Err(NoValue::Overflow));
    assert_eq!(solution.evaluate((zero + 2).pow(100)), Ok(1 << 100));
    assert_eq!(solution.evaluate(model.int_var(0..2)), Err(NoValue::Foreign));
}

#[test]
fn a_function_that_could_leave_the_range_of_a_variable_is_refused() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..1 << 40);
    let mut bounded = model.clone();
    model.post((x * y % 7).equals(3)).named("the rest");
    assert_eq!(
        model.compile().unwrap_err().to_string().split(':').next(),
        Some("the rest could overflow")
    );
    bounded.post((x * y).equals(35));
    assert_eq!(bounded.compile().unwrap().solver().count().value, 4);
}

/// Posts that the last of `DEPTH` steps from two variables has this value, and gives a solution.
fn deep(step: impl Fn(Expr, Expr) -> (Expr, Expr), value: i64) -> [i64; 2] {
    let mut model = Model::new();
    let (x, y) = (model.int_var(5..=6), model.int_var(2..=2));
    let (last, _) = (0..DEPTH).fold((x.into(), y.into()), |(a, b), _| step(a, b));
    model.post(last.clone().equals(value));
    assert!(model.to_string().len() < 10_000 && format!("{last:?}").len() < 10_000);
    let solution = model.compile().unwrap().solver().first().value.unwrap();
    assert_eq!(solution.value(last), value);
    [solution[x], solution[y]]
}

#[test]
fn a_sum_that_shares_its_parts_may_be_deep() {
    // It comes round every six steps, and after four the first is minus the second.
    assert_eq!(deep(|a, b| (b.clone(), b - a), -2)[1], 2);
}

#[test]
fn functions_that_share_their_parts_may_be_deep() {
    assert_eq!(deep(|e, y| (max_of([e.clone(), e - 1]), y), 6), [6, 2]);
    assert_eq!(deep(|e, y| ((e - &y).abs(), y), 1), [5, 2]);
}

#[test]
fn forty_rounds_of_fibonacci_are_one_short_equation() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..10);
    let (last, _) = (0..40).fold((Expr::from(x), Expr::from(y)), |(a, b), _| (b.clone(), a + b));
    model.post(last.equals(3 * 63_245_986 + 4 * 102_334_155));
    assert_eq!(model.to_string().lines().last(), Some("63245986·x0 + 102334155·x1 = 599074578"));
    assert_eq!(model.compile().unwrap().solutions().next().unwrap().values(), [3, 4]);
}

#[test]
fn a_model_prints_its_rules_as_they_were_written() {
    let mut model = Model::new();
    let [a, b, c] = named(&mut model, ["a", "b", "c"], 1..=9);
    let open = model.bool_var();
    model.set_name(open, "open");
    model.post((a - b).abs().at_least(5)).named("the line");
    model.post(a.equals(2 * b) | (b.equals(2 * a) & !open));
    model.post((a * (b + 1) % 3).equals(a.equals(c) + [4, 5].at(c)));
    model.post(!all_different([a, b, c]));
    model.post(open.implies((max_of([a, b]) - min_of([a, c])).at_most(2)));
    let expected = [
        "open is false or true",
        "the line: |a - b| ≥ 5",
        "a = 2·b or (b = 2·a and not open)",
        "(a·(b + 1)) % 3 = [a = c] + [4, 5][c]",
        "not (all_different(a, b, c))",
        "open only if max(a, b) ≤ min(a, c) + 2",
    ];
    assert_eq!(Vec::from_iter(model.to_string().lines().skip(3)), expected);
}

struct Lines(Vec<String>);

impl Observer for Lines {
    fn observe(&mut self, step: &Step<'_>) {
        self.0.push(step.to_string());
    }
}

#[test]
fn a_log_and_a_profile_speak_of_expressions_and_not_of_helpers() {
    let mut model = Model::new();
    let [a, b, c] = named(&mut model, ["a", "b", "c"], 1..=100);
    model.post((a - b).abs().at_least(95));
    model.post(((a - b).abs() + c).equals(100)).named("the total");
    let (mut lines, mut profile) = (Lines(Vec::new()), Profile::new());
    let problem = model.compile().unwrap();
    let best = problem.solver().observe(&mut lines).observe(&mut profile).maximize(a * c, |_| ());
    assert_eq!(best.unwrap().value.unwrap().values(), [100, 5, 5]);
    let has = |text: &str| lines.0.iter().any(|line| line.contains(text));
    assert!(
        has("c loses {6..100} by the total") && has("|a - b| is 95 or more by |a - b| ≥ 95"),
        "{:#?}",
        lines.0
    );
    assert!(has("a·c ≥ ") && !has("#") && !has("x3"), "{:#?}", lines.0);
    assert!(profile.rows().iter().any(|row| row.name == "|a - b| ≥ 95"), "{profile}");
}

#[test]
fn values_go_by_their_names() {
    let mut model = Model::new();
    let houses @ [ann, bob, cat] = named(&mut model, ["Ann", "Bob", "Cat"], 0..3);
    model.name_values(houses, (0..).zip(["red", "green", "blue"]));
    model.post(all_different(houses)).named("a colour each");
    model.post(bob.differs_from(2));
    let hint =
        Setter::new(&model, houses).unwrap().puzzle([(ann, 0)]).unwrap().walkthrough().unwrap();
    let why = model.explainer().given([(ann, 0)]).unwrap().why_not(cat, 1).unwrap();
    let mut lines = Lines(Vec::new());
    model.compile().unwrap().solver().observe(&mut lines).count();
    assert!(lines.0.contains(&"Bob loses {blue} by Bob ≠ blue".to_owned()), "{:#?}", lines.0);
    assert!(
        hint.to_string().contains("Cat is blue")
            && why.to_string().contains("Suppose Cat is green")
    );
    let spoken = hint.steps.iter().flat_map(|it| &it.deductions).map(|it| it.sentence.clone());
    let why = why.to_string();
    let steps = why.lines().map(|line| line[2..].to_owned());
    for sentence in spoken.chain(steps) {
        assert!(!sentence.contains(|it: char| it.is_ascii_digit()), "{sentence}");
    }
}

type Spelling = fn(&mut Model, IntVar, IntVar) -> Vec<Constraint>;

/// Each way to say that two cells are at least 3 apart.
const SPELLINGS: [Spelling; 7] = [
    |_, a, b| vec![(a - b).abs().at_least(3).into()],
    |_, a, b| vec![clause([(a + 3).at_most(b), (b + 3).at_most(a)])],
    |_, a, b| (-2..=2).map(|gap| a.differs_from(b + gap).into()).collect(),
    |_, a, b| vec![predicate([a, b], |[a, b]| a.abs_diff(b) >= 3)],
    |model, a, b| vec![clause([model.reify((a + 3).at_most(b)), model.reify((b + 3).at_most(a))])],
    |model, a, b| {
        let gap = model.int_var(0..9);
        vec![abs(a - b, gap), gap.at_least(3).into()]
    },
    |model, a, b| {
        let gap = model.define(a - b);
        vec![(gap * gap).at_least(9).into()]
    },
];

#[test]
fn a_grade_does_not_depend_on_how_a_rule_is_spelled() {
    let genres = SPELLINGS.map(|apart| {
        let mut model = Model::new();
        let cells: [_; 36] = model.int_vars(1..=6);
        for line in 0..6 {
            model.post(all_different(&cells[6 * line..][..6])).named(format!("row {line}"));
            model
                .post(all_different(cells.iter().skip(line).step_by(6)))
                .named(format!("column {line}"));
        }
        for (number, line) in [[0, 1, 7, 8], [15, 16, 22, 23], [24, 25, 31, 32]].iter().enumerate()
        {
            for pair in line.windows(2) {
                for rule in apart(&mut model, cells[pair[0]], cells[pair[1]]) {
                    model.post(rule).named(format!("line {number}"));
                }
            }
        }
        (Setter::new(&model, cells).unwrap(), cells)
    });
    let [(mut first, cells), others @ ..] = genres;
    let puzzles =
        [1, 2, 3].map(|seed| first.generator(cells).unwrap().seed(seed).generate().unwrap());
    for (spelling, (mut setter, cells)) in (1..).zip(others) {
        for puzzle in &puzzles {
            let clues = puzzle.clues.iter().map(|&(var, value)| (cells[var.index()], value));
            let expected = first.puzzle(puzzle.clues.clone()).unwrap().grade().unwrap();
            let grade = setter.puzzle(clues).unwrap().grade().unwrap();
            assert_eq!(grade, expected, "spelling {spelling}");
        }
    }
    let told = first.puzzle(puzzles[0].clues.clone()).unwrap().walkthrough().unwrap().to_string();
    assert!(told.contains("| ≥ 3, so "), "{told}");
}

#[test]
fn functions_of_named_values_and_globals_of_two_lists_read_well() {
    let mut model = Model::new();
    let doors @ [a, b, c] = named(&mut model, ["a", "b", "c"], 0..3);
    let [n] = named(&mut model, ["n"], 0..3);
    model.name_values(doors, (0..).zip(["red", "green", "blue"]));
    model.post(csp_core::count_of(doors, 1).equals(n));
    model.post(csp_core::At::at(&doors[..], n).differs_from(2));
    model.post(csp_core::lex_less([a, b], [b, c]).implies(n.equals(0)));
    model.post(all_different(doors).choose(n, 0).at_most(1));
    let text = model.to_string();
    let expected = [
        "count([a, b, c], green) = n",
        "[a, b, c][n] ≠ blue",
        "not (lex_less([a, b], [b, c])) or n = 0",
        "(if all_different(a, b, c) then n else 0) ≤ 1",
    ];
    assert_eq!(Vec::from_iter(text.lines().skip(4)), expected);

    model.post(a.greater_than(b));
    let why = model.explainer().given([(a, 0)]).unwrap().conflict().unwrap().to_string();
    assert!(why.contains("this cannot hold when a is red"), "{why}");
}

#[test]
fn a_conflict_in_a_very_deep_expression_is_named_without_steps() {
    let mut model = Model::new();
    let [x, y] = named(&mut model, ["x", "y"], 0..4);
    let deep = (0..3000).fold(csp_core::Expr::from(x), |it, _| (it - y).abs());
    model.post(deep.at_least(1)).named("deep");
    let why = model.explainer().given([(x, 0), (y, 0)]).unwrap().conflict().unwrap().to_string();
    assert!(why.contains("deep") && !why.contains("Why"), "{why}");
}

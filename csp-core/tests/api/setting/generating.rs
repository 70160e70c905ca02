use std::time::Duration;

use csp_core::setting::{Generated, Impasse, Setter, Technique};
use csp_core::{CancelHandle, Error, IntVar, Model, Status};
use fastrand::Rng;

use super::futoshiki::Futoshiki;
use crate::case::{Row, restricted};
use crate::random::{Trial, check, mixed, some_of};

/// The different answers among the solutions that have these clues.
pub fn answers(solutions: &[Row], answer: &[IntVar], clues: &[(IntVar, i64)]) -> Vec<Row> {
    let fits = |row: &&Row| clues.iter().all(|&(var, value)| row[var.index()] == value);
    let mut answers = restricted(&Vec::from_iter(solutions.iter().filter(fits).cloned()), answer);
    answers.dedup();
    answers
}

#[test]
fn a_puzzle_of_any_model_has_one_answer_and_no_clue_to_spare() {
    check(300, mixed, |Trial { mut rng, case, expected, .. }| {
        let answer = some_of(&mut rng, &case.vars);
        let mut setter = Setter::new(&case.model, &answer).unwrap();
        let generator = setter.generator(&case.vars).unwrap().seed(rng.u64(..));
        // With a ceiling on the grade, it takes clues away by another method.
        let made = if rng.bool() { generator.grades(..1e9) } else { generator }.generate();
        if expected.is_empty() {
            return assert_eq!(made.unwrap_err(), Impasse::NoSolution);
        }
        let Generated { clues, solution, is_minimal, is_in_range, .. } = made.unwrap();
        assert!(is_minimal && is_in_range);
        assert_eq!(
            answers(&expected, &answer, &clues),
            restricted(&[solution.values().into()], &answer)
        );
        for place in 0..clues.len() {
            let others = [&clues[..place], &clues[place + 1..]].concat();
            assert!(answers(&expected, &answer, &others).len() > 1);
        }
    });
}

fn genre() -> (Setter, Vec<IntVar>) {
    let genre = Futoshiki::new(5, &mut Rng::with_seed(3));
    (genre.setter(), genre.case.vars)
}

#[test]
fn the_seed_alone_picks_the_puzzle() {
    let (mut setter, cells) = genre();
    let mut clues = |seed| setter.generator(&cells).unwrap().seed(seed).generate().unwrap().clues;
    let [first, other, again] = [1, 2, 1].map(&mut clues);
    assert!(first == again && first != other);
}

#[test]
fn groups_go_together_and_kept_clues_stay() {
    let (mut setter, cells) = genre();
    for seed in 0..5 {
        let mut generator = setter.generator(&cells).unwrap().seed(seed).keep([cells[0]]).unwrap();
        for place in 0..12 {
            generator = generator.together([cells[place], cells[24 - place]]).unwrap();
        }
        let made = generator.generate().unwrap();
        let shown: Vec<_> = cells.iter().map(|&cell| made.clue(cell).is_some()).collect();
        assert!(shown[0] && shown.iter().eq(shown.iter().rev()) && made.clues.len() < 12);
        assert!(setter.puzzle(made.clues).unwrap().grade().is_ok());
    }
}

#[test]
fn a_last_resort_is_shown_only_if_the_other_clues_would_not_do() {
    let mut model = Model::new();
    let [a, b] = model.int_vars(1..=3);
    let total = model.define(a + b);
    let mut setter = Setter::new(&model, [a, b]).unwrap();
    let mut generator = setter.generator([total]).unwrap().last_resort([a, b]).unwrap();
    for made in (0..20).map(|_| generator.generate().unwrap()) {
        assert_eq!(made.clues.len(), if [2, 6].contains(&made.solution[total]) { 1 } else { 2 });
        assert!(made.clue(total).is_some());
    }
    let mut generator = setter.generator([total]).unwrap().drawn_with([a.equals(2)]).unwrap();
    assert_eq!(generator.generate().unwrap_err(), Impasse::Ambiguous);
    // A later draft might have had one solution, so only the limit is known to be the cause.
    let late = generator.time_limit(Duration::from_millis(50)).generate();
    assert_eq!(late.unwrap_err(), Impasse::Stopped(Status::TimeLimit));
}

#[test]
fn a_range_is_met_or_the_nearest_puzzle_says_that_it_is_not() {
    let (mut setter, cells) = genre();
    for range in [1.0..2.0, 4.0..6.0, 9.0..1e9] {
        let made = setter.generator(&cells).unwrap().grades(range.clone()).generate().unwrap();
        let grade = setter.puzzle(made.clues).unwrap().grade().unwrap();
        assert!(made.is_in_range && made.grade == Some(grade) && range.contains(&grade.value));
    }

    let mut model = Model::new();
    let [a, b] = model.int_vars(1..=3);
    model.post(a.less_than(b));
    let mut setter = Setter::new(&model, [a, b]).unwrap();
    let made = setter.generator([a, b]).unwrap().grades(100.0..).generate().unwrap();
    assert!(!made.is_in_range && made.grade.unwrap().value == 0.5 && made.clues.len() == 1);
}

#[test]
fn under_a_ceiling_each_clue_is_needed_to_stay_there() {
    use Technique::*;
    let (mut setter, cells) = genre();
    for (seed, hardest) in
        (0..12).zip([OneRule, Elimination, Combinations, Trial].into_iter().cycle())
    {
        let generator = setter.generator(&cells).unwrap().seed(seed);
        let Generated { clues, grade, .. } =
            generator.techniques(OneRule..=hardest).generate().unwrap();
        assert_eq!(setter.puzzle(clues.clone()).unwrap().grade().ok(), grade);
        assert!(grade.unwrap().hardest <= hardest);
        for place in 0..clues.len() {
            let others = [&clues[..place], &clues[place + 1..]].concat();
            assert!(!setter.puzzle(others).unwrap().grade().is_ok_and(|it| it.hardest <= hardest));
        }
    }
}

#[test]
fn limits_and_foreign_variables_are_reported() {
    let (mut setter, cells) = genre();
    let late = setter.generator(&cells).unwrap().time_limit(Duration::ZERO).generate();
    assert_eq!(late.unwrap_err(), Impasse::Stopped(Status::TimeLimit));
    let handle = CancelHandle::default();
    handle.cancel();
    let cancelled = setter.puzzle::<IntVar>([]).unwrap().cancel_on(&handle).hint();
    assert_eq!(cancelled, Err(Impasse::Stopped(Status::Cancelled)));
    assert!(setter.generator(&cells).unwrap().generate().unwrap().is_minimal);

    let foreign = Model::new().int_var(0..=1);
    assert!(matches!(setter.generator([foreign]), Err(Error::ForeignVariable { .. })));
    assert!(matches!(setter.puzzle([(foreign, 1)]), Err(Error::ForeignVariable { .. })));
}

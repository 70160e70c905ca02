//! Every line of every step follows from just the rules and the places that it cites.

use std::collections::{BTreeSet, HashMap};

use csp_core::setting::{Deduction, Impasse, Technique, Walkthrough};
use csp_core::{Domain, Engine, IntVar, Model, Solution, any_of};
use csp_puzzles::{CellAnswer, Difficulty, GENRES, Genre, Puzzle, PuzzleModel, Tutor, Verdict};
use fastrand::Rng;
use serde_json::json;

use crate::boards;

/// By variable: what the lines so far have left of it.
type Known = HashMap<IntVar, Domain>;

struct Replay<'a> {
    model: &'a Model,
    /// The variables of the answer that the board does not show. No line may presume their values.
    blanks: BTreeSet<IntVar>,
}

impl Replay<'_> {
    fn line(&self, line: &Deduction, known: &mut Known) {
        let Deduction { premises, conclusions, consequences, sentence, .. } = line;
        assert!(sentence.chars().count() <= 200, "too long: {sentence}");
        let is_nameless =
            |word: &str| word.strip_prefix('x').is_some_and(|it| it.starts_with(char::is_numeric));
        assert!(
            !sentence.split(' ').any(|it| is_nameless(it) || it == "node" || it.starts_with('#')),
            "{sentence}"
        );
        if let Some((var, value)) = line.supposition {
            let mut supposed = known.clone();
            supposed.insert(var, [value].into());
            consequences.iter().for_each(|it| self.line(it, &mut supposed));
            assert!(consequences.last().unwrap().conclusions.is_empty(), "no dead end: {sentence}");
            assert!(
                conclusions.iter().all(|it| it.0 == var && !it.1.contains(value)),
                "{sentence}"
            );
        } else if line.technique != Technique::Search {
            let mut cited = self.model.with_only(&line.constraints);
            for (var, left) in premises {
                let is_told = known
                    .get(var)
                    .map_or(!self.blanks.contains(var), |it| it.difference(left).is_empty());
                assert!(is_told, "a premise was not shown: {sentence}");
                cited.post(var.is_in(left));
            }
            // What a variable had lost before is no part of the claim.
            let escapes = |(var, left): &(IntVar, Domain)| match known.get(var) {
                Some(before) => var.is_in(before.difference(left)),
                None => !var.is_in(left),
            };
            if !conclusions.is_empty() {
                cited.post(any_of(conclusions.iter().map(escapes)));
            }
            let problem = cited.compile().unwrap();
            assert!(
                problem.solver().engine(Engine::Learning).unwrap().first().value.is_none(),
                "wrong: {sentence}"
            );
        }
        known.extend(conclusions.iter().cloned());
    }
}

/// Gives the techniques that it needs, unless it has no solution.
fn replay(puzzle: &Puzzle) -> Option<BTreeSet<Technique>> {
    let model = puzzle.model().unwrap();
    let mut tutor = Tutor::new(puzzle, &model).unwrap();
    let Ok(Walkthrough { steps, solution, .. }) = tutor.steps(&puzzle.marks) else {
        assert_eq!(model.solve().unwrap(), Verdict::None);
        return None;
    };
    let mut known = givens(puzzle, &model, &solution);
    let replay = Replay {
        model: model.model(),
        blanks: model.cells().iter().chain(model.edges()).copied().flatten().collect(),
    };
    let mut marks = puzzle.marks.clone();
    for step in &steps {
        step.deductions.iter().for_each(|it| replay.line(it, &mut known));
        tutor.enter(step, &mut marks);
    }
    let shared = model.candidates().unwrap().unwrap();
    assert_eq!(marks.edges, shared.edges, "{}", puzzle.picture());
    for (cell, var) in model.cells().iter().enumerate() {
        assert_eq!(
            var.and_then(|it| known.get(&it)?.value()),
            shared.cells[cell],
            "{}",
            puzzle.picture()
        );
    }
    Some(steps.iter().map(|it| it.technique).collect())
}

/// The digits and stones that the board shows.
fn givens(puzzle: &Puzzle, model: &PuzzleModel, solution: &Solution) -> Known {
    let is_given = |cell: usize| match puzzle.genre.cells {
        CellAnswer::Digits => puzzle.board.number(cell).is_some(),
        kind => kind == CellAnswer::Stones && puzzle.board.clues[cell].is_some(),
    };
    let vars =
        puzzle.board.cells().filter(|&it| is_given(it)).filter_map(|cell| model.cells()[cell]);
    vars.map(|var| (var, [solution[var]].into())).collect()
}

fn example(genre: &Genre) -> Puzzle {
    Puzzle::open(&genre.example_link()).unwrap()
}

#[test]
fn each_example_is_reasoned_out() {
    for genre in GENRES {
        assert!(!replay(&example(genre)).unwrap().contains(&Technique::Search), "{}", genre.title);
    }
}

#[test]
fn the_steps_of_random_boards_decide_just_what_all_solutions_share() {
    let (mut rng, mut techniques) = (Rng::with_seed(3), BTreeSet::new());
    for genre in GENRES {
        let boards =
            (0..200).map(|_| boards::random(genre, (4, 4), rng.u32(2..6), rng.i64(2..5), &mut rng));
        let is_solvable = |it: &Puzzle| it.model().unwrap().solve().unwrap() != Verdict::None;
        techniques.extend(boards.filter(is_solvable).take(4).flat_map(|it| replay(&it).unwrap()));
    }
    assert!(techniques.len() >= 6, "{techniques:?}");
}

#[test]
fn a_killer_is_solved_by_its_totals() {
    let cage = |total: u8, cells: &[&str]| json!({"value": total.to_string(), "cells": cells});
    let cages = [cage(10, &["R1C1", "R1C2", "R1C3"]), cage(14, &["R2C1", "R2C2", "R2C3", "R3C3"])];
    let puzzle = json!({"size": 6, "grid": vec![vec![json!({}); 6]; 6], "killercage": cages});
    let puzzle = Puzzle::open(&puzzle.to_string()).unwrap();
    assert!(replay(&puzzle).unwrap().contains(&Technique::Totals));
    let step = Tutor::new(&puzzle, &puzzle.model().unwrap())
        .unwrap()
        .hint(&puzzle.marks)
        .unwrap()
        .unwrap();
    assert_eq!(
        step.to_string(),
        "r3c3 is 3.\n    the 10 cage at r1c1, the 14 cage at r2c1 and box 1 give r3c3 = 3: r3c3 must be 3."
    );
}

#[test]
fn following_the_hints_solves_each_example() {
    for genre in GENRES {
        let (puzzle, model) = (example(genre), example(genre).model().unwrap());
        let (mut tutor, mut marks) = (Tutor::new(&puzzle, &model).unwrap(), puzzle.marks.clone());
        while let Some(step) = tutor.hint(&marks).unwrap() {
            let before = marks.clone();
            tutor.enter(&step, &mut marks);
            assert_ne!(marks, before, "{step}");
        }
        let Verdict::Unique(answer) = model.solve().unwrap() else { panic!("{}", genre.title) };
        let has_digits = genre.cells == CellAnswer::Digits;
        let drawn = |marks: &[Option<i64>]| Vec::from_iter(marks.iter().map(|it| it.unwrap_or(0)));
        assert!(has_digits || drawn(&marks.edges) == drawn(&answer.edges), "{}", genre.title);
        let is_right = |cell: usize| {
            drawn(&marks.cells)[cell] == drawn(&answer.cells)[cell]
                || puzzle.board.clues[cell].is_some()
        };
        assert!(puzzle.board.cells().all(is_right), "{}", genre.title);
    }
}

#[test]
fn a_wrong_mark_is_named_but_half_of_a_double_bridge_is_none() {
    let puzzle = Puzzle::open("hashi/3/1/2g2").unwrap();
    let (mut tutor, mut marks) =
        (Tutor::new(&puzzle, &puzzle.model().unwrap()).unwrap(), puzzle.marks.clone());
    marks.edges.fill(Some(1));
    assert_eq!(tutor.hint(&marks).unwrap().unwrap().sentence, "r1c1-r1c3 is 2.");
    marks.edges = vec![Some(2), None];
    assert_eq!(tutor.hint(&marks).unwrap().unwrap().sentence, "r1c1-r1c3 is 2.");
    marks.edges.fill(Some(0));
    let mistake = tutor.hint(&marks).unwrap_err();
    assert!(matches!(mistake, Impasse::Mistakes { .. }));
    assert_eq!(mistake.to_string(), "r1c1-r1c3 is wrong");
}

#[test]
fn sudokus_range_from_easy_to_fiendish() {
    let word = |digits: &str| {
        let puzzle = Puzzle::open(digits).unwrap();
        puzzle.difficulty(&Tutor::new(&puzzle, &puzzle.model().unwrap()).unwrap().grade().unwrap())
    };
    let easy = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    assert_eq!([easy, hard].map(word), [Difficulty::Easy, Difficulty::Fiendish]);
}

#[test]
fn a_board_is_solved_without_its_crosses_but_not_with_a_stray_line() {
    for genre in GENRES {
        let (puzzle, model) = (example(genre), example(genre).model().unwrap());
        let Verdict::Unique(mut marks) = model.solve().unwrap() else { panic!("{}", genre.title) };
        let empties = marks.cells.iter_mut().filter(|_| genre.cells != CellAnswer::Stones);
        empties.chain(&mut marks.edges).for_each(|it| *it = it.filter(|&value| value > 0));
        let mut tutor = Tutor::new(&puzzle, &model).unwrap();
        assert_eq!(tutor.hint(&marks), Ok(None), "{}", genre.title);
        assert_eq!(tutor.steps(&marks).unwrap().steps, [], "{}", genre.title);
    }
    let puzzle = Puzzle::open("hashi/2/2/11h").unwrap();
    let mut marks = puzzle.marks.clone();
    marks.edges[..2].fill(Some(1));
    let mistake = Tutor::new(&puzzle, &puzzle.model().unwrap()).unwrap().hint(&marks).unwrap_err();
    assert_eq!(mistake.to_string(), "r2c1-r2c2 is wrong");
}

#[test]
fn centre_marks_can_be_wrong_and_corner_marks_cannot() {
    let hint = |key: &str| {
        let mut grid = vec![vec![json!({}); 4]; 4];
        (0..3).for_each(|at| grid[0][at] = json!({"value": at + 1, "given": true}));
        grid[0][3] = json!({key: [1, 2]});
        let puzzle = Puzzle::open(&json!({"size": 4, "grid": grid}).to_string()).unwrap();
        Tutor::new(&puzzle, &puzzle.model().unwrap()).unwrap().hint(&puzzle.marks)
    };
    assert_eq!(hint("cornerPencilMarks").unwrap().unwrap().sentence, "r1c4 is 4.");
    let mistake = hint("centerPencilMarks").unwrap_err().to_string();
    assert_eq!(mistake, "r1c4 is wrong: the pencil marks leave out a digit that is needed");
}

//! New puzzles, reviews and booklets. Each job's answer is the value and the impasse, of which one is `None`.

use std::ops::ControlFlow;

use csp_core::Progress;
use csp_puzzles::{Booklet, Difficulty, Generator, Genre, Symmetry, Verdict};
use pyo3::prelude::*;

use super::Puzzle;
use crate::errors::{named, puzzle_error};
use crate::job::{Job, parcel};
use crate::options::seconds;
use crate::setting::answers::either;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    genre: String,
    size: Option<(usize, usize)>,
    rules: Vec<String>,
    difficulty: Option<String>,
    symmetry: Option<String>,
    count: usize,
    seed: u64,
    threads: usize,
    time_limit: Option<f64>,
}

/// One that holds all its clues.
fn link(puzzle: &csp_puzzles::Puzzle) -> PyResult<String> {
    puzzle.write(puzzle.link_format()).map_err(puzzle_error)
}

/// Before that comes the link of each new puzzle, with whether it is as hard as was asked.
#[pyfunction]
pub fn generate(py: Python<'_>, draft: Option<&Puzzle>, order: Order) -> PyResult<Job> {
    let generator = match draft {
        Some(draft) => Generator::finishing(&draft.0),
        None => Genre::named(&order.genre).and_then(|genre| {
            let (height, width) = order.size.unwrap_or((genre.usual_side(), genre.usual_side()));
            Generator::new(genre, height, width)
        }),
    };
    let mut generator = generator.and_then(|it| it.rules(&order.rules)).map_err(puzzle_error)?;
    if let Some(word) = &order.difficulty {
        generator = generator.difficulty(named("difficulty", word, &Difficulty::NAMES)?);
    }
    if let Some(name) = &order.symmetry {
        generator =
            generator.symmetry(named("symmetry", name, &Symmetry::NAMES)?).map_err(puzzle_error)?;
    }
    let generator =
        order.time_limit.map(seconds).into_iter().fold(generator, Generator::time_limit);
    let generator = generator.seed(order.seed).threads(order.threads);
    Job::start(py, false, Progress::new(), move |outbox| {
        let mut made = Vec::new();
        let ending = generator.cancel_on(&outbox.cancel).series(|puzzle| {
            made.push(puzzle);
            if made.len() < order.count {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let links = made.iter().map(|it| Ok((link(&it.puzzle)?, it.is_as_hard)));
        Ok(parcel((links.collect::<PyResult<Vec<_>>>()?, either(ending.map(parcel)))))
    })
}

/// Whether it is unique, its spare clues, and each settling clue with the link that has it.
#[pyfunction]
pub fn review(py: Python<'_>, puzzle: &Puzzle, time_limit: Option<f64>) -> PyResult<Job> {
    let puzzle = puzzle.0.clone();
    Job::start(py, false, Progress::new(), move |outbox| {
        let review = match puzzle.review(time_limit.map(seconds), &outbox.cancel) {
            Ok(review) => review,
            Err(impasse) => return Ok(either(Err(impasse))),
        };
        let settling = review.settling.into_iter().map(|(name, it)| Ok((name, link(&it)?)));
        let is_unique = matches!(review.verdict, Verdict::Unique(_));
        Ok(either(Ok(parcel((is_unique, review.spare, settling.collect::<PyResult<Vec<_>>>()?)))))
    })
}

#[pyfunction]
pub fn booklet(py: Python<'_>, puzzles: Vec<PyRef<'_, Puzzle>>) -> PyResult<Job> {
    let puzzles = Vec::from_iter(puzzles.iter().map(|it| it.0.clone()));
    Job::start(py, false, Progress::new(), move |outbox| {
        let mut booklet = Booklet::default();
        let added = puzzles.iter().try_for_each(|it| booklet.add(it, None, &outbox.cancel));
        Ok(either(added.map(|()| parcel(booklet.page()))))
    })
}

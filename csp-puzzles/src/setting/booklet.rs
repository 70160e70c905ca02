//! Puzzles as pages to print.

use std::collections::BTreeMap;

use csp_core::CancelHandle;
use csp_core::setting::Impasse;
use csp_core::setting::booklet::{Booklet, Exercise};

use crate::deadline::Deadline;
use crate::difficulty::Difficulty;
use crate::model::Verdict;
use crate::puzzle::Puzzle;
use crate::tutor::Tutor;

const STYLE: &str = "
  svg { display: block; max-width: 170mm; height: auto; zoom: 0.72; }
  #answers svg { zoom: 0.45; }";

/// By [`Difficulty`].
const MEANINGS: [&str; 5] = [
    "Quicker than most",
    "About as hard as most",
    "Up to twice as hard as most",
    "Up to four times as hard as most",
    "Harder still",
];

/// An HTML page with the rules, the puzzles from the easiest with their grades, and the answers at the back.
///
/// # Errors
///
/// If a puzzle has not just one solution.
pub fn booklet<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Result<String, Impasse> {
    let (mut genres, mut exercises, mut words) =
        (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Vec::new());
    for puzzle in puzzles {
        let model = puzzle.stated()?;
        let solution = match model.verdict_within(Deadline::after(None), &CancelHandle::new())? {
            Verdict::Unique(solution) => solution,
            Verdict::None => return Err(Impasse::NoSolution),
            _ => return Err(Impasse::Ambiguous),
        };
        let grade = Tutor::new(puzzle, &model).expect("it has been solved").grade()?;
        let (word, Puzzle { genre, board, .. }) = (puzzle.difficulty(&grade), puzzle);
        let option = genre.option.filter(|_| board.has_option).map(|it| it.1);
        let further = option.into_iter().chain(board.variants.iter().map(|it| it.summary()));
        let rules = genres.entry(genre.title).or_default();
        for rule in [genre.summary].into_iter().chain(further) {
            rules.extend(Some(rule).filter(|it| !rules.contains(it)));
        }
        words.push(word);
        exercises.push(Exercise {
            grade: grade.value,
            word: word.to_string(),
            puzzle: puzzle.picture_of(&genre.blank_marks(board)).svg(),
            answer: puzzle.picture_of(&solution).svg(),
        });
    }
    exercises.sort_by(|a, b| a.grade.total_cmp(&b.grade));
    let key = Difficulty::NAMES.into_iter().zip(MEANINGS).filter(|it| words.contains(&it.0.1));
    let label = |title| if genres.len() > 1 { format!("{title}: ") } else { String::new() };
    let rules = Vec::from_iter(genres.iter().map(|(title, rules)| label(title) + &rules.join(" ")));
    let booklet = Booklet {
        title: Vec::from_iter(genres.keys().copied()).join(", "),
        rules: rules.join(" "),
        words: "compares it with published puzzles of its kind and size",
        key: key.map(|((word, _), meaning)| (word.into(), meaning.into())).collect(),
        style: STYLE.into(),
        exercises,
    };
    Ok(booklet.page())
}

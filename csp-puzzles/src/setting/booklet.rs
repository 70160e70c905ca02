//! Puzzles as pages to print.

use std::collections::BTreeMap;
use std::time::Duration;

use csp_core::CancelHandle;
use csp_core::setting::Impasse;
use csp_core::setting::booklet::{self, Exercise};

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

/// Puzzles to print, with their rules, grades and answers.
#[derive(Debug, Default)]
pub struct Booklet {
    /// By the title of a genre.
    rules: BTreeMap<&'static str, Vec<&'static str>>,
    exercises: Vec<Exercise>,
}

impl Booklet {
    /// Solves and grades a puzzle, and adds it.
    ///
    /// # Errors
    ///
    /// If it has not just one solution, or a limit is reached. The booklet is then as it was.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        time_limit: Option<Duration>,
        cancel: &CancelHandle,
    ) -> Result<(), Impasse> {
        let (deadline, model) = (Deadline::after(time_limit), puzzle.stated()?);
        let solution = match model.verdict_within(deadline, cancel)? {
            Verdict::Unique(solution) => solution,
            Verdict::None => return Err(Impasse::NoSolution),
            _ => return Err(Impasse::Ambiguous),
        };
        let tutor = Tutor::new(puzzle, &model).expect("it has been solved").cancel_on(cancel);
        let grade = deadline.limit(tutor, Tutor::time_limit).grade()?;
        let Puzzle { genre, board, .. } = puzzle;
        let rules = self.rules.entry(genre.title).or_default();
        for rule in puzzle.summaries() {
            rules.extend(Some(rule).filter(|it| !rules.contains(it)));
        }
        self.exercises.push(Exercise {
            grade: grade.value,
            word: puzzle.difficulty(&grade).to_string(),
            puzzle: puzzle.picture_of(&genre.blank_marks(board)).svg(),
            answer: puzzle.picture_of(&solution).svg(),
        });
        Ok(())
    }

    /// How many puzzles it has.
    pub fn count(&self) -> usize {
        self.exercises.len()
    }

    /// An HTML page with the rules, the puzzles from the easiest, and the answers at the back.
    pub fn page(self) -> String {
        let Self { rules: genres, mut exercises } = self;
        exercises.sort_by_cached_key(|it| (it.grade * 1e6) as usize);
        let is_used = |word| exercises.iter().any(|it| it.word == word);
        let key = Difficulty::NAMES.into_iter().zip(MEANINGS).filter(|it| is_used(it.0.0));
        let label = |title| if genres.len() > 1 { format!("{title}: ") } else { String::new() };
        let rules =
            Vec::from_iter(genres.iter().map(|(title, rules)| label(title) + &rules.join(" ")));
        let booklet = booklet::Booklet {
            title: Vec::from_iter(genres.keys().copied()).join(", "),
            rules: rules.join(" "),
            words: "compares it with published puzzles of its kind and size",
            key: key.map(|((word, _), meaning)| (word.into(), meaning.into())).collect(),
            style: STYLE.into(),
            exercises,
        };
        booklet.page()
    }
}

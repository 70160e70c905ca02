//! New puzzles, drafts, reviews and booklets.

use csp_core::CancelHandle;
use csp_core::setting::Impasse;
use csp_puzzles::{
    Booklet, Difficulty, GENRES, Generator, Genre, Marks, Puzzle, Symmetry, Tutor, Verdict,
};

use crate::checkers;

fn small(name: &str) -> Generator {
    Generator::new(Genre::named(name).unwrap(), 6, 6).unwrap().seed(1)
}

/// Of the puzzle that its link gives.
fn only_solution(puzzle: &Puzzle) -> Marks {
    let link = puzzle.write(puzzle.link_format()).unwrap();
    match Puzzle::open(&link).unwrap().model().unwrap().solve().unwrap() {
        Verdict::Unique(only) => only,
        _ => panic!("{link}"),
    }
}

#[test]
fn each_genre_makes_a_puzzle_whose_one_solution_its_checker_accepts() {
    for genre in GENRES {
        let name = genre.names[0];
        let puzzle = small(name).generate().expect(name).puzzle;
        let Marks { cells, edges, .. } = only_solution(&puzzle);
        let answer = if checkers::is_on_edges(name) { edges } else { cells };
        let answer = Vec::from_iter(answer.iter().map(|it| it.unwrap_or(0)));
        assert!(checkers::accepts(name, &puzzle.board, &answer), "{name}");
    }
}

#[test]
fn a_maze_has_its_ends_anywhere_or_where_a_draft_has_them() {
    let genre = Genre::named("nurimaze").unwrap();
    let mut draft = Puzzle::blank(genre, 8, 10).unwrap();
    draft.board.clues.rotate_right(25);
    draft.board.clues.swap(25, 56);
    for seed in 1..=4 {
        let new = Generator::new(genre, 8, 10).unwrap().seed(seed).generate().unwrap().puzzle;
        only_solution(&new);
        let made = Generator::finishing(&draft).unwrap().seed(seed).generate().unwrap().puzzle;
        only_solution(&made);
        for (cell, end) in draft.board.clued() {
            let alike = made.board.clued().filter(|it| it.1 == end).map(|it| it.0);
            assert_eq!(Vec::from_iter(alike), [cell]);
        }
    }
}

#[test]
fn a_sudoku_has_each_further_rule_that_is_asked_for() {
    for name in Generator::rule_names() {
        let puzzle = small("sudoku").rules([name]).unwrap().generate().expect(name).puzzle;
        only_solution(&puzzle);
        assert!(puzzle.rules().len() > 1, "{name}");
    }
    let rules =
        small("sudoku").rules(["killer", "thermo"]).unwrap().generate().unwrap().puzzle.rules();
    assert!(["cage", "thermometer"].iter().all(|word| rules.iter().any(|it| it.contains(word))));
    let killer = small("sudoku").rules(["killer"]).unwrap().generate().unwrap().puzzle;
    assert_eq!(killer.board.clued().count(), 0);
}

#[test]
fn clues_are_symmetric_in_each_genre_that_allows_it() {
    let mut allowed = 0;
    for generator in
        GENRES.iter().filter_map(|it| small(it.names[0]).symmetry(Symmetry::HalfTurn).ok())
    {
        let puzzle = generator.generate().unwrap().puzzle;
        let pattern = puzzle.board.clues.iter().map(Option::is_some);
        assert!(pattern.clone().eq(pattern.rev()), "{}", puzzle.genre.title);
        only_solution(&puzzle);
        allowed += 1;
    }
    assert!(allowed > 10);
}

#[test]
fn a_puzzle_has_the_difficulty_that_is_asked_for() {
    for wanted in [Difficulty::Easy, Difficulty::Hard] {
        let made = small("slither").difficulty(wanted).generate().unwrap();
        let grade =
            Tutor::new(&made.puzzle, &made.puzzle.model().unwrap()).unwrap().grade().unwrap();
        assert_eq!((made.puzzle.difficulty(&grade), made.is_as_hard), (wanted, true));
    }
}

#[test]
fn a_draft_keeps_all_that_it_has() {
    for name in
        ["slither", "mashu", "akari", "heyawake", "sudoku", "tapa", "skyscrapers", "fillomino"]
    {
        let mut draft = small(name).generate().unwrap().puzzle;
        draft
            .board
            .clues
            .iter_mut()
            .step_by(2)
            .filter(|_| name != "akari")
            .for_each(|it| *it = None);
        let made = Generator::finishing(&draft).unwrap().generate().expect(name).puzzle;
        only_solution(&made);
        assert!(
            draft.board.clued().all(|(cell, clue)| made.board.clues[cell].as_ref() == Some(clue)),
            "{name}"
        );
        assert!(
            draft.board.borders.iter().zip(&made.board.borders).all(|(old, new)| old <= new),
            "{name}"
        );
    }
    let broken = Generator::finishing(&Puzzle::open("sudoku/4/4/11t").unwrap()).unwrap();
    assert_eq!(broken.generate().unwrap_err(), Impasse::NoSolution);
}

#[test]
fn a_board_is_built_around_a_draft_that_has_no_solution_yet() {
    for link in [
        "nurikabe/6/6/7zp5j",
        "shikaku/6/6/4zn6l",
        "hashi/6/6/3zu",
        "numlin/5/5/1s1p",
        "country/6/6/8800000c00003g",
    ] {
        let draft = Puzzle::open(link).unwrap();
        let made = Generator::finishing(&draft).unwrap().generate().expect(link).puzzle;
        only_solution(&made);
        assert!(draft.board.numbers().all(|it| made.board.number(it.0) == Some(it.1)), "{link}");
    }
}

#[test]
fn rooms_and_grey_cells_are_laid_out_around_those_of_a_draft() {
    for name in ["ripple", "heyawake", "country", "lits", "norinori", "nurimaze", "dbchoco"] {
        let whole = small(name).generate().unwrap().puzzle;
        let areas = whole.board.rooms();
        let room = if areas.len() > 1 {
            areas.iter().min_by_key(|it| it.len()).unwrap()
        } else {
            &vec![0, 1]
        };
        let mut draft = whole.clone();
        for cell in whole.board.cells().filter(|it| !room.contains(it)) {
            (draft.board.clues[cell], draft.board.is_grey[cell]) = (None, false);
        }
        for (edge, (one, other)) in whole.board.grid().edges().iter().enumerate() {
            draft.board.borders[edge] &= room.contains(one) || room.contains(other);
        }
        let made = Generator::finishing(&draft).unwrap().generate().expect(name).puzzle;
        only_solution(&made);
        for (cell, clue) in draft.board.clued() {
            assert_eq!(made.board.clues[cell].as_ref(), Some(clue), "{name}");
        }
        assert!(draft.board.is_grey.iter().zip(&made.board.is_grey).all(|(old, new)| old <= new));
        let rooms = made.board.rooms();
        assert!(areas.len() == 1 || (rooms.contains(room) && rooms.len() > 3), "{name}");
    }
}

#[test]
fn a_finished_draft_comes_back_as_it_is_but_a_blank_one_does_not() {
    let finished = |draft: &Puzzle| Generator::finishing(draft).unwrap().generate().unwrap().puzzle;
    for link in ["slither/5/5/i61djdd05b", "firefly/4/4/f42a13e32a"] {
        let draft = Puzzle::open(link).unwrap();
        assert_eq!(finished(&draft).board, draft.board);
    }
    let blank = Puzzle::open("nonogram/6/6/").unwrap();
    assert_ne!(finished(&blank).board, blank.board);
}

#[test]
fn a_draft_that_has_only_a_thermometer_keeps_it() {
    let grid = vec![vec![serde_json::json!({"region": null}); 4]; 4];
    let lines = [["R1C1", "R1C2", "R1C3"]];
    let draft = serde_json::json!({"size": 4, "grid": grid, "thermometer": [{"lines": lines}]});
    let draft = Puzzle::open(&draft.to_string()).unwrap();
    let made = Generator::finishing(&draft).unwrap().generate().unwrap().puzzle;
    assert_eq!((made.rules().len(), made.rules()), (2, draft.rules()));
    only_solution(&made);
}

#[test]
fn no_rule_of_a_mix_is_left_out() {
    for seed in 0..6 {
        let mix = small("sudoku").rules(["thermo", "arrow", "kropki", "whispers"]).unwrap();
        let rules = mix.seed(seed).generate().unwrap().puzzle.rules();
        assert!(rules.iter().any(|it| it.contains("whisper")), "{rules:?}");
    }
}

#[test]
fn a_review_of_a_sudoku_agrees_with_trying_every_clue() {
    let mut puzzle = Puzzle::open("sudoku/4/4/1234341221434321").unwrap();
    let count = |it: &Puzzle| it.model().unwrap().count().unwrap();
    let mut kinds = [0, 0];
    for last in puzzle.board.cells().rev() {
        let (review, is_unique) =
            (puzzle.review(None, &CancelHandle::new()).unwrap(), count(&puzzle) == 1_u8.into());
        let mut expected = Vec::new();
        for (cell, digit) in
            puzzle.board.cells().flat_map(|cell| (1..=4).map(move |digit| (cell, digit)))
        {
            let (mut other, clue) = (puzzle.clone(), Some(csp_puzzles::Clue::Number(digit)));
            let (old, new) = if is_unique { (clue, None) } else { (None, clue) };
            if std::mem::replace(&mut other.board.clues[cell], new) == old
                && count(&other) == 1_u8.into()
            {
                expected.push(format!("the {digit} in {}", puzzle.board.place(cell)));
            }
        }
        let found = [review.spare, review.settling.into_iter().map(|it| it.0).collect()].concat();
        kinds[usize::from(is_unique)] += found.len();
        assert_eq!(found, expected);
        puzzle.board.clues[last] = None;
    }
    assert!(kinds.iter().all(|&it| it > 0), "{kinds:?}");
}

#[test]
fn a_clue_is_spare_in_any_genre_just_if_the_solution_stays_the_only_one() {
    let spare =
        |link| Puzzle::open(link).unwrap().review(None, &CancelHandle::new()).unwrap().spare;
    // Each total of a 2×2 kakuro follows from the other three.
    assert_eq!(
        spare("kakuro/2/2/n3746"),
        [
            "the 3 above column 1",
            "the 7 above column 2",
            "the 4 left of row 1",
            "the 6 left of row 2"
        ]
    );
    // Without either island there is one solution too, but another.
    assert_eq!(spare("nurikabe/3/1/1g1"), [""; 0]);
    assert_eq!(spare("hitori/2/2/1112"), ["the 2 in r2c2"]);
}

#[test]
fn a_booklet_has_the_rules_and_keeps_a_title_as_text() {
    let mut puzzle = small("sudoku").rules(["thermo"]).unwrap().generate().unwrap().puzzle;
    puzzle.title = "<b>".into();
    let (mut booklet, cancel) = (Booklet::default(), CancelHandle::new());
    assert_eq!(
        booklet.add(&Puzzle::open("slither/2/1/").unwrap(), None, &cancel),
        Err(Impasse::Ambiguous)
    );
    booklet.add(&puzzle, None, &cancel).unwrap();
    cancel.cancel();
    assert!(matches!(booklet.add(&puzzle, None, &cancel), Err(Impasse::Stopped(_))));
    let page = booklet.page();
    assert_eq!((page.matches("<svg").count(), page.matches("along a thermometer").count()), (2, 1));
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>"));
}

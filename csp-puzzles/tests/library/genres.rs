//! Each genre against its checker.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use csp_core::Engine;
use csp_puzzles::{
    Board, CellAnswer, Clue, EdgeAnswer, GENRES, Genre, Layer, Marks, Puzzle, Verdict,
};
use fastrand::Rng;

use crate::{boards, checkers};

/// By genre, so many boards with a solution are compared, and all those without that come between.
const SOLVABLE: usize = 12;

/// Boards on which every answer can be tried.
fn sizes(genre: &Genre) -> &'static [(usize, usize)] {
    match genre.names[0] {
        "slither" => &[(2, 2), (1, 3), (1, 1)],
        "shakashaka" | "fillomino" | "ripple" | "skyscrapers" | "kakuro" => {
            &[(2, 3), (2, 2), (3, 1)]
        }
        "sudoku" => &[(2, 2)],
        "starbattle" => &[(4, 4)],
        "hashi" => &[(3, 3), (2, 3)],
        "dbchoco" => &[(2, 4), (3, 2)],
        name if checkers::is_on_edges(name) => &[(3, 3), (2, 4), (1, 3)],
        _ => &[(3, 4), (3, 3), (5, 2), (1, 4)],
    }
}

fn values(genre: &Genre, board: &Board) -> Vec<RangeInclusive<i64>> {
    let edges = board.grid().edges();
    if checkers::is_on_edges(genre.names[0]) {
        let rim = if genre.edges == EdgeAnswer::Fences {
            2 * (board.width() + board.height())
        } else {
            0
        };
        // Only an edge between islands can have two bridges, which keeps the answers few.
        let sees_island = |a: usize, b: usize| board.clues[a].is_some() || board.clues[b].is_some();
        let most = |edge: usize| {
            1 + i64::from(
                genre.edges == EdgeAnswer::Bridges && sees_island(edges[edge].0, edges[edge].1),
            )
        };
        return (0..edges.len() + rim).map(|edge| 0..=most(edge)).collect();
    }
    let own = |cell: usize| match (genre.cells, genre.names[0]) {
        _ if matches!(board.clues[cell], Some(Clue::Block | Clue::Sums { .. })) => 0..=0,
        (CellAnswer::Triangles, _) => 0..=4,
        (CellAnswer::Digits, "kakuro") => 1..=9,
        (CellAnswer::Digits, "sudoku" | "skyscrapers") => {
            1..=board.width().max(board.height()) as i64
        }
        (CellAnswer::Digits, _) => 1..=board.clues.len() as i64,
        _ => 0..=1,
    };
    board.cells().map(own).collect()
}

fn brute_force(genre: &Genre, board: &Board) -> Option<BTreeSet<Vec<i64>>> {
    let values = values(genre, board);
    let total = values.iter().map(|it| it.clone().count()).product::<usize>();
    let mut answer = Vec::from_iter(values.iter().map(|it| *it.start()));
    let next = |_| {
        for (value, range) in answer.iter_mut().zip(&values) {
            *value = if *value == *range.end() { *range.start() } else { *value + 1 };
            if value != range.start() {
                break;
            }
        }
        checkers::accepts(genre.names[0], board, &answer).then(|| answer.clone())
    };
    (total <= 1 << 16).then(|| (0..total).filter_map(next).collect())
}

fn answer_of(genre: &Genre, marks: &Marks) -> Vec<i64> {
    if checkers::is_on_edges(genre.names[0]) { &marks.edges } else { &marks.cells }
        .iter()
        .map(|it| it.unwrap_or(0))
        .collect()
}

fn compare(genre: &'static Genre) {
    let (mut rng, mut solvable) = (Rng::with_seed(1), 0);
    for round in 0..2000 {
        let size = sizes(genre)[round % sizes(genre).len()];
        let puzzle = boards::random(genre, size, rng.u32(2..7), rng.i64(2..5), &mut rng);
        let (model, link) =
            (puzzle.model().unwrap(), puzzle.write(csp_puzzles::Format::PuzzLink).unwrap());
        let problem = model.model().compile().unwrap();
        // Most random boards have no solution, and brute force confirms that of some.
        if round % 16 >= sizes(genre).len() && round > 8 && problem.solver().first().value.is_none()
        {
            continue;
        }
        let Some(expected) = brute_force(genre, &puzzle.board) else { continue };
        for engine in [Engine::Event, Engine::Learning] {
            let solver = model.prepare(problem.solver().engine(engine).unwrap()).unwrap();
            let mut found =
                Vec::from_iter(solver.solutions().map(|it| answer_of(genre, &model.marks(&it))));
            found.sort();
            assert_eq!(found, Vec::from_iter(expected.clone()), "{link} by {engine}");
        }
        assert_eq!(model.count().unwrap(), expected.len().into(), "{link}");
        solvable += usize::from(!expected.is_empty());
        if solvable == SOLVABLE {
            return;
        }
    }
    panic!("only {solvable} boards of {} had a solution", genre.title);
}

#[test]
fn genres_on_edges_have_just_the_solutions_that_their_checkers_accept() {
    GENRES.iter().filter(|it| checkers::is_on_edges(it.names[0])).for_each(|it| compare(it));
}

#[test]
fn genres_in_cells_have_just_the_solutions_that_their_checkers_accept() {
    GENRES.iter().filter(|it| !checkers::is_on_edges(it.names[0])).for_each(|it| compare(it));
}

#[test]
fn each_example_has_one_solution_which_its_checker_accepts() {
    for genre in GENRES {
        let puzzle = Puzzle::open(&genre.example_link()).unwrap();
        let model = puzzle.model().unwrap();
        let Verdict::Unique(answer) = model.solve().unwrap() else { panic!("{}", genre.title) };
        assert!(
            checkers::accepts(genre.names[0], &puzzle.board, &answer_of(genre, &answer)),
            "{}",
            genre.title
        );
        let shared = model.candidates().unwrap().unwrap();
        assert_eq!((shared.cells, shared.edges), (answer.cells, answer.edges), "{}", genre.title);
    }
}

/// On these the search learns from the reasons that the blocks give.
#[test]
fn learning_counts_larger_double_chocos_as_plain_search_does() {
    let genre = GENRES.iter().find(|it| it.clues.contains(&Layer::Grey)).unwrap();
    let (mut rng, mut solutions) = (Rng::with_seed(2), 0);
    for _ in 0..25 {
        let puzzle = boards::random(genre, (4, 4), 10, 3, &mut rng);
        let problem = puzzle.model().unwrap().model().compile().unwrap();
        let [plain, learned] = [Engine::Event, Engine::Learning]
            .map(|it| problem.solver().engine(it).unwrap().count().value);
        assert_eq!(plain, learned, "{}", puzzle.picture());
        solutions += plain;
    }
    assert!(solutions > 50, "{solutions}");
}

#[test]
fn the_clues_that_clash_are_named() {
    let model = Puzzle::open("slither/4/1/0h4").unwrap().model().unwrap();
    assert_eq!(model.clashes().unwrap(), None);
    let model = Puzzle::open("slither/4/1/.h.").and_then(|it| it.model()).unwrap();
    assert_eq!(model.count().unwrap(), 10_u8.into());
    let model = Puzzle::open("slither/4/1/04h").unwrap().model().unwrap();
    assert_eq!(model.clashes().unwrap().unwrap(), ["the 0 in r1c1", "the 4 in r1c2"]);
    assert_eq!(model.candidates().unwrap(), None);
    let model = Puzzle::open("nurikabe/3/1/1g3").unwrap().model().unwrap();
    assert_eq!(model.clashes().unwrap().unwrap(), ["the 3 in r1c3"]);
}

#[test]
fn a_variable_that_a_user_adds_is_no_part_of_the_answer() {
    let mut model = Puzzle::open("slither/2/1/33").unwrap().model().unwrap();
    model.model_mut().int_var(0..9);
    assert!(matches!(model.solve().unwrap(), Verdict::Unique(_)));
    assert_eq!(model.count().unwrap(), 1_u8.into());
}

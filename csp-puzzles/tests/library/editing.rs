//! Playing and setting with the tools.

use csp_puzzles::{GENRES, Input, Key, Puzzle, Tool, Tutor, Verdict};
use fastrand::Rng;

fn any_input(puzzle: &Puzzle, tool: &Tool, rng: &mut Rng) -> Input {
    let reach = puzzle.board.width().max(puzzle.board.height()) as isize + 2;
    if rng.bool() && !tool.keys.is_empty() {
        let spots =
            (0..rng.usize(0..3)).map(|_| (rng.isize(-3..reach), rng.isize(-3..reach))).collect();
        // A keyboard has digits that a keypad leaves out.
        let key = if rng.bool() {
            Key::Number(rng.i64(0..10))
        } else {
            tool.keys[rng.usize(..tool.keys.len())]
        };
        return Input::Typed {
            spots,
            key: if rng.u8(..20) == 0 { Key::Unknown } else { key },
            follows: rng.bool(),
        };
    }
    let count = rng.usize(0..4);
    let mut along = || rng.f32() * (reach + 1) as f32 - 1.5;
    let points = (0..count).map(|_| (along(), along())).collect();
    Input::Stroke { points, is_secondary: rng.u8(..10) == 0 }
}

#[test]
fn whatever_a_setter_does_gives_a_link_and_a_model() {
    for genre in GENRES {
        let (mut rng, name) = (Rng::with_seed(1), genre.names[0]);
        let blank = Puzzle::open(&format!("{name}/6/6")).unwrap();
        let (mut puzzle, tools) = (blank.clone(), blank.setting_tools());
        let mut has_acted = vec![false; tools.len()];
        for _ in 0..(150 * tools.len()) {
            let at = rng.usize(..tools.len());
            let (input, before) = (any_input(&puzzle, &tools[at], &mut rng), puzzle.board.clone());
            puzzle.edit(&tools[at], &input).unwrap();
            if puzzle.board != before {
                has_acted[at] = true;
                let link = puzzle.write(puzzle.link_format());
                let copy =
                    Puzzle::open(&link.unwrap_or_else(|it| panic!("{name}: {input:?}: {it}")))
                        .unwrap();
                assert_eq!(
                    (copy.rules().len(), copy.unread()),
                    (puzzle.rules().len(), None),
                    "{input:?}"
                );
            }
            if rng.u8(..30) == 0 {
                puzzle.model().unwrap();
                puzzle = blank.clone();
            }
        }
        let idle = tools.iter().zip(has_acted).filter(|it| !it.1).map(|it| &it.0.name);
        assert_eq!(Vec::from_iter(idle), [""; 0], "{name}");
    }
}

#[test]
fn each_genres_example_is_solved_by_taps_and_keys() {
    for genre in GENRES {
        let mut puzzle = Puzzle::open(&genre.example_link()).unwrap();
        let (model, tools) = (puzzle.model().unwrap(), puzzle.playing_tools());
        let Verdict::Unique(solution) = model.solve().unwrap() else { panic!("an example") };
        let mut tutor = Tutor::new(&puzzle, &model).unwrap();
        let missing = |it: &Puzzle| {
            let own = it.marks.cells.iter().chain(&it.marks.edges);
            let pairs = own.zip(solution.cells.iter().chain(&solution.edges));
            let gap = |(own, wanted): (&Option<i64>, &Option<i64>)| match (*own, *wanted) {
                _ if own == wanted => 0,
                (None, _) => 2,
                // A single bridge is on the way to a double one.
                (Some(1), Some(2)) if genre.cells == csp_puzzles::CellAnswer::Nothing => 1,
                _ => 3,
            };
            pairs.map(gap).sum::<usize>()
        };
        assert!(!tutor.is_solved(&puzzle.marks).unwrap());
        let side = puzzle.board.width().max(puzzle.board.height()) as isize;
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        for ((row, column), tool) in cells.flat_map(|it| tools.iter().map(move |tool| (it, tool))) {
            let near = [
                (0.5, 0.5),
                (0.1, 0.1),
                (0.9, 0.1),
                (0.1, 0.9),
                (0.9, 0.9),
                (0.5, 0.05),
                (0.05, 0.5),
                (0.5, 0.95),
                (0.95, 0.5),
            ];
            let taps = near.map(|(x, y)| Input::Stroke {
                points: vec![(column as f32 + x, row as f32 + y)],
                is_secondary: false,
            });
            let keys = tool.keys.iter().map(|&key| Input::Typed {
                spots: vec![(row, column)],
                key,
                follows: false,
            });
            for input in taps.into_iter().filter(|_| !tool.selects).chain(keys) {
                let mut next = puzzle.clone();
                next.edit(tool, &input).unwrap();
                if missing(&next) < missing(&puzzle) {
                    puzzle = next;
                }
            }
        }
        assert!(tutor.is_solved(&puzzle.marks).unwrap(), "{}\n{}", genre.title, puzzle.picture());
        tutor.check(&puzzle.marks).unwrap();
    }
}

#[test]
fn each_switch_is_turned_on_and_kept_in_the_link() {
    for genre in GENRES {
        let puzzle = Puzzle::blank(genre, 6, 6).unwrap();
        for (at, switch) in puzzle.switches().iter().enumerate() {
            let mut other = puzzle.clone();
            other.flip(switch);
            let copy = Puzzle::open(&other.write(other.link_format()).unwrap()).unwrap();
            assert!(copy.switches()[at].is_on, "{}", switch.name);
        }
    }
}

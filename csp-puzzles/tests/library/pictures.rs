//! Boards in a terminal and as SVG.

use csp_puzzles::{Puzzle, Verdict};

fn solved(link: &str) -> String {
    let puzzle = Puzzle::open(link).unwrap();
    let Verdict::Unique(answer) = puzzle.model().unwrap().solve().unwrap() else {
        panic!("{link}")
    };
    puzzle.picture_of(&answer).to_string()
}

#[test]
fn a_terminal_shows_lines_bridges_and_walls() {
    assert_eq!(solved("slither/2/1/33"), "┏━━━━━━━┓\n┃ 3   3 ┃\n┗━━━━━━━┛");
    assert_eq!(solved("hashi/3/1/2g2"), "┌───────────┐\n│ 2═══════2 │\n└───────────┘");
    assert_eq!(solved("akari/3/1/g1."), "┌───────────┐\n│ ○  █1█ ███│\n└───────────┘");
}

#[test]
fn a_title_stays_text() {
    let mut puzzle = Puzzle::open("slither/2/1/33").unwrap();
    puzzle.title = "</text><script>&\u{1}".into();
    assert!(puzzle.picture().svg().contains(">&lt;/text&gt;&lt;script&gt;&amp; </text>"));
}

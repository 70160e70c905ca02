//! The word for a cell's clue, a cell's mark or an edge in a `pzprv3` file.

use super::layers::{code_of, direction};
use crate::board::{Board, Clue, Marks};
use crate::genre::{CellAnswer, EdgeAnswer, Genre, Layer};

/// Far beyond any clue, and far within what sums can hold.
const MAX_NUMBER: i64 = 1 << 20;

const SYMBOLS: [(Layer, &str, Clue); 9] = [
    (Layer::Pearls, "1", Clue::White),
    (Layer::Pearls, "2", Clue::Black),
    (Layer::Maze, "s", Clue::Start),
    (Layer::Maze, "g", Clue::Goal),
    (Layer::Maze, "o", Clue::Circle(None)),
    (Layer::Maze, "t", Clue::Triangle),
    (Layer::Arrows, "#", Clue::Block),
    (Layer::Optional(&Layer::Blocks), "#", Clue::Block),
    (Layer::Corners, "o", Clue::Circle(None)),
];

pub(super) fn number(word: &str) -> Option<i64> {
    word.parse().ok().filter(|it| (0..=MAX_NUMBER).contains(it))
}

fn number_or_none(word: &str) -> Option<Option<i64>> {
    if matches!(word, "-" | "-1" | "") { Some(None) } else { number(word).map(Some) }
}

/// Like the other readers, it gives `None` for a word that it does not know.
pub(super) fn read_clue(
    genre: &Genre,
    mut word: &str,
    board: &mut Board,
    cell: usize,
) -> Option<()> {
    let has = |layer| genre.has(layer);
    if let Some(rest) = word.strip_prefix('-').filter(|_| has(Layer::Grey)) {
        (board.is_grey[cell], word) = (true, rest);
    }
    let symbol = SYMBOLS.iter().find(|it| has(it.0) && it.1 == word);
    let pair = word.split_once(',');
    board.clues[cell] = Some(match word {
        "." | "" => return Some(()),
        _ if symbol.is_some() => symbol?.2.clone(),
        _ if has(Layer::Runs) => {
            Clue::Runs(word.split(',').take(9).map(number_or_none).collect::<Option<_>>()?)
        }
        _ if has(Layer::Arrows) => {
            Clue::Arrow(direction(number(pair?.0)?), number_or_none(pair?.1)?)
        }
        _ if has(Layer::Sums) => {
            let total = |word| Some(number_or_none(word)?.filter(|&it| it > 0));
            Clue::Sums { across: total(pair?.0)?, down: total(pair?.1)? }
        }
        "-" if !has(Layer::Maze) => Clue::Unknown,
        "0" if has(Layer::Grey) => Clue::Unknown,
        "5" if has(Layer::Counts) => Clue::Unknown,
        "q-2" if has(Layer::Outside) => Clue::Unknown,
        _ if has(Layer::Maze) || has(Layer::Pearls) => return None,
        _ if has(Layer::Corners) => match word.strip_prefix('o') {
            Some(size) => Clue::Circle(Some(number(size)?)),
            None => Clue::Arrow(Some(direction(number(word)?)?), None),
        },
        _ if has(Layer::Outside) => Clue::Number(number(word.strip_prefix('q')?)?),
        _ if has(Layer::LineRuns) => return None,
        _ => Clue::Number(number(word)?),
    });
    Some(())
}

pub(super) fn clue(genre: &Genre, board: &Board, cell: usize) -> Option<String> {
    let or = |number: Option<i64>, none: &str| number.map_or(none.into(), |it| it.to_string());
    let grey = if board.is_grey[cell] { "-" } else { "" };
    let Some(clue) = &board.clues[cell] else { return board.is_grey[cell].then(|| grey.into()) };
    let symbol = SYMBOLS.iter().find(|it| genre.has(it.0) && it.2 == *clue);
    Some(match clue {
        _ if symbol.is_some() => symbol?.1.into(),
        Clue::Runs(runs) => Vec::from_iter(runs.iter().map(|&it| or(it, "-"))).join(","),
        &Clue::Arrow(way, _) if genre.has(Layer::Corners) => code_of(way).to_string(),
        &Clue::Arrow(way, number) => format!("{},{}", code_of(way), or(number, "-")),
        &Clue::Sums { across, down } => format!("{},{}", or(across, "-1"), or(down, "-1")),
        &Clue::Circle(size) => format!("o{}", or(size, "")),
        _ if genre.has(Layer::Grey) => format!("{grey}{}", or(clue.number(), "0")),
        _ if genre.has(Layer::Outside) => format!("q{}", or(clue.number(), "-2")),
        _ => or(clue.number(), "-"),
    })
}

/// The words for the values from 0, unless they are numbers.
fn mark_words(answer: CellAnswer) -> &'static [&'static str] {
    match answer {
        CellAnswer::Digits => &[],
        CellAnswer::Stones => &["1", "2"],
        CellAnswer::Triangles => &["+", "2", "3", "4", "5"],
        _ => &["+", "#"],
    }
}

pub(super) fn read_mark(
    answer: CellAnswer,
    word: &str,
    marks: &mut Marks,
    cell: usize,
) -> Option<()> {
    let (word, notes) = word.split_once('[').unwrap_or((word, "]"));
    marks.pencil[cell] = notes
        .strip_suffix(']')?
        .split(',')
        .filter(|it| !it.is_empty())
        .map(number)
        .collect::<Option<_>>()?;
    marks.cells[cell] = match (mark_words(answer).iter().position(|&it| it == word), answer, word) {
        (Some(value), ..) => Some(value as i64),
        // A player has ticked off a clue, or made a note that is no answer.
        (_, _, "." | "")
        | (_, CellAnswer::Triangles, "-")
        | (_, CellAnswer::Digits | CellAnswer::Stones, "+" | "-" | "=" | "%" | "c") => None,
        (_, CellAnswer::Digits, _) => Some(number(word)?),
        _ => return None,
    };
    Some(())
}

pub(super) fn mark(answer: CellAnswer, marks: &Marks, cell: usize) -> String {
    match (marks.cells[cell], &marks.pencil[cell][..]) {
        (Some(value), _) => {
            mark_words(answer).get(value as usize).map_or(value.to_string(), |&it| it.into())
        }
        // The site has room for four.
        (None, notes @ [_, ..]) if answer == CellAnswer::Digits && notes.len() <= 4 => {
            let places = (0..4).map(|place| notes.get(place).map_or(String::new(), i64::to_string));
            format!(".[{}]", Vec::from_iter(places).join(","))
        }
        _ => ".".into(),
    }
}

/// An edge's mark, and whether it is a given border.
pub(super) fn read_edge(answer: EdgeAnswer, word: &str) -> Option<(Option<i64>, bool)> {
    Some(match (word, answer) {
        ("0", _) => (None, false),
        ("-1", _) => (Some(0), false),
        ("1", _) | ("2", EdgeAnswer::Borders) => (Some(1), false),
        ("2", EdgeAnswer::Bridges) => (Some(2), false),
        ("X" | "-X", EdgeAnswer::Borders) => (None, true),
        _ => return None,
    })
}

pub(super) fn edge(marks: &Marks, edge: usize, is_given: bool) -> String {
    match marks.edges[edge] {
        _ if is_given => "X".into(),
        Some(0) if !marks.is_solution => "-1".into(),
        value => value.unwrap_or(0).to_string(),
    }
}

//! puzz.link's `pzprv3` files, which hold a player's marks too.

use std::iter::Peekable;

use serde_json::{Value, json};

use super::link::{blank_board, genre_named, unstated_variant};
use super::words;
use crate::board::{Board, Clue, Direction};
use crate::error::{Result, quoted, unreadable};
use crate::genre::{EdgeAnswer, Genre, Layer, Section};
use crate::puzzle::Puzzle;

/// What a word of a section is about.
#[derive(Clone, Copy)]
enum Spot {
    Cell(usize),
    Edge(usize),
    /// A side of the board, and a row or column.
    Outside(Direction, usize),
    Corner,
}

/// Whether rooms are written as a number for each cell, and not by their borders.
fn has_labels(borders_since: Option<u32>, version: u32) -> bool {
    borders_since.is_none_or(|it| version < it)
}

/// Line by line. One outside comes once for each place that it has there.
fn spots(section: Section, genre: &Genre, board: &Board, version: u32) -> Vec<Vec<Spot>> {
    let rows = |first: usize, count: usize, length: usize, spot: fn(usize) -> Spot| {
        Vec::from_iter(
            (0..count).map(|row| Vec::from_iter((first + row * length..).take(length).map(spot))),
        )
    };
    let (height, width) = (board.height(), board.width());
    match section {
        Section::Edges if genre.edges == EdgeAnswer::Fences => [
            rows((height + 1) * width, height, width + 1, Spot::Edge),
            rows(0, height + 1, width, Spot::Edge),
        ]
        .concat(),
        Section::Rooms(since) if has_labels(since, version) => rows(0, height, width, Spot::Cell),
        Section::Edges | Section::Rooms(_) => [
            rows(0, height, width - 1, Spot::Edge),
            rows(height * (width - 1), height - 1, width, Spot::Edge),
        ]
        .concat(),
        Section::Framed => {
            let [up, down, left, right] = Direction::ALL.map(|side| match side {
                Direction::Up | Direction::Left if genre.has(Layer::LineRuns) => {
                    board.most_runs(side) as isize
                }
                Direction::Up | Direction::Left => 1,
                _ => genre.has(Layer::Outside).into(),
            });
            let spot = |row: isize, column: isize| match (
                board.cell_at((row, 0)),
                board.cell_at((0, column)),
            ) {
                (Some(first), Some(column)) => Spot::Cell(first + column),
                (Some(_), None) => Spot::Outside(
                    if column < 0 { Direction::Left } else { Direction::Right },
                    row as usize,
                ),
                (None, Some(column)) => {
                    Spot::Outside(if row < 0 { Direction::Up } else { Direction::Down }, column)
                }
                (None, None) => Spot::Corner,
            };
            (-up..height as isize + down)
                .map(|row| {
                    (-left..width as isize + right).map(|column| spot(row, column)).collect()
                })
                .collect()
        }
        Section::Colours(since) if version < since => Vec::new(),
        Section::Flag | Section::NamedFlag(_) | Section::Stars => Vec::new(),
        _ => rows(0, height, width, Spot::Cell),
    }
}

pub(in crate::formats) fn read(text: &str, genres: &[&'static Genre]) -> Result<Puzzle> {
    let (text, info) =
        text.split_at(text.find("info:").or(text.find("history:")).unwrap_or(text.len()));
    let text = text.replace("\r\n", "\n");
    let mut lines = text.trim_end().split(['\n', '\r', '/']).map(str::trim).peekable();
    let head = lines.next().unwrap_or_default();
    let version = match head.strip_prefix("pzprv3") {
        None => return unstated_variant(),
        Some("") => 0,
        Some(version @ (".1" | ".2")) => u32::from(version == ".2") + 1,
        Some(_) => {
            return unreadable(format!(
                "{} is no version of the format that we know",
                quoted(head)
            ));
        }
    };
    let genre = genre_named(lines.next().unwrap_or_default(), genres)?;
    if genre.file.is_empty() {
        return unreadable(format!("{} has no pzprv3 files", genre.title));
    }
    let height = lines.next();
    let width = if genre.has(Layer::Boxes) { height } else { lines.next() };
    let mut puzzle = Puzzle::new(genre, blank_board(genre, height, width)?);

    let is_blank = lines.clone().all(str::is_empty);
    for &section in genre.file {
        // Whole sections of marks may be missing.
        let is_of_marks = matches!(section, Section::Cells | Section::Edges | Section::Colours(_));
        if !(is_blank || (is_of_marks && lines.clone().all(str::is_empty))) {
            read_section(section, version, &mut lines, &mut puzzle)?;
        }
    }
    if let Some(line) = lines.find(|it| !it.is_empty()) {
        return unreadable(format!("the file is damaged: the line {} is left over", quoted(line)));
    }
    settle(&mut puzzle);
    if let Some(info) = info.strip_prefix("info:") {
        let Some(Ok(info)) = serde_json::Deserializer::from_str(info).into_iter::<Value>().next()
        else {
            return unreadable("the `info` at the end of the file is damaged");
        };
        let text = |key| info["metadata"][key].as_str().unwrap_or_default().to_owned();
        (puzzle.title, puzzle.author, puzzle.notes) =
            (text("source"), text("author"), text("comment"));
    }
    Ok(puzzle)
}

/// Puts the clues where a link would have them.
fn settle(Puzzle { genre, board, .. }: &mut Puzzle) {
    genre.complete(board);
    if genre.has(Layer::RoomNumbers) {
        board.gather_room_numbers();
    }
}

fn read_section<'a>(
    section: Section,
    version: u32,
    lines: &mut Peekable<impl Iterator<Item = &'a str>>,
    puzzle: &mut Puzzle,
) -> Result<()> {
    let Puzzle { genre, board, marks, .. } = puzzle;
    let spots = spots(section, genre, board, version);
    let has_labels = matches!(section, Section::Rooms(since) if has_labels(since, version));
    match section {
        Section::Flag => {
            board.has_option = lines
                .next_if(|line| genre.option.is_some_and(|it| line.chars().eq([it.0])))
                .is_some()
        }
        Section::NamedFlag(name) if version > 0 => match lines.next().unwrap_or_default() {
            flags if flags == name || flags.is_empty() => board.has_option = flags == name,
            flags => return Err(crate::Error::UnknownRule(quoted(flags))),
        },
        Section::Stars => {
            board.stars = lines
                .next()
                .and_then(words::number)
                .map_or_else(|| unreadable("the number of stars is missing"), Ok)?
        }
        // The number of rooms.
        _ if has_labels => _ = lines.next(),
        _ => {}
    }
    let mut labels = Vec::new();
    for row in spots {
        let line = lines.next().unwrap_or_default();
        if line.split_whitespace().count() != row.len() {
            return unreadable(format!(
                "the file is cut short or damaged: the line {} should have {} entries",
                quoted(line),
                row.len()
            ));
        }
        for (word, spot) in line.split_whitespace().zip(row) {
            let is_known = match (section, spot) {
                (Section::Colours(_), _) | (_, Spot::Corner) => Some(()),
                (Section::Rooms(_), Spot::Edge(edge)) => {
                    words::number(word).map(|it| board.borders[edge] = it == 1)
                }
                (Section::Rooms(_), _) => {
                    labels.push(word);
                    Some(())
                }
                (_, Spot::Edge(edge)) => {
                    words::read_edge(genre.edges, word).map(|(mark, is_given)| {
                        marks.edges[edge] = mark;
                        if is_given && genre.has(Layer::Optional(&Layer::Rooms)) {
                            board.borders[edge] = true;
                        }
                    })
                }
                (_, Spot::Outside(..)) if matches!(word, "." | "-1" | "0") => Some(()),
                (_, Spot::Outside(side, index)) => words::number(word.trim_start_matches('c'))
                    .map(|it| board.outside[side as usize][index].push(it)),
                (Section::Clues | Section::Walls, Spot::Cell(cell)) => {
                    words::read_clue(genre, word, board, cell)
                }
                (Section::Cells, Spot::Cell(cell)) => {
                    words::read_mark(genre.cells, word, marks, cell)
                }
                (_, Spot::Cell(cell)) => words::read_clue(genre, word, board, cell)
                    .or_else(|| words::read_mark(genre.cells, word, marks, cell)),
            };
            is_known.map_or_else(
                || {
                    unreadable(format!(
                        "the file is damaged: it has a stray {} in the line {}",
                        quoted(word),
                        quoted(line)
                    ))
                },
                Ok,
            )?;
        }
    }
    if has_labels {
        board.enclose(&labels);
    }
    Ok(())
}

pub(in crate::formats) fn write(puzzle: &Puzzle) -> String {
    let Puzzle { genre, board, title, author, notes, .. } = puzzle;
    // The oldest version that holds it all, as not every mirror of the site reads the newest.
    let since = |section: &Section| match *section {
        Section::Rooms(Some(version)) if board.has_loose_borders() => version,
        Section::NamedFlag(_) => board.has_option.into(),
        _ => 0,
    };
    let version = genre.file.iter().map(since).max().unwrap_or(0);
    let name = genre.names[0].to_owned();
    let mut lines = vec![
        ["pzprv3", "pzprv3.1", "pzprv3.2"][version as usize].to_owned(),
        name,
        board.height().to_string(),
    ];
    lines.extend((!genre.has(Layer::Boxes)).then(|| board.width().to_string()));
    genre.file.iter().for_each(|&section| write_section(section, version, puzzle, &mut lines));
    if [title, author, notes].iter().any(|it| !it.is_empty()) {
        // The site takes a slash for the end of a line, and counts braces.
        let text = |it: &String| {
            json!(it)
                .to_string()
                .replace('/', "\\u002f")
                .replace('{', "\\u007b")
                .replace('}', "\\u007d")
        };
        lines.push(format!(
            r#"info:{{"metadata":{{"source":{},"author":{},"comment":{}}}}}"#,
            text(title),
            text(author),
            text(notes)
        ));
    }
    lines.join("\n")
}

fn write_section(section: Section, version: u32, puzzle: &Puzzle, lines: &mut Vec<String>) {
    let Puzzle { genre, board, marks, .. } = puzzle;
    let rooms = board.rooms();
    lines.extend(match section {
        Section::Flag => genre.option.filter(|_| board.has_option).map(|it| it.0.into()),
        Section::NamedFlag(name) if version > 0 => {
            Some(if board.has_option { name } else { "" }.into())
        }
        Section::Stars => Some(board.stars.to_string()),
        Section::Rooms(since) if has_labels(since, version) => Some(rooms.len().to_string()),
        _ => None,
    });
    let (owners, spots) = (board.owners(&rooms), spots(section, genre, board, version));
    // By side and line: how many of its places are still to come.
    let mut places = board.outside.each_ref().map(|lines| vec![0; lines.len()]);
    for spot in spots.iter().flatten() {
        if let Spot::Outside(side, index) = *spot {
            places[side as usize][index] += 1;
        }
    }
    let is_kakuro = genre.has(Layer::Sums);
    let mut word = |&spot: &Spot| match (section, spot) {
        (Section::Colours(_), _) => "0".into(),
        (_, Spot::Corner) => if is_kakuro { "0" } else { "." }.into(),
        (Section::Rooms(_), Spot::Edge(edge)) => u8::from(board.borders[edge]).to_string(),
        (Section::Rooms(_), Spot::Cell(cell)) => owners[cell].unwrap_or(0).to_string(),
        (_, Spot::Edge(edge)) => {
            words::edge(marks, edge, genre.edges == EdgeAnswer::Borders && board.borders[edge])
        }
        (_, Spot::Outside(side, index)) => {
            places[side as usize][index] -= 1;
            let number =
                board.outside[side as usize][index].iter().nth_back(places[side as usize][index]);
            number.map_or(if is_kakuro { "-1" } else { "." }.into(), i64::to_string)
        }
        (Section::Walls, Spot::Cell(cell)) if board.clues[cell] == Some(Clue::Unknown) => {
            "5".into()
        }
        (Section::Cells, Spot::Cell(cell)) => words::mark(genre.cells, marks, cell),
        (_, Spot::Cell(cell)) => words::clue(genre, board, cell).unwrap_or_else(|| match section {
            Section::CluesAndCells | Section::Framed if !is_kakuro => {
                words::mark(genre.cells, marks, cell)
            }
            _ => ".".into(),
        }),
    };
    lines.extend(spots.iter().map(|row| row.iter().map(|spot| word(spot) + " ").collect()));
}

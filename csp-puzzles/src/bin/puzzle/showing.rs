//! `show`, `convert` and `genres`, which need no search.

use std::path::Path;

use anyhow::Result;
use csp_command::run::{Status, file, tell};
use csp_puzzles::{Format, GENRES, Genre, Puzzle};
use serde_json::{Value, json};

use crate::args::Subject;
use crate::input;
use crate::report::listed;

pub fn show(subject: &Subject) -> Result<Status> {
    let puzzle = input::read(&subject.puzzle, &subject.outputs())?.one()?;
    let text = || {
        let Puzzle { genre, board, title, author, notes, .. } = &puzzle;
        // Other people's text must not steer the terminal.
        let field = |(name, text): (&str, &String)| {
            (!text.is_empty()).then(|| format!("\n{name}: {}", text.replace(char::is_control, " ")))
        };
        let fields = String::from_iter(
            [("Title", title), ("Author", author), ("Notes", notes)].into_iter().filter_map(field),
        );
        let unread = puzzle
            .unread()
            .map_or(String::new(), |it| format!("\nIt also has {it} that we cannot read."));
        format!(
            "{}\n\n{}, {}×{}{fields}\nRules:\n{}{unread}",
            puzzle.picture(),
            genre.title,
            board.width(),
            board.height(),
            listed(&puzzle.rules())
        )
    };
    subject.report(text, || puzzle.json(), || puzzle.picture())?;
    Ok(Status::Answered)
}

pub fn convert(argument: &Path, format: Option<Format>, output: &Path) -> Result<Status> {
    let puzzle = input::read(argument, &[output])?.one()?;
    let format = format.unwrap_or_else(|| puzzle.link_format());
    let text = puzzle.write(format)?;
    for part in puzzle.left_out(format) {
        tell(format_args!("that format leaves out the {part}"));
    }
    file::write(output, format!("{}\n", text.trim_end()).as_bytes()).map(|()| Status::Answered)
}

pub fn genres(is_json: bool) -> Result<Status> {
    let as_json = |genre: &&Genre| {
        let option = genre.option.map(|(flag, rule)| json!({"flag": flag, "rule": rule}));
        json!({"title": genre.title, "names": genre.names, "rules": genre.summary, "option": option, "example": genre.example_link()})
    };
    let as_text = |genre: &&Genre| {
        let option = genre
            .option
            .map_or(String::new(), |(flag, rule)| format!("  With the flag {flag}: {rule}\n"));
        format!(
            "{} ({})\n  {}\n{option}  {}\n",
            genre.title,
            genre.names.join(", "),
            genre.summary.replace(". ", ".\n  "),
            genre.example_link()
        )
    };
    file::print(match is_json {
        true => format!("{}\n", Value::from_iter(GENRES.iter().map(as_json))),
        false => Vec::from_iter(GENRES.iter().map(as_text)).join("\n"),
    })?;
    Ok(Status::Answered)
}

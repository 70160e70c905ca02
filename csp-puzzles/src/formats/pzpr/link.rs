//! puzz.link's links: `genre/flags/width/height/clues`.

use super::codec::Input;
use super::layers;
use crate::board::Board;
use crate::error::{Error, Result, quoted, unreadable};
use crate::formats::address::decoded;
use crate::genre::{Genre, Layer};
use crate::puzzle::Puzzle;

pub(super) fn genre_named(name: &str, genres: &[&'static Genre]) -> Result<&'static Genre> {
    let plain = name.trim_end_matches("_edit").trim_end_matches("_play");
    let genre = genres.iter().find(|genre| genre.is_called(plain));
    genre.copied().ok_or_else(|| Error::UnknownRule(format!("the genre {}", quoted(name))))
}

pub(super) fn unstated_variant<T>() -> Result<T> {
    Err(Error::UnknownRule("`v:` marks a variant, without saying which".into()))
}

/// A board with nothing but what its genre always has.
pub(super) fn blank_board(
    genre: &Genre,
    height: Option<&str>,
    width: Option<&str>,
) -> Result<Board> {
    let side = |word: Option<&str>| match word.map(str::trim).filter(|it| !it.is_empty()) {
        Some(word) => {
            word.parse().or_else(|_| unreadable(format!("{} is no size of a board", quoted(word))))
        }
        None => unreadable("the puzzle is cut short: it has no size"),
    };
    let mut board = Board::new(side(height)?, side(width)?)?;
    genre.clues.iter().try_for_each(|&layer| layers::prepare(layer, &mut board))?;
    Ok(board)
}

pub(in crate::formats) fn read(query: &str, genres: &[&'static Genre]) -> Result<Puzzle> {
    // In old links, a percent sign is a clue.
    let query = query.replace(' ', "+");
    read_plain(&decoded(&query), genres).or_else(|error| read_plain(&query, genres).or(Err(error)))
}

fn read_plain(query: &str, genres: &[&'static Genre]) -> Result<Puzzle> {
    let mut parts = query.split('/').peekable();
    if parts.clone().take(2).any(|it| it.starts_with("v:")) {
        return unstated_variant();
    }
    let genre = genre_named(parts.next().unwrap_or_default(), genres)?;
    let flags =
        parts.next_if(|it| it.starts_with(|it: char| !it.is_ascii_digit())).unwrap_or_default();
    let (width, height) = (parts.next(), parts.next());
    let mut board = blank_board(genre, height, width)?;
    for flag in flags.chars() {
        match (flag, genre.option) {
            (_, Some((own, _))) if own == flag => board.has_option = true,
            // These only say how arrows are drawn, and that the rooms are written as usual.
            ('b', _) if genre.has(Layer::Arrows) => {}
            ('c', _) if genre.clues == [Layer::Rooms] => {}
            _ => return Err(Error::UnknownRule(format!("the flag {}", quoted(&flag.to_string())))),
        }
    }
    let body = Vec::from_iter(parts).join("/");
    let mut input = Input(body.trim_end_matches('/'));
    // The editor's link for an empty board ends with its size.
    if !input.0.is_empty() {
        genre.clues.iter().try_for_each(|&layer| layers::read(layer, &mut input, &mut board))?;
    }
    if !input.0.is_empty() {
        return unreadable(format!(
            "the link is damaged: {} is left over after the board",
            quoted(input.0)
        ));
    }
    genre.complete(&mut board);
    Ok(Puzzle::new(genre, board))
}

pub(in crate::formats) fn write(Puzzle { genre, board, .. }: &Puzzle) -> String {
    let flag =
        genre.option.filter(|_| board.has_option).map_or(String::new(), |it| format!("{}/", it.0));
    let body = String::from_iter(genre.clues.iter().map(|&layer| layers::write(layer, board)));
    // Chat programs would take a last full stop for the end of a sentence.
    let end = if body.ends_with(|it: char| it.is_ascii_alphanumeric()) { "" } else { "/" };
    format!(
        "https://puzz.link/p?{}/{flag}{}/{}/{body}{end}",
        genre.names[0],
        board.width(),
        board.height()
    )
}

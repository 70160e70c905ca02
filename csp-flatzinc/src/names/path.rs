//! Reads the paths that `minizinc --keep-paths` attaches. A path is a call stack,
//! `file|line|column|line|column|kind|detail;…`.

use std::path::Path;

/// Where a model declares a variable or an array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    pub name: &'a str,
}

/// A variable that was declared as an element of an array.
pub struct Element<'a> {
    pub array: Declaration<'a>,
    /// In the flat array, from 0.
    pub position: usize,
}

impl<'a> Element<'a> {
    pub fn of(path: &'a str) -> Option<Self> {
        let mut frames = frames(path);
        let (declared, inner) = (frames.next()?, frames.next()?);
        let (array, position) = (declaration(&declared)?, position(&inner)?);
        // With more frames it is a helper in the element's definition.
        frames.next().is_none().then_some(Self { array, position })
    }
}

/// For a part of a set or optional variable that no constraint mentions: where that variable is
/// declared, and its position if it is in an array.
pub fn whole_of(path: &str) -> Option<(Declaration<'_>, Option<usize>)> {
    let mut frames = frames(path);
    let (declared, inner) = (declaration(&frames.next()?)?, frames.next()?);
    let call = frames.find(|frame| frame.len() > 1)?;
    call.ends_with(&["ca", "mzn_reverse_map_var"]).then(|| (declared, position(&inner)))
}

/// Where a variable of the modeller's is declared, by itself or in an array.
pub fn declaration_of(path: &str) -> Option<Declaration<'_>> {
    match &Vec::from_iter(frames(path))[..] {
        [own, whole] if whole.last() == Some(&"vd") => declaration(own),
        [only] => declaration(only),
        _ => Element::of(path).map(|it| it.array),
    }
}

fn declaration<'a>(frame: &[&'a str]) -> Option<Declaration<'a>> {
    let [file, line, column, _, _, "id", name] = *frame else { return None };
    Some(Declaration { file, line: line.parse().ok()?, column: column.parse().ok()?, name })
}

fn position(frame: &[&str]) -> Option<usize> {
    let [.., "il", position] = *frame else { return None };
    Some(position.parse::<u32>().ok()? as usize)
}

fn frames(path: &str) -> impl DoubleEndedIterator<Item = Vec<&str>> + Clone {
    path.split_terminator(';').map(|frame| frame.split('|').collect())
}

/// The innermost line in the outermost file, and that file's bindings of loop variables.
pub fn place_in_model(path: &str) -> Option<String> {
    let frames = frames(path).filter_map(|frame| match frame[..] {
        [file, line, _, _, _, what, ..] if !file.is_empty() => Some((file, line, what)),
        _ => None,
    });
    let (model, ..) = frames.clone().next()?;
    let own = frames.filter(|frame| frame.0 == model);
    let (_, line, _) = own.clone().next_back()?;
    let bindings = own.filter(|frame| frame.2.contains('=')).flat_map(|frame| [", ", frame.2]);
    let file = Path::new(model).file_name()?.display();
    Some(format!("{file}:{line}{}", String::from_iter(bindings)))
}

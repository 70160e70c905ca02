//! Puts the viewer's sources together into one page.

const PAGE: &str = include_str!("../viewer/page.html");
const STYLE: &str = concat!(
    include_str!("../viewer/theme.css"),
    include_str!("../viewer/viewer.css"),
    include_str!("../viewer/board.css"),
    include_str!("../viewer/narrow.css")
);
/// Each comes after those that it imports.
const MODULES: [&str; 13] = [
    include_str!("../viewer/replay.js"),
    include_str!("../viewer/words.js"),
    include_str!("../viewer/dom.js"),
    include_str!("../viewer/ending.js"),
    include_str!("../viewer/keys.js"),
    include_str!("../viewer/address.js"),
    include_str!("../viewer/caption.js"),
    include_str!("../viewer/cell.js"),
    include_str!("../viewer/picture.js"),
    include_str!("../viewer/board.js"),
    include_str!("../viewer/tree.js"),
    include_str!("../viewer/history.js"),
    include_str!("../viewer/main.js"),
];

/// What comes before the records, and what comes after. The viewer is all in the first part, so
/// the page of a run that was killed still opens.
pub(super) fn frame() -> (String, &'static str) {
    let (before, after) = PAGE.split_once("/* records */").expect("a place for the records");
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    (before.replace("/* viewer.css */", STYLE).replace("/* main.js */", &script), after)
}

/// The same JSON, unable to end the script element that holds it or to open a comment in it.
pub(super) fn embedded(json: &str) -> String {
    json.replace('<', "\\u003c")
}

//! The trace page of a FlatZinc model, in a real browser.

use tempfile::NamedTempFile;

use crate::browser::{Browser, END, RIGHT};
use crate::run::solve;
use crate::steps::{BOXES, sudoku};

fn page(flags: &str, model: &str) -> String {
    let trace = NamedTempFile::with_suffix(".html").unwrap();
    solve(&format!("{flags} --trace {}", trace.path().display()), model);
    std::fs::read_to_string(trace).unwrap()
}

#[test]
fn the_page_names_clues_and_the_time_limit() {
    let Some(browser) = Browser::start() else { return };
    browser.open(&page("--steps", &sudoku(BOXES)));
    browser.press(&[RIGHT, RIGHT]);
    let sentence = browser.text("#sentence");
    let clue = sentence.split(": ").nth(1).unwrap().split(" is ").next().unwrap();
    assert!(browser.texts(".acting .name").iter().any(|it| it == clue), "{sentence}");

    let endless: String = (0..60).map(|it| format!("var 0..9: x{it} :: output_var;")).collect();
    browser.open(&page("--count -t 500 --trace-depth 0", &(endless + "solve satisfy;")));
    browser.press(&[END]);
    assert!(browser.text(".notice").ends_with("Partial: the search stopped at its time limit."));
    assert!(browser.text("#sentence").starts_with("The search stopped at its time limit"));
}

//! The page of `magic generate`, in a real browser.

use crate::browser::Browser;
use crate::run::Folder;

#[test]
fn a_name_that_ends_in_htm_is_a_page() {
    let folder = Folder::empty();
    for name in ["book.htm", "BOOK.HTM", "book.html"] {
        folder.magic(&format!("generate --order 3 -o {name}")).answer();
        assert!(folder.read(name).starts_with("<!doctype html>"), "{name}");
    }
    folder.magic("count --order 3 --trace search.htm").answer();
    assert!(folder.read("search.htm").starts_with("<!doctype html>"));
}

#[test]
fn the_key_explains_the_grades_that_are_shown() {
    let Some(browser) = Browser::start() else { return };
    let folder = Folder::empty();
    folder.magic("generate --order 4 --count 2 --difficulty medium -o book.htm").answer();
    browser.become_phone();
    browser.open(&folder.read("book.htm"));
    let captions = browser.texts("#puzzles figcaption");
    assert!(captions.len() == 2 && captions.iter().all(|it| it.ends_with(", medium")));
    assert!(browser.text("#key p").starts_with("The higher a puzzle's grade"));
    assert_eq!(browser.texts("dt, dd"), ["medium", "The ways to make up a line's sum\n"]);
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 390);
}

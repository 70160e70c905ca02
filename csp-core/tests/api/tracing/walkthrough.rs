//! A walk-through on the trace page.

use csp_core::trace::TraceOptions;
use fastrand::Rng;

use super::browser::{Browser, END};
use crate::setting::futoshiki::Futoshiki;

pub fn the_page_tells_each_line_and_ends_solved(browser: &Browser) {
    let genre = Futoshiki::new(5, &mut Rng::with_seed(0));
    let mut setter = genre.setter();
    let made = genre.puzzle(&mut setter, 0);
    let walkthrough = setter.puzzle(made.clues).unwrap().walkthrough().unwrap();
    let (mut options, file) =
        (TraceOptions::default(), tempfile::NamedTempFile::with_suffix(".html").unwrap());
    options.add_grid("", 5, genre.case.vars.iter().copied());
    walkthrough.write_trace(&file, &options).unwrap();
    browser.open(&std::fs::read_to_string(&file).unwrap());

    assert_eq!(browser.text("#notices"), "");
    assert!(browser.text("#tree").contains(&format!("1. {}", walkthrough.steps[0].sentence)));
    let said = browser.evaluate(
        "Array.from({length: document.getElementById('scrubber').max}, () => {
            document.getElementById('forward').click();
            return document.getElementById('sentence').textContent;
        })",
    );
    let mut said = said.as_array().unwrap().iter();
    let lines = walkthrough.steps.iter().flat_map(|step| &step.deductions);
    assert!(lines.clone().any(|line| line.supposition.is_some()));
    for line in lines.flat_map(|line| [line].into_iter().chain(line.consequences.last())) {
        assert!(said.any(|it| *it == line.sentence), "{}", line.sentence);
    }

    browser.press(&[END]);
    assert!(browser.text("#sentence").starts_with("Solved. Grade "));
    let titles = browser.evaluate("[...document.querySelectorAll('.cell')].map(it => it.title)");
    let expected = made.solution.values().iter().enumerate().map(|(at, it)| format!("x{at}: {it}"));
    assert_eq!(titles, serde_json::json!(Vec::from_iter(expected)));
}

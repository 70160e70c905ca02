//! A walk-through on the trace page.

use csp_core::setting::Setter;
use csp_core::trace::TraceOptions;
use csp_core::{Expr, Model, all_different};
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

/// The sentences of a Latin square with two clues, each made from its value and its name.
fn latin_square(browser: &Browser, clue: fn(&mut Model, i64, String) -> Expr) -> Vec<String> {
    let (mut model, mut blanks) = (Model::new(), Vec::new());
    let cell = |(at, value): (usize, i64)| {
        let name = format!("r{}c{}", at / 3 + 1, at % 3 + 1);
        if value > 0 {
            return clue(&mut model, value, name);
        }
        blanks.push(model.int_var(1..=3));
        model.set_name(blanks[blanks.len() - 1], name);
        blanks[blanks.len() - 1].into()
    };
    let cells: Vec<Expr> = [1, 0, 0, 0, 3, 0, 0, 0, 0].into_iter().enumerate().map(cell).collect();
    for line in 0..3 {
        model
            .post(all_different(cells[3 * line..][..3].to_vec()))
            .named(format!("row {}", line + 1));
        let column = cells[line..].iter().step_by(3).cloned();
        model.post(all_different(column)).named(format!("column {}", line + 1));
    }
    let mut setter = Setter::new(&model, &blanks).unwrap();
    let walkthrough = setter.puzzle([(blanks[0], 2); 0]).unwrap().walkthrough().unwrap();
    let file = tempfile::NamedTempFile::with_suffix(".html").unwrap();
    walkthrough.write_trace(&file, &TraceOptions::default()).unwrap();
    browser.open(&std::fs::read_to_string(&file).unwrap());
    let mut said = super::page::sentences(browser);
    said.retain(|it| it.starts_with("row") || it.starts_with("column"));
    assert!(said.len() >= 7 && said.iter().all(|it| it.contains(", so ")), "{said:#?}");
    said
}

pub fn every_line_has_a_reason_and_a_clue_goes_by_its_cell(browser: &Browser) {
    let said = latin_square(browser, |model, value, name| {
        let cell = model.constant(value);
        model.set_name(cell, name);
        cell.into()
    });
    assert!(said.iter().any(|it| it.contains(": r1c1 is 1, so ")), "{said:#?}");
    let said = latin_square(browser, |_, value, _| value.into());
    assert!(said.iter().any(|it| it.contains(": 1 is taken, so ")), "{said:#?}");
    assert!(!said.iter().any(|it| it.contains(" 1 is 1") || it.contains(" 3 is 3")), "{said:#?}");
}

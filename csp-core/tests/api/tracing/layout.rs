//! What the page keeps in view, on a phone above all.

use csp_core::trace::TraceOptions;
use csp_core::{Engine, Model, Solver, all_different, sum};
use serde_json::json;

use super::browser::{Browser, HOME, RIGHT};
use super::files::traced;
use super::magic_square;
use super::page::{position, sentences};

pub const SCENARIOS: &[fn(&Browser)] =
    &[helpers_are_folded_away, nothing_moves_from_step_to_step, a_long_nogood_can_be_read_whole];

pub const PHONE_SCENARIOS: &[fn(&Browser)] = &[
    taps_in_one_place_keep_stepping,
    a_long_reason_is_shown_whole,
    a_sudoku_shows_nine_columns_and_every_index,
    a_square_of_order_five_shows_every_candidate,
    a_long_number_stays_on_one_line,
    nothing_moves_from_step_to_step,
    a_long_nogood_can_be_read_whole,
    the_history_of_a_tapped_cell_is_on_the_screen,
];

/// The rows of a grid whose cells have long names, and more variables than fit on a screen.
fn open_sudoku(browser: &Browser, rule: &str) {
    let mut model = Model::new();
    let cells = model.int_var_vec(81, 1..=9);
    for (place, &cell) in cells.iter().enumerate() {
        model.set_name(cell, format_args!("the_puzzle[{},{}]", place / 9 + 1, place % 9 + 1));
    }
    let others = model.int_var_vec(60, 1..=9);
    for (&cell, &other) in cells.iter().zip(others.iter().rev()) {
        model.post(cell.differs_from(other)).named(rule);
    }
    for row in cells.chunks(9) {
        model.post(all_different(row)).named(rule);
    }
    let mut options = TraceOptions::default();
    options.add_grid("", 9, cells);
    browser.open(&traced(&model.compile().unwrap(), "html", &options, |it| drop(it.first())));
}

/// Whether there are such elements, and each lies within the screen and under no other.
fn are_visible(browser: &Browser, selector: &str) -> bool {
    let test = format!(
        "[...document.querySelectorAll({selector:?})].map(it => {{
            const {{left, top, right, bottom}} = it.getBoundingClientRect();
            const isOnTop = y => it.contains(document.elementFromPoint((left + right) / 2, y));
            return left >= 0 && right <= innerWidth && [top + 1, bottom - 1].every(isOnTop);
        }})"
    );
    let each: Vec<bool> = serde_json::from_value(browser.evaluate(&test)).unwrap();
    !each.is_empty() && !each.contains(&false)
}

fn taps_in_one_place_keep_stepping(browser: &Browser) {
    open_sudoku(browser, "apart");
    let place = browser.middle_of("#forward");
    browser.tap(place, 25);
    assert_eq!(position(browser), 25);
    assert_eq!(browser.evaluate("scrollY"), 0);
    // The longest text beside the title does not move the buttons either.
    browser.click("#previous-solution");
    assert_eq!(browser.middle_of("#forward"), place);
}

fn a_long_reason_is_shown_whole(browser: &Browser) {
    open_sudoku(browser, &"a rule with a long name ".repeat(10));
    browser.press(&[RIGHT, RIGHT]);
    assert!(browser.text("#sentence").len() > 240);
    browser.click("#more");
    assert!(are_visible(browser, "#sentence"));
}

fn a_sudoku_shows_nine_columns_and_every_index(browser: &Browser) {
    open_sudoku(browser, "apart");
    assert_eq!(browser.evaluate("[innerWidth, document.body.scrollWidth].join()"), "390,390");
    assert_eq!(browser.evaluate("board.scrollWidth - board.clientWidth"), 0);
    assert_eq!(browser.texts(".grid:first-child .index").last().unwrap(), "[1,9]");
    assert!(are_visible(browser, ".grid:first-child .cell"));
    let is_whole = "it => it.scrollWidth <= it.clientWidth";
    let all_whole = format!("[...document.querySelectorAll('.index, .marks')].every({is_whole})");
    assert_eq!(browser.evaluate(&all_whole), true);
}

fn the_history_of_a_tapped_cell_is_on_the_screen(browser: &Browser) {
    open_sudoku(browser, "apart");
    // It is low on the screen, where the history appears.
    let cell = ".cell[data-var='45']";
    browser.tap(browser.middle_of(cell), 1);
    assert_eq!(browser.text("#history-title"), "History of the_puzzle[6,1]");
    assert!(are_visible(browser, &format!("#history-title, .change, #forward, {cell}")));
    browser.tap(browser.middle_of("#close-history"), 1);
    assert!(!are_visible(browser, "#history"));
}

fn helpers_are_folded_away(browser: &Browser) {
    let mut model = Model::new();
    let [own, helper, other] = model.int_vars(1..=3);
    model.post(helper.at_least(2)).named("large");
    let mut options = TraceOptions::default();
    options.add_helpers([helper, other]);
    model.set_name(own, "own");
    browser.open(&traced(&model.compile().unwrap(), "html", &options, |it| drop(it.first())));
    browser.press(&[RIGHT]);
    assert!(browser.text("#sentence").starts_with("x1 loses 1"));
    assert_eq!(browser.texts(".name, .helpers"), ["own", "2 helper variables"]);
    browser.click(".helpers");
    assert_eq!(browser.texts(".name"), ["own", "x1", "x2"]);
    assert_eq!(browser.text(".changed .name"), "x1");
    browser.click(".helpers");
    assert_eq!(browser.texts(".name"), ["own"]);
}

fn open_magic_square(browser: &Browser) {
    let (model, cells) = magic_square(5);
    let mut options = TraceOptions::default();
    options.add_grid("", 5, cells);
    browser.open(&traced(&model.compile().unwrap(), "html", &options, |it| {
        _ = it.node_limit(25).count()
    }));
}

/// The numbers on the board that break across lines, leave their cell or touch their neighbour.
fn spoilt_numbers(browser: &Browser) -> serde_json::Value {
    browser.evaluate(
        "[...document.querySelectorAll('.value, .marks > :not(:empty)')].filter(it => {
            const text = new Range();
            text.selectNodeContents(it);
            const [own, cell] = [text, it.closest('.cell')].map(it => it.getBoundingClientRect());
            const next = it.nextElementSibling?.getBoundingClientRect();
            const touches = next?.width > 0 && next.top < own.top + 2 && next.left < own.right + 1;
            return text.getClientRects().length > 1 || touches
                || own.left < cell.left || own.right > cell.right || own.bottom > cell.bottom;
        }).map(it => it.textContent)",
    )
}

fn a_square_of_order_five_shows_every_candidate(browser: &Browser) {
    open_magic_square(browser);
    assert_eq!(browser.texts(".marks > *").len(), 25 * 25);
    assert_eq!(browser.evaluate("board.scrollWidth - board.clientWidth"), 0);
    for _ in 0..3 {
        assert_eq!(spoilt_numbers(browser), json!([]));
        browser.press(&['f']);
    }
}

fn a_long_number_stays_on_one_line(browser: &Browser) {
    let mut model = Model::new();
    let cells = model.int_var_vec(5, -1_000_000..=1_000_000);
    model.constant(csp_core::Domain::MAX);
    let mut options = TraceOptions::default();
    options.add_grid("", 5, cells);
    browser.open(&traced(&model.compile().unwrap(), "html", &options, |it| drop(it.first())));
    browser.press(&['s']);
    assert_eq!(browser.texts(".value").len(), 6);
    assert_eq!(spoilt_numbers(browser), json!([]));
}

fn nothing_moves_from_step_to_step(browser: &Browser) {
    open_magic_square(browser);
    let places = browser.evaluate(
        "[...new Set(Array.from({length: scrubber.max}, () => {
            forward.click();
            const parts = document.querySelectorAll('#forward, .cell, #tree');
            return JSON.stringify([...parts].map(it => it.getBoundingClientRect()));
        }))].length",
    );
    assert!(position(browser) > 200);
    assert_eq!(places, 1);
}

fn a_long_nogood_can_be_read_whole(browser: &Browser) {
    // Each constraint is checked only at the end, so the nogood names every variable.
    let mut model = Model::new();
    let vars = model.int_var_vec(90, 0..=1);
    model.post(sum(&vars).differs_from(0));
    model.post(sum(&vars).differs_from(1));
    let ask = |it: Solver| drop(it.engine(Engine::Learning).unwrap().node_limit(100).first());
    browser.open(&traced(&model.compile().unwrap(), "html", &Default::default(), ask));
    assert!(sentences(browser).iter().all(|it| !it.contains("nogood") || !it.contains('…')));
    browser.press(&[HOME, 'n']);
    let rule = browser.text("#rules");
    assert!(rule.matches(" = ").count() > 80 && !rule.contains('…'), "{rule}");
    let hidden = "(it => it.scrollHeight - it.clientHeight)(document.getElementById('step-text'))";
    assert_ne!(browser.evaluate(hidden), 0);
    browser.click("#more");
    assert_eq!(browser.evaluate(hidden), 0);
}

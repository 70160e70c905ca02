//! The page's address holds the step.

use super::browser::{Browser, RIGHT};
use super::page::{podium, position};

pub const SCENARIOS: &[fn(&Browser)] = &[a_reload_keeps_the_step, a_typed_address_is_followed];

fn a_reload_keeps_the_step(browser: &Browser) {
    browser.open(&podium(["a", "b", "c", "d"], "no ties"));
    let entries = browser.evaluate("history.length");
    browser.press(&[RIGHT; 5]);
    browser.click(".cell[data-var='1']");
    let sentence = browser.text("#sentence");
    browser.evaluate(
        "new Promise(function wait(done) {
            location.hash === '#step=5&cell=1' ? done() : setTimeout(wait, 10, done);
        })",
    );
    assert_eq!(browser.evaluate("history.length"), entries);
    browser.reload();
    assert_eq!((position(browser), browser.text("#sentence")), (5, sentence));
    assert_eq!(browser.text("#history-title"), "History of b");
}

fn a_typed_address_is_followed(browser: &Browser) {
    browser.open(&podium(["a", "b", "c", "d"], "no ties"));
    let last = browser.evaluate("+scrubber.max").as_u64().unwrap();
    for (address, step) in [("step=3", 3), ("step=1e9&cell=x", 0), ("step=999999&cell=4", last)] {
        browser.evaluate(&format!("location.hash = {address:?}"));
        assert_eq!(position(browser), step, "{address}");
        assert_eq!(browser.text("#history-title"), "Click a cell for its history");
    }
}

//! The page's keys, wherever the focus is.

use serde_json::json;

use super::browser::{Browser, RIGHT, TAB};
use super::files::traced;
use super::magic_square;
use super::page::position;

pub const SCENARIOS: &[fn(&Browser)] = &[
    the_keys_work_after_the_speed_menu,
    space_plays_after_a_click_and_presses_after_a_tab,
    caps_lock_does_not_reverse_a_jump,
];

fn open(browser: &Browser) {
    let problem = magic_square(3).0.compile().unwrap();
    browser.open(&traced(&problem, "html", &Default::default(), |it| _ = it.count()));
}

fn is_playing(browser: &Browser) -> bool {
    browser.evaluate("document.getElementById('play').ariaPressed") == "true"
}

fn the_keys_work_after_the_speed_menu(browser: &Browser) {
    open(browser);
    browser.click("#speed option:first-child");
    assert_eq!(browser.evaluate("(speed.focus(), document.activeElement.id)"), "speed");
    browser.press(&[RIGHT, RIGHT]);
    assert_eq!((position(browser), browser.evaluate("speed.value")), (2, json!("1")));
    browser.press(&[' ']);
    assert!(is_playing(browser));
}

fn space_plays_after_a_click_and_presses_after_a_tab(browser: &Browser) {
    open(browser);
    for clicked in ["#forward", ".cell", "#tree .node"] {
        browser.click(clicked);
        browser.press(&[' ']);
        assert!(is_playing(browser), "{clicked}");
        browser.press(&[' ']);
        assert!(!is_playing(browser), "{clicked}");
    }
    open(browser);
    browser.press(&[TAB, TAB, TAB, TAB, ' ', ' ']);
    assert_eq!((position(browser), is_playing(browser)), (2, false));
}

fn caps_lock_does_not_reverse_a_jump(browser: &Browser) {
    open(browser);
    browser.press(&['f']);
    let first = position(browser);
    // WebDriver has no Caps Lock. With it on, a letter is a capital unless Shift is held.
    let press = |key: char, shift: bool| {
        browser.evaluate(&format!(
            "document.dispatchEvent(new KeyboardEvent('keydown', {{key: '{key}', shiftKey: {shift}}}))"
        ));
        position(browser)
    };
    assert!(press('F', false) > first);
    assert_eq!(press('f', true), first);
}

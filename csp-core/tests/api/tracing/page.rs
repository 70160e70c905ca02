//! The HTML trace, driven in a real browser.

use csp_core::trace::{Event, Observer, Step, TraceOptions};
use csp_core::{Domain, Model, all_different};
use serde_json::json;

use super::browser::{Browser, END, HOME, LEFT, RIGHT};
use super::files::traced;
use super::{address, in_order, keys, layout, magic_square, notices, racing, walkthrough};

/// One browser serves them all, since starting it takes longer than they do.
#[test]
fn the_page_works_in_chromium() {
    let Some(browser) = Browser::start() else { return };
    let run = |scenarios: &[fn(&Browser)]| {
        for scenario in scenarios {
            scenario(&browser);
            assert_eq!(browser.console(), json!([]));
        }
    };
    run(&[
        steps_show_the_domains_of_the_search,
        a_race_shows_each_search_and_its_nogoods,
        the_controls_move_through_the_trace,
        the_tree_and_the_history_lead_to_their_steps,
        names_stay_text_and_numbers_stay_exact,
        the_page_of_a_killed_run_opens,
        a_long_trace_draws_only_what_is_in_view,
        a_large_model_scrolls_to_the_variable_that_changes,
    ]);
    run(&[
        walkthrough::the_page_tells_each_line_and_ends_solved,
        walkthrough::every_line_has_a_reason_and_a_clue_goes_by_its_cell,
    ]);
    run(address::SCENARIOS);
    run(notices::SCENARIOS);
    run(keys::SCENARIOS);
    run(layout::SCENARIOS);
    browser.become_phone();
    run(layout::PHONE_SCENARIOS);
}

/// The candidates of each variable, after each step that the page has.
#[derive(Default)]
struct States(Vec<Vec<Vec<i64>>>);

impl Observer for States {
    fn observe(&mut self, step: &Step<'_>) {
        if !matches!(step.event, Event::Run { .. }) {
            self.0.push(step.domains.iter().map(|domain| domain.iter().collect()).collect());
        }
    }
}

fn steps_show_the_domains_of_the_search(browser: &Browser) {
    let (model, cells) = magic_square(3);
    let (mut options, mut states) = (TraceOptions::default(), States::default());
    options.add_grid("", 3, cells);
    // Finding candidates resets the search, as well as backtracking.
    browser.open(&traced(&model.compile().unwrap(), "html", &options, |solver| {
        solver.observe(&mut states).candidates();
    }));
    compare_domains(browser, &states);
}

fn a_race_shows_each_search_and_its_nogoods(browser: &Browser) {
    let mut states = States::default();
    browser.open(&traced(&racing(), "html", &Default::default(), |solver| {
        in_order(solver.observe(&mut states));
    }));
    compare_domains(browser, &states);
    browser.press(&[HOME, 'n']);
    assert_eq!(browser.text("#sentence"), "The search learns nogood 1 from this dead end.");
    assert_eq!(browser.text("#rules"), "nogood 1: not A12 ≤ 2");
    assert!(
        browser.text("#position").ends_with(", learning") && !browser.texts(".acting").is_empty()
    );
    assert_eq!(browser.texts(".node")[..2], ["Start, depth-first", "Start, learning"]);
    browser.press(&[RIGHT]);
    assert!(browser.text("#sentence").starts_with("The search jumps back from depth "));
    browser.press(&[RIGHT]);
    assert!(browser.text("#sentence").contains(" because of nogood 1, "));
}

fn compare_domains(browser: &Browser, states: &States) {
    let visits: Vec<_> = (0..states.0.len()).rev().step_by(states.0.len() / 150).collect();
    let shown = browser.evaluate(&format!(
        "{visits:?}.map(step => {{
            scrubber.value = step;
            scrubber.dispatchEvent(new Event('input'));
            const candidates = '.value, .marks span:not(:empty)';
            return [...document.querySelectorAll('.cell')]
                .map(cell => [...cell.querySelectorAll(candidates)].map(it => +it.textContent));
        }})"
    ));
    assert_eq!(shown, json!(Vec::from_iter(visits.iter().map(|&step| &states.0[step]))));
}

/// Three variables over 1 to 3 that all differ, and a fourth that takes no part.
pub fn podium(names: [&str; 4], rule: &str) -> String {
    let mut model = Model::new();
    let [a, b, c] = model.int_vars(1..=3);
    let spare = model.constant(Domain::MAX - 1);
    [a, b, c, spare].into_iter().zip(names).for_each(|(var, name)| model.set_name(var, name));
    model.post(all_different([a, b, c])).named(rule);
    let mut options = TraceOptions::default();
    options.title = rule.to_owned();
    options.add_grid(rule, 2, [Some(a), Some(b), None, Some(c)]);
    traced(&model.compile().unwrap(), "html", &options, |solver| _ = solver.count())
}

pub fn position(browser: &Browser) -> u64 {
    browser.evaluate("scrubber.valueAsNumber").as_u64().unwrap()
}

/// The sentence of each step, from this one on.
pub fn sentences(browser: &Browser) -> Vec<String> {
    let all = "Array.from({length: scrubber.max - scrubber.value + 1}, () => {
        const said = sentence.textContent;
        forward.click();
        return said;
    })";
    serde_json::from_value(browser.evaluate(all)).unwrap()
}

fn the_controls_move_through_the_trace(browser: &Browser) {
    browser.open(&podium(["a", "b", "c", "d"], "no ties"));
    let sentence = || browser.text("#sentence");
    assert_eq!(sentence(), "The search starts with 4 variables and 1 constraint.");
    browser.click("#forward");
    assert_eq!(sentence(), "The search tries a = 1.");
    browser.press(&[RIGHT, RIGHT, LEFT]);
    assert_eq!(sentence(), "b loses 1 because of “no ties”, leaving 2, 3.");
    assert_eq!(browser.text("#rules"), "no ties: all_different(a, b, c)");
    assert_eq!(browser.texts(".acting .name"), ["a", "b", "c"]);
    assert_eq!(browser.texts(".changed .name, del"), ["b", "1"]);

    browser.press(&['s', 's']);
    assert_eq!(browser.text(".grid .value"), "132");
    browser.click("#previous-solution");
    assert_eq!(browser.text(".grid .value"), "123");
    browser.press(&['f']);
    assert!(browser.text("#position").ends_with("no later failure"));
    browser.press(&[END]);
    assert!(
        sentence().starts_with("The search ended after 10 decisions, 0 failures and 6 solutions.")
    );
    let last = position(browser);
    browser.click("#scrubber");
    assert!(position(browser).abs_diff(last / 2) <= 1);

    // Playing stops by itself at either end.
    browser.click("#speed option:last-child");
    let paused = "new Promise(function wait(done) {
        document.querySelector('nav [aria-pressed=true]') ? setTimeout(wait, 10, done) : done();
    })";
    browser.click("#play");
    browser.evaluate(paused);
    assert_eq!(position(browser), last);
    browser.press(&['r']);
    browser.evaluate(paused);
    assert_eq!(position(browser), 0);

    let colours = |scheme| {
        browser.prefer(scheme);
        browser.evaluate(
            "['color', 'backgroundColor'].map(it => +getComputedStyle(document.body)[it].match(/\\d+/) > 128)",
        )
    };
    assert_eq!([colours("dark"), colours("light")], [json!([true, false]), json!([false, true])]);
}

fn the_tree_and_the_history_lead_to_their_steps(browser: &Browser) {
    browser.open(&podium(["a", "b", "c", "d"], "no ties"));
    assert_eq!(
        browser.texts(".node"),
        ["Start", "a = 1", "a ≠ 1", "a = 2", "a ≠ 2", "b = 1", "b ≠ 1"]
    );
    browser.click("#tree .row:nth-child(2) .fold");
    assert_eq!(browser.texts(".node")[1..5], ["a = 1", "b = 2", "b ≠ 2", "a ≠ 1"]);
    assert_eq!(browser.texts(".solutions")[..3], ["6 solutions", "2 solutions", "1 solution"]);
    browser.click("#tree .row:nth-child(4) .node");
    assert_eq!(browser.text("#sentence"), "With that choice explored, the search takes b ≠ 2.");

    browser.click(".cell[data-var='1']");
    let history = ["starts as 1 to 3", "loses 1 because of “no ties”", "refutation: b ≠ 2"];
    assert_eq!(browser.texts(".change"), history);
    browser.click("#history .row:nth-child(2) .change");
    assert_eq!(position(browser), 2);
    browser.click("#tree .fold");
    assert_eq!(browser.texts(".node"), ["Start"]);
}

fn names_stay_text_and_numbers_stay_exact(browser: &Browser) {
    let names = ["</script><b>", "<!--<script>", "/* records */ &amp; \"\\\n\u{2028}", "__proto__"];
    let rule = "</title><img src=x>";
    browser.open(&podium(names, rule));
    assert_eq!(browser.texts(".name"), names);
    assert_eq!(browser.texts("title, h1, main h2")[..3], [rule; 3]);
    browser.click(".cell");
    browser.press(&[RIGHT]);
    assert_eq!(browser.text("#sentence"), "The search tries </script><b> = 1.");
    assert_eq!(browser.text("#history-title"), "History of </script><b>");
    browser.press(&[RIGHT]);
    assert!(browser.text("#sentence").contains(rule));
    assert!(browser.texts("b, img").is_empty());
    assert_eq!(browser.text(".list .value"), (Domain::MAX - 1).to_string());
}

fn the_page_of_a_killed_run_opens(browser: &Browser) {
    let page = podium(["a", "b", "c", "d"], "no ties");
    browser.open(&page[..page.rfind(r#""values":"#).unwrap()]);
    assert_eq!(browser.text(".notice"), "The run stopped before the trace was complete.");
    assert_eq!(browser.texts(".solutions")[0], "5 solutions");
}

fn a_long_trace_draws_only_what_is_in_view(browser: &Browser) {
    let problem = magic_square(4).0.compile().unwrap();
    browser.open(&traced(&problem, "html", &Default::default(), |it| {
        _ = it.node_limit(30_000).count()
    }));
    assert!(browser.text(".notice").contains("--trace-limit"));
    browser.press(&[END]);
    assert!(browser.text("#sentence").starts_with("The trace reached its cap of 200,000 events"));
    browser.click("#previous-failure");
    assert!(browser.text("#sentence").starts_with("Dead end: "));
    assert!(position(browser) > 199_000 && browser.texts("#tree .current").len() == 1);
    assert!(browser.evaluate("document.querySelectorAll('*').length").as_u64().unwrap() < 1000);
    browser.press(&[HOME, 'f']);
    assert!(position(browser) < 1000 && browser.text("#sentence").starts_with("Dead end: "));
}

fn a_large_model_scrolls_to_the_variable_that_changes(browser: &Browser) {
    let mut model = Model::new();
    let vars = model.int_var_vec(5000, 0..=100);
    model.post(vars[4321].at_least(98)).named("late");
    browser.open(&traced(&model.compile().unwrap(), "html", &Default::default(), |it| {
        drop(it.propagate())
    }));
    browser.press(&[RIGHT]);
    assert_eq!(browser.texts(".changed *"), ["x4321", "98 to 100", "0 to 97"]);
    assert!(browser.texts(".cell").len() < 500);
}

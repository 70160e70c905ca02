//! What the page says of a search that is partial, and of an objective.

use csp_core::trace::TraceOptions;
use csp_core::{Problem, Solver};

use super::browser::{Browser, END};
use super::endings::{VERSION_1, VERSION_1_SURVEY, VERSION_2, cancelled, coins, pigeons};
use super::files::{records, traced};
use super::page::sentences;

pub const SCENARIOS: &[fn(&Browser)] = &[
    a_stopped_search_differs_from_one_with_no_solution,
    a_depth_and_a_cap_name_their_flags,
    a_solution_states_its_objective,
    stored_traces_open_whole,
];

/// The notices, and the sentence of the last step.
fn ending(
    browser: &Browser,
    problem: &Problem,
    options: &TraceOptions,
    ask: impl FnOnce(Solver),
) -> [String; 2] {
    browser.open(&traced(problem, "html", options, ask));
    browser.press(&[END]);
    [browser.text(".notice"), browser.text("#sentence")]
}

fn a_stopped_search_differs_from_one_with_no_solution(browser: &Browser) {
    let options = TraceOptions::default();
    let [notice, sentence] = ending(browser, &pigeons(4), &options, |it| _ = it.count());
    assert_eq!(notice, "");
    assert!(sentence.ends_with("0 solutions. No branch is left to explore."), "{sentence}");

    assert_eq!(
        ending(browser, &pigeons(3), &options, |it| _ = it.node_limit(1).count()),
        [
            "Partial: the search stopped at its node limit.",
            "The search stopped at its node limit after 1 decision, 0 failures and 0 solutions. \
             There may be solutions."
        ]
    );
    let interrupt = |it: Solver| _ = it.cancel_on(&cancelled()).solutions().count();
    let [notice, _] = ending(browser, &pigeons(3), &options, interrupt);
    assert_eq!(notice, "Partial: the search was interrupted.");

    let [notice, sentence] = ending(browser, &pigeons(3), &options, |it| drop(it.first()));
    assert!(notice.starts_with("Partial: ") && sentence.ends_with("There may be other solutions."));

    let page = traced(&pigeons(4), "html", &options, |it| _ = it.count());
    browser.open(&page.replace(r#""status":"#, r#""remarks":["More <b>followed."],"status":"#));
    assert_eq!(browser.text(".notice"), "More <b>followed.");
}

fn a_depth_and_a_cap_name_their_flags(browser: &Browser) {
    let notice = |adjust: fn(&mut TraceOptions)| {
        let mut options = TraceOptions::default();
        adjust(&mut options);
        let [notice, _] = ending(browser, &pigeons(3), &options, |it| _ = it.count());
        notice
    };
    assert_eq!(
        notice(|it| it.max_depth = Some(0)),
        "Partial: --trace-depth leaves out every step below depth 0."
    );
    assert_eq!(
        notice(|it| it.max_events = 5),
        "Partial: the trace reached its cap of 5 events, which --trace-limit raises."
    );
    assert_eq!(notice(|it| it.max_bytes = 200), "Partial: the trace reached its cap of 200 bytes.");
}

fn a_solution_states_its_objective(browser: &Browser) {
    let (problem, coins) = coins();
    let ask = |it: Solver| drop(it.minimize(coins, |_| ()));
    let [_, sentence] = ending(browser, &problem, &Default::default(), ask);
    assert!(sentence.ends_with("The best found has coins = 7."), "{sentence}");
    browser.click("#previous-solution");
    assert_eq!(
        browser.text("#sentence"),
        "A solution with coins = 7. Any later one must make it smaller."
    );
}

fn stored_traces_open_whole(browser: &Browser) {
    let page = traced(&pigeons(3), "html", &Default::default(), |it| _ = it.count());
    let viewer = &page[..page.find(r#"{"event":"start""#).unwrap()];
    browser.open(&format!("{viewer}{VERSION_1}</script>"));
    browser.press(&['s', 's']);
    assert_eq!(browser.text(".value"), "21");
    browser.press(&[END]);
    assert!(browser.text("#sentence").ends_with("does not say whether it was complete."));

    for stored in [VERSION_1_SURVEY, VERSION_2] {
        browser.open(&format!("{viewer}{stored}</script>"));
        let mut steps = records(stored);
        steps.retain(|record| record["event"] != "derivation" && record["event"] != "nogood");
        let sentences = sentences(browser);
        assert_eq!(sentences.len(), steps.len());
        for (step, sentence) in steps.iter().zip(sentences) {
            assert!(sentence.ends_with('.') && !sentence.contains("undefined"), "{sentence}");
            let is_dead_end = step["event"] == "failure" && step["cause"] != "found";
            assert_eq!(is_dead_end, sentence.starts_with("Dead end"));
            // Each says what clashes, though version 1 did not record it.
            let clash = sentence.rsplit(": ").next().unwrap();
            assert!(
                !is_dead_end || clash.contains(['A', '[']) && !clash.ends_with("be met."),
                "{sentence}"
            );
            assert_eq!(step["cause"] == "derived", sentence.contains("(derived from “"));
        }
    }
}

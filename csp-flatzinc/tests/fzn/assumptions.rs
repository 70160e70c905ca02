//! MiniZinc's `assume`.

use crate::releases::Release;
use crate::run::{UNSATISFIABLE, solve};

fn model(domain: &str, assumed: &str) -> String {
    format!(
        "var {domain}: x :: output_var; var bool: low; var bool: other; var bool: high;
         constraint int_le_imp(x, 2, low); constraint int_ne_imp(x, 1, other);
         constraint int_le_imp(4, x, high); constraint fzn_assume([{assumed}]); solve satisfy;"
    )
}

#[test]
fn assumptions_hold_or_else_a_core_is_named() {
    assert_eq!(solve("-a", &model("1..5", "low, other")).solutions(), ["x = 2;\n"]);
    for (domain, core) in [("1..5", "low, high"), ("1..3", "high"), ("int", "low, other, high")] {
        let out = solve("", &model(domain, "low, other, high")).out;
        assert_eq!(out, format!("{UNSATISFIABLE}%%%mzn-core: [{core}]\n"));
    }
}

#[test]
fn the_newest_release_passes_them_on() {
    let model = r#"include "experimental/assume.mzn";
        var 1..5: x; var 1..5: y; constraint assume([x < y, x != 3, y < x]);"#;
    let Some(flats) = Release::Newest.flatten(&[], &[model.to_owned()]) else { return };
    let out = solve("", &flats[0]).out;
    assert!(out.starts_with(UNSATISFIABLE) && out.matches("X_INTRODUCED_").count() == 2, "{out}");
}

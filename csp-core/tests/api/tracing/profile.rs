//! The table of work by constraint.

use csp_core::Model;
use csp_core::trace::{Profile, ProfileRow};

use super::magic_square;

#[test]
fn the_rows_add_up_to_the_statistics() {
    let problem = magic_square(3).0.compile().unwrap();
    let mut profile = Profile::new();
    let statistics = problem.solver().observe(&mut profile).count().statistics;
    let total = |of: fn(&ProfileRow) -> u64| profile.rows().into_iter().map(of).sum::<u64>();
    assert_eq!(total(|row| row.runs), statistics.propagations);
    assert_eq!(total(|row| row.failures), statistics.failures);
    assert!(statistics.failures > 0 && profile.rows().is_sorted_by(|a, b| a.time >= b.time));

    let table = format!("{profile:.2}");
    let lines: Vec<_> = table.lines().collect();
    assert!(lines[0].split_whitespace().eq("runs removed failures time ms constraint".split(' ')));
    assert!(lines[3].ends_with(&format!("({} more)", profile.rows().len() - 2)));
    assert!(lines[4].trim().starts_with(&format!("{} ", statistics.propagations)));
}

#[test]
fn constraints_of_one_name_share_a_row_over_any_number_of_searches() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(1..=10);
    model.post(x.at_most(3)).named("small");
    model.post(y.at_most(4)).named("small");
    let mut profile = Profile::new();
    for _ in 0..2 {
        model.compile().unwrap().solver().observe(&mut profile).first();
    }
    let [row] = profile.rows()[..] else { panic!("{profile}") };
    assert_eq!((&row.name[..], row.runs, row.removed), ("small", 0, 2 * (7 + 6)));
}

#[test]
fn a_derived_constraint_is_stated_in_the_variables_of_its_origins() {
    let mut model = Model::new();
    let [base, moved, y, z] = model.int_vars(0..=9);
    model.post(moved.equals(base + 1));
    model.post(moved.differs_from(y)).named("apart");
    model.post(moved.differs_from(z + 2)).named("apart");
    model.post(y.differs_from(z + 2)).named("apart");
    let mut profile = Profile::new();
    model.compile().unwrap().solver().observe(&mut profile).first();
    let name = "all_different(x1 - 1, x2 - 1, x3 + 1) (derived from apart)";
    assert!(profile.rows().iter().any(|row| row.name == name), "{profile}");
}

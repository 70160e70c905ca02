//! What users of other solvers write.

use csp_core::explain::Explanation;
use csp_core::trace::{Cause, Event, Observer, Step};
use csp_core::*;

fn count_of(model: &Model) -> u64 {
    model.compile().unwrap().solver().count().value
}

fn conflict_of(explainer: explain::Explainer) -> Vec<String> {
    let Explanation::Conflict(conflict) = explainer.conflict().unwrap() else { panic!() };
    conflict.members.iter().map(ToString::to_string).collect()
}

#[test]
fn a_clone_grows_apart() {
    let mut model = Model::new();
    let x = model.int_var(1..=3);
    let mut clone = model.clone();
    let (ours, theirs) = (model.int_var(0..=1), clone.int_var(5..=5));
    clone.post(x.less_than(theirs - 2));
    let mut grandchild = clone.clone();
    let last = grandchild.define(x + theirs);
    assert_eq!([&model, &clone, &grandchild].map(count_of), [6, 2, 2]);

    let solution = grandchild.compile().unwrap().solutions().min().unwrap();
    let values = [x, theirs, last, ours].map(|var| solution.get(var));
    assert_eq!(values, [Some(1), Some(5), Some(6), None]);
    for (model, foreign) in [(&model, theirs), (&clone, ours), (&clone, last), (&grandchild, ours)]
    {
        let mut model = model.clone();
        model.int_var_vec(3, 0..=1);
        model.post(foreign.equals(1));
        assert!(matches!(model.compile(), Err(Error::ForeignVariable { .. })));
    }
}

#[test]
fn a_clause_takes_conditions_and_adds_no_variable() {
    let mut model = Model::new();
    let [x, y] = model.int_vars(1..=3);
    model.post(clause([x.equals(1), y.equals(2)]));
    assert_eq!(count_of(&model), 5);
    model.post(clause([x.less_than(y), (x + y).is_in([4, 5])].iter()));
    assert_eq!(count_of(&model), 4);
    assert_eq!(model.compile().unwrap().solutions().next().unwrap().values().len(), 2);
}

#[test]
fn an_expression_is_optimised_under_givens() {
    let mut model = Model::new();
    let [x, y, z] = model.int_vars(0..=6);
    let b = model.bool_var();
    model.post(all_different([x, y, z]));
    model.post(b.implies((x + y).at_most(7)));
    let problem = model.compile().unwrap();
    let solver = || problem.solver().given([(z, 6)]).unwrap();
    for objective in [x + y, 3 * x - 2 * y + 9 * b, 4 - x, x - x, (!b).into(), 7.into()] {
        let values: Vec<_> = solver().solutions().map(|it| it.value(&objective)).collect();
        let best = [solver().minimize(&objective, |_| {}), solver().maximize(&objective, |_| {})];
        let best = best.map(|outcome| outcome.unwrap().value.map(|it| it.value(&objective)));
        assert_eq!(best, [values.iter().min().copied(), values.iter().max().copied()]);
    }
    assert!(matches!(solver().minimize(x * i64::MAX, |_| {}), Err(Error::Overflow { .. })));
    let foreign = Model::new().bool_var();
    assert!(matches!(solver().maximize(x + foreign, |_| {}), Err(Error::ForeignVariable { .. })));
}

#[test]
fn a_trace_blames_the_objective_for_what_its_expression_prunes() {
    struct Blamed(usize);
    impl Observer for Blamed {
        fn observe(&mut self, step: &Step<'_>) {
            self.0 +=
                usize::from(matches!(step.event, Event::Pruning { cause: Cause::Objective, .. }));
        }
    }
    let mut model = Model::new();
    let [x, y] = model.int_vars(0..=3);
    let mut blamed = Blamed(0);
    model.compile().unwrap().solver().observe(&mut blamed).maximize(x + y, |_| {}).unwrap();
    assert!(blamed.0 > 0);
}

#[test]
fn a_conflict_lists_givens_and_words_reified_conditions() {
    let mut model = Model::new();
    let days: [_; 3] = model.int_vars(0..=2);
    (0..).zip(days).for_each(|(number, day)| model.set_name(day, format!("day{number}")));
    let nights = days.map(|day| model.reify(day.equals(1)));
    model.post(sum(nights).at_least(2)).named("nights");
    model.post(clause([!nights[0], !nights[1]])).named("rest");
    let explainer = model.explainer().given([(days[2], 0)]).unwrap();
    let expected = [
        "nights: [day0 = 1] + [day1 = 1] + [day2 = 1] ≥ 2",
        "rest: day0 ≠ 1 or day1 ≠ 1",
        "given day2 is 0",
    ];
    assert_eq!(conflict_of(explainer), expected);
    assert!(model.explainer().given([(Model::new().bool_var(), true)]).is_err());

    model.post(nights[2].implies(all_different([days[0], days[0]]))).named("never");
    assert_eq!(
        conflict_of(model.explainer())[2],
        "never: day2 = 1 only if all_different(day0, day0)"
    );
}

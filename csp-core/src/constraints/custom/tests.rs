use super::{Evidence, Operands, Propagator, custom};
use crate::testing::{Harness, Strength, check, narrowed, stops_within};
use crate::{Change, Conflict, Domain, Engine, Model};

/// Neighbours differ, by the given propagator.
struct NoRepeats(fn(&mut Operands) -> Result<(), Conflict>, Change);

impl Propagator for NoRepeats {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
        self.0(operands)
    }

    fn wakes_on(&self) -> Change {
        self.1
    }

    fn initial_state(&self) -> Vec<i64> {
        vec![0; 4]
    }
}

fn check_no_repeats(strength: Strength, run: fn(&mut Operands) -> Result<(), Conflict>) {
    check(strength, |draw| {
        let values = draw.window(3);
        custom(draw.operands(0..=4, values), NoRepeats(run, Change::Fixed))
    });
}

#[test]
fn a_propagator_that_does_nothing_is_never_wrong() {
    check_no_repeats(Strength::Checking, |_| Ok(()));
}

#[test]
fn state_is_restored_on_backtracking() {
    check_no_repeats(Strength::Domain, |operands| {
        for place in 0..operands.len() {
            if let (0, Some(value)) = (operands.state(place), operands.value(place)) {
                operands.set_state(place, 1);
                assert_eq!(operands.state(place), 1);
                for other in (0..operands.len()).filter(|other| other.abs_diff(place) == 1) {
                    operands.remove(other, value)?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn operands_are_read_and_narrowed_as_the_expressions_they_are() {
    let run = |operands: &mut Operands| {
        operands.set_min(0, 2)?;
        operands.set_max(0, 7)?;
        operands.retain(0, |_, value| value % 2 == 0)?;
        operands.fix(1, 7)?;
        assert_eq!((operands.min(0), operands.max(0), operands.size(0)), (2, 6, 3));
        assert_eq!(operands.values(0).collect::<Vec<_>>(), [2, 4, 6]);
        assert!(operands.contains(0, 4) && !operands.contains(0, 5) && !operands.is_empty());
        assert_eq!(format!("{operands:?}"), "[{2, 4, 6}, {7}]");
        Ok(())
    };
    let left = narrowed(&[(0..=9).into(), (0..=9).into()], |v| {
        custom([9 - v[0], v[1] + 1], NoRepeats(run, Change::Domain))
    });
    assert_eq!(left.unwrap(), [[3, 5, 7].into(), Domain::from([6])]);
}

#[test]
fn a_limit_interrupts_a_walk_through_a_huge_domain() {
    let walk = NoRepeats(|operands| operands.retain(0, |_, _| true), Change::Domain);
    assert!(stops_within(10_000, &[(0..1 << 20).into()], |v| custom(v, walk)));
}

#[test]
fn the_propagator_runs_even_where_a_table_could_replace_it() {
    let mut model = Model::new();
    let pair: [_; 2] = model.int_vars(0..4);
    model.post(custom(pair, NoRepeats(|operands| operands.fix(0, 1), Change::Domain)));
    let problem = model.compile().unwrap();
    assert_eq!(problem.solver().count().value, 3);
    assert!(problem.solver().engine(Engine::Lanes).is_err());
}

#[test]
fn two_methods_are_enough() {
    struct Empty;

    impl Propagator for Empty {
        fn is_satisfied(&self, values: &[i64]) -> bool {
            values.is_empty()
        }

        fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
            if operands.is_empty() { Ok(()) } else { Err(Conflict) }
        }
    }

    assert_eq!((Empty.wakes_on(), Empty.initial_state()), (Change::Domain, vec![]));
    assert_eq!(custom([0; 0], Empty).kind(), "custom");
    assert_eq!(narrowed(&[], |v| custom(v, Empty)), Some(vec![]));
}

/// Neighbours differ, with reasons that also cite what the closure does.
struct Explained(fn(&mut Evidence));

impl Propagator for Explained {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
        for (from, to) in (1..operands.len()).flat_map(|it| [(it - 1, it), (it, it - 1)]) {
            operands.value(from).map_or(Ok(()), |value| operands.remove(to, value))?;
        }
        Ok(())
    }

    fn explain(&self, evidence: &mut Evidence) -> bool {
        self.0(evidence);
        let repeats =
            |&at: &usize| evidence.value(at).is_some_and(|it| evidence.value(at - 1) == Some(it));
        let Some(second) = (1..evidence.len()).find(repeats) else { return false };
        evidence.cite_domain(second - 1);
        evidence.cite_at_least(second, evidence.min(second));
        evidence.cite_at_most(second, evidence.max(second));
        true
    }
}

fn check_reasons(harness: Harness, extra: fn(&mut Evidence)) {
    harness.check(|draw| {
        let values = draw.window(3);
        custom(draw.operands(0..=4, values), Explained(extra))
    });
}

#[test]
fn a_propagator_may_give_its_own_reasons() {
    check_reasons(Harness::explained(Strength::Forward), |evidence| {
        evidence.cite_at_least(0, i64::MIN);
        evidence.cite_different(0, i64::MAX);
    });
}

#[test]
fn a_reason_that_does_not_hold_is_ignored() {
    let untruths: [fn(&mut Evidence); 3] = [
        |evidence| evidence.cite_at_least(0, evidence.min(0) + 1),
        |evidence| evidence.cite_at_most(0, evidence.max(0) - 1),
        |evidence| evidence.cite_different(0, evidence.min(0)),
    ];
    for untruth in untruths {
        check_reasons(Harness { instances: 60, ..Harness::new(Strength::Forward) }, untruth);
    }
}

use super::inverse;
use crate::testing::{Draw, Harness, Strength, check_clauses, narrowed};
use crate::{Consistency, Constraint, Domain, Model, ValueChoice, VariableChoice};

fn draw_inverse(draw: &mut Draw) -> Constraint {
    let length = draw.length(0..=4) as u32;
    let other = length + u32::from(draw.one_in(20));
    let values = -i64::from(draw.one_in(4))..=i64::from(length.max(1) - draw.rng.u32(0..=1));
    inverse(draw.operands(length..=length, values.clone()), draw.operands(other..=other, values))
}

#[test]
fn the_sides_mirror_each_other() {
    let invariant = |domains: &[Vec<i64>]| {
        let (forward, backward) = domains.split_at(domains.len() / 2);
        [(forward, backward), (backward, forward)].into_iter().all(|(side, others)| {
            (0..).zip(side).all(|(i, values)| {
                let mut partners = values.iter().map(|&j| &others[j as usize]);
                partners.all(|it| it.contains(&i) && (values.len() > 1 || it.len() == 1))
            })
        })
    };
    Harness { invariant, space: 1500, ..Harness::explained(Strength::Forward) }.check(draw_inverse);
}

#[test]
fn is_domain_consistent_on_request() {
    Harness { space: 1500, ..Harness::explained(Strength::Domain) }
        .check(|draw| draw_inverse(draw).with_consistency(Consistency::Domain));
}

#[test]
fn follows_arrays_longer_than_a_word() {
    let mut model = Model::new();
    let [forward, backward] = [(); 2].map(|()| model.int_var_vec(150, -5..200));
    model.post(inverse(&forward, &backward));
    let problem = model.compile().unwrap();
    let solver = problem.solver().strategy(VariableChoice::Random, ValueChoice::Random);
    let outcome = solver.first();
    assert_eq!(outcome.statistics.failures, 0);
    let solution = outcome.value.unwrap();
    assert!((0..).zip(forward).all(|(i, j)| solution[backward[solution[j] as usize]] == i));
}

#[test]
fn only_domain_consistency_sees_a_hall_set() {
    let domains = [2, 2, 4, 4, 4, 4, 4, 4].map(|end| Domain::from(0..end));
    let third = |level| {
        let build = |vars: &[_]| inverse(&vars[..4], &vars[4..]).with_consistency(level);
        narrowed(&domains, build).unwrap()[2].len()
    };
    assert_eq!([Consistency::Auto, Consistency::Domain].map(third), [4, 2]);
}

#[test]
fn becomes_clauses() {
    check_clauses(Strength::Forward, 25, draw_inverse);
}

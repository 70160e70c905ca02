use super::{lex_at_most, lex_less};
use crate::testing::{Harness, Strength, narrowed};

#[test]
fn is_domain_consistent() {
    Harness { instances: 500, ..Harness::explained(Strength::Domain) }.check(|draw| {
        let values = draw.window(3);
        let [left, right] = [(); 2].map(|()| draw.operands(0..=3, values.clone()));
        if draw.one_in(2) { lex_less(left, right) } else { lex_at_most(left, right) }
    });
}

#[test]
fn looks_past_a_variable_that_faces_itself() {
    let left = narrowed(&[(0..=9).into(), (0..=9).into()], |v| lex_less(v, [v[0] + 0, 4.into()]));
    assert_eq!(left.unwrap()[1], (0..=3).into());
}

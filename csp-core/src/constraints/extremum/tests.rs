use super::{maximum, minimum};
use crate::testing::{Strength, check};

#[test]
fn minimum_is_bounds_consistent() {
    check(Strength::Bounds, |draw| {
        let values = draw.window(6);
        minimum(draw.operands(0..=3, values.clone()), draw.operand(values))
    });
}

#[test]
fn maximum_is_bounds_consistent() {
    check(Strength::Bounds, |draw| {
        let values = draw.window(6);
        maximum(draw.operands(0..=3, values.clone()), draw.operand(values))
    });
}

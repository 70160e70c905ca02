use super::{MAX_SHORT, maximum, minimum};
use crate::testing::{Strength, check_explained};

#[test]
fn minimum_is_bounds_consistent() {
    check_explained(Strength::Bounds, |draw| {
        let values = draw.window(6);
        minimum(draw.operands(0..=3, values.clone()), draw.operand(values))
    });
}

#[test]
fn maximum_is_bounds_consistent() {
    check_explained(Strength::Bounds, |draw| {
        let values = draw.window(6);
        maximum(draw.operands(0..=3, values.clone()), draw.operand(values))
    });
}

#[test]
fn a_long_maximum_is_bounds_consistent() {
    check_explained(Strength::Bounds, |draw| {
        let values = draw.window(6);
        let mut items = draw.operands(0..=4, values.clone());
        for _ in 0..MAX_SHORT + draw.length(1..=9) {
            items.insert(draw.rng.usize(..=items.len()), (*values.start()).into());
        }
        maximum(items, draw.operand(values))
    });
}

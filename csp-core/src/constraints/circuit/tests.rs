use super::circuit;
use crate::testing::{Draw, Harness, Strength};
use crate::{Consistency, Constraint};

fn draw_circuit(draw: &mut Draw) -> Constraint {
    let length = draw.length(0..=6) as u32;
    let values = -i64::from(draw.one_in(4))..=i64::from(length.max(1) - draw.rng.u32(0..=1));
    circuit(draw.operands(length..=length, values))
}

#[test]
fn no_path_can_close_early() {
    let invariant = |next: &[Vec<i64>]| {
        (0..next.len()).all(|start| {
            let (mut end, mut length) = (start, 1);
            while next[end].len() == 1 && length < next.len() {
                (end, length) = (next[end][0] as usize, length + 1);
            }
            length == next.len() || !next[end].contains(&(start as i64))
        })
    };
    let harness = Harness { invariant, space: 1500, ..Harness::explained(Strength::Forward) };
    harness.check(|draw| draw_circuit(draw).with_consistency(Consistency::Value));
    Harness { is_adaptive: true, ..harness }.check(draw_circuit);
}

#[test]
fn islands_fail_without_search() {
    let mut model = crate::Model::new();
    let islands = [0..4, 4..8].map(|island| model.int_var_vec(4, island));
    model.post(circuit(islands.concat()));
    let outcome = model.compile().unwrap().solver().first();
    assert_eq!((outcome.value, outcome.statistics.nodes), (None, 0));
}

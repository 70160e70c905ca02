use super::{routes, routes_with_capacity};
use crate::testing::{Harness, Strength};
use crate::{Condition, Model};

#[test]
fn each_stop_is_on_one_route_that_is_not_overloaded() {
    Harness { space: 2100, own_reasons: 90, ..Harness::new(Strength::Checking) }.check(|draw| {
        let (count, mut arcs) = (draw.length(1..=4), Vec::new());
        for (from, to) in (0..count * count).skip(1).map(|it| (it / count, it % count)) {
            if to == from + 1 || !draw.one_in(if from == to { 2 } else { 8 }) {
                let chosen = match draw.one_in(8) {
                    true => Condition::from(draw.literal()),
                    false => draw.var_in(0..=1).equals(1),
                };
                arcs.push((from, to, chosen));
            }
        }
        match draw.one_in(3) {
            true => routes(arcs),
            false => routes_with_capacity(
                arcs,
                Vec::from_iter((0..count).map(|_| draw.rng.i64(0..=4))),
                draw.rng.i64(3..=7),
            ),
        }
    });
}

/// The ways to split `n` stops into lists are 1, 3, 13, 73 and 501, and into lists of up to two 1, 3, 7, 25 and 81.
#[test]
fn counts_are_the_published_ones() {
    let count = |stops: usize, capacity| {
        let (mut model, nodes) = (Model::new(), stops + 1);
        let pairs = (0..nodes * nodes).map(|it| (it / nodes, it % nodes)).filter(|it| it.0 != it.1);
        let arcs = Vec::from_iter(pairs.map(|(from, to)| (from, to, model.bool_var())));
        model.post(routes_with_capacity(arcs, vec![1; nodes], capacity));
        model.compile().unwrap().solutions().count()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|stops| count(stops, 5)), [1, 3, 13, 73, 501]);
    assert_eq!([1, 2, 3, 4, 5].map(|stops| count(stops, 2)), [1, 3, 7, 25, 81]);
}

#[test]
fn a_node_without_an_arc_is_a_mistake() {
    let error = |constraint| {
        let mut model = Model::new();
        model.post(constraint);
        model.compile().err().unwrap().to_string()
    };
    let there_and_back = |far| [(0, far, true), (far, 0, true)];
    assert!(error(routes([(1, 2, true), (2, 1, true)])).contains("no arc names node 0"));
    assert!(error(routes(there_and_back(usize::MAX))).contains("no arc names node 1"));
    assert!(
        error(routes_with_capacity(there_and_back(1), [0, 1, 1], 5))
            .contains("no arc names node 2")
    );
}

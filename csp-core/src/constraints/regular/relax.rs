//! An automaton in the linear relaxation: one unit of flow through its unrolled transitions.

use crate::constraints::global::Transitions;
use crate::constraints::{Affine, Relaxer};
use crate::kernel::{Literal, View};
use crate::terms::{Map, Set};

pub(super) fn relax(
    automaton: &dyn Transitions,
    word: &[View],
    relaxer: &mut dyn Relaxer,
) -> Option<()> {
    // By place in the word: each transition that can be reached, as state, symbol and next state.
    let (mut layers, mut states) = (Vec::new(), Set::from_iter([automaton.start()]));
    for symbols in relaxer.all_values(word)? {
        let mut layer = Vec::new();
        for &state in &states {
            automaton.leave(state, &mut |symbol, next| {
                layer.extend(symbols.binary_search(&symbol).map(|_| (state, symbol, next)))
            });
        }
        relaxer.affords(3 * layer.len()).then_some(())?;
        states = layer.iter().map(|it| it.2).collect();
        layers.push(layer);
    }
    // By state: the flow that leaves it at the next place.
    let mut leaving = None::<Map<usize, Affine>>;
    for (layer, &view) in layers.into_iter().zip(word).rev() {
        let (mut earlier, mut by_symbol) =
            (Map::<usize, Affine>::default(), Map::<i64, Affine>::default());
        for (state, symbol, next) in layer {
            if leaving.as_ref().map_or(automaton.is_accepting(next), |it| it.contains_key(&next)) {
                let flow = Affine::from(relaxer.extra());
                leaving.iter_mut().for_each(|it| it[&next].add(-1, &flow));
                earlier.entry(state).or_default().add(1, &flow);
                by_symbol.entry(symbol).or_default().add(1, &flow);
            }
        }
        by_symbol
            .into_iter()
            .for_each(|(symbol, flow)| relaxer.equal(flow, Literal::equal(view, symbol)));
        leaving
            .replace(earlier)
            .into_iter()
            .flatten()
            .for_each(|it| relaxer.equal(it.1, Affine::default()));
    }
    leaving.into_iter().flatten().for_each(|it| relaxer.equal(it.1, Affine::number(1)));
    Some(())
}

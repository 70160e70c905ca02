use std::sync::Arc;

use super::graph::Graph;
use crate::Domain;
use crate::constraints::parts::Parts;
use crate::kernel::View;

/// A helper for the state after each symbol. The word determines those only if the automaton is
/// deterministic.
pub(super) fn regular(graph: &Arc<Graph>, word: &[View], parts: &mut Parts) -> Option<()> {
    let has_choice =
        graph.edges.iter().flat_map(|it| it.windows(2)).any(|it| it[0].symbol == it[1].symbol);
    (!has_choice && !word.is_empty() && graph.edges.len() <= 64).then_some(())?;
    let mut state = View::constant(graph.start as i64);
    for (length, &symbol) in (1..).zip(word) {
        let states = parts.domain(state);
        let edges = states.iter().flat_map(|state| &graph.edges[state as usize]);
        let taken =
            edges.filter(|edge| parts.contains(symbol, graph.alphabet[edge.symbol as usize]));
        let may_reach = |&to: &i64| length < word.len() || graph.accepting[0] >> to & 1 == 1;
        let reached: Domain = taken.map(|edge| edge.to.into()).filter(may_reach).collect();
        let (next, graph) = (parts.helper(reached)?, Arc::clone(graph));
        parts.function([state, symbol], next, move |state, symbol| {
            let mut edges = graph.edges.get(usize::try_from(state).ok()?)?.iter();
            edges
                .find(|edge| graph.alphabet[edge.symbol as usize] == symbol)
                .map(|edge| edge.to.into())
        })?;
        state = next;
    }
    Some(())
}

//! Unrolls an automaton over its word, and keeps the least diagram that has the same paths.

use super::compiler::Compiler;
use super::tabulate::MAX_ASSIGNMENTS;
use crate::constraints::Transitions;
use crate::kernel::View;
use crate::lanes::program::{Diagram, RowId, Step};
use crate::terms::{Map, Sorting, ascending};

/// The states that a layer can begin in, in ascending order, and the transitions that it can take.
struct Layer {
    row: RowId,
    states: Vec<usize>,
    /// The place of a state in that list, a state of the next layer, and some bits of the row.
    transitions: Vec<(usize, usize, u64)>,
}

impl Compiler<'_> {
    pub(super) fn add_diagram(&mut self, automaton: &dyn Transitions, word: &[View]) -> Option<()> {
        let (layers, last) = self.unroll(automaton, word)?;
        let ends = last.into_iter().filter(|&state| automaton.is_accepting(state));
        // Those states of the next layer that lead to the end, each with its number in the diagram.
        let mut numbers = Vec::from_iter(ends.map(|state| (state, Diagram::END as u16)));
        let mut diagram = Diagram { states: Diagram::END + 1, ..Diagram::default() };
        for (depth, layer) in layers.iter().enumerate().rev() {
            numbers = add_layer(&mut diagram, layer, &numbers, depth == 0);
        }
        diagram.steps.reverse();
        self.program.diagrams.push(diagram);
        Some(())
    }

    /// Also gives the states after the last layer.
    fn unroll(
        &mut self,
        automaton: &dyn Transitions,
        word: &[View],
    ) -> Option<(Vec<Layer>, Vec<usize>)> {
        let (mut layers, mut states, mut size) = (Vec::new(), vec![automaton.start()], 0);
        for &view in word {
            let own = self.row(view.var);
            let row = own.unwrap_or_else(|| self.constant_row());
            (!self.info(row).is_span).then_some(())?;
            let mut transitions = Vec::new();
            for (from, &state) in states.iter().enumerate() {
                automaton.leave(state, &mut |symbol, to| {
                    let bits = self.bits_at(view, symbol);
                    transitions.extend((bits != 0).then_some((from, to, bits)));
                });
            }
            // It bounds the states and the labels too, which a step numbers in 16 bits.
            size += transitions.len() as u64;
            (size <= MAX_ASSIGNMENTS).then_some(())?;
            let next = ascending(transitions.iter().map(|it| it.1));
            layers.push(Layer { row, states: std::mem::replace(&mut states, next), transitions });
        }
        self.spend(size).map(|()| (layers, states))
    }
}

/// Adds the steps that lead to the `next` states. States with the same steps become one.
fn add_layer(
    diagram: &mut Diagram,
    layer: &Layer,
    next: &[(usize, u16)],
    is_first: bool,
) -> Vec<(usize, u16)> {
    let (mut numbers, mut known) = (Vec::new(), Map::default());
    let first_label = diagram.labels.len();
    for transitions in layer.transitions.chunk_by(|a, b| a.0 == b.0) {
        let number = |state| Some(next[next.binary_search_by_key(&state, |it| it.0).ok()?].1);
        let mut exits =
            Vec::from_iter(transitions.iter().filter_map(|it| Some((number(it.1)?, it.2))));
        exits.order();
        exits.dedup_by(|later, kept| {
            kept.1 |= if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        if exits.is_empty() {
            continue;
        }
        let number = *known.entry(exits).or_insert_with_key(|exits: &Vec<(u16, u64)>| {
            let from = if is_first { Diagram::START } else { diagram.states } as u16;
            diagram.states += 1;
            for &(to, bits) in exits {
                let own = diagram.labels[first_label..].iter().position(|&it| it == bits);
                let label = own.map_or(diagram.labels.len(), |it| first_label + it) as u16;
                diagram.labels.extend(own.is_none().then_some(bits));
                diagram.steps.push(Step { from, to, label });
            }
            from
        });
        numbers.push((layer.states[transitions[0].0], number));
    }
    diagram.layers.push((layer.row, first_label..diagram.labels.len()));
    numbers
}

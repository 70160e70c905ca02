//! A transition of an automaton, as the state that it leaves lists it.

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub symbol: u32,
    pub to: u32,
}

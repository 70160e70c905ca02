//! An edge from one layer of a diagram to the next.

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub value: i64,
}

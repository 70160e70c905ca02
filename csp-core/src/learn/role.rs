//! What a learning search is there for. Each role is a method of its own.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It answers any question. Each number searches in its own way, and 0 is the best alone.
    General(usize),
    /// It keeps the linear relaxation solved at each node.
    Relaxation,
    /// It raises the bound by cores.
    Cores,
    /// It looks near the best solution, and until there is one in this variant's order.
    Neighbourhoods(usize),
}

impl Role {
    pub fn is_general(self) -> bool {
        matches!(self, Self::General(_))
    }

    pub fn variant(self) -> usize {
        match self {
            Self::General(variant) | Self::Neighbourhoods(variant) => variant,
            _ => 0,
        }
    }
}

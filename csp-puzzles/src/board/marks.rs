//! What a player or the solver has put on a board.

/// A player's marks, a solution, or what all solutions share. The genre's
/// [`CellAnswer`](crate::CellAnswer) and [`EdgeAnswer`](crate::EdgeAnswer) say what the values mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// Row by row. `None` is undecided, or a place that takes no mark.
    pub cells: Vec<Option<i64>>,
    /// In the order of [`Grid`](csp_core::graph::Grid)'s edges.
    pub edges: Vec<Option<i64>>,
    /// By cell: the values that an undecided one may still have, if they are noted.
    pub pencil: Vec<Vec<i64>>,
    /// A solution is drawn without the dots and crosses that rule something out.
    pub is_solution: bool,
}

impl Marks {
    pub(crate) fn blank(cells: usize, edges: usize) -> Self {
        let pencil = vec![Vec::new(); cells];
        Self { cells: vec![None; cells], edges: vec![None; edges], pencil, is_solution: false }
    }

    /// The places in which it differs from `other`. The edges are counted after the cells.
    pub(crate) fn differences(&self, other: &Self) -> Vec<usize> {
        let pairs = self.places().zip(other.places());
        (0..).zip(pairs).filter(|(_, (a, b))| a != b).map(|it| it.0).collect()
    }

    /// The marks of the cells, and then of the edges.
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<i64>> {
        self.cells.iter().chain(&self.edges).copied()
    }

    /// Whether two solutions look the same. A place that takes no mark is like an empty one.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.places().zip(other.places()).all(|(a, b)| a.unwrap_or(0) == b.unwrap_or(0))
    }

    /// Whether nothing is marked.
    pub fn is_blank(&self) -> bool {
        self.places().all(|it| it.is_none()) && self.pencil.iter().all(Vec::is_empty)
    }
}

//! The symmetries that a puzzle's rules and givens leave.

use std::collections::BTreeSet;

use super::Motion;
use crate::{Cell, Grid, Group, Puzzle, Rule};

/// Where each cell goes.
pub(super) type Permutation = Grid<Cell>;

/// A group of cell permutations, each of which takes solutions to solutions.
pub(super) struct CellGroup(BTreeSet<Permutation>);

/// A symmetry that moves the cells and replaces each value `v` with `pair_sum − v`.
pub(super) struct Complement {
    pub(super) cells: Permutation,
    pub(super) pair_sum: i64,
}

/// A cell and the cells that it can be moved to, itself included.
#[derive(Clone)]
pub(super) struct Orbit {
    pub(super) base: Cell,
    pub(super) cells: BTreeSet<Cell>,
}

impl CellGroup {
    /// Those of `motions`, a group, that keep the puzzle. As no value repeats, they move no given.
    pub(super) fn within(motions: &[Motion], puzzle: &Puzzle) -> Self {
        let keeps_givens =
            |motion: &&Motion| puzzle.givens().all(|(cell, _)| motion.apply(cell) == cell);
        Self(keeping_rules(motions.iter().filter(keeps_givens), puzzle).collect())
    }

    /// The number of permutations. As no value repeats, each turns a solution into a different one.
    pub(super) fn size(&self) -> u64 {
        self.0.len() as u64
    }

    pub(super) fn fixes(&self, cell: Cell) -> bool {
        self.0.iter().all(|permutation| permutation[cell] == cell)
    }

    /// What each permutation makes of `square`.
    pub(super) fn images(&self, square: &Grid<i64>) -> impl Iterator<Item = Grid<i64>> {
        self.0.iter().map(|permutation| permutation.map(|&cell| square[cell]))
    }

    /// A stabiliser chain: the orbit of the first of `bases` that moves, then that of the next one
    /// under the permutations that fix the first, and so on. Exactly one solution of each class has
    /// the smallest value of every orbit in its base.
    pub(super) fn chain(&self, bases: impl IntoIterator<Item = Cell>) -> Vec<Orbit> {
        let mut left: Vec<&Permutation> = self.0.iter().collect();
        let orbits = bases.into_iter().map(|base| {
            let cells = left.iter().map(|permutation| permutation[base]).collect();
            left.retain(|permutation| permutation[base] == base);
            Orbit { base, cells }
        });
        orbits.filter(|orbit| orbit.cells.len() > 1).collect()
    }
}

impl Complement {
    /// Any one complement that keeps the puzzle; the others are this one and a cell permutation.
    pub(super) fn within(motions: &[Motion], puzzle: &Puzzle) -> Option<Self> {
        // The complement of an associative square is its own half-turn, not a further square.
        let pair_sum =
            puzzle.values().pair_sum().filter(|_| !puzzle.has_rule(Rule::Associative))?;
        // From a pool, the complement has another magic sum unless that lies in the middle.
        if puzzle.total().is_some_and(|total| 2 * total != pair_sum * puzzle.order().pow(2) as i64)
        {
            return None;
        }
        let keeps_givens = |motion: &&Motion| {
            puzzle
                .givens()
                .all(|(cell, value)| puzzle.given(motion.apply(cell)) == Some(pair_sum - value))
        };
        let cells = keeping_rules(motions.iter().filter(keeps_givens), puzzle).next()?;
        Some(Self { cells, pair_sum })
    }
}

/// The motions that take every group of cells to a group, and every bimagic line to such a line.
/// Groups of one size have one sum.
fn keeping_rules<'a>(
    motions: impl Iterator<Item = &'a Motion>,
    puzzle: &Puzzle,
) -> impl Iterator<Item = Permutation> {
    let as_sets = |groups: Vec<Group>| -> BTreeSet<BTreeSet<Cell>> {
        groups.into_iter().map(|group| group.cells.into_iter().collect()).collect()
    };
    let kinds = [puzzle.groups(), puzzle.squared_lines()].map(as_sets);
    motions.map(|motion| Grid::from_fn(puzzle.order(), |cell| motion.apply(cell))).filter(
        move |permutation| {
            kinds.iter().all(|groups| {
                groups.iter().all(|group| {
                    groups.contains(&group.iter().map(|&cell| permutation[cell]).collect())
                })
            })
        },
    )
}

//! Counting by symmetry: search few squares, and weigh each by how many it stands for.

mod group;
mod motion;

use std::cmp::Reverse;

use self::group::{CellGroup, Complement, Orbit};
pub(crate) use self::motion::Motion;
use crate::{Cell, Grid, Puzzle, Rule};

/// What a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Squares {
    /// Every solution.
    All,
    /// One solution from each class of those that turn into each other by rotation and reflection.
    Distinct,
}

/// Some of a puzzle's solutions, each standing for [`weight`](Self::weight) squares.
#[derive(Clone, Debug)]
pub struct Part {
    pub(crate) conditions: Vec<Condition>,
    weight: u64,
}

impl Part {
    /// How many squares each solution in this part stands for.
    pub fn weight(&self) -> u64 {
        self.weight
    }
}

/// A constraint that picks among symmetric solutions. The two cells of a sum may be the same.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    Less(Cell, Cell),
    SumBelow(Cell, Cell, i64),
    SumIs(Cell, Cell, i64),
}

impl Puzzle {
    /// Exactly the `squares` asked for, with weight 1. Each distinct one is the smallest of its
    /// class, comparing cells row by row.
    pub fn listing(&self, squares: Squares) -> Part {
        let chain = match squares {
            Squares::All => Vec::new(),
            Squares::Distinct => self.turns().chain(Cell::all(self.order())),
        };
        Part { conditions: orderings(&chain), weight: 1 }
    }

    /// Disjoint parts whose counts, times their weights, add up to the number of `squares`.
    /// The part likely to be the largest comes first.
    ///
    /// ```
    /// use magic_model::{Puzzle, Squares};
    ///
    /// // 32 ways to move the cells, times the complement.
    /// assert_eq!(Puzzle::new(5)?.census(Squares::All)[0].weight(), 64);
    /// # Ok::<(), magic_model::PuzzleError>(())
    /// ```
    pub fn census(&self, squares: Squares) -> Vec<Part> {
        let motions = if self.has_rule(Rule::Pandiagonal) {
            Motion::wrapping(self.order())
        } else if self.has_rule(Rule::Semi) {
            Motion::without_diagonals(self.order())
        } else {
            Motion::keeping_diagonals(self.order())
        };
        let group = CellGroup::within(&motions, self);
        let bases = self.open_cells_busiest_first();
        let chain = group.chain(bases.iter().copied());
        let weight = match squares {
            Squares::All => group.size(),
            Squares::Distinct => group.size() / self.turns().size(),
        };
        let whole = Part { conditions: orderings(&chain), weight };
        let Some(complement) = Complement::within(&motions, self) else { return vec![whole] };

        // The centre first, as it splits the search at its root; then one more orbit for its ties.
        let alone = |base| Orbit { base, cells: [base].into() };
        let is_centre = |cell: &Cell| 2 * cell.row == self.order() + 1 && cell.row == cell.column;
        let centre =
            bases.iter().copied().find(is_centre).filter(|&cell| group.fixes(cell)).map(alone);
        let other = chain
            .first()
            .cloned()
            .or_else(|| bases.iter().copied().find(|cell| !is_centre(cell)).map(alone));
        let (mut parts, mut ties) = (Vec::new(), vec![whole]);
        for orbit in centre.into_iter().chain(other) {
            parts.extend(ties.iter().map(|part| complement.lower_half(part, &orbit)));
            ties = ties.iter().flat_map(|part| complement.ties(part, &orbit)).collect();
        }
        parts.extend(ties);
        parts
    }

    /// The solutions that `solution` can be rotated or reflected into, itself included, smallest first.
    pub fn turns_of(&self, solution: &Grid<i64>) -> Vec<Grid<i64>> {
        let mut turns: Vec<_> = self.turns().images(solution).collect();
        turns.sort();
        turns
    }

    fn turns(&self) -> CellGroup {
        CellGroup::within(&Motion::turns(self.order()), self)
    }

    /// The search fills cells in many groups first, so conditions on those cut it near the root.
    fn open_cells_busiest_first(&self) -> Vec<Cell> {
        let groups = self.groups();
        let mut cells: Vec<Cell> =
            Cell::all(self.order()).filter(|&cell| self.given(cell).is_none()).collect();
        cells.sort_by_cached_key(|cell| {
            Reverse(groups.iter().filter(|group| group.cells.contains(cell)).count())
        });
        cells
    }
}

fn orderings(chain: &[Orbit]) -> Vec<Condition> {
    let pairs = chain.iter().flat_map(|orbit| orbit.cells.iter().map(|&cell| (orbit.base, cell)));
    pairs
        .filter(|(base, cell)| base != cell)
        .map(|(base, cell)| Condition::Less(base, cell))
        .collect()
}

/// Take the smallest value of an orbit, which is in its base, plus the largest value of the orbit's
/// image. No cell permutation changes that sum, and the complement reflects it about `pair_sum`.
/// So as many solutions lie above `pair_sum` as below, and only those at or below need a search.
impl Complement {
    fn image<'a>(&'a self, orbit: &'a Orbit) -> impl Iterator<Item = Cell> + 'a {
        orbit.cells.iter().map(|&cell| self.cells[cell])
    }

    /// The solutions below `pair_sum`, standing also for those above.
    fn lower_half(&self, part: &Part, orbit: &Orbit) -> Part {
        let below =
            self.image(orbit).map(|cell| Condition::SumBelow(orbit.base, cell, self.pair_sum));
        Part {
            conditions: part.conditions.iter().copied().chain(below).collect(),
            weight: 2 * part.weight,
        }
    }

    /// The solutions at `pair_sum`: one part for each cell that could hold the largest value.
    fn ties(&self, part: &Part, orbit: &Orbit) -> Vec<Part> {
        let with_largest_in = |largest: Cell| {
            let tie = self.image(orbit).map(|cell| {
                let condition =
                    if cell == largest { Condition::SumIs } else { Condition::SumBelow };
                condition(orbit.base, cell, self.pair_sum)
            });
            Part {
                conditions: part.conditions.iter().copied().chain(tie).collect(),
                weight: part.weight,
            }
        };
        self.image(orbit)
            .filter(|&cell| cell != orbit.base || orbit.cells.len() == 1)
            .map(with_largest_in)
            .collect()
    }
}

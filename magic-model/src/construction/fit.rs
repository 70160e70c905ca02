//! Fitting a construction to the givens.
//!
//! Each attempt views the square through a random symmetry from a small family: a turn, the
//! complement and, where the diagonals wrap, a stretch and a shift. The large families, which
//! permute lines or digits, are not drawn from but solved for, as each given dictates part of the
//! permutation.

use fastrand::Rng;

use super::classical;
use super::draw::below;
use super::relabelling::Relabellings;
use crate::{Cell, Grid, Puzzle, Rule};

/// The views are a small multiple of the cells in number, and this tries most of them.
const ATTEMPTS_PER_CELL: usize = 20;
/// Where the formula gives many squares to start from, the attempts are shared among so many.
const SQUARES: usize = 40;

/// A cell as its row and column from 0.
type Place = [usize; 2];

/// The ranks among `values` of a square that agrees with the givens.
pub(super) fn fitted(puzzle: &Puzzle, values: &[i64], rng: &mut Rng) -> Option<Grid<usize>> {
    let given = |(cell, value)| Some((place(cell), values.binary_search(&value).ok()?));
    let givens: Vec<_> = puzzle.givens().map(given).collect::<Option<_>>()?;
    let (order, bimagic) = (puzzle.order(), puzzle.has_rule(Rule::Bimagic));
    let has_slopes = !bimagic && order % 2 == 1 && order > 3;
    let squares = if bimagic || has_slopes { SQUARES } else { 1 };
    for _ in 0..squares {
        let ranks = if has_slopes {
            classical::odd_at_random(order, rng)
        } else {
            puzzle.ranks_by_formula(rng)?
        };
        let fitter = Fitter::new(puzzle, ranks, &givens);
        let attempts = ATTEMPTS_PER_CELL * values.len() / squares;
        if let Some(square) = (0..attempts).find_map(|_| fitter.attempt(rng)) {
            return Some(square);
        }
    }
    None
}

struct Fitter<'a> {
    ranks: Grid<usize>,
    givens: &'a [(Place, usize)],
    /// Whether the square is pandiagonal, be that a rule or not.
    wraps: bool,
    associative: bool,
    /// The ways to permute the rows, and independently the columns.
    separate_lines: Option<Relabellings>,
    /// The ways to permute rows and columns alike.
    tied_lines: Option<Relabellings>,
    /// The ways to permute the high digits of the ranks, and independently the low ones.
    digits: Option<Relabellings>,
    /// Where each rank is.
    places: Vec<Place>,
}

impl<'a> Fitter<'a> {
    fn new(puzzle: &Puzzle, ranks: Grid<usize>, givens: &'a [(Place, usize)]) -> Self {
        let order = puzzle.order();
        let has = |rule| puzzle.has_rule(rule);
        let (associative, bimagic) = (has(Rule::Associative), has(Rule::Bimagic));
        let wraps = !bimagic && order % 4 != 2 && order > if associative { 4 } else { 3 };
        let only_lines = ![Rule::Pandiagonal, Rule::MostPerfect, Rule::Blocks].into_iter().any(has);
        let free = || {
            let all = Relabellings::free(order);
            if associative { all.mirrored() } else { all }
        };
        // The diagonals of an associative square have the magic sum whatever else moves.
        let separate_lines = if only_lines && (has(Rule::Semi) || (associative && !bimagic)) {
            Some(free())
        } else {
            (wraps && order.is_multiple_of(4) && !associative)
                .then(|| Relabellings::most_perfect(order))
        };
        let tied_lines = only_lines.then(|| free().mirrored());
        let digits =
            (wraps && order % 2 == 1).then(|| free().within(classical::digit_classes(order)));
        let mut places = vec![[0; 2]; order * order];
        ranks.iter().for_each(|(cell, &rank)| places[rank] = place(cell));
        Self { ranks, givens, wraps, associative, separate_lines, tied_lines, digits, places }
    }

    fn attempt(&self, rng: &mut Rng) -> Option<Grid<usize>> {
        let view = self.random_view(rng);
        self.by_lines(&view).or_else(|| self.by_digits(&view))
    }

    fn random_view(&self, rng: &mut Rng) -> View {
        let order = self.ranks.order();
        let inverse = |step: usize| (1..=order).find(|it| it * step % order == 1 % order);
        let step = if self.wraps { 1 + below(order, rng) } else { 1 };
        let (step, back) = inverse(step).map_or((1, 1), |back| (step, back));
        let axes = [(); 2].map(|()| {
            let (step, back) = if rng.bool() { (step, back) } else { (order - step, order - back) };
            let shift = match (self.wraps, self.associative) {
                (false, _) if step == 1 => 0,
                (false, _) => order - 1,
                (true, false) => below(order, rng),
                // Opposite cells stay opposite if 2 × shift = step − 1, modulo the order.
                (true, true) if order % 2 == 1 => (step - 1) * order.div_ceil(2) % order,
                (true, true) => (step - 1 + order * below(2, rng)) / 2,
            };
            Axis { step, back, shift }
        });
        View { order, axes, transposed: rng.bool(), complemented: rng.bool() }
    }

    fn rank_at(&self, view: &View, at: Place) -> usize {
        let [row, column] = view.source(at);
        view.rank(self.ranks[Cell::new(row + 1, column + 1)])
    }

    /// Moves each given's number, from where the view shows it, to its cell.
    fn by_lines(&self, view: &View) -> Option<Grid<usize>> {
        let moves = |axis: usize| {
            self.givens.iter().map(move |&(wanted, rank)| {
                (wanted[axis], view.target(self.places[view.rank(rank)])[axis])
            })
        };
        let separate = |lines: &Relabellings| lines.taking(moves(0)).zip(lines.taking(moves(1)));
        let tied = |lines: &Relabellings| {
            lines.taking(moves(0).chain(moves(1))).map(|lines| (lines.clone(), lines))
        };
        let unmoved = || {
            let lines = || (0..view.order).collect();
            moves(0)
                .chain(moves(1))
                .all(|(wanted, shown)| wanted == shown)
                .then(|| (lines(), lines()))
        };
        let (rows, columns) = (self.separate_lines.as_ref().and_then(separate))
            .or_else(|| self.tied_lines.as_ref().and_then(tied))
            .or_else(unmoved)?;
        Some(Grid::from_fn(view.order, |cell| {
            self.rank_at(view, [rows[cell.row - 1], columns[cell.column - 1]])
        }))
    }

    /// Turns the number that the view shows in each given's cell into the given.
    fn by_digits(&self, view: &View) -> Option<Grid<usize>> {
        let (digits, order) = (self.digits.as_ref()?, view.order);
        // The complement would exchange two classes of digits, so it is undone on both sides.
        let plain = |at| view.rank(self.rank_at(view, at));
        let changes = || self.givens.iter().map(|&(at, rank)| (plain(at), view.rank(rank)));
        let high = digits.taking(changes().map(|(from, to)| (from / order, to / order)))?;
        let low = digits.taking(changes().map(|(from, to)| (from % order, to % order)))?;
        Some(Grid::from_fn(order, |cell| {
            let rank = plain(place(cell));
            view.rank(order * high[rank / order] + low[rank % order])
        }))
    }
}

/// A symmetry through which the square is seen.
struct View {
    order: usize,
    axes: [Axis; 2],
    transposed: bool,
    complemented: bool,
}

/// Line `k` shows line `step × k + shift`, wrapping round. `back` undoes `step`.
struct Axis {
    step: usize,
    back: usize,
    shift: usize,
}

impl View {
    /// The place of the square that is shown `at` a place of the view.
    fn source(&self, at: Place) -> Place {
        self.transpose(
            [0, 1].map(|k| (self.axes[k].step * at[k] + self.axes[k].shift) % self.order),
        )
    }

    /// The inverse of `source`.
    fn target(&self, from: Place) -> Place {
        let from = self.transpose(from);
        [0, 1].map(|k| (from[k] + self.order - self.axes[k].shift) * self.axes[k].back % self.order)
    }

    fn transpose(&self, [row, column]: Place) -> Place {
        if self.transposed { [column, row] } else { [row, column] }
    }

    /// How a rank is shown. It is its own inverse.
    fn rank(&self, rank: usize) -> usize {
        if self.complemented { self.order * self.order - 1 - rank } else { rank }
    }
}

fn place(cell: Cell) -> Place {
    [cell.row - 1, cell.column - 1]
}

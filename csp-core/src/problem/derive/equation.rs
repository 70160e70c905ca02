//! Equations over cells, and how much they leave open.

use smallvec::SmallVec;

use super::houses::{CellId, Cells, House, Houses};
use crate::Domain;
use crate::constraints::all_different::ValueSet;
use crate::constraints::all_different::sum::least_values;
use crate::constraints::linear::Linear;
use crate::constraints::parts::compare;
use crate::kernel::View;
use crate::terms::{Relation, Sorting};

/// Places among the constraints.
pub(super) type Sources = SmallVec<[u32; 8]>;

/// `Σ sign · cell = total`, with the cells in ascending order.
#[derive(Clone)]
pub(super) struct Equation {
    pub terms: SmallVec<[(i8, CellId); 12]>,
    pub total: i64,
    pub sources: Sources,
}

impl Equation {
    fn new(terms: impl IntoIterator<Item = (i8, CellId)>, total: i64, sources: &[u32]) -> Self {
        let mut terms = SmallVec::from_iter(terms);
        terms.order_by_key(|term: &(i8, CellId)| term.1);
        Self { terms, total, sources: sources.into() }
    }

    /// There is none unless each term of the plain sum has few values.
    pub fn of_sum(
        linear: &Linear,
        source: u32,
        houses: &mut Houses,
        domains: &[Domain],
    ) -> Option<Self> {
        let (mut terms, mut total) = (SmallVec::<[_; 12]>::new(), linear.rhs as i64);
        let cells = houses.cells_of(&Vec::from_iter(linear.vars()), domains)?;
        for (&(coefficient, _), cell) in linear.terms.iter().zip(cells) {
            let view = houses.view(cell);
            let sign = if view.negated { -coefficient } else { coefficient };
            terms.push((sign as i8, cell));
            total += sign * view.offset;
        }
        Some(Self::new(terms, total, &[source]))
    }

    pub fn of_permutation(house: &House) -> Self {
        let total = house.values.iter().sum();
        Self::new(house.cells.iter().map(|&cell| (1, cell)), total, &[house.source])
    }

    /// Between two views of one variable.
    pub fn of_aliases([one, other]: [CellId; 2], houses: &Houses) -> Self {
        let (a, b) = (houses.view(one), houses.view(other));
        let sign = if a.negated == b.negated { -1 } else { 1 };
        Self::new([(1, one), (sign, other)], a.offset + i64::from(sign) * b.offset, &[])
    }

    pub fn negative(&self) -> Self {
        let terms = self.terms.iter().map(|&(sign, cell)| (-sign, cell)).collect();
        Self { terms, total: -self.total, sources: self.sources.clone() }
    }

    /// The sum of the two, if they have no cell in common.
    pub fn beside(&self, other: &Self) -> Option<Self> {
        let terms = self.terms.iter().chain(&other.terms).copied();
        let sources = [&self.sources[..], &other.sources].concat();
        Some(Self::new(terms, self.total + other.total, &sources))
            .filter(|it| it.terms.windows(2).all(|pair| pair[0].1 != pair[1].1))
    }

    /// Whether it has all the other's terms, or their negatives.
    fn contains(&self, other: &Self) -> bool {
        [1, -1]
            .iter()
            .any(|sign| other.terms.iter().all(|it| self.terms.contains(&(sign * it.0, it.1))))
    }

    pub fn cells(&self, sign: i8) -> Cells {
        self.terms.iter().filter(|term| term.0 == sign).map(|term| term.1).collect()
    }

    pub fn linear(&self, houses: &Houses) -> Linear {
        let side = |sign| self.cells(sign).into_iter().map(|cell| houses.view(cell));
        compare(side(1), Relation::Equal, side(-1).chain([View::constant(self.total)]))
    }

    /// How far the total lies above the least that the terms could come to, and below the greatest.
    /// The nearer it is to either, the sooner the equation prunes.
    pub fn slack(&self, houses: &Houses) -> [i64; 2] {
        let (mut least, mut greatest) = (0, 0);
        for sign in [1, -1] {
            houses.runs(self.cells(sign), |run| {
                let signed = |values: ValueSet| if sign > 0 { values } else { values.negative() };
                let own = run.iter().map(|&cell| signed(houses.cell(cell).values));
                least += least_total(own.clone());
                greatest -= least_total(own.map(ValueSet::negative));
            });
        }
        [self.total - least, greatest - self.total]
    }
}

/// Of different values, each no less than the least of its cell.
fn least_total(cells: impl Iterator<Item = ValueSet> + Clone) -> i64 {
    let base = cells.clone().map(|it| it.least).min().unwrap_or(0);
    let domains = SmallVec::<[u64; 16]>::from_iter(cells.map(|it| it.from(base)));
    let all = domains.iter().fold(0, |all, bits| all | bits);
    // Without enough values there is no solution, and any total will do.
    ValueSet { least: base, bits: least_values(&domains, all).unwrap_or(all) }.iter().sum()
}

/// Without those that contain an earlier one: what they have beyond it is an equation too.
pub(super) fn minimal(
    mut equations: impl Iterator<Item = Equation>,
    most: usize,
    is_wanted: impl Fn(&Equation) -> bool,
) -> Vec<Equation> {
    let mut kept = Vec::<Equation>::new();
    while kept.len() < most
        && let Some(equation) = equations.next()
    {
        if !kept.iter().any(|it| equation.contains(it)) && is_wanted(&equation) {
            kept.push(equation);
        }
    }
    kept
}

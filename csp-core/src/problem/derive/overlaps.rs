//! Two permutations of the same values have the same values outside what they share.

use std::sync::Arc;

use super::houses::{House, Houses};
use crate::constraints::all_different::ValueSet;
use crate::constraints::all_different::same::SameValues;
use crate::constraints::{Form, Scope};

/// More would cost more to run than the permutations themselves, several times over.
const MAX_PER_HOUSE: usize = 12;

pub(crate) struct Overlap {
    /// What each has outside the other.
    pub sides: [Scope; 2],
    /// The values that both take. Others may be on one side only.
    pub values: ValueSet,
    pub(super) sources: [u32; 2],
}

impl Overlap {
    pub(super) fn form(&self) -> Form {
        let rule = SameValues { values: self.values, left: self.sides[0].len() };
        Form::Global(Arc::new(rule), self.sides.concat().into())
    }
}

pub(super) fn derive(houses: &Houses) -> Vec<Overlap> {
    let mut found = Vec::new();
    for (id, house) in (0..).zip(&houses.houses).filter(|it| it.1.is_permutation()) {
        let met = house.cells.iter().flat_map(|&cell| &houses.cell(cell).houses);
        let mut met = Vec::from_iter(met.copied().filter(|&other| other > id));
        met.sort_unstable();
        // With one cell in common, each permutation sees all this by itself.
        let near = met.chunk_by(|a, b| a == b).filter(|shared| shared.len() > 1);
        let near = near.filter_map(|it| overlap(house, &houses.houses[it[0] as usize], houses));
        found.extend(near.take(MAX_PER_HOUSE));
    }
    found
}

fn overlap(one: &House, other: &House, houses: &Houses) -> Option<Overlap> {
    other.is_permutation().then_some(())?;
    let all = one.values.union(other.values)?;
    let values = all.keeping(one.values.from(all.least) & other.values.from(all.least))?;
    let outside = |own: &House, rest: &House| -> Scope {
        own.cells.iter().filter(|it| !rest.cells.contains(it)).map(|&it| houses.view(it)).collect()
    };
    Some(Overlap {
        sides: [outside(one, other), outside(other, one)],
        values,
        sources: [one.source, other.source],
    })
}

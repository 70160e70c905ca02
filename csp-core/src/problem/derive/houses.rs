//! The all-differents of a problem, as houses of cells.
//!
//! A cell is a view with few values. Presolve makes one variable of `x` and `y = 10 − x`, but they
//! stay two cells, as each has houses of its own.

use smallvec::SmallVec;

use crate::Domain;
use crate::constraints::Form;
use crate::constraints::all_different::ValueSet;
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::terms::Map;

/// Sums of so many values within this cannot overflow.
const MAX_VALUE: i64 = 1 << 40;
/// Further houses of a cell are left out, which keeps all that is derived about linear.
const MAX_HOUSES: usize = 8;

pub(super) type CellId = u32;
pub(super) type Cells = SmallVec<[CellId; 12]>;

pub(super) struct Cell {
    pub values: ValueSet,
    pub houses: SmallVec<[u32; 4]>,
    /// A bit for each of those, which others share if there are over 64.
    marks: u64,
}

impl Cell {
    #[inline]
    fn is_in(&self, house: u32) -> bool {
        self.marks >> (house % 64) & 1 == 1 && self.houses.contains(&house)
    }
}

pub(super) struct House {
    /// The open ones.
    pub cells: Cells,
    /// Theirs, without those of the fixed operands.
    pub values: ValueSet,
    /// Its place among the constraints.
    pub source: u32,
}

impl House {
    pub fn is_permutation(&self) -> bool {
        self.values.count() == self.cells.len()
    }
}

#[derive(Default)]
pub(super) struct Houses {
    pub houses: Vec<House>,
    cells: Map<View, Cell>,
    by_var: Map<Var, SmallVec<[CellId; 2]>>,
}

impl Houses {
    pub fn new(constraints: &[Compiled], domains: &[Domain]) -> Self {
        let mut all = Self::default();
        for (source, constraint) in (0..).zip(constraints) {
            if let Form::AllDifferent(views) = &constraint.form {
                all.add_house(views, source, domains);
            }
        }
        all
    }

    fn add_house(&mut self, views: &[View], source: u32, domains: &[Domain]) -> Option<()> {
        (views.len() <= 64).then_some(())?;
        let open = views.iter().filter(|view| view.var != Var::ZERO);
        let cells = open.map(|&view| self.add_cell(view, domains)).collect::<Option<Cells>>()?;
        let mut fixed = views.iter().filter(|view| view.var == Var::ZERO);
        let values = fixed.try_fold(self.values_of(&cells)?, |all, it| all.without(it.offset))?;
        let has_repeats = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        let is_crowded = cells.iter().any(|&cell| self.cell(cell).houses.len() == MAX_HOUSES);
        (cells.len() > 1 && !has_repeats && !is_crowded).then_some(())?;
        let house = self.houses.len() as u32;
        for &cell in &cells {
            let cell = &mut self.cells[cell as usize];
            cell.houses.push(house);
            cell.marks |= 1 << (house % 64);
        }
        self.houses.push(House { cells, values, source });
        Some(())
    }

    fn add_cell(&mut self, view: View, domains: &[Domain]) -> Option<CellId> {
        if let Some(known) = self.cells.get_index_of(&view) {
            return Some(known as CellId);
        }
        let cell = self.cells.len() as CellId;
        self.cells.insert(
            view,
            Cell { values: values_of_view(view, domains)?, houses: SmallVec::new(), marks: 0 },
        );
        self.by_var.entry(view.var).or_default().push(cell);
        Some(cell)
    }

    /// A cell for each variable of a sum, unless one has many values. Where there is a choice, it
    /// takes the cells that share houses.
    pub fn cells_of(&mut self, vars: &[Var], domains: &[Domain]) -> Option<Cells> {
        for &var in vars {
            if !self.by_var.contains_key(&var) {
                self.add_cell(var.into(), domains)?;
            }
        }
        let choices = |var: &Var| self.by_var[var].iter().copied().take(MAX_HOUSES);
        let company = |&cell: &CellId| {
            let members = |house: &u32| {
                vars.iter().flat_map(choices).filter(|&it| self.cell(it).is_in(*house)).count()
            };
            self.cell(cell).houses.iter().map(members).max()
        };
        let best = |var: &Var| match self.by_var[var][..] {
            [only] => Some(only),
            _ => choices(var).max_by_key(company),
        };
        vars.iter().map(best).collect()
    }

    /// Pairs of cells that are views of one variable.
    pub fn aliases(&self) -> impl Iterator<Item = [CellId; 2]> {
        self.by_var.values().flat_map(|cells| cells.windows(2).map(|pair| [pair[0], pair[1]]))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, cell: CellId) -> &Cell {
        &self.cells[cell as usize]
    }

    pub fn view(&self, cell: CellId) -> View {
        *self.cells.get_index(cell as usize).expect("a cell").0
    }

    /// Unless they lie too far apart.
    pub fn values_of(&self, cells: &[CellId]) -> Option<ValueSet> {
        let mut all = cells.iter().map(|&cell| self.cell(cell).values);
        all.next().and_then(|first| all.try_fold(first, ValueSet::union))
    }

    /// A house that has both.
    pub fn between(&self, one: CellId, other: CellId) -> Option<u32> {
        let (one, other) = (self.cell(one), self.cell(other));
        (one.marks & other.marks != 0)
            .then(|| one.houses.iter().copied().find(|&it| other.is_in(it)))?
    }

    /// The houses that have all of some cells.
    pub fn around(&self, cells: &[CellId]) -> impl Iterator<Item = &House> {
        let has_all = |house: &&u32| cells.iter().all(|&it| self.cell(it).is_in(**house));
        self.cell(cells[0]).houses.iter().filter(has_all).map(|&it| &self.houses[it as usize])
    }

    /// Divides cells into a few runs, each of which takes different values.
    pub fn runs(&self, mut left: Cells, mut visit: impl FnMut(&[CellId])) {
        while !left.is_empty() {
            // The best house so far is met first at a member that has all the others after it.
            let (mut house, mut most) = (0, 1);
            for (at, &cell) in left.iter().enumerate() {
                for own in self.cell(cell).houses.iter() {
                    let members =
                        1 + left[at + 1..].iter().filter(|&&it| self.cell(it).is_in(*own)).count();
                    if members > most {
                        (house, most) = (*own, members);
                    }
                }
                if most + at + 1 >= left.len() {
                    break;
                }
            }
            if most == 1 {
                return left.chunks(1).for_each(visit);
            }
            let (mut run, others): (Cells, Cells) =
                left.iter().copied().partition(|&cell| self.cell(cell).is_in(house));
            left.clear();
            for cell in others {
                let joins = run.iter().all(|&it| self.between(it, cell).is_some())
                    && self
                        .values_of(&run)
                        .and_then(|it| it.union(self.cell(cell).values))
                        .is_some();
                if joins { &mut run } else { &mut left }.push(cell);
            }
            visit(&run);
        }
    }
}

/// Unless they are too large, or lie too far apart.
fn values_of_view(view: View, domains: &[Domain]) -> Option<ValueSet> {
    let domain = &domains[view.var.index()];
    let (min, max) = domain.bounds();
    let least = view.outer(if view.negated { max } else { min });
    (max.abs_diff(min) < 64 && least.abs().max(min.abs()) < MAX_VALUE).then(|| {
        let bits = domain.iter().fold(0, |bits, value| bits | 1 << (view.outer(value) - least));
        ValueSet { least, bits }
    })
}

//! Derives short equations from a system of sums by integer Gaussian elimination.
//!
//! Propagation looks at one equation at a time, so it misses what several say together. Such
//! consequences pay only when they are as short as the originals.

use crate::constraints::Form;
use crate::constraints::linear::{Linear, gcd};
use crate::kernel::Var;
use crate::problem::Compiled;
use crate::terms::Relation;
use crate::terms::{Rng, ascending};

/// Larger systems are left alone. The sources of a derived equation are the bits of a `u128`.
pub(super) const MAX_SIZE: usize = 128;
/// A row whose numbers outgrow this is dropped, long before they could overflow.
const MAX_ENTRY: u64 = 1 << 28;
/// Presolve must cost microseconds on a small model.
const PRESOLVE_ORDERS: usize = 2;

pub(crate) fn equations(constraints: &[Compiled]) -> Vec<Compiled> {
    let (sources, equations): (Vec<&Compiled>, Vec<&Linear>) = (constraints.iter())
        .filter_map(|constraint| match &constraint.form {
            Form::Linear(linear) if is_plain_sum(linear) => Some((constraint, linear)),
            _ => None,
        })
        .unzip();
    derive(&equations, PRESOLVE_ORDERS)
        .into_iter()
        .map(|(linear, used)| {
            let used = sources.iter().enumerate().filter(|(place, _)| used >> place & 1 == 1);
            Compiled::implied(Form::Linear(linear), used.map(|it| *it.1))
        })
        .collect()
}

/// Whether this is an equation that elimination works on.
pub(crate) fn is_plain_sum(linear: &Linear) -> bool {
    linear.relation == Relation::Equal
        && linear.terms.len() > 1
        && linear.is_unit()
        && linear.rhs.unsigned_abs() <= MAX_ENTRY.into()
}

/// New unit equations that elimination finds under so many orders of the variables, each with a
/// bit for every equation that it came from.
pub(crate) fn derive(equations: &[&Linear], orders: usize) -> Vec<(Linear, u128)> {
    if !(3..=MAX_SIZE).contains(&equations.len()) {
        return Vec::new();
    }
    let Some(mut system) = System::new(equations).filter(|_| !defines_variables(equations)) else {
        return Vec::new();
    };
    let longest = equations.iter().map(|linear| linear.terms.len()).max().unwrap_or(0);
    let mut columns: Vec<_> = (0..system.vars.len()).collect();
    let mut dice = Rng::with_seed(0);
    let mut found: Vec<(Linear, u128)> = Vec::new();
    for _ in 0..orders {
        system.reduce(&columns);
        for (linear, used) in system.short_rows(longest) {
            let mut known = equations.iter().copied().chain(found.iter().map(|it| &it.0));
            if !known.any(|other| *other == linear) {
                found.push((linear, used));
            }
        }
        dice.shuffle(&mut columns);
    }
    found
}

/// Whether every equation has a variable to itself, which it then merely defines.
fn defines_variables(equations: &[&Linear]) -> bool {
    let occurrences =
        |var| equations.iter().filter(|it| it.vars().any(|other| other == var)).count();
    equations.iter().all(|linear| linear.vars().any(|var| occurrences(var) == 1))
}

pub(super) struct System {
    vars: Vec<Var>,
    /// Each row is its coefficients and then its right-hand side, with the equations it came from.
    rows: Vec<(Vec<i64>, u128)>,
}

impl System {
    /// Unless it has too many variables.
    fn new(equations: &[&Linear]) -> Option<Self> {
        let vars = ascending(equations.iter().flat_map(|linear| linear.vars()));
        (vars.len() <= MAX_SIZE).then_some(())?;
        let row_of = |(place, linear): (usize, &&Linear)| {
            let mut row = vec![0; vars.len() + 1];
            for &(coefficient, var) in &linear.terms {
                row[vars.partition_point(|&other| other < var)] = coefficient;
            }
            row[vars.len()] = linear.rhs as i64;
            (row, 1 << place)
        };
        Some(Self { rows: equations.iter().enumerate().map(row_of).collect(), vars })
    }

    /// In echelon form, for the variables in order.
    pub fn reduced(equations: &[&Linear]) -> Option<Self> {
        let mut system = Self::new(equations)?;
        system.reduce(&Vec::from_iter(0..system.vars.len()));
        Some(system)
    }

    /// If a [reduced](Self::reduced) system fixes the sum of some of its variables: that, and the
    /// equations that do.
    pub fn total_of(&self, vars: &[Var]) -> Option<(i64, u128)> {
        // A last entry follows how the row is scaled.
        let (width, mut used) = (self.vars.len(), 0);
        let mut row =
            Vec::from_iter(self.vars.iter().map(|var| i64::from(vars.contains(var))).chain([0, 1]));
        for (pivot, sources) in &self.rows {
            if let Some(column) =
                pivot[..width].iter().position(|&it| it != 0).filter(|&it| row[it] != 0)
            {
                eliminate(&mut row, &[&pivot[..], &[0]].concat(), column);
                used |= sources;
            }
        }
        let (rhs, scale) = (row[width], row[width + 1]);
        let is_fixed = row[..width].iter().all(|&it| it == 0) && scale != 0 && rhs % scale == 0;
        is_fixed.then(|| (-rhs / scale, used))
    }

    /// Brings the rows into reduced echelon form for this order of the columns.
    fn reduce(&mut self, columns: &[usize]) {
        let mut rank = 0;
        for &column in columns {
            let Some(found) = self.rows[rank..].iter().position(|row| row.0[column] != 0) else {
                continue;
            };
            self.rows.swap(rank, rank + found);
            let (pivot, used) = std::mem::take(&mut self.rows[rank]);
            for row in
                self.rows.iter_mut().filter(|row| row.0.get(column).is_some_and(|&it| it != 0))
            {
                eliminate(&mut row.0, &pivot, column);
                row.1 |= used;
            }
            self.rows[rank] = (pivot, used);
            rank += 1;
        }
    }

    fn short_rows(&self, longest: usize) -> impl Iterator<Item = (Linear, u128)> {
        let vars = &self.vars;
        self.rows.iter().filter_map(move |(row, used)| {
            let terms = || row.iter().copied().zip(vars.iter().copied()).filter(|term| term.0 != 0);
            let rhs = row[vars.len()];
            let is_trivial = terms().next().is_none() && rhs == 0;
            (!is_trivial && terms().count() <= longest && terms().all(|term| term.0.abs() == 1))
                .then(|| (Linear::new(terms().collect(), Relation::Equal, rhs.into()), *used))
        })
    }
}

fn eliminate(row: &mut [i64], pivot: &[i64], column: usize) {
    let (keep, take) = (pivot[column], row[column]);
    row.iter_mut().zip(pivot).for_each(|(entry, &other)| *entry = *entry * keep - other * take);
    if !row.iter().any(|entry| entry.abs() == 1) {
        let divisor = row.iter().fold(0, |divisor, entry| gcd(divisor, entry.abs())).max(1);
        row.iter_mut().for_each(|entry| *entry /= divisor);
    }
    if row.iter().any(|entry| entry.unsigned_abs() > MAX_ENTRY) {
        row.fill(0);
    }
}

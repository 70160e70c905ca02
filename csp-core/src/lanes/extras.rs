//! What follows from a program's constraints, as operations that a strategy may add.

use std::sync::Arc;

use super::program::{
    Aligned, DistinctSum, Equation, Extras, MAX_RUNS, Overlap, Program, RowId, Run, Sets,
};
use crate::Problem;
use crate::constraints::all_different::ValueSet;
use crate::constraints::linear::Linear;
use crate::kernel::{Var, View};
use crate::problem::derive::{self, Derived, SumOfRuns};
use crate::problem::presolve::elimination;
use crate::terms::{Map, Relation, Sorting, ascending};

/// Elimination is tried under so many orders, fewer if they would take more than so many steps.
const ELIMINATION_ORDERS: usize = 32;
const ELIMINATION_STEPS: usize = 1 << 22;

/// A view's row, and its value at the row's bit 0.
type Place = (RowId, i64);

struct Translator<'a> {
    program: &'a Program,
    places: Map<View, Place>,
}

impl Program {
    /// All that has been derived.
    pub(super) fn extras(&self, problem: &Problem) -> &Arc<Extras> {
        self.extras.get_or_init(|| {
            let translator =
                Translator { program: self, places: self.places.iter().copied().collect() };
            Arc::new(translator.extras(problem.derived()))
        })
    }

    /// That, then each kind alone if there are two, and then nothing.
    pub(super) fn choices_of_extras(&self, problem: &Problem) -> Vec<Arc<Extras>> {
        let all = self.extras(problem);
        let sums = Extras { overlaps: Vec::new(), ..Extras::clone(all) };
        let overlaps = Extras { overlaps: all.overlaps.clone(), ..Extras::default() };
        let mut choices = vec![Arc::clone(all)];
        for extras in [sums, overlaps, Extras::default()].map(Arc::new) {
            if !choices.contains(&extras) {
                choices.push(extras);
            }
        }
        choices
    }
}

/// The places of the open members of each run of a sum, and what those runs must total.
struct OpenSum<'a> {
    runs: Vec<(&'a derive::Run, Vec<Place>)>,
    total: i64,
}

fn sign(run: &derive::Run) -> i64 {
    if run.is_negative { -1 } else { 1 }
}

fn origins(places: &[Place]) -> i64 {
    places.iter().map(|it| it.1).sum()
}

impl Translator<'_> {
    fn extras(&self, Derived { sums, overlaps }: &Derived) -> Extras {
        let mut extras = Extras::default();
        for (sum, open) in sums.iter().filter_map(|sum| Some((sum, self.open(sum)?))) {
            extras.equations.extend(sum.linear.as_ref().and_then(|_| self.equation(&open)));
            match self.sets(sum, &open) {
                Some(sets) => extras.sets.push(sets),
                None => extras.sums.extend(self.sum(&open)),
            }
        }
        extras.overlaps.extend(overlaps.iter().filter_map(|it| self.overlap(it)));
        let mut rows = Vec::from_iter(extras.equations.iter().flat_map(Equation::rows));
        for DistinctSum { runs, plus, minus, .. } in &extras.sums {
            rows.extend(plus.iter().chain(minus));
            rows.extend(runs.iter().flat_map(|run| &run.members).map(|member| member.0));
        }
        rows.retain(|row| self.program.bounded.binary_search(row).is_err());
        Extras { bounded: ascending(rows), ..extras }
    }

    fn open<'s>(&self, sum: &'s SumOfRuns) -> Option<OpenSum<'s>> {
        let mut open = OpenSum { runs: Vec::new(), total: sum.total };
        for run in &sum.runs {
            let (places, fixed) = self.read(&run.members)?;
            open.total -= sign(run) * fixed.iter().sum::<i64>();
            open.runs.push((run, places));
        }
        Some(open)
    }

    /// The places of the open views, and the values of the others.
    fn read(&self, views: &[View]) -> Option<(Vec<Place>, Vec<i64>)> {
        let (mut open, mut fixed) = (Vec::new(), Vec::new());
        for &view in views {
            match (self.program.constant(view.var), self.places.get(&view)) {
                (Some(value), _) => fixed.push(view.outer(value)),
                (None, Some(&place)) => open.push(place),
                (None, None) => open.push(self.program.own_row(view)?),
            }
        }
        Some((open, fixed))
    }

    /// The value of bit 0 when all these are lined up, and how each list then is.
    fn align<const N: usize>(&self, lists: [&[Place]; N]) -> Option<(i64, [Aligned; N])> {
        let all = || lists.iter().copied().flatten();
        let origin = all().map(|it| it.1).min()?;
        let top = |&(row, own): &Place| {
            own - origin + i64::from(self.program.rows[row as usize].mask.ilog2())
        };
        all().all(|it| top(it) < self.program.width as i64).then_some(())?;
        Some((
            origin,
            lists.map(|list| list.iter().map(|it| (it.0, (it.1 - origin) as u32)).collect()),
        ))
    }

    /// Also gives the value of its bit 0.
    fn run(&self, run: &derive::Run, members: &[Place]) -> Option<(Run, i64)> {
        let peers = self.read(&run.peers).map(|it| it.0).unwrap_or_default();
        let (origin, [members, peers]) =
            self.align([members, &peers]).filter(|_| !members.is_empty())?;
        Some((Run { is_negative: run.is_negative, members, peers }, origin))
    }

    fn equation(&self, OpenSum { runs, total }: &OpenSum) -> Option<Equation> {
        let terms = runs.iter().flat_map(|(run, places)| places.iter().map(|it| (sign(run), it.0)));
        let total = total - runs.iter().map(|it| sign(it.0) * origins(&it.1)).sum::<i64>();
        let mut equation = Equation::new(terms, within_reach(total)?);
        equation.rows().next()?;
        equation.note_groups(&self.program.groups);
        Some(equation)
    }

    fn sets(&self, sum: &SumOfRuns, open: &OpenSum) -> Option<Sets> {
        let (all, (whole, members)) = (sum.sets()?, &open.runs[0]);
        let ((run, origin), (_, fixed)) = (self.run(whole, members)?, self.read(&whole.members)?);
        let present = run
            .members
            .iter()
            .fold(0, |all, it| all | self.program.rows[it.0 as usize].mask << it.1);
        let present = ValueSet { least: origin, bits: present };
        let rest = all.sets().filter_map(|set| {
            let open = set.filter(|value| !fixed.contains(value));
            let (count, bits) =
                open.fold((0, 0), |(count, bits), value| (count + 1, bits | present.bit(value)));
            (count == run.members.len() && bits.count_ones() as usize == count).then_some(bits)
        });
        Some(Sets { sets: rest.collect(), run })
    }

    fn sum(&self, sum: &OpenSum) -> Option<DistinctSum> {
        let (mut runs, mut singles, mut total) = (Vec::new(), [Vec::new(), Vec::new()], sum.total);
        for (whole, members) in &sum.runs {
            if members.len() > 1
                && runs.len() < MAX_RUNS
                && let Some((run, origin)) = self.run(whole, members)
            {
                total -= sign(whole) * origin * members.len() as i64;
                runs.push(run);
            } else {
                total -= sign(whole) * origins(members);
                singles[usize::from(whole.is_negative)].extend(members.iter().map(|it| it.0));
            }
        }
        let ([plus, minus], total) = (singles, within_reach(total)?);
        (!runs.is_empty()).then_some(DistinctSum { runs, plus, minus, total })
    }

    fn overlap(&self, derive::Overlap { sides, values, .. }: &derive::Overlap) -> Option<Overlap> {
        let [(left, taken), (right, also_taken)] = [self.read(&sides[0])?, self.read(&sides[1])?];
        let (origin, sides) = self.align([&left, &right])?;
        let open = values.iter().filter(|it| !taken.contains(it) && !also_taken.contains(it));
        let places = open.filter_map(|value| u32::try_from(value - origin).ok());
        let values = places.fold(0, |bits, place| bits | 1u64.unbounded_shl(place));
        (values != 0).then_some(Overlap { sides, values })
    }
}

/// Only a model with no solution has a total so far out, and a lane could not hold it.
fn within_reach(total: i64) -> Option<i64> {
    (total.abs() < 1 << 13).then_some(total)
}

/// What elimination makes of a program's equations.
pub(super) fn eliminated(program: &Program) -> Vec<Equation> {
    let linear = |equation: &Equation| {
        let signed = |row| (if equation.plus.contains(&row) { 1 } else { -1 }, Var(row));
        let mut terms: Vec<_> = equation.rows().map(signed).collect();
        terms.order_by_key(|term| term.1);
        Linear::new(terms.into(), Relation::Equal, equation.total.into())
    };
    let equations: Vec<_> = program.equations.iter().map(linear).collect();
    let steps = equations.len().pow(2) * program.bounded.len();
    let orders = (ELIMINATION_STEPS / steps.max(1)).min(ELIMINATION_ORDERS);
    let derived = elimination::derive(&equations.iter().collect::<Vec<_>>(), orders);
    let equation = |(linear, _): (Linear, _)| {
        let terms = linear.terms.iter().map(|&(sign, Var(row))| (sign, row));
        let mut equation = Equation::new(terms, linear.rhs as i64);
        equation.note_groups(&program.groups);
        equation
    };
    derived.into_iter().map(equation).collect()
}

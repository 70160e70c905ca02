//! A permutation has a known total. Sums that are only said to be equal, or to be large enough,
//! may be left no choice by it: four equal rows of 1 to 16 each come to 34.

use super::elimination::{MAX_SIZE, System, is_plain_sum};

use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::constraints::parts::compare;
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::problem::graph::{Origins, union};
use crate::terms::Relation;
use crate::{Domain, Problem};

/// A sum of three terms or more, each ±1.
struct Row {
    linear: Linear,
    origins: Origins,
    /// The constraint that it was, if any.
    place: Option<usize>,
    is_changed: bool,
}

impl Row {
    fn is_equation(&self) -> bool {
        self.linear.relation == Relation::Equal
    }

    /// 1 or -1, if all its terms have that.
    fn sign(&self) -> Option<i64> {
        let sign = self.linear.terms.first()?.0;
        self.linear.terms.iter().all(|term| term.0 == sign).then_some(sign)
    }

    fn change(&mut self, linear: Linear, origins: &Origins) {
        (self.linear, self.origins, self.is_changed) =
            (linear, union([&self.origins, origins]), true);
    }
}

pub(super) fn settle(problem: &mut Problem) {
    let row = |(place, it): (usize, &Compiled)| match &it.form {
        Form::Linear(linear)
            if linear.terms.len() > 2 && linear.relation != Relation::Different =>
        {
            let is_plain = is_plain_sum(&Linear { relation: Relation::Equal, ..linear.clone() });
            let (linear, origins) = (linear.clone(), it.origins.clone());
            (is_plain && !it.is_implied).then_some(Row {
                linear,
                origins,
                place: Some(place),
                is_changed: false,
            })
        }
        _ => None,
    };
    let is_loose = |it: &Compiled| {
        matches!(&it.form, Form::Linear(it) if it.terms.len() > 2
            && (it.relation == Relation::AtMost || it.terms.iter().any(|term| term.0 < 0)))
    };
    if !problem.constraints.iter().any(is_loose) {
        return;
    }
    let mut rows =
        Vec::from_iter(problem.constraints.iter().enumerate().filter_map(row).take(MAX_SIZE));
    let totals = problem.constraints.iter().filter_map(|it| total(it, &problem.domains));
    let totals = Vec::from_iter(totals.take(MAX_SIZE));
    if totals.is_empty() || rows.len() + totals.len() > MAX_SIZE {
        return;
    }
    for total in &totals {
        [1, -1].into_iter().for_each(|sign| tighten(&mut rows, total, sign));
    }
    join_opposites(&mut rows);
    split(&mut rows, &totals);

    let mut is_gone = vec![false; problem.constraints.len()];
    let mut new = Vec::<Compiled>::new();
    for row in rows.into_iter().filter(|row| row.is_changed) {
        row.place.inspect(|&place| is_gone[place] = true);
        let is_trivial = row.linear.terms.is_empty() && row.linear.rhs == 0;
        if !is_trivial
            && !new.iter().any(|it| matches!(&it.form, Form::Linear(it) if *it == row.linear))
        {
            new.push(Compiled::new(Form::Linear(row.linear), row.origins));
        }
    }
    let mut is_gone = is_gone.into_iter();
    problem.constraints.retain(|_| is_gone.next() == Some(false));
    problem.constraints.extend(new);
}

/// The equation of an all-different that has no more values than operands.
fn total(constraint: &Compiled, domains: &[Domain]) -> Option<Row> {
    let Form::AllDifferent(views) = &constraint.form else { return None };
    (views.len() <= MAX_SIZE).then_some(())?;
    let own =
        Vec::from_iter(views.iter().map(|view| view.outer_domain(&domains[view.var.index()])));
    let values = Domain::from_ranges(own.iter().flat_map(Domain::ranges));
    (values.len() == views.len() as u64).then_some(())?;
    let linear = compare(views.iter().copied(), Relation::Equal, values.iter().map(View::constant));
    let origins = constraint.origins.clone();
    is_plain_sum(&linear).then_some(Row { linear, origins, place: None, is_changed: false })
}

/// Where bounds on disjoint parts of a permutation add up to its total, each part is at its bound.
/// They are upper bounds for a `sign` of 1.
fn tighten(rows: &mut [Row], total: &Row, sign: i64) {
    let vars = Vec::from_iter(total.linear.vars());
    let part = |(place, row): (usize, &Row)| {
        let own = row.sign().filter(|&own| row.is_equation() || own == sign)?;
        let bits = row
            .linear
            .vars()
            .try_fold(0_u128, |bits, var| Some(bits | 1 << vars.binary_search(&var).ok()?));
        Some((place, bits?, i128::from(own) * row.linear.rhs))
    };
    let parts = Vec::from_iter(
        rows.iter().enumerate().filter_map(part).filter(|_| total.sign() == Some(1)),
    );
    for first in &parts {
        let (mut chosen, mut covered, mut bound) = (Vec::new(), 0, 0);
        for &(place, bits, own) in [first].into_iter().chain(&parts) {
            if covered & bits == 0 {
                (covered, bound) = (covered | bits, bound + own);
                chosen.push(place);
            }
        }
        if covered.count_ones() as usize == vars.len() && bound == total.linear.rhs {
            let origins = union(chosen.iter().map(|&it| &rows[it].origins).chain([&total.origins]));
            chosen.retain(|&place| !rows[place].is_equation());
            for row in chosen {
                let Linear { terms, rhs, .. } = rows[row].linear.clone();
                rows[row].change(Linear::new(terms, Relation::Equal, rhs), &origins);
            }
        }
    }
}

/// A sum that is at most and at least the same is an equation.
fn join_opposites(rows: &mut [Row]) {
    for place in 0..rows.len() {
        let Linear { terms, relation: Relation::AtMost, rhs } = rows[place].linear.clone() else {
            continue;
        };
        let opposite = Linear { rhs: rhs - 1, ..rows[place].linear.clone() }.negation();
        if let Some(other) = rows.iter().position(|row| row.linear == opposite) {
            let origins = union([&rows[place].origins, &rows[other].origins]);
            let equation = Linear::new(terms, Relation::Equal, rhs);
            [place, other].into_iter().for_each(|it| rows[it].change(equation.clone(), &origins));
        }
    }
}

/// Where the equations and totals fix one side of an equation, that becomes an equation of its own,
/// and shortens whatever others it can.
fn split(rows: &mut Vec<Row>, totals: &[Row]) {
    let is_mixed =
        |row: &Row| row.is_equation() && row.sign().is_none() && !row.linear.terms.is_empty();
    let sources = Vec::from_iter(rows.iter().filter(|row| row.is_equation()).chain(totals));
    let equations = Vec::from_iter(sources.iter().map(|row| &row.linear));
    let Some(system) = rows.iter().any(is_mixed).then(|| System::reduced(&equations)).flatten()
    else {
        return;
    };
    let side = |row: &Row| {
        let vars =
            Vec::<Var>::from_iter(row.linear.terms.iter().filter(|it| it.0 > 0).map(|it| it.1));
        let (total, used) = system.total_of(&vars)?;
        let used = sources.iter().enumerate().filter(|(place, _)| used >> place & 1 == 1);
        let linear = Linear::new(
            vars.into_iter().map(|var| (1, var)).collect(),
            Relation::Equal,
            total.into(),
        );
        Some(Row {
            linear,
            origins: union(used.map(|it| &it.1.origins)),
            place: None,
            is_changed: true,
        })
    };
    let found = Vec::from_iter(rows.iter().filter(|row| is_mixed(row)).filter_map(side));
    let mut pending = Vec::from_iter(rows.len()..rows.len() + found.len());
    rows.extend(found);
    while let Some(known) = pending.pop() {
        let (by, origins) = (rows[known].linear.clone(), rows[known].origins.clone());
        for (place, row) in rows.iter_mut().enumerate().filter(|it| is_mixed(it.1)) {
            if let Some(shorter) =
                [1, -1].into_iter().find_map(|sign| shortened(&row.linear, &by, sign))
            {
                row.change(shorter, &origins);
                pending.extend(row.sign().map(|_| place));
            }
        }
    }
}

/// `equation - sign · by`, if that is a plain sum of fewer terms.
fn shortened(equation: &Linear, by: &Linear, sign: i64) -> Option<Linear> {
    let views = |linear: &Linear, sign: i64| {
        let terms = linear.terms.clone().into_iter();
        terms
            .map(move |(own, var)| View::signed(var, own * sign < 0))
            .chain([View::constant(-sign * linear.rhs as i64)])
    };
    let difference = compare(views(equation, 1), Relation::Equal, views(by, sign));
    (difference.is_unit() && difference.terms.len() < equation.terms.len()).then_some(difference)
}

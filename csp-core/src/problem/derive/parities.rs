//! Finds what a model says about odd and even, however it is spelled, and joins that in systems.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::Domain;
use crate::constraints::Form;
use crate::constraints::arithmetic::Operation;
use crate::constraints::clause::system::Matrix;
use crate::constraints::clause::{Clause, Parity};
use crate::constraints::linear::Linear;
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::problem::systems::{System, connected};
use crate::terms::{Map, Relation, Sorting, ascending};

/// A rule over up to so many Booleans is tried on every assignment.
const MAX_TRIED: usize = 5;
/// Rows times columns. Eliminating a system of this size takes some 50 ms.
const MAX_ENTRIES: usize = 1 << 23;
/// Fewer rows have little to say together.
const MIN_ROWS: usize = 3;

/// The variables add up to an odd number, or to an even one.
struct Row {
    vars: Vec<Var>,
    is_odd: bool,
    sources: SmallVec<[usize; 1]>,
}

impl Row {
    fn new(views: impl IntoIterator<Item = View>, mut is_odd: bool, source: usize) -> Self {
        let vars =
            views.into_iter().inspect(|view| is_odd ^= view.offset & 1 == 1).map(|view| view.var);
        let vars = vars.filter(|&var| var != Var::ZERO).collect();
        Self { vars, is_odd, sources: [source].into() }
    }

    fn of_equation(linear: &Linear, source: usize) -> Self {
        let odd = linear.terms.iter().filter(|term| term.0 & 1 == 1);
        Self::new(odd.map(|term| term.1.into()), linear.rhs & 1 == 1, source)
    }
}

pub(super) fn derive(constraints: &[Compiled], domains: &[Domain]) -> Vec<Compiled> {
    let (mut rows, mut plain) = (from_clauses(constraints, domains), Vec::new());
    let mut values = vec![0; domains.len()];
    for (source, Compiled { form, .. }) in constraints.iter().enumerate() {
        match form {
            Form::Linear(linear) if linear.relation == Relation::Equal => {
                let takes_up_pairs = linear.terms.iter().any(|term| term.0 & 1 == 0);
                if takes_up_pairs {
                    rows.push(Row::of_equation(linear, source))
                } else {
                    plain.push((linear, source))
                }
            }
            Form::Global(global, _) if global.is::<Clause>() || global.is_opaque() => {}
            _ => rows
                .extend(stated(form, source).or_else(|| tried(form, source, domains, &mut values))),
        }
    }
    // Every equation has a parity. It is worth having if it tells that of a number in another row.
    let numbers =
        rows.iter().flat_map(|row| &row.vars).filter(|&&var| !domains[var.index()].is_boolean());
    let numbers = ascending(numbers.copied());
    plain.retain(|it| it.0.vars().any(|var| numbers.binary_search(&var).is_ok()));
    rows.extend(plain.into_iter().map(|(linear, source)| Row::of_equation(linear, source)));
    let systems = connected(rows, |row| row.vars.clone());
    systems.iter().filter_map(|system| joined(system, constraints, domains)).collect()
}

fn stated(form: &Form, source: usize) -> Option<Row> {
    let Form::Global(global, views) = form else { return None };
    if let Some(parity) = global.downcast::<Parity>() {
        return Some(Row::new(views.iter().copied(), parity.odd, source));
    }
    let is_remainder = matches!(global.function(), Some(Operation::Modulo));
    (is_remainder && views[1].var == Var::ZERO && views[1].offset & 1 == 0)
        .then(|| Row::new([views[0], views[2]], false, source))
}

/// If a rule over a few Booleans allows only one parity of them all.
fn tried(form: &Form, source: usize, domains: &[Domain], values: &mut [i64]) -> Option<Row> {
    let is_fit = !matches!(form, Form::Linear(it) if it.relation == Relation::AtMost);
    let mut vars = (is_fit && (3..=MAX_TRIED).contains(&form.arity())).then(|| form.vars())?;
    vars.retain(|&var| var != Var::ZERO);
    (vars.len() > 2 && vars.iter().all(|&var| domains[var.index()].is_boolean())).then_some(())?;
    let (mut parity, mut allowed) = (None, 0);
    for code in 0..1 << vars.len() {
        for (bit, var) in vars.iter().enumerate() {
            values[var.index()] = domains[var.index()].bounds().0 + (code >> bit & 1);
        }
        if form.is_satisfied(values) {
            let is_odd = vars.iter().fold(0, |all, var| all ^ values[var.index()]) & 1 == 1;
            (*parity.get_or_insert(is_odd) == is_odd).then_some(())?;
            allowed += 1;
        }
    }
    // One that rules out far more is a count, of which the parity says little.
    (4 * allowed > 1 << vars.len())
        .then(|| Row::new(vars.into_iter().map(View::from), parity == Some(true), source))
}

/// Clauses over the same Booleans that between them rule out every assignment of one parity.
fn from_clauses(constraints: &[Compiled], domains: &[Domain]) -> Vec<Row> {
    let mut groups = Map::<(SmallVec<[Var; MAX_TRIED]>, bool), (u32, SmallVec<_>)>::default();
    for (source, Compiled { form, .. }) in constraints.iter().enumerate() {
        let Form::Global(global, views) = form else { continue };
        if global.is::<Clause>()
            && (3..=MAX_TRIED).contains(&views.len())
            && views.iter().all(|it| domains[it.var.index()].is_boolean())
        {
            let mut views = SmallVec::<[View; MAX_TRIED]>::from(&views[..]);
            views.order();
            let forbidden =
                views.iter().fold(0_u32, |code, view| 2 * code + (view.inner(0) & 1) as u32);
            let key =
                (views.iter().map(|view| view.var).collect(), forbidden.count_ones() % 2 == 0);
            let (codes, sources) = groups.entry(key).or_default();
            *codes |= 1 << forbidden;
            sources.push(source);
        }
    }
    let whole = groups
        .into_iter()
        .filter(|((vars, _), (codes, _))| 2 * codes.count_ones() == 1 << vars.len());
    whole
        .map(|((vars, is_odd), (_, sources))| Row { vars: vars.to_vec(), is_odd, sources })
        .collect()
}

fn joined(system: &System<Row>, constraints: &[Compiled], domains: &[Domain]) -> Option<Compiled> {
    let System { items: rows, vars } = system;
    (rows.len() >= MIN_ROWS && rows.len() * vars.len() <= MAX_ENTRIES).then_some(())?;
    let (booleans, numbers): (Vec<Var>, Vec<Var>) =
        vars.iter().partition(|&&var| domains[var.index()].is_boolean());
    let columns: Map<_, _> = booleans.iter().chain(&numbers).zip(0..).collect();
    let least = |var: &Var| {
        if domains[var.index()].is_boolean() { domains[var.index()].bounds().0 } else { 0 }
    };
    let mut matrix = Matrix::new(vars.len());
    for row in rows {
        let is_odd = row.vars.iter().fold(row.is_odd, |is_odd, var| is_odd ^ (least(var) & 1 == 1));
        matrix.push(row.vars.iter().map(|var| columns[var]), is_odd);
    }
    let matrix = Some(matrix.projected(booleans.len())).filter(|it| it.len() >= MIN_ROWS)?;
    let views = booleans.iter().map(|var| View { offset: -least(var), ..(*var).into() });
    let sources = rows.iter().flat_map(|row| &row.sources).map(|&it| &constraints[it]);
    Some(Compiled::implied(Form::Global(Arc::new(matrix), views.collect()), sources))
}

//! Propagates at the root, and restates what is left as parts.

use std::borrow::Cow;

use super::distance::{self, Fusion};
use super::functions::MAX_MISSING;
use super::unfit::{TOO_LARGE, Unfit};
use crate::constraints::Form;
use crate::constraints::parts::{Part, Parts, compare};
use crate::kernel::{Network, NoHook, Store, Var, View};
use crate::problem::{Compiled, tighten};
use crate::terms::{Meter, Relation, Sorting};
use crate::{Domain, Problem};

/// Sweeping everything at every node loses to event search long before these sizes.
const MAX_VARIABLES: usize = 1 << 13;
const MAX_OPERANDS: usize = 1 << 14;
const ROOT_BUDGET: u64 = 1 << 20;
/// The program is kept for later questions, so it must not depend on this one's limit.
const ROOT_MEMORY: usize = 8 << 20;

/// How far a program may depart from its problem. The further, the fewer questions it answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lanes) enum Liberty {
    /// Each open variable has a row of its own.
    Plain,
    /// Variables may share a row, or have none.
    Fused,
    /// It may also lose solutions that differ from others only in Booleans defined one way.
    Tightened,
}

pub(super) struct Root {
    pub parts: Parts,
    pub fusions: Vec<Fusion>,
    /// The variables that may have lost a value, in ascending order.
    pub loose: Vec<Var>,
}

/// `None` if there is no solution. The `solved` systems run beside the problem's constraints.
pub(super) fn parts(
    problem: &Problem,
    solved: &[&Compiled],
    liberty: Liberty,
) -> Result<Option<Root>, Unfit> {
    let operands = problem.constraints.iter().map(|constraint| constraint.form.arity());
    if problem.domains.len() > MAX_VARIABLES || operands.sum::<usize>() > MAX_OPERANDS {
        return Err(TOO_LARGE);
    }
    let meter = Meter::alone(ROOT_BUDGET, Some(ROOT_MEMORY));
    let all = Vec::from_iter(problem.constraints.iter().chain(solved.iter().copied()));
    let mut network =
        Network::new(problem.install(&mut all.iter().copied(), problem.installer(meter)));
    let is_viable = network.propagate(&mut NoHook).is_ok();
    if network.store.meter.stopped().is_some() {
        return Err("its first propagation is too long");
    } else if !is_viable {
        return Ok(None);
    }

    let (domains, is_loosened) = domains(problem, &all, &network.store);
    let mut is_live = vec![false; all.len()];
    network.live_constraints().for_each(|id| is_live[id] = true);
    // What is implied has narrowed the root, and is not worth a place in every sweep.
    let needed = all.iter().enumerate().filter(|&(place, constraint)| {
        let made_holes = || constraint.form.vars().iter().any(|var| is_loosened[var.index()]);
        (!constraint.is_implied || place >= problem.constraints.len())
            && (is_live[place] || made_holes())
    });
    let forms: Vec<_> = needed.map(|(_, constraint)| &constraint.form).collect();
    let mut fusions =
        if liberty != Liberty::Plain { distance::find(&forms, &network.store) } else { Vec::new() };
    fusions.retain(|it| {
        [it.difference.x, it.difference.y].iter().all(|var| !is_loosened[var.index()])
    });

    let forms =
        tighten(&forms, |var| liberty == Liberty::Tightened && !network.store.is_fixed(var));
    let changed = forms.iter().filter_map(|form| match form {
        Cow::Owned(Form::Reified { literal, .. }) => Some(literal.var),
        _ => None,
    });
    let mut loose = Vec::from_iter(changed);
    loose.order();
    // Decompositions may have a few times as many operands as their constraints.
    let mut parts = Parts { domains, list: Vec::new(), room: 2 * MAX_OPERANDS };
    for (place, form) in forms.iter().enumerate() {
        if !fusions.iter().any(|fusion| fusion.replaces.contains(&place)) {
            add(form, &mut parts)?;
        }
    }
    Ok(Some(Root { parts, fusions, loose }))
}

/// The domains at the root. A span would have to test each hole, so a wide domain is loosened to
/// those that it was declared with, and whatever made the others is run even if it is entailed.
fn domains(
    problem: &Problem,
    constraints: &[&Compiled],
    store: &Store,
) -> (Vec<Domain>, Vec<bool>) {
    let mut is_in_table = vec![false; problem.domains.len()];
    for constraint in constraints {
        if let Form::Global(global, views) = &constraint.form
            && (global.rows().is_some() || global.automaton().is_some())
        {
            views.iter().for_each(|view| is_in_table[view.var.index()] = true);
        }
    }
    let domain = |(var, declared): (Var, &Domain)| {
        let (min, max) = store.bounds(var);
        let loose = (max.abs_diff(min) >= 64 && !is_in_table[var.index()])
            .then(|| declared.intersection(&(min..=max).into()))
            .filter(|loose| loose.len() > store.size(var).max(64))
            .filter(|loose| loose.len() / MAX_MISSING <= store.size(var));
        loose.map_or_else(|| (store.domain(var), false), |loose| (loose, true))
    };
    (0..).map(Var).zip(&problem.domains).map(domain).unzip()
}

fn add(form: &Form, parts: &mut Parts) -> Result<(), Unfit> {
    let size = |var: Var| parts.domains[var.index()].len();
    match form {
        Form::Global(global, _) if global.must_propagate() => {
            return Err("it has a custom propagator");
        }
        Form::Global(global, views) => {
            let mut open = form.vars();
            open.retain(|&var| size(var) > 1);
            // A table of two is exact and cheap, but a clause of two is cheaper yet.
            let is_pair = open.len() <= 2
                && open.iter().all(|&var| size(var) <= 64)
                && open.iter().any(|&var| size(var) > 2);
            let before = (parts.domains.len(), parts.list.len(), parts.room);
            if !is_pair && global.clone().decompose(views, parts).is_some() {
                return Ok(());
            }
            parts.domains.truncate(before.0);
            parts.list.truncate(before.1);
            parts.room = before.2;
        }
        Form::AllDifferent(views) if !fits_a_word(views, parts) => {
            let pairs = views
                .iter()
                .enumerate()
                .flat_map(|(at, x)| views[..at].iter().map(move |y| (x, y)));
            return (pairs.into_iter())
                .try_for_each(|(&x, &y)| parts.require(compare([x], Relation::Different, [y])))
                .ok_or(TOO_LARGE);
        }
        _ => {}
    }
    parts.add(Part::Form(form.clone())).ok_or(TOO_LARGE)
}

/// Whether those that are open have at most 64 values between them.
fn fits_a_word(views: &[View], parts: &Parts) -> bool {
    let open: Vec<_> =
        views.iter().map(|&view| parts.domain(view)).filter(|it| it.len() > 1).collect();
    Domain::from_ranges(open.iter().flat_map(Domain::ranges)).len() <= 64
}

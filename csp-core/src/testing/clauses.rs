//! Constraints that a search that learns gets as clauses alone.

use fastrand::Rng;

use super::instance::Instance;
use super::{Draw, ReportOnPanic, Strength};
use crate::Constraint;
use crate::kernel::{Clauses, Conflict, Literal, Network, Store};
use crate::terms::Meter;

const INSTANCES: u64 = 150;
const SPACE: usize = 600;
const DIVES: u64 = 6;

/// Checks that unit propagation on the clauses keeps every solution and has the strength claimed,
/// and that at least `percent` of the instances are nothing but clauses.
pub(crate) fn check_clauses<C: Into<Constraint>>(
    strength: Strength,
    percent: u64,
    build: impl Fn(&mut Draw) -> C,
) {
    let mut judged = 0;
    for seed in 0..INSTANCES {
        let mut draw = Draw::new(seed, strength);
        let constraint = build(&mut draw).into();
        let Some(instance) = Instance::new(draw, constraint, SPACE) else { continue };
        let _report = ReportOnPanic(seed, &instance);
        let dived =
            (0..DIVES).try_for_each(|it| dive(&instance, Rng::with_seed(seed * DIVES + it)));
        judged += u64::from(dived.is_some());
    }
    assert!(judged * 100 >= INSTANCES * percent, "only {judged} instances became clauses");
}

/// Removes random values until all are fixed, unless the instance needs a propagator.
fn dive(instance: &Instance, mut rng: Rng) -> Option<()> {
    let problem = &instance.problem;
    let mut empty = problem.installer(Meter::unlimited());
    empty.clauses = Some(Clauses::default());
    let mut installer = problem.install(&mut problem.all_constraints(), empty);
    let clauses = installer.clauses.take()?;
    let mut network = Network::new(installer);
    if network.live_constraints().next().is_some() {
        return None;
    }
    let store = &mut network.store;
    let mut result = instance.givens.iter().try_for_each(|given| given.apply(store));
    let mut solutions: Vec<_> = instance.solutions.iter().collect();
    loop {
        if result.and_then(|()| propagate(&clauses, store)).is_err() {
            assert_eq!(solutions.first(), None, "the clauses failed");
            return Some(());
        }
        let open: Vec<_> = problem.own_vars().filter(|&var| !store.is_fixed(var)).collect();
        let is_exact = match instance.strength {
            Strength::Domain => true,
            Strength::Checking => open.is_empty(),
            _ => open.len() <= 1,
        };
        for (place, &view) in problem.views.iter().enumerate() {
            assert!(solutions.iter().all(|it| store.contains(view, it[place])), "lost a solution");
            let is_supported = |value| solutions.iter().any(|it| it[place] == value);
            assert!(
                !is_exact || store.values(view).all(is_supported),
                "x{place} lacks support in\n{}",
                problem.model
            );
        }
        let Some(var) = rng.choice(open) else { return Some(()) };
        let value = store.nth(var.into(), rng.u64(..store.size(var)));
        result = store.remove(var, value);
        solutions.retain(|solution| {
            let mut values = problem.views.iter().zip(*solution);
            values.all(|(view, &own)| view.var != var || view.inner(own) != value)
        });
    }
}

fn propagate(clauses: &Clauses, store: &mut Store) -> Result<(), Conflict> {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        let mut start = 0;
        for &(end, _) in &clauses.ends {
            let mut left: Vec<Literal> = clauses.literals[start..end].to_vec();
            left.retain(|&literal| store.truth(literal) != Some(false));
            let first = *left.first().ok_or(Conflict)?;
            if left.iter().all(|&it| it == first) && store.truth(first).is_none() {
                store.impose(first)?;
                has_changed = true;
            }
            start = end;
        }
    }
    Ok(())
}

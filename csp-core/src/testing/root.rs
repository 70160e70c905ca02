//! Propagation without search, for claims about domains too large for brute force.

use crate::kernel::NoHook;
use crate::terms::Meter;
use crate::{Constraint, Domain, IntVar, Model};

/// What a constraint leaves of the domains of its variables, or `None` if it fails.
pub(crate) fn narrowed(
    domains: &[Domain],
    build: impl FnOnce(&[IntVar]) -> Constraint,
) -> Option<Vec<Domain>> {
    let (left, was_stopped) = propagate(domains, build, 1 << 24);
    assert!(!was_stopped, "no fixpoint in sight from {domains:?}");
    left
}

/// Whether propagation accounts for more than `work` steps, so that a limit can interrupt it.
pub(crate) fn stops_within(
    work: u64,
    domains: &[Domain],
    build: impl FnOnce(&[IntVar]) -> Constraint,
) -> bool {
    propagate(domains, build, work).1
}

fn propagate(
    domains: &[Domain],
    build: impl FnOnce(&[IntVar]) -> Constraint,
    work: u64,
) -> (Option<Vec<Domain>>, bool) {
    let mut model = Model::new();
    let vars: Vec<_> = domains.iter().map(|domain| model.int_var(domain)).collect();
    model.post(build(&vars));
    let problem = model.compile().unwrap();
    let mut network = problem.network(Meter::with_budget(work));
    let result = network.propagate(&mut NoHook).ok();
    let left = result.map(|()| problem.views.iter().map(|&it| network.store.domain(it)).collect());
    (left, network.store.meter.stopped().is_some())
}

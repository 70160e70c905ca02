//! Knuth's estimate of the size of a search tree: what enumerating would cost.

use fastrand::Rng;

use crate::Problem;
use crate::kernel::{Comparison, Decision, Network, NoHook, Var};
use crate::problem::Query;
use crate::terms::{Meter, Stopped};

/// No search gets through more nodes, so a dive need not tell by how much.
const ENDLESS: f64 = 1e18;
/// A wider domain is halved, as a search gets past most of its values by their bounds.
const MAX_BRANCHES: u64 = 64;

/// A propagation that takes more steps is creeping round a loop, and is left to the searches.
pub(super) fn propagation_budget(problem: &Problem) -> u64 {
    (1 << 20) + (problem.size() << 10)
}

/// Applies and propagates the decisions, and tells whether a solution is still possible.
pub(super) fn impose(network: &mut Network, decisions: &[Decision]) -> Result<bool, Stopped> {
    let applied = decisions.iter().try_for_each(|decision| decision.apply(&mut network.store));
    let is_viable = applied.and_then(|()| network.propagate(&mut NoHook)).is_ok();
    network.store.meter.stopped().map_or(Ok(is_viable), Err)
}

/// About how many nodes it takes to enumerate the pieces: the mean over so many random dives, each
/// of which supposes that every node is like those on its path.
pub(crate) fn tree_size(
    problem: &Problem,
    query: &Query,
    pieces: &[Vec<Decision>],
    dives: usize,
    mut meter: Meter,
) -> Result<f64, Stopped> {
    meter.budget = propagation_budget(problem);
    let (mut network, chosen) = (problem.network(meter), query.chosen_vars(problem));
    let mut rng = Rng::with_seed(dives as u64);
    let mut total = 0.0;
    if !impose(&mut network, &query.givens)? {
        return Ok(total);
    }
    for piece in pieces.iter().cycle().take(dives) {
        network.store.meter.budget = network.store.meter.spent() + propagation_budget(problem);
        network.push_level();
        if total < ENDLESS && impose(&mut network, piece)? {
            total += dive(&mut network, &chosen, &mut rng)?;
        }
        network.pop_level();
    }
    Ok(total * pieces.len() as f64 / dives as f64)
}

fn dive(network: &mut Network, vars: &[Var], rng: &mut Rng) -> Result<f64, Stopped> {
    let (mut nodes, mut width) = (0.0, 1.0);
    while nodes < ENDLESS {
        network.store.meter.spend(vars.len())?;
        let store = &network.store;
        let open = vars.iter().map(|&var| (store.size(var), var)).filter(|it| it.0 > 1);
        let Some((size, var)) = open.min() else { break };
        let (branches, decision) = if size <= MAX_BRANCHES {
            (size, Decision::new(var, Comparison::Equal, store.nth(var.into(), rng.u64(..size))))
        } else {
            let lower = Decision::new(var, Comparison::AtMost, store.nth(var.into(), size / 2));
            (2, if rng.bool() { lower } else { lower.opposite() })
        };
        width *= branches as f64;
        nodes += width;
        if !impose(network, &[decision])? {
            break;
        }
    }
    Ok(nodes)
}

//! Knuth's estimate of the size of a search tree: what enumerating would cost.

use fastrand::Rng;

use crate::kernel::{Comparison, Decision, Network, NoHook, Var};
use crate::terms::Stopped;

/// No search gets through more nodes, so a dive need not tell by how much.
const ENDLESS: f64 = 1e18;
/// A wider domain is halved, as a search gets past most of its values by their bounds.
const MAX_BRANCHES: u64 = 64;

/// Applies and propagates the decisions, and tells whether a solution is still possible.
pub(super) fn impose(network: &mut Network, decisions: &[Decision]) -> Result<bool, Stopped> {
    let applied = decisions.iter().try_for_each(|decision| decision.apply(&mut network.store));
    let is_viable = applied.and_then(|()| network.propagate(&mut NoHook)).is_ok();
    network.store.meter.stopped().map_or(Ok(is_viable), Err)
}

/// The mean over so many dives, each of which supposes that every node is like those on its path.
pub(super) fn tree_size(
    network: &mut Network,
    is_chosen: &[bool],
    dives: usize,
) -> Result<f64, Stopped> {
    let chosen: Vec<_> =
        (0..is_chosen.len() as u32).map(Var).filter(|it| is_chosen[it.index()]).collect();
    let mut rng = Rng::with_seed(dives as u64);
    let mut total = 0.0;
    for _ in 0..dives {
        network.push_level();
        let nodes = dive(network, &chosen, &mut rng);
        network.pop_level();
        total += nodes?;
        if total >= ENDLESS {
            return Ok(total);
        }
    }
    Ok(total / dives as f64)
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

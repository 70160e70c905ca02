//! Knuth's estimate of the size of a search tree: what enumerating would cost.

use fastrand::Rng;

use crate::Problem;
use crate::kernel::{Comparison, Decision, Network, NoHook, Store, Var};
use crate::problem::Query;
use crate::terms::{Meter, Stopped};

/// No search gets through more nodes, so an estimate need not tell by how much.
const ENDLESS: f64 = 1e18;
/// In steps: enough for some hundreds of variables.
const LONG_DIVE: u64 = 1 << 19;
/// Of two values, the one that fixes fewer variables mostly has far more of the tree below it: most
/// tilings do without any one tile. Dives that toss a fair coin would miss that part, so they take
/// turns to weigh a value by 1/√(variables fixed) to these powers.
const CAUTIONS: [u32; 4] = [1, 0, 2, 4];
/// One dive in so many tries every value before it picks one, and so gets past those that fail at
/// once. That costs too much for the first few.
const THOROUGH: usize = 7;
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

/// What there is to enumerate.
#[derive(Default)]
pub(crate) struct Forecast {
    pub nodes: f64,
    /// It is 0 unless a dive met one, and far too high only by a rare chance.
    pub solutions: f64,
}

/// The mean over so many random dives, each
/// of which supposes that every node is like those on its path.
pub(crate) fn forecast(
    problem: &Problem,
    query: &Query,
    pieces: &[Vec<Decision>],
    dives: usize,
    mut meter: Meter,
) -> Result<Forecast, Stopped> {
    if !Store::fits(problem.domains.len(), &mut meter) {
        return Err(Stopped);
    }
    meter.budget = propagation_budget(problem);
    let (mut network, chosen) = (problem.network(meter), query.chosen_vars(problem));
    let mut rng = Rng::with_seed(dives as u64);
    let (mut total, weight) = (Forecast::default(), pieces.len() as f64 / dives as f64);
    if !impose(&mut network, &query.givens)? {
        return Ok(total);
    }
    for (number, piece) in (0..dives).zip(pieces.iter().cycle()) {
        let manner = (CAUTIONS[number % CAUTIONS.len()], number % THOROUGH == THOROUGH - 1);
        network.store.meter.budget = network.store.meter.spent() + propagation_budget(problem);
        network.push_level();
        if total.solutions < ENDLESS && impose(&mut network, piece)? {
            let seen = dive(&mut network, &chosen, manner, &mut rng)?;
            total.nodes += seen.nodes * weight;
            total.solutions += seen.solutions * weight;
        }
        network.pop_level();
    }
    Ok(total)
}

/// Unless it `is_thorough`, it looks ahead only where there are two values.
fn dive(
    network: &mut Network,
    vars: &[Var],
    (caution, is_thorough): (u32, bool),
    rng: &mut Rng,
) -> Result<Forecast, Stopped> {
    let (mut nodes, mut width) = (0.0, 1.0);
    // In an endless tree only a solution would be news, which is worth less work.
    let patience = network.store.meter.spent() + LONG_DIVE;
    let last = network.store.meter.spent().midpoint(network.store.meter.budget);
    while network.store.meter.spent() < if nodes < ENDLESS { last } else { patience } {
        network.store.meter.spend(vars.len())?;
        let store = &network.store;
        let open = vars.iter().map(|&var| (store.size(var), var)).filter(|it| it.0 > 1);
        let Some((size, var)) = open.min() else { return Ok(Forecast { nodes, solutions: width }) };
        let branches: Vec<_> = if size <= MAX_BRANCHES {
            store.values(var).map(|value| Decision::new(var, Comparison::Equal, value)).collect()
        } else {
            let lower = Decision::new(var, Comparison::AtMost, store.nth(var.into(), size / 2));
            vec![lower, lower.opposite()]
        };
        nodes += width * branches.len() as f64;
        let mut weights = vec![1.0; branches.len()];
        if is_thorough || (size == 2 && caution > 0) {
            for (weight, &branch) in weights.iter_mut().zip(&branches) {
                let share = |fixed: usize| {
                    (0..caution).map(|_| 1.0 / (fixed.max(1) as f64).sqrt()).product()
                };
                *weight = newly_fixed(network, vars, branch)?.map_or(0.0, share);
            }
        }
        let total: f64 = weights.iter().sum();
        let mut drawn = rng.f64() * total;
        let taken = weights.iter().position(|weight| {
            drawn -= weight;
            drawn < 0.0
        });
        let Some(taken) = taken else { break };
        width = (width * total / weights[taken]).min(ENDLESS);
        if !impose(network, &[branches[taken]])? {
            break;
        }
    }
    Ok(Forecast { nodes, solutions: 0.0 })
}

/// How many of `vars` a decision would fix, unless it fails.
fn newly_fixed(
    network: &mut Network,
    vars: &[Var],
    decision: Decision,
) -> Result<Option<usize>, Stopped> {
    let fixed = |network: &Network| vars.iter().filter(|&&var| network.store.is_fixed(var)).count();
    let before = fixed(network);
    network.push_level();
    let after = impose(network, &[decision])?.then(|| fixed(network));
    network.pop_level();
    network.store.meter.spend(2 * vars.len())?;
    Ok(after.map(|after| after - before))
}

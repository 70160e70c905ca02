//! Finds an order of the variables in which few states are open at once.
//!
//! Several methods propose orders, cheapest first, and an estimate of the states judges them. The
//! search ends when it has cost a fair share of what the best order so far would.

mod cut;
mod graph;
mod local;
mod shape;

use self::cut::Cut;
use self::graph::{Bits, Graph, exp, log};
use super::component::{Component, Known};
use super::pause::Pace;
use super::role::Role;
use crate::terms::{Sorting, Stopped};

/// The steps of work that the search may spend for each state that it expects: about a quarter of
/// what the state will cost.
const WORK_PER_STATE: f64 = 8.0;
/// A proposal must beat the best by this factor. The estimate is rough, and the earlier orders,
/// the declared one above all, are the more regular.
const MARGIN: f64 = 0.8;
/// Greedy orders are begun from so many further nodes.
const STARTS: usize = 12;
/// The search also ends if its first proposals are further from this many states than the later ones
/// could make up: a quarter of a bit for each node.
const FEASIBLE: f64 = 7e10;
const GAIN_PER_NODE: Bits = 64;
const MAX_SIFTINGS: usize = 8;

struct Search<'a> {
    graph: &'a Graph,
    pace: &'a mut Pace,
    /// What the meter showed at the start.
    began: u64,
    best: Vec<usize>,
    states: f64,
    /// Orders of other kinds, which are worth a try in case the estimate is wrong.
    reserves: Vec<Vec<usize>>,
}

pub(super) struct Order {
    pub vars: Vec<usize>,
    /// By position: the power to which the most states so far must be raised to give the most that
    /// the diagram will have, as far as the estimate can tell.
    growth: Vec<f64>,
    /// By position: how many values the variables from there on have to choose from.
    pub values_left: Vec<f64>,
}

impl Order {
    /// The most states to expect, given so many after `depth` variables.
    pub fn widest(&self, depth: usize, states: usize) -> f64 {
        let growth = depth.checked_sub(1).map_or(1.0, |last| self.growth[last]);
        exp((log(states as f64) as f64 * growth) as Bits)
    }
}

/// Distinct orders, the most promising first.
pub(super) async fn find(
    component: &mut Component,
    roles: &[Role],
    pace: &mut Pace,
) -> Result<Vec<Order>, Stopped> {
    let graph = &Graph::new(component, roles);
    let (began, best, reserves) = (pace.meter.spent(), Vec::new(), Vec::new());
    let mut search = Search { graph, pace, began, best, states: f64::INFINITY, reserves };
    search.run().await?;
    let mut orders = vec![search.best.clone()];
    search.best.reverse();
    for order in search.reserves.into_iter().chain([search.best]) {
        if !orders.contains(&order) {
            orders.push(order);
        }
    }
    pace.meter.spend(16 * orders.len() * graph.size())?;
    Ok(orders.iter().map(|nodes| with_helpers(component, graph, nodes)).collect())
}

fn with_helpers(component: &Component, graph: &Graph, nodes: &[usize]) -> Order {
    let mut cut = Cut::new(graph);
    let mut widest = 1;
    let mut widest_by = |node: usize| {
        cut.toggle(node);
        widest = cut.width().max(widest);
        widest
    };
    // Reading a variable as soon as it is determined never adds a state.
    let (mut known, mut widths) = (Known::new(component), Vec::new());
    for &node in nodes {
        known.learn([graph.vars[node]]);
        for (follower, leaders) in &graph.followers[node] {
            if leaders.iter().all(|&leader| known.vars[leader]) {
                known.learn([*follower]);
            }
        }
        widths.resize(known.history.len(), widest_by(node));
    }
    known.learn(0..component.vars.len());
    widths.resize(known.history.len(), widest);
    let choices = known.history.iter().rev().scan(0.0, |sum, &(var, determined_by)| {
        *sum += determined_by.map_or(component.domains[var].len() as f64, |_| 1.0);
        Some(*sum)
    });
    let mut values_left: Vec<_> = choices.collect();
    values_left.reverse();
    Order {
        values_left,
        vars: known.history.into_iter().map(|(var, _)| var).collect(),
        growth: widths.into_iter().map(|width| widest as f64 / width as f64).collect(),
    }
}

impl Search<'_> {
    async fn run(&mut self) -> Result<(), Stopped> {
        let graph = self.graph;
        self.enter((0..graph.len()).collect())?;
        self.reserves.push(self.best.clone());
        if self.is_over() {
            return Ok(());
        }
        self.pace.meter.spend(64 * graph.size())?;
        let axes = shape::axes(graph);
        let outward = shape::ascending(&axes[0]);
        self.enter(outward.clone())?;
        self.enter_rows()?;
        self.enter_greedy(&outward).await?;
        let could_gain = GAIN_PER_NODE * graph.len() as Bits;
        if self.is_over() || log(self.states) - could_gain > log(FEASIBLE) {
            return Ok(());
        }
        let work = 2 * shape::ROUNDS * graph.size();
        self.pace.pause(work as u64, None).await;
        self.pace.meter.spend(work)?;
        self.enter_straight(shape::straight_orders(graph, axes).collect())?;
        self.enter_rows()?;
        self.enter_greedy(&self.best.clone()).await?;
        self.polish().await?;
        for start in (0..graph.len()).step_by(graph.len().div_ceil(STARTS)) {
            if !self.is_over() {
                self.enter_greedy(&shape::ascending(&shape::distances(graph, start))).await?;
            }
        }
        self.polish().await
    }

    fn is_over(&self) -> bool {
        (self.pace.meter.spent() - self.began) as f64 > WORK_PER_STATE * self.states
    }

    /// Gives the estimate of its states.
    fn enter(&mut self, order: Vec<usize>) -> Result<f64, Stopped> {
        let mut cut = Cut::new(self.graph);
        let states = cut.states(&order);
        log::trace!("an order has about {states:.3e} states");
        if states < MARGIN * self.states {
            (self.best, self.states) = (order, states);
        }
        self.pace.meter.spend(cut.work).map(|()| states)
    }

    /// The `orders` turn through half a circle. On a board the estimate cannot tell well whether
    /// rows or diagonals are better, so the best order is kept with those at 45 degrees to it.
    fn enter_straight(&mut self, orders: Vec<Vec<usize>>) -> Result<(), Stopped> {
        let states =
            orders.iter().map(|it| self.enter(it.clone())).collect::<Result<Vec<_>, _>>()?;
        let best = shape::ascending(&states)[0];
        let turned =
            |quarter: usize| orders[(best + quarter * orders.len() / 4) % orders.len()].clone();
        for order in [0, 1, 3].map(|quarter| shape::tie_by_tie(self.graph, &turned(quarter))) {
            self.enter(order.clone())?;
            self.reserves.push(order);
        }
        self.reserves.push(turned(0));
        Ok(())
    }

    async fn enter_greedy(&mut self, guide: &[usize]) -> Result<(), Stopped> {
        if self.is_over() {
            return Ok(());
        }
        self.pace.pause(0, None).await;
        let order = local::greedy(self.graph, guide, &mut self.pace.meter)?;
        self.enter(order).map(drop)
    }

    /// Tries the shortest ties as rows, and the longest that are not most of the graph.
    fn enter_rows(&mut self) -> Result<(), Stopped> {
        let graph = self.graph;
        let length = |&tie: &usize| graph.members(tie).len();
        let mut ties: Vec<_> = (0..graph.ties.len()).collect();
        ties.retain(|tie| (3..=graph.len() / 2).contains(&length(tie)));
        ties.order_by_key(length);
        for _ in 0..2 {
            self.enter(shape::by_rows(graph, &ties, &self.best))?;
            ties.reverse();
        }
        Ok(())
    }

    async fn polish(&mut self) -> Result<(), Stopped> {
        let (mut order, mut states) = (self.best.clone(), self.states);
        for _ in 0..MAX_SIFTINGS {
            if self.is_over() {
                break;
            }
            self.pace.pause(0, None).await;
            (0..2).try_for_each(|_| local::sift(self.graph, &mut order, &mut self.pace.meter))?;
            let before = std::mem::replace(&mut states, Cut::new(self.graph).states(&order));
            if states >= before {
                break;
            }
        }
        self.enter(order).map(drop)
    }
}

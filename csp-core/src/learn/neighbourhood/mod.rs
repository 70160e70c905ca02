//! What a run keeps of the best solution.
//!
//! It is kept by ordinary decisions, so what the run learns holds everywhere, and a conflict can free
//! more. Those nearest to the freed part are decided last, and so go first.

mod kinds;
mod shapes;
mod structure;

use std::sync::{Arc, OnceLock};

use self::kinds::{Kind, Kinds, Pool, Shape};
use self::structure::Structure;
use super::targets::Targets;
use crate::Problem;
use crate::kernel::{Literal, Meaning, Store, Var, View};
use crate::problem::{Costs, Query};
use crate::terms::{Rng, Sorting, ascending};

/// A variable of fewer values is no point in time.
const MIN_TIME_SPAN: u64 = 16;
/// Weights are multiplied by a number from this to twice this, so that each run has another order.
const WEIGHT_NOISE: u32 = 64;

pub(super) struct Neighbourhood {
    /// The variables that the caller branches on, by phase. Or else all of the model's, in runs of
    /// those that are times and those that are not.
    groups: Vec<Vec<Var>>,
    structure: Arc<Structure>,
    /// Those of the structure, and those that the search has for its resources.
    orders: Vec<[Var; 3]>,
    /// Each with its weight.
    penalties: Vec<(i64, View)>,
    pub kinds: Kinds,
    /// What the run decides, as far as it can. So many of the first keep the best solution, and any
    /// others ask that a part of the objective be at its least.
    pub wishes: Vec<Literal>,
    pub kept: usize,
}

impl Neighbourhood {
    /// About the most memory that it takes to set one up, and to draw.
    pub fn bytes(problem: &Problem) -> usize {
        Structure::bytes(problem) + Costs::bytes(problem)
    }

    pub fn new(problem: &Problem, query: &Query, objective: View, store: &Store) -> Self {
        let structure =
            problem.cache.get::<OnceLock<Arc<_>>>().get_or_init(|| Structure::of(problem).into());
        let groups = groups(problem, query, objective.var, store);
        let own = store.meanings.iter().filter_map(|(var, meaning)| match meaning {
            Meaning::Before(a, b) => Some([*var, a.var, b.var]),
            _ => None,
        });
        let orders = Vec::from_iter(
            own.chain(structure.orders.iter().copied()).filter(|it| is_time(it[1], store)),
        );
        let costs = problem.costs(objective, &|var| store.log.declared(var));
        let penalties = Vec::from_iter(costs.penalties());
        let has = |is_so: &dyn Fn(Var) -> bool| groups.iter().flatten().any(|&var| is_so(var));
        let kinds = Kinds::new(&|shape, pool| match (shape, pool) {
            (Shape::Window | Shape::Values, Pool::Group) => has(&|var| span(var, store) > 1),
            (Shape::Route, Pool::All) => !structure.tours.is_empty(),
            (Shape::Schedule, Pool::All) => !orders.is_empty(),
            (Shape::Band, Pool::All) => has(&|var| is_time(var, store)),
            (Shape::Window | Shape::Values | Shape::Route | Shape::Schedule | Shape::Band, _) => {
                false
            }
            (Shape::Costly, _) if penalties.len() < 2 => false,
            (_, Pool::All) => true,
            (_, Pool::Group) => groups.len() > 1,
            (_, Pool::Chosen) => has(&|var| store.log.declared(var) == (0, 1)),
        });
        let structure = Arc::clone(structure);
        Self { groups, structure, orders, penalties, kinds, wishes: Vec::new(), kept: 0 }
    }

    /// Begins a run, around the solution that the targets hold.
    pub fn draw(&mut self, targets: &Targets, store: &mut Store, rng: &mut Rng) {
        let Some(kind) = self.kinds.begin_run(store.meter.spent()) else { return };
        let best = &targets.solution(self.structure.uses.len());
        let mut work = 16 * self.groups.iter().map(Vec::len).sum::<usize>();
        self.wishes.clear();
        if kind.shape == Shape::Schedule {
            self.keep_orders(kind.size, best, targets, rng);
            work += 8 * self.orders.len();
        } else {
            let mut vars = self.pool(kind.pool, best, store, rng);
            work += self.arrange(&mut vars, kind.shape, best, store, rng);
            self.keep_values(&vars, kind, best, store);
        }
        self.kept = self.wishes.len();
        // Leaning to the old values alone, the freed part would improve by the least that it can.
        if rng.below(2) == 0 && self.penalties.len() > 1 {
            let mut penalties = self.penalties.clone();
            rng.shuffle(&mut penalties);
            // The dear ones tend to come first, as a greedy choice would have it.
            penalties.order_by_cached_key(|it| {
                -it.0.saturating_mul((WEIGHT_NOISE + rng.below(WEIGHT_NOISE)).into())
            });
            self.wishes
                .extend(penalties.iter().map(|&(_, it)| Literal::at_most(it, store.min(it))));
            work += 8 * self.penalties.len();
        }
        // The meter remembers a limit.
        _ = store.spend(work);
    }

    fn pool(&self, pool: Pool, best: &[i64], store: &Store, rng: &mut Rng) -> Vec<Var> {
        let mut vars = self.groups.concat();
        match (pool, rng.pick(&vars).copied()) {
            (Pool::Group, Some(member)) => vars
                .clone_from(self.groups.iter().find(|it| it.contains(&member)).expect("its group")),
            (Pool::Chosen, _) => {
                vars.retain(|&var| (store.log.declared(var), best[var.index()]) == ((0, 1), 1))
            }
            _ => {}
        }
        vars
    }

    /// Puts those first that are to be freed first, and tells the work of any walk.
    fn arrange(
        &self,
        vars: &mut Vec<Var>,
        shape: Shape,
        best: &[i64],
        store: &Store,
        rng: &mut Rng,
    ) -> usize {
        match shape {
            Shape::Scattered | Shape::Band | Shape::Schedule => rng.shuffle(vars),
            Shape::Stretch => shapes::stretch(vars, rng),
            Shape::Window => shapes::window(vars, best, rng),
            Shape::Values => shapes::values(vars, best, rng),
            Shape::Route => {
                *vars = shapes::route(rng.pick(&self.structure.tours).expect("a tour"), best, rng)
            }
            Shape::Near | Shape::Costly => {
                let is_paid = |it: &View| {
                    shape == Shape::Costly && it.outer(best[it.var.index()]) > store.min(*it)
                };
                let paid = Vec::from_iter(
                    self.penalties.iter().map(|it| it.1).filter(is_paid).map(|it| it.var),
                );
                let start = rng.pick(&paid).or(rng.pick(vars)).copied();
                return start.map_or(0, |start| shapes::near(vars, start, &self.structure, rng));
            }
        }
        0
    }

    fn keep_values(
        &mut self,
        vars: &[Var],
        Kind { shape, size, .. }: Kind,
        best: &[i64],
        store: &Store,
    ) {
        let freed = ((vars.len() as f64 * size) as usize + 1).min(vars.len());
        for &var in vars[freed..].iter().rev() {
            let value = best[var.index()];
            if shape == Shape::Band && is_time(var, store) {
                let width = 1 + (span(var, store) as f64 * size * size) as i64;
                self.wishes.extend([
                    Literal::at_most(var, value.saturating_add(width)),
                    Literal::at_least(var, value.saturating_sub(width)),
                ]);
            } else {
                self.wishes.push(Literal::equal(var, value));
            }
        }
    }

    fn keep_orders(&mut self, size: f64, best: &[i64], targets: &Targets, rng: &mut Rng) {
        let mut tasks = ascending(self.orders.iter().flat_map(|it| [it[1], it[2]]));
        if rng.below(3) == 0 {
            rng.shuffle(&mut tasks)
        } else {
            shapes::window(&mut tasks, best, rng)
        }
        let mut ranks = vec![0; best.len()];
        tasks.iter().enumerate().for_each(|(rank, task)| ranks[task.index()] = rank);
        let rank = |order: &[Var; 3]| ranks[order[1].index()].min(ranks[order[2].index()]);
        let mut kept = Vec::from_iter(
            self.orders.iter().filter(|it| rank(it) as f64 > size * tasks.len() as f64),
        );
        kept.order_by_key(|it| !rank(it));
        // Another search's solution has no values for this one's own Booleans.
        let value = |&[order, a, b]: &[Var; 3]| {
            targets.of(order).unwrap_or((best[a.index()] < best[b.index()]).into())
        };
        self.wishes.extend(kept.into_iter().map(|it| Literal::equal(it[0], value(it))));
    }
}

fn groups(problem: &Problem, query: &Query, objective: Var, store: &Store) -> Vec<Vec<Var>> {
    let is_open = |&var: &Var| var != objective && span(var, store) > 0;
    let phases =
        query.phases.iter().map(|it| it.0.iter().map(|it| it.var).filter(is_open).collect());
    let mut groups = Vec::<Vec<Var>>::from_iter(phases);
    groups.retain(|it| !it.is_empty());
    if groups.is_empty() {
        let all = Vec::from_iter(problem.own_vars().filter(is_open));
        groups.extend(all.chunk_by(|&a, &b| is_time(a, store) == is_time(b, store)).map(Vec::from));
    }
    groups
}

/// From its least value to its greatest, as it was declared.
fn span(var: Var, store: &Store) -> u64 {
    let (min, max) = store.log.declared(var);
    max.abs_diff(min)
}

fn is_time(var: Var, store: &Store) -> bool {
    span(var, store) >= MIN_TIME_SPAN
}

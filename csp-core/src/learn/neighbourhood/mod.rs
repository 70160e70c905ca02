//! What a run keeps of the best solution, and which kind of neighbourhood comes next.
//!
//! It is kept by ordinary decisions, so what the run learns holds everywhere, and a conflict can free
//! more. Those nearest to the freed part are decided last, and so go first.

mod shapes;
mod structure;

use std::sync::{Arc, OnceLock};

use self::structure::Structure;
use super::targets::Targets;
use crate::Problem;
use crate::kernel::{Literal, Meaning, Store, Var, View};
use crate::method::Scheduler;
use crate::problem::Query;
use crate::terms::{Rng, Sorting, ascending};

/// A run ends after so many conflicts among what it keeps, and the next of its kind frees more. It
/// also ends after so many in the freed part, and the next frees less.
const MAX_CONFLICTS: [u64; 2] = [10, 40];
/// The share that a kind frees at first, and by what factor that then moves.
const FIRST_SIZE: f64 = 0.2;
const GROWTH: f64 = 1.15;
/// It stays between these, so that it can soon come back.
const SIZES: (f64, f64) = (1e-3, 0.9);
/// An improvement gives its kind so many more shares of the work, which fade by this factor in each run.
const REWARD: f64 = 2.0;
const FADING: f64 = 0.95;
/// A variable of fewer values is no point in time.
const MIN_TIME_SPAN: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Scattered,
    Stretch,
    /// Around any variable, in the graph of the constraints.
    Near,
    /// The same around a part of the objective that is not at its least.
    Costly,
    Window,
    Values,
    Route,
    /// Tasks outside a window keep only their order.
    Schedule,
    /// Times may all move a little.
    Band,
}

const KINDS: [Kind; 9] = [
    Kind::Scattered,
    Kind::Stretch,
    Kind::Near,
    Kind::Costly,
    Kind::Window,
    Kind::Values,
    Kind::Route,
    Kind::Schedule,
    Kind::Band,
];

/// Which variables are kept, outside the freed part.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pool {
    All,
    /// Those of one group. Where the others follow from these, keeping them would leave nothing free.
    Group,
    /// The Booleans that are true. Keeping the false ones would leave a freed choice nowhere to go.
    Chosen,
}

#[derive(Clone, Copy)]
struct Record {
    kind: Kind,
    pool: Pool,
    size: f64,
    reward: f64,
}

pub(super) struct Neighbourhood {
    /// The variables that the caller branches on, by phase. Or else all of the model's, in runs of
    /// those that are times and those that are not.
    groups: Vec<Vec<Var>>,
    structure: Arc<Structure>,
    /// Those of the structure, and those that the search has for its resources.
    orders: Vec<[Var; 3]>,
    penalties: Vec<View>,
    records: Vec<Record>,
    scheduler: Scheduler,
    /// The place of this run's kind, and the steps when it began.
    run: Option<(usize, u64)>,
    conflicts: [u64; 2],
    /// What the run decides, as far as it can. So many of the first keep the best solution, and any
    /// others ask that a part of the objective be at its least.
    pub wishes: Vec<Literal>,
    pub kept: usize,
    /// The place of a kind whose run has just improved. It goes on in the same neighbourhood.
    stays: Option<usize>,
}

impl Neighbourhood {
    pub fn new(problem: &Problem, query: &Query, objective: View, store: &mut Store) -> Self {
        let structure = problem.cache.get::<OnceLock<Arc<_>>>().get_or_init(|| {
            // The meter remembers a limit.
            _ = store.reserve(Structure::bytes(problem));
            Structure::of(problem).into()
        });
        let is_open = |&var: &Var| var != objective.var && !store.is_fixed(var);
        let phases =
            query.phases.iter().map(|it| it.0.iter().map(|it| it.var).filter(is_open).collect());
        let mut groups = Vec::<Vec<Var>>::from_iter(phases);
        groups.retain(|it| !it.is_empty());
        if groups.is_empty() {
            let all = Vec::from_iter(problem.own_vars().filter(is_open));
            groups.extend(
                all.chunk_by(|&a, &b| is_time(a, store) == is_time(b, store)).map(Vec::from),
            );
        }
        let own = store.meanings.iter().filter_map(|(var, meaning)| match meaning {
            Meaning::Before(a, b) => Some([*var, a.var, b.var]),
            _ => None,
        });
        let orders = Vec::from_iter(
            own.chain(structure.orders.iter().copied()).filter(|it| is_time(it[1], store)),
        );
        let costs = problem.costs(objective, &|var| store.bounds(var)).terms;
        let has_times = groups.iter().flatten().any(|&var| is_time(var, store));
        let has_booleans = groups.iter().flatten().any(|&var| store.bounds(var) == (0, 1));
        let fits = |&Record { kind, pool, .. }: &Record| match kind {
            Kind::Route | Kind::Schedule | Kind::Band if pool != Pool::All => false,
            Kind::Window | Kind::Values if pool != Pool::Group => false,
            Kind::Window | Kind::Values => groups.iter().flatten().any(|&var| store.size(var) > 2),
            _ if pool == Pool::Chosen && !has_booleans
                || pool == Pool::Group && groups.len() == 1 =>
            {
                false
            }
            Kind::Costly => costs.len() > 1,
            Kind::Route => !structure.tours.is_empty(),
            Kind::Schedule => !orders.is_empty(),
            Kind::Band => has_times,
            _ => true,
        };
        let record = |kind| {
            [Pool::All, Pool::Group, Pool::Chosen].map(|pool| Record {
                kind,
                pool,
                size: FIRST_SIZE,
                reward: 0.0,
            })
        };
        let records = Vec::from_iter(KINDS.into_iter().flat_map(record).filter(fits));
        Self {
            scheduler: Scheduler::new(records.iter().map(|_| 1.0)),
            groups,
            structure: Arc::clone(structure),
            orders,
            penalties: costs
                .iter()
                .map(|&(weight, var)| View { var, negated: weight < 0, offset: 0 })
                .collect(),
            records,
            run: None,
            conflicts: [0; 2],
            wishes: Vec::new(),
            kept: 0,
            stays: None,
        }
    }

    /// A conflict followed a decision that keeps something, or another.
    pub fn note_conflict(&mut self, is_kept: bool) {
        self.conflicts[usize::from(!is_kept)] += 1;
    }

    pub fn is_spent(&self) -> bool {
        self.conflicts[0] >= MAX_CONFLICTS[0] || self.conflicts[1] >= MAX_CONFLICTS[1]
    }

    /// Ends the run under way, if there is one.
    pub fn end_run(&mut self, has_improved: bool, store: &Store) {
        let Some((kind, began)) = self.run.take() else { return };
        self.stays = has_improved.then_some(kind);
        let is_spent = self.is_spent();
        let Record { size, reward, .. } = &mut self.records[kind];
        *reward = *reward * FADING + if has_improved { REWARD } else { 0.0 };
        if is_spent {
            let is_small = self.conflicts[0] >= MAX_CONFLICTS[0];
            *size = (*size * if is_small { GROWTH } else { 1.0 / GROWTH }).clamp(SIZES.0, SIZES.1);
        }
        self.scheduler
            .add_work(kind, ((store.meter.spent() - began) as f64 / (1.0 + *reward)) as u64);
    }

    /// Begins a run, around the solution that has these values.
    pub fn draw(&mut self, best: &[i64], targets: &Targets, store: &mut Store, rng: &mut Rng) {
        if let Some(place) = self.stays.take() {
            (self.run, self.conflicts) = (Some((place, store.meter.spent())), [0; 2]);
            return;
        }
        self.wishes.clear();
        let place = self.scheduler.next().expect("a kind");
        let Record { kind, pool, size, .. } = self.records[place];
        (self.run, self.conflicts) = (Some((place, store.meter.spent())), [0; 2]);
        let any = Vec::from_iter(self.groups.iter().flatten().copied());
        let member = rng.pick(&any).filter(|_| pool == Pool::Group);
        let group = member.and_then(|var| self.groups.iter().find(|it| it.contains(var)));
        let (mut vars, mut work) = (group.unwrap_or(&any).clone(), 16 * any.len());
        vars.retain(|&var| {
            pool != Pool::Chosen || (store.log.declared(var), best[var.index()]) == ((0, 1), 1)
        });
        match kind {
            Kind::Scattered | Kind::Band => rng.shuffle(&mut vars),
            Kind::Stretch => shapes::stretch(&mut vars, rng),
            Kind::Near | Kind::Costly => {
                let paid = self.penalties.iter().filter(|it| {
                    kind == Kind::Costly && it.outer(best[it.var.index()]) > store.min(**it)
                });
                let start =
                    rng.pick(&Vec::from_iter(paid.map(|it| it.var))).or(rng.pick(&vars)).copied();
                work +=
                    start.map_or(0, |start| shapes::near(&mut vars, start, &self.structure, rng));
            }
            Kind::Window => shapes::window(&mut vars, best, rng),
            Kind::Values => shapes::values(&mut vars, best, rng),
            Kind::Route => {
                vars = shapes::route(rng.pick(&self.structure.tours).expect("a tour"), best, rng)
            }
            Kind::Schedule => {
                work += 8 * self.orders.len();
                self.keep_orders(size, best, targets, rng);
                vars.clear();
            }
        }
        let freed = ((vars.len() as f64 * size) as usize + 1).min(vars.len());
        for &var in vars[freed..].iter().rev() {
            let value = best[var.index()];
            if kind == Kind::Band && is_time(var, store) {
                let (min, max) = store.log.declared(var);
                let width = 1 + (max.abs_diff(min) as f64 * size * size) as i64;
                self.wishes.extend([
                    Literal::at_most(var, value.saturating_add(width)),
                    Literal::at_least(var, value.saturating_sub(width)),
                ]);
            } else {
                self.wishes.push(Literal::equal(var, value));
            }
        }
        self.kept = self.wishes.len();
        // Leaning to the old values alone, the freed part would improve by the least that it can.
        if rng.below(2) == 0 && self.penalties.len() > 1 {
            self.wishes
                .extend(self.penalties.iter().map(|&it| Literal::at_most(it, store.min(it))));
            rng.shuffle(&mut self.wishes[self.kept..]);
            work += 2 * self.penalties.len();
        }
        // The meter remembers a limit.
        _ = store.spend(work);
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

fn is_time(var: Var, store: &Store) -> bool {
    let (min, max) = store.log.declared(var);
    max.abs_diff(min) >= MIN_TIME_SPAN
}

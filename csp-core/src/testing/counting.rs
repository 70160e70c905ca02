//! A constraint's residue, and counts that rest on it, beside brute force.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;

use super::instance::Instance;
use crate::constraints::residue::{Reading, Residue, State};
use crate::constraints::{Form, Rule};
use crate::kernel::{Var, View};
use crate::method::{Found, Grant, Kept, Purpose, Question, Scope, Setup, TallyRequest, Turn};
use crate::problem::{Goal, Query};
use crate::terms::Meter;
use crate::{Domain, Expr, merging};

/// A residue is tried on at most so many tuples.
const MAX_TUPLES: u64 = 128;

impl Instance {
    pub fn check_counting(&self, seed: u64) {
        let mut rng = Rng::with_seed(seed);
        self.check_residue(&mut rng);
        if rng.u8(..3) == 0 {
            self.check_tally(&mut rng);
        }
    }

    /// Counts under a random projection, sometimes with no memory to spare.
    fn check_tally(&self, rng: &mut Rng) {
        let views = &self.problem.views;
        let chosen: BTreeSet<_> =
            views.iter().map(|it| it.var).filter(|_| rng.u8(..4) > 0).collect();
        let row = |values: &Vec<i64>| {
            let all = views.iter().zip(values).map(|(view, &it)| (view.var, view.inner(it)));
            all.filter(|it| chosen.contains(&it.0)).collect()
        };
        let rows: BTreeSet<BTreeMap<Var, i64>> = self.solutions.iter().map(row).collect();
        let mut frequencies = BTreeMap::<_, BigUint>::new();
        for (&var, &value) in rows.iter().flatten() {
            *frequencies.entry((var, value)).or_default() += 1u8;
        }

        let projection = Some(chosen.iter().copied().collect());
        let query = Query { givens: self.givens.clone(), projection, ..Query::default() };
        let memory = if rng.u8(..8) == 0 { 4096 } else { 1 << 20 };
        let mut meter = Meter::alone(u64::MAX, Some(memory));
        // A hidden operand may have a huge domain that only propagation gets through.
        let is_wide = self.problem.domains.iter().any(|domain| domain.len() > 32);
        meter.budget = if is_wide { 1 << 17 } else { u64::MAX };
        let request = TallyRequest { frequencies: true, samples: 2 };
        let question = Question {
            problem: &self.problem,
            query,
            goal: Goal::All,
            limits: Arc::default(),
            forced: None,
            purpose: Purpose { tally: Some(request), ..Purpose::default() },
            is_ordered: false,
            is_traced: false,
            is_shard: false,
            is_split: false,
            pieces: Default::default(),
            shared: Default::default(),
        };
        let (question, kept) = (&question, &mut Kept::default());
        let setup = Setup { question, thread: 0, scope: Scope::Whole, meter, kept };
        let grant = Grant { until: u64::MAX, may_leave: true, ..Grant::default() };
        let turn = Turn { question, grant, counts: true, hook: None };
        let Ok(Found::Tally(tally)) = (merging::ENTRY.build)(setup).unwrap().advance(turn) else {
            return assert!(is_wide, "the count gave up");
        };
        assert_eq!(tally.count, rows.len().into(), "the count of {chosen:?}");
        assert_eq!(tally.frequencies, frequencies);
        assert_eq!(tally.samples.len(), if rows.is_empty() { 0 } else { 2 });
        assert!(tally.samples.into_iter().all(|it| rows.contains(&it.into_iter().collect())));
    }

    /// Reads the operands as if they were independent, in a random order.
    fn check_residue(&self, rng: &mut Rng) {
        let operands = &self.constraint.operands;
        let scope = (1..=operands.len() as u32).map(|it| View::from(Var(it))).collect();
        let form = match &self.constraint.rule {
            Rule::AllDifferent => Form::AllDifferent(scope),
            Rule::Global(global) => Form::Global(Arc::clone(global), scope),
            _ => return,
        };
        let Some(solution) = rng.choice(&self.solutions).filter(|_| !operands.is_empty()) else {
            return;
        };
        let mut places: Vec<_> = (0..operands.len()).collect();
        rng.shuffle(&mut places);
        let (mut domains, mut tuples) = (vec![Domain::default(); places.len()], 1);
        for &place in &places {
            let value = |row: &[i64]| {
                Expr::evaluate(&operands[place], |it| row[it.index()]).unwrap() as i64
            };
            let mut values = vec![value(solution)];
            for _ in 0..if tuples * 3 <= MAX_TUPLES { 2 } else { 0 } {
                let row: Vec<_> =
                    self.explored.iter().map(|it| it[rng.usize(..it.len())]).collect();
                values.push(value(&row));
            }
            domains[place] = Domain::from(&values[..]);
            tuples *= domains[place].len();
        }
        rng.shuffle(&mut places);
        places.sort_by_key(|&place| domains[place].len() > 1);
        let steps = (0..places.len()).map(|it| places.iter().position(|&at| at == it).unwrap());
        let reading = Reading { steps: steps.collect(), order: places, domains };
        let mut residue = form.residue(&reading.domains);
        let ties = residue.ties(&reading.domains);
        assert!(ties.iter().flat_map(|tie| &tie.members).all(|it| it.0 < operands.len()));
        let start = residue.begin(&reading);
        let values = vec![0; 1 + operands.len()];
        let mut walk = Tuples { form, residue, reading, values, results: HashMap::new() };
        walk.extend(0, Some(start));
    }
}

struct Tuples {
    form: Form,
    residue: Box<dyn Residue>,
    reading: Reading,
    /// By `Var`, which is one more than the place.
    values: Vec<i64>,
    /// By place that is said to be determined, and the other values: its value.
    results: HashMap<(usize, Vec<i64>), i64>,
}

impl Tuples {
    fn extend(&mut self, step: usize, state: Option<State>) {
        let Some(&place) = self.reading.order.get(step) else { return self.judge(state.is_some()) };
        for value in self.reading.domains[place].clone().iter() {
            self.values[1 + place] = value;
            let next = state.clone().and_then(|mut state| {
                let (low, high) = self.residue.bounds(&self.reading, step, &state);
                let is_within = (low..=high).contains(&value);
                (is_within && self.residue.read(&self.reading, step, value, &mut state))
                    .then_some(state)
            });
            self.extend(step + 1, next);
        }
    }

    fn judge(&mut self, is_accepted: bool) {
        let (values, order) = (&self.values[1..], &self.reading.order);
        let holds = self.form.is_satisfied(&self.values);
        assert_eq!(is_accepted, holds, "the residue of {values:?}, read in the order {order:?}");
        for place in (0..values.len()).filter(|&place| holds && self.residue.determines(place)) {
            let others = [&values[..place], &values[place + 1..]].concat();
            let earlier = self.results.insert((place, others), values[place]);
            assert_eq!(earlier, None, "operand {place} of {values:?} is not determined");
        }
    }
}

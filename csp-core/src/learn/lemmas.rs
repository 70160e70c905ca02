//! Inequalities from the linear relaxation. Each is applied once, and kept for its reasons until
//! search backtracks. So it fixes variables by their reduced costs, and learns why a node failed.

use crate::constraints::linear::cite_enough;
use crate::constraints::{Column, Known};
use crate::kernel::{Cause, Conflict, Fact, Literal, Position, Reason, Store, Var, View};

/// `Σ terms ≤ limit`, over the terms that are open at the root.
struct Lemma {
    terms: Vec<(i128, Column)>,
    limit: i128,
    /// The length of the log before it was applied.
    position: Position,
}

#[derive(Default)]
pub(super) struct Lemmas {
    all: Vec<Lemma>,
    terms: usize,
}

pub(super) fn bounds(column: Column, store: &Store) -> (i64, i64) {
    match column {
        Column::Var(var) => store.bounds(var),
        Column::Test(test) => store.truth(test).map_or((0, 1), |it| (it.into(), it.into())),
        Column::Extra(_) => (0, 1),
    }
}

impl Lemmas {
    pub fn bytes(&self) -> usize {
        size_of::<(i128, Column)>() * self.terms
    }

    /// Narrows domains by an inequality whose columns have these bounds, or adds why it cannot hold to
    /// `conflict`. Only at the root does it move a bound of the objective, as no pruning needs that.
    pub fn apply(
        &mut self,
        (factors, limit): (&[i128], i128),
        (columns, bounds): (&[Column], &[(i64, i64)]),
        objective: Var,
        store: &mut Store,
        conflict: &mut Vec<Fact>,
    ) -> Result<(), Conflict> {
        let terms = factors.iter().zip(columns).zip(bounds).filter(|it| *it.0.0 != 0);
        let least = |factor: i128, &(min, max): &(i64, i64)| {
            factor * i128::from(if factor > 0 { min } else { max })
        };
        let room = limit - terms.clone().map(|it| least(*it.0.0, it.1)).sum::<i128>();
        let mut narrowings = Vec::new();
        for ((&factor, &column), &(min, max)) in terms.clone().filter(|_| room >= 0) {
            if factor.abs() * i128::from(max.abs_diff(min)) > room {
                let steps = (room / factor.abs()) as u64;
                narrowings.extend(match column {
                    Column::Var(var) if var == objective && store.level() > 0 => None,
                    Column::Var(var) if factor > 0 => {
                        Some(Literal::at_most(var, min.saturating_add_unsigned(steps)))
                    }
                    Column::Var(var) => {
                        Some(Literal::at_least(var, max.saturating_sub_unsigned(steps)))
                    }
                    Column::Test(test) => Some(if factor > 0 { !test } else { test }),
                    Column::Extra(_) => None,
                });
            }
        }
        store.spend(factors.len())?;
        if room >= 0 && narrowings.is_empty() {
            return Ok(());
        }

        let mut lemma = Lemma { terms: Vec::new(), limit, position: store.log.len() };
        for ((&factor, &column), bounds) in terms {
            let is_open = match column {
                _ if bounds.0 < bounds.1 => !matches!(column, Column::Extra(_)),
                Column::Var(var) => store.root_bounds(var) != *bounds,
                Column::Test(test) => {
                    store.fact(if bounds.0 == 1 { test } else { !test }).is_some()
                }
                Column::Extra(_) => false,
            };
            if is_open {
                lemma.terms.push((factor, column))
            } else {
                lemma.limit -= least(factor, bounds)
            }
        }
        store.spend(4 * lemma.terms.len())?;
        store.log.cause = Some(Cause::Lemma(self.all.len() as u32));
        self.terms += lemma.terms.len();
        self.all.push(lemma);
        // Two tests of one variable can clash, and the inequality is then broken too.
        if room >= 0 && narrowings.into_iter().all(|literal| store.impose(literal).is_ok()) {
            return Ok(());
        }
        conflict.clear();
        self.explain(self.all.len() as u32 - 1, None, store, conflict);
        Err(Conflict)
    }

    /// Adds the facts from which one got a claim or, without that, has just failed.
    pub fn explain(
        &self,
        number: u32,
        claim: Option<Fact>,
        store: &mut Store,
        facts: &mut Vec<Fact>,
    ) {
        let Lemma { terms, limit, .. } = &self.all[number as usize];
        let mut reason = Reason::new(store, claim, facts);
        let (mut raised, mut slack) = (Vec::new(), -limit - 1);
        for &(factor, column) in terms {
            let (steps, literal) = match column {
                Column::Var(var) => {
                    let view = View::signed(var, factor < 0);
                    let min = reason.min(view);
                    slack += factor.abs() * i128::from(min);
                    (min.abs_diff(reason.root_bounds(view).0), Literal::at_least(view, min))
                }
                Column::Test(test) => {
                    let dear = if factor > 0 { test } else { !test };
                    let holds = reason.judge(dear) == Some(true);
                    slack += factor.min(0) + factor.abs() * i128::from(holds);
                    (holds.into(), dear)
                }
                Column::Extra(_) => unreachable!("search has no variable for it"),
            };
            if steps > 0 {
                raised.push((factor.abs() * i128::from(steps), factor.abs(), literal));
            }
        }
        debug_assert!(slack >= 0, "the inequality can hold");
        let work = 4 * terms.len() + 16 * raised.len();
        cite_enough(&mut raised, slack, &mut reason);
        // The meter remembers a limit.
        _ = store.spend(work);
    }

    /// Follows the log back to this length.
    pub fn backtrack(&mut self, length: Position) {
        while let Some(lemma) = self.all.pop_if(|it| it.position >= length) {
            self.terms -= lemma.terms.len();
        }
    }
}

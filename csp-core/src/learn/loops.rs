//! Bounds that chase each other round a loop, as with `x < y` and `y < x` on wide domains.
//!
//! Adding up the inequalities that moved them, so that the variables between cancel, gives one that
//! fails at once. Any such sum is valid, so a wrong guess at the loop only finds nothing.

use crate::kernel::{Cause, Fact, Inequality, Literal, Network, Position, Store, Var};

/// A sum with more terms than this is no loop worth following.
const MAX_TERMS: usize = 256;

/// Facts that cannot all hold, if adding up at most so many inequalities shows some.
pub(super) fn refute(network: &Network, most: u64) -> Option<Vec<Fact>> {
    let store = &network.store;
    let recent = (0..store.log.len()).rev().take(MAX_TERMS);
    let mut sum = recent.into_iter().find_map(|position| mover(network, position))?;
    let mut conditions = std::mem::take(&mut sum.conditions);
    for _ in 0..most {
        let supports = || sum.terms.iter().map(|&term| (term, support(term, store)));
        let least = supports().try_fold(0i128, |least, ((factor, _), bound)| {
            least.checked_add(factor.checked_mul(bound.value.into())?)
        })?;
        if least > sum.limit {
            let literals = supports().map(|(_, bound)| bound).chain(conditions);
            return Some(literals.filter_map(|literal| store.fact(literal)).collect());
        }
        let moved =
            supports().filter_map(|(term, bound)| Some((store.fact(bound)?.position, term)));
        let (position, term) = moved.max()?;
        let mut next = mover(network, position)?;
        conditions.append(&mut next.conditions);
        sum = cancel(&sum, &next, term).filter(|sum| sum.terms.len() <= MAX_TERMS)?;
    }
    None
}

/// The bound at which a term is least.
fn support((factor, var): (i128, Var), store: &Store) -> Literal {
    let (min, max) = store.bounds(var);
    if factor > 0 { Literal::at_least(var, min) } else { Literal::at_most(var, max) }
}

/// The inequality that moved the bound of an entry.
fn mover(network: &Network, position: Position) -> Option<Inequality> {
    let entry = network.store.log.entry(position);
    match entry.cause {
        Cause::Filter(id) => network.inequality(id, entry.literal),
        // The entry before it sent the bound into a hole.
        Cause::Holes if position > 0 => mover(network, position - 1),
        _ => None,
    }
}

/// A sum of multiples of the two in which the variable of `sum`'s term does not occur.
fn cancel(sum: &Inequality, next: &Inequality, (own, var): (i128, Var)) -> Option<Inequality> {
    let (theirs, _) =
        *next.terms.iter().find(|it| it.1 == var && it.0.signum() == -own.signum())?;
    let (mut terms, mut limit) = (Vec::new(), 0i128);
    for (part, factor) in [(sum, theirs.checked_abs()?), (next, own.checked_abs()?)] {
        limit = limit.checked_add(part.limit.checked_mul(factor)?)?;
        for &(coefficient, var) in &part.terms {
            // Small coefficients cannot overflow when they are added.
            terms.push((i64::try_from(coefficient.checked_mul(factor)?).ok()?.into(), var));
        }
    }
    let terms = crate::terms::Terms::new(terms.into(), 0).terms;
    let divisor = terms.iter().try_fold(0, |divisor, term| {
        Some(crate::constraints::linear::gcd(divisor, i64::try_from(term.0.abs()).ok()?))
    })?;
    let divisor = i128::from(divisor.max(1));
    Some(Inequality {
        terms: terms.iter().map(|&(coefficient, var)| (coefficient / divisor, var)).collect(),
        limit: limit.div_euclid(divisor),
        conditions: Vec::new(),
    })
}

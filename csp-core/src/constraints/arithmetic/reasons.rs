//! Why an operation has no solution.

use smallvec::SmallVec;

use super::operation::Operation;
use super::pairs::Pairs;
use super::span::Span;
use crate::kernel::{Literal, Reason, Standing, View};

/// The bounds admit none. Those that the argument can do without are left out.
pub(super) fn by_bounds(operation: Operation, views: [View; 3], reason: &mut Reason) -> Option<()> {
    let is_empty =
        |spans: [Span; 3]| operation.hull(spans).0.iter().any(|span| span.min > span.max);
    let mut spans = views.map(|view| Span::new(reason.min(view), reason.max(view)));
    is_empty(spans).then_some(())?;
    for (place, &view) in views.iter().enumerate() {
        let (min, max) = reason.free_bounds(view);
        for (min, max) in [(min, i64::MIN), (i64::MAX, max)] {
            let (mut wider, span) = (spans, spans[place]);
            wider[place] = Span::new(span.min.min(min), span.max.max(max));
            if (min < span.min || max > span.max) && is_empty(wider) {
                spans = wider;
            }
        }
        reason.cite(Literal::at_least(view, spans[place].min));
        reason.cite(Literal::at_most(view, spans[place].max));
    }
    Some(())
}

/// The result of each pair of arguments is gone.
pub(super) fn by_pairs(
    operation: Operation,
    [x, y, z]: [View; 3],
    reason: &mut Reason,
) -> Option<()> {
    let listed =
        |view| reason.values(view).take(Pairs::MAX as usize + 1).collect::<SmallVec<[_; 16]>>();
    let (xs, ys) = (listed(x), listed(y));
    if (xs.len() * ys.len()) as u64 > Pairs::MAX {
        return None;
    }
    let results = xs.iter().flat_map(|&x| ys.iter().filter_map(move |&y| operation.apply(x, y)));
    reason.cite_lacking(z, results)?;
    // The argument with fewer values is cited whole, and the other only where it matters.
    let is_x_whole = xs.len() <= ys.len();
    let (whole, kept, other) = if is_x_whole { (x, &xs, y) } else { (y, &ys, x) };
    reason.cite_domain(whole);
    let (min, max) = reason.free_bounds(other);
    if max.abs_diff(min) > Pairs::MAX / kept.len() as u64 {
        reason.cite_domain(other);
        return Some(());
    }
    let matters = |&value: &i64| {
        let apply = |&it: &i64| {
            if is_x_whole { operation.apply(it, value) } else { operation.apply(value, it) }
        };
        reason.standing(other, value) != Standing::Present
            && kept.iter().filter_map(apply).any(|it| reason.standing(z, it) != Standing::Barred)
    };
    let lost: SmallVec<[_; 16]> = (min..=max).filter(matters).collect();
    reason.cite_lacking(other, lost)
}

//! The bounds of a domain, where an end of `i64` stands for none.

use crate::Domain;
pub(super) use crate::constraints::arithmetic::Interval as Span;

pub(super) fn span_of(domain: &Domain) -> Span {
    let ends = [domain.min().filter(|&it| it > i64::MIN), domain.max().filter(|&it| it < i64::MAX)];
    // An empty domain leaves no solution, so any answer is as good as another.
    if domain.is_empty() { [Some(0); 2] } else { ends.map(|end| end.map(i128::from)) }
}

pub(super) fn is_open(domain: &Domain) -> bool {
    span_of(domain).contains(&None)
}

//! Why operands cannot all differ: two have the same value, or some have too few between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::Domain;
use crate::constraints::algorithms::{Flow, refill};
use crate::constraints::known::Known;
use crate::kernel::{Literal, Peak, Reason, View};
use crate::terms::Sorting;

/// A listed value, its copy for sorting and its edge in the flow.
const BYTES_PER_LISTED: usize = 20;

/// Two operands have the same value.
pub(in crate::constraints) fn clash(
    views: &[View],
    exceptions: &Domain,
    reason: &mut Reason,
) -> Option<()> {
    let (value, pair) = match reason.subject() {
        Some(_) => clash_of_subject(views, exceptions, reason),
        None => any_clash(views, exceptions, reason),
    }?;
    pair.into_iter().for_each(|view| reason.cite(Literal::equal(view, value)));
    Some(())
}

type Clash = (i64, [View; 2]);

fn clash_of_subject(views: &[View], exceptions: &Domain, reason: &Reason) -> Option<Clash> {
    let mut own = views.iter().filter(|view| Some(view.var) == reason.subject());
    own.find_map(|view| {
        let value = reason.value(*view).filter(|&value| !exceptions.contains(value))?;
        let mut others = views.iter().filter(|&other| !std::ptr::eq(other, view));
        others.find(|&&other| reason.is_only(other, value)).map(|&other| (value, [*view, other]))
    })
}

pub(super) fn any_clash(views: &[View], exceptions: &Domain, reason: &Reason) -> Option<Clash> {
    let fixed = views.iter().filter_map(|&view| Some((reason.value(view)?, view)));
    let mut fixed: SmallVec<[_; 32]> = fixed.filter(|it| !exceptions.contains(it.0)).collect();
    fixed.order_by_key(|it| it.0);
    let pair = fixed.windows(2).find(|pair| pair[0].0 == pair[1].0)?;
    Some((pair[0].0, [pair[0].1, pair[1].1]))
}

/// More operands lie within an interval than it has values.
pub(super) fn crowded_interval(views: &[View], reason: &mut Reason) -> Option<()> {
    let mut spans: SmallVec<[_; 32]> = views.iter().map(|&it| (reason.bounds(it), it)).collect();
    spans.order_by_key(|&((min, _), _)| min);
    let end = first_unserved(spans.iter().map(|it| it.0))?;
    spans.retain(|&mut ((_, max), _)| max <= end);
    let inside = || spans.iter().rev().zip(1..);
    let (&((start, _), _), count) = inside().find(|&(it, n)| n - 1 > end.abs_diff(it.0.0))?;
    for (&(_, view), _) in inside().take(count as usize) {
        reason.cite(Literal::at_least(view, start));
        reason.cite(Literal::at_most(view, end));
    }
    Some(())
}

/// Gives each value in turn to the span that ends first, and tells the end of the first span that
/// gets none. The spans come in order of their starts.
fn first_unserved(spans: impl Iterator<Item = (i64, i64)>) -> Option<i64> {
    let mut waiting = BinaryHeap::with_capacity(spans.size_hint().0);
    let mut value = i64::MIN;
    for (min, max) in spans.chain([(i64::MAX, i64::MAX)]) {
        while value < min
            && let Some(Reverse(end)) = waiting.pop()
        {
            if end < value {
                return Some(end);
            }
            value += 1;
        }
        value = min;
        waiting.push(Reverse(max));
    }
    None
}

/// Finds operands that have fewer values between them than they are.
#[derive(Default)]
pub(super) struct CrowdedSet {
    /// The operands that may run out of values, each with where its values end in `listed`.
    tight: Vec<(View, usize)>,
    listed: Vec<i64>,
    /// By bin of the flow, in ascending order.
    values: Vec<i64>,
    flow: Flow,
    peak: Peak,
}

impl CrowdedSet {
    /// The operands and their values, which are in ascending order.
    pub fn find(
        &mut self,
        views: &[View],
        exceptions: &Domain,
        reason: &mut Reason,
    ) -> Option<(Vec<View>, Vec<i64>)> {
        self.list(views, exceptions, reason)?;
        self.build_flow()?;
        let crowd = self.flow.find_crowd(reason)?;
        let members = crowd.items.iter().map(|&item| self.tight[item].0).collect();
        Some((members, crowd.bins.iter().map(|&bin| self.values[bin]).collect()))
    }

    pub fn cite(&mut self, views: &[View], exceptions: &Domain, reason: &mut Reason) -> Option<()> {
        let (mut members, mut values) = self.find(views, exceptions, reason)?;
        // An operand that sits in a gap joins in, which spares all the others citing that gap.
        let span = values[0]..values[values.len() - 1];
        for &(view, _) in &self.tight {
            if let Some(value) = reason.value(view).filter(|value| span.contains(value))
                && let Err(place) = values.binary_search(&value)
            {
                values.insert(place, value);
                members.push(view);
            }
        }
        members.into_iter().for_each(|view| reason.cite_within(view, &values));
        Some(())
    }

    fn list(&mut self, views: &[View], exceptions: &Domain, reason: &mut Reason) -> Option<()> {
        self.tight.clear();
        self.listed.clear();
        for &view in views {
            if reason.least_size(view) >= views.len() as u64 {
                continue;
            }
            reason.may_scan(views.len())?;
            let start = self.listed.len();
            self.listed.extend(reason.values(view).take(views.len()));
            let own = &self.listed[start..];
            if own.len() == views.len() || own.iter().any(|&value| exceptions.contains(value)) {
                self.listed.truncate(start);
            } else {
                self.tight.push((view, self.listed.len()));
                reason.reserve_scratch(&mut self.peak, BYTES_PER_LISTED * self.listed.len())?;
            }
        }
        Some(())
    }

    fn build_flow(&mut self) -> Option<()> {
        let Self { tight, listed, values, flow, .. } = self;
        let (&min, &max) = (listed.iter().min()?, listed.iter().max()?);
        let is_dense = max.abs_diff(min) <= listed.len() as u64;
        values.clear();
        if is_dense {
            values.extend(min..=max);
        } else {
            values.extend(&*listed);
            values.sort_unstable();
            values.dedup();
        }
        let bin_of = |&value: &i64| match is_dense {
            true => (value - min) as u32,
            false => values.partition_point(|&other| other < value) as u32,
        };
        refill(&mut flow.loads, values.len(), (0, 1));
        flow.choices.clear();
        let mut start = 0;
        for &(_, end) in &*tight {
            flow.choices.add_node(listed[start..end].iter().map(bin_of));
            start = end;
        }
        Some(())
    }
}

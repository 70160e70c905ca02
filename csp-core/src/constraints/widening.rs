//! Reasons for a constraint that can only be asked about full assignments.

use smallvec::SmallVec;

use crate::kernel::{Reason, Standing, View};

/// The most assignments that one reason tries.
const MAX_TRIALS: usize = 512;
/// An operand that spans more values than this at the root has its whole domain cited.
const MAX_SPAN: u64 = 64;

type Values = SmallVec<[i64; 8]>;

/// Given that the reason's domains have no solution, it gives lost values back one by one, and
/// cites those that would make one. There is no answer if the domains are too large for that.
pub(super) fn cite_needed(
    views: &[View],
    holds: impl Fn(&[i64]) -> bool,
    reason: &mut Reason,
) -> Option<()> {
    let listed = |&view: &View| {
        Some(reason.values(view).take(MAX_TRIALS + 1).collect::<Values>())
            .filter(|values| values.len() <= MAX_TRIALS)
    };
    let mut domains = views.iter().map(listed).collect::<Option<Vec<_>>>()?;
    let mut trials_left = MAX_TRIALS;
    for (place, &view) in views.iter().enumerate() {
        let (min, max) = reason.free_bounds(view);
        if max.abs_diff(min) >= MAX_SPAN {
            reason.cite_domain(view);
            continue;
        }
        let (mut kept, mut needed) = (std::mem::take(&mut domains[place]), Values::new());
        for value in
            (min..=max).filter(|&it| matches!(reason.standing(view, it), Standing::Lost(_)))
        {
            domains[place].clear();
            domains[place].push(value);
            let is_needed = may_have_solution(&domains, &holds, &mut trials_left);
            if is_needed { &mut needed } else { &mut kept }.push(value);
        }
        domains[place] = kept;
        reason.cite_lacking(view, needed)?;
    }
    Some(())
}

fn may_have_solution(
    domains: &[Values],
    holds: impl Fn(&[i64]) -> bool,
    trials_left: &mut usize,
) -> bool {
    let volume = domains.iter().map(|values| values.len()).fold(1, usize::saturating_mul);
    let mut tuple = Values::new();
    volume > *trials_left
        || (0..volume).any(|mut code| {
            *trials_left -= 1;
            tuple.clear();
            for values in domains {
                tuple.push(values[code % values.len()]);
                code /= values.len();
            }
            holds(&tuple)
        })
}

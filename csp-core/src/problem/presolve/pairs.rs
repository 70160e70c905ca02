//! Makes one table of several disequalities between two small variables. Each alone waits for a
//! value, while together they rule out the middle of `|x - y| ≥ 3` at once.

use super::cliques::disequality;
use crate::Problem;
use crate::constraints::{Form, table};
use crate::kernel::{Var, View};
use crate::problem::Compiled;
use crate::terms::{Map, Sorting};

/// The engines keep a relation of two in a word for each value.
const MAX_SPAN: u64 = 64;

pub(super) fn merge(problem: &mut Problem) {
    let Problem { domains, constraints, .. } = problem;
    let is_small = |var: Var| {
        let (min, max) = domains[var.index()].bounds();
        max.abs_diff(min) < MAX_SPAN
    };
    let found = constraints.iter().enumerate().filter(|it| !it.1.is_implied);
    let found = found.filter_map(|(place, it)| Some((disequality(&it.form)?, place)));
    let mut found = Vec::from_iter(found.filter(|&((x, y), _)| is_small(x) && is_small(y.var)));
    found.order();

    let (mut tables, mut is_gone) = (Map::<_, _>::default(), vec![false; constraints.len()]);
    for group in found.chunk_by(|a, b| (a.0.0, a.0.1.var) == (b.0.0, b.0.1.var)) {
        let ((x, first), place) = group[0];
        if group.iter().all(|it| it.0.1 == first) {
            continue;
        }
        let (xs, ys) = (&domains[x.index()], &domains[first.var.index()]);
        let images = Vec::from_iter(group.iter().map(|it| View { var: Var::ZERO, ..it.0.1 }));
        let rule = tables.entry((xs, ys, images)).or_insert_with_key(|(.., images)| {
            let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| [x, y]));
            table::of_rows(2, pairs.filter(|&[x, y]| images.iter().all(|it| it.outer(y) != x)))
        });
        let form = Form::Global(rule.clone(), [x.into(), first.var.into()].into());
        constraints[place] = Compiled::merged(form, group.iter().map(|it| &constraints[it.1]));
        group[1..].iter().for_each(|it| is_gone[it.1] = true);
    }
    let mut is_gone = is_gone.into_iter();
    constraints.retain(|_| is_gone.next() == Some(false));
}

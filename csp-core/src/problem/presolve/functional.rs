//! Replaces a variable that no question is about by a function of one or two others, where the
//! statements about those leave it no choice. MiniZinc guards each divisor and index with such a
//! one, and makes one of each `if`.

use super::tabulate::Tabulator;
use super::{distances, rewrite};
use crate::problem::graph::{Graph, Slot, Statement, Sum};
use crate::terms::{Map, Sorting, by_key};

/// `is_kept` is by variable.
pub(super) fn substitute(
    graph: &mut Graph,
    statements: &mut Vec<Statement>,
    is_kept: &[bool],
    tabulator: &mut Tabulator,
) {
    let mut groups = Map::<_, Vec<_>>::default();
    for (place, statement) in statements.iter().enumerate() {
        if statement.slots().any(|slot| !graph.is_var(slot))
            && let Some(scope) = tabulator.scope(graph, statement)
            && let [_, var] | [_, _, var] = scope[..]
            && !is_kept[var.index()]
        {
            groups.entry((var, scope)).or_default().push(place);
        }
    }
    let (mut copies, mut settled) = (Map::<Slot, Sum>::default(), Vec::new());
    for ((var, scope), places) in by_key(groups) {
        if scope.iter().any(|slot| copies.contains_key(slot)) {
            continue;
        }
        let group = Vec::from_iter(places.iter().map(|&place| &statements[place]));
        let inputs = scope.len() - 1;
        let cases: u64 = scope[..inputs].iter().map(|&it| graph.domain(it).len()).product();
        let Some(mut rows) = tabulator.rows(graph, &scope, &group, cases) else { continue };
        rows.order();
        if rows.windows(2).any(|pair| pair[0][..inputs] == pair[1][..inputs]) {
            continue;
        }
        let function = match scope[..inputs] {
            [a, b] => {
                let points = Vec::from_iter(rows.iter().map(|row| (row[0], row[1], row[2].into())));
                distances::through(graph, [a, b], &points)
            }
            _ => {
                // Where it has no value, the statements go on ruling the input out.
                let fallback = graph.domain(var).bounds().0;
                let place = |x: i64| rows.binary_search_by_key(&x, |row| row[0]);
                let at = |x: i64| place(x).map_or(fallback, |place| rows[place][1]);
                graph.function_of(scope[0], |_, x| Some(at(x).into()))
            }
        };
        let Some(function) = function else { continue };
        copies.insert(var, graph.standing_for(var, function));
        if rows.len() as u64 == cases {
            settled.extend(places.into_iter().map(|place| (place, Vec::new())));
        }
    }
    let vars = Vec::from_iter(copies.keys().copied());
    if !vars.is_empty()
        && rewrite::substitute(graph, statements, copies, &mut |_, _| None).is_some()
    {
        vars.into_iter().for_each(|var| graph.retire(var));
        rewrite::replace(statements, settled);
    }
}

//! Booleans that imply each other round a circle are one. The first stands for them all in the other
//! constraints, and the circle's own still give the rest their values.

use super::exclusions::{Choice, Exclusions};
use crate::constraints::Form;
use crate::constraints::algorithms::{Components, Edges};
use crate::constraints::linear::Linear;
use crate::kernel::{Store, Var, View};
use crate::problem::Compiled;
use crate::problem::graph::{Origins, union};
use crate::terms::{Map, Meter, Set, Terms};

/// Each constraint that is restated names all that the circle rests on, so that must be few.
const MAX_ORIGINS: usize = 64;
/// Values and coefficients within this cannot overflow.
const SMALL: u64 = 1 << 30;

/// A choice implies the opposite of each that it excludes.
impl Edges for Exclusions<'_> {
    fn node_count(&self) -> usize {
        2 * self.domains.len()
    }

    fn edge_from(&self, node: usize, cursor: usize, _: &Store) -> Option<(usize, usize)> {
        self.edges.of(node).get(cursor).map(|edge| (cursor, edge.0 as usize ^ 1))
    }
}

/// By variable: the view that equals it, and why.
type Copies = Map<Var, (View, Origins)>;

/// Tells whether it restated any constraint.
pub(super) fn substitute(graph: &Exclusions, constraints: &mut [Compiled]) -> bool {
    let circles = circles(graph);
    let (mut copies, mut kept) = (Copies::default(), Set::default());
    for (mut members, sources) in circles.into_values() {
        let origins = union(sources.iter().map(|&id| &constraints[id].origins));
        members.sort_unstable();
        let first = members[0];
        let is_small = |&it: &Choice| graph.view(it).offset.unsigned_abs() < SMALL;
        // Each circle has a mirror image. One that is its own leaves no solution, as search will see.
        let is_upright = first % 2 == 0 && !members.contains(&(first + 1));
        if is_upright && origins.len() <= MAX_ORIGINS && members.iter().all(is_small) {
            let first = graph.view(first);
            for own in members[1..].iter().map(|&it| graph.view(it)) {
                let view =
                    View { var: first.var, negated: own.negated, offset: own.inner(first.offset) };
                copies.insert(own.var, (view, origins.clone()));
            }
            kept.extend(sources);
        }
    }
    let others =
        constraints.iter_mut().enumerate().filter(|it| !copies.is_empty() && !kept.contains(&it.0));
    others.filter_map(|(_, it)| restate(it, &copies)).count() > 0
}

/// Each set of choices that imply each other, and the constraints by which they do.
fn circles(graph: &Exclusions) -> Map<u32, (Set<Choice>, Vec<usize>)> {
    let mut circles = Map::<_, (Set<_>, Vec<_>)>::default();
    let goes_on = |&choice: &Choice| !graph.edges.of(choice as usize ^ 1).is_empty();
    let (mut components, mut store) = (Components::default(), Store::new(&[], Meter::unlimited()));
    if graph.seeds.iter().any(|seed| seed.0.iter().all(goes_on))
        && components.find(graph, &mut store).is_ok()
    {
        for (from, to, id) in
            graph.seeds.iter().flat_map(|&([a, b], id)| [(a, b ^ 1, id), (b, a ^ 1, id)])
        {
            if components.joins(from as usize, to as usize) {
                let (members, sources) = circles.entry(components.root(from as usize)).or_default();
                members.insert(from);
                sources.push(id as usize);
            }
        }
    }
    circles
}

/// Gives `None` if it stays as it is.
fn restate(constraint: &mut Compiled, copies: &Copies) -> Option<()> {
    let used = Vec::from_iter(constraint.form.vars().iter().filter_map(|var| copies.get(var)));
    used.first()?;
    let moved = |view: View| {
        copies.get(&view.var).map_or(view, |(copy, _)| View {
            var: copy.var,
            negated: view.negated != copy.negated,
            offset: view.outer(copy.offset),
        })
    };
    let linear = |linear: &Linear| {
        linear.terms.iter().all(|term| term.0.unsigned_abs() < SMALL).then_some(())?;
        let views =
            linear.terms.iter().map(|&(factor, var)| (i128::from(factor), moved(var.into())));
        let shift: i128 =
            views.clone().map(|(factor, view)| factor * i128::from(view.offset)).sum();
        let terms =
            views.map(|(factor, view)| (if view.negated { -factor } else { factor }, view.var));
        let terms = Terms::new(terms.collect(), 0).terms.into_iter().map(|it| (it.0 as i64, it.1));
        Some(Linear::new(terms.collect(), linear.relation, linear.rhs - shift))
    };
    constraint.form = match &constraint.form {
        Form::Linear(own) => Form::Linear(linear(own)?),
        Form::Reified { linear: own, literal, link } => {
            Form::Reified { linear: linear(own)?, literal: moved(*literal), link: *link }
        }
        Form::Global(rule, views) if !rule.is_opaque() => {
            Form::Global(rule.clone(), views.iter().copied().map(moved).collect())
        }
        _ => return None,
    };
    constraint.origins = union(used.iter().map(|it| &it.1).chain([&constraint.origins]));
    Some(())
}

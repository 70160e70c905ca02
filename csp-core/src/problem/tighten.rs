//! Turns `b → condition` into `b ↔ condition` where a question does not show `b`.
//!
//! If nothing else minds `b` being true, it may as well be true whenever it can. It is then a
//! function of the condition's variables, which needs no state in a count and no row in the lanes.

use std::borrow::Cow;

use crate::constraints::Form;
use crate::constraints::clause::Clause;
use crate::kernel::{Var, View};
use crate::terms::{Link, Map, Relation};

/// A variable, and whether it moves up.
type Move = (Var, bool);

/// `forms` must be all that constrain their open variables.
pub(crate) fn tighten<'a>(
    forms: &[&'a Form],
    is_hidden: impl Fn(Var) -> bool,
) -> Vec<Cow<'a, Form>> {
    let mut objections = Map::<Move, usize>::default();
    for harmful in forms.iter().flat_map(|form| harmful_moves(form)).filter(|it| is_hidden(it.0)) {
        *objections.entry(harmful).or_default() += 1;
    }
    // A solution becomes a tight one by raising each literal that may rise. That ends only if no
    // variable moves both ways, as it would under `b → p` and `not b → q`.
    let mut ways = Map::<Var, bool>::default();
    let mut may_rise = |(var, is_up): Move| {
        objections.get(&(var, is_up)) == Some(&1) && *ways.entry(var).or_insert(is_up) == is_up
    };
    let tightened = |&form: &&'a Form| match *form {
        Form::Reified { ref linear, literal, link: Link::Implies } if may_rise(rise(literal)) => {
            Cow::Owned(Form::Reified { linear: linear.clone(), literal, link: Link::Iff })
        }
        _ => Cow::Borrowed(form),
    };
    forms.iter().map(tightened).collect()
}

fn rise(view: View) -> Move {
    (view.var, !view.negated)
}

/// The moves that may break a constraint that holds.
fn harmful_moves(form: &Form) -> Vec<Move> {
    let (linear, guard) = match form {
        Form::Linear(linear) => (linear, None),
        Form::Reified { linear, literal, link: Link::Implies } => (linear, Some(rise(*literal))),
        Form::Global(global, views) if global.is::<Clause>() => {
            return views.iter().map(|view| (view.var, view.negated)).collect();
        }
        _ => return form.vars().into_iter().flat_map(|var| [(var, false), (var, true)]).collect(),
    };
    let moves = linear.terms.iter().flat_map(|&(coefficient, var)| {
        let shrinking = (linear.relation != Relation::AtMost).then_some((var, coefficient < 0));
        [(var, coefficient > 0)].into_iter().chain(shrinking)
    });
    moves.chain(guard).collect()
}

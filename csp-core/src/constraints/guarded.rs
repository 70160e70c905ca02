//! Any constraint, in force only where a Boolean is true.

mod residue;

use std::sync::Arc;

use super::{Global, Rule, all_different};
use crate::Domain;
use crate::constraints::residue::Residue;
use crate::kernel::{
    Cell, Change, Filter, Installer, Literal, Priority, Propagated, Rest, Store, View,
};

/// The operands are the rule's, and then the Boolean.
pub(super) struct Guarded(pub Rule);

impl Guarded {
    fn install_rule(&self, views: &[View], installer: &mut Installer) {
        match &self.0 {
            Rule::AllDifferent => all_different::install(views, installer),
            Rule::Global(global) => Arc::clone(global).install(views, installer),
            _ => unreachable!("only a global constraint is guarded"),
        }
    }
}

impl Global for Guarded {
    fn kind(&self) -> &'static str {
        "implication"
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        values.split_last().is_some_and(|(&guard, values)| guard == 0 || self.0.accepts(values))
    }

    fn must_propagate(&self) -> bool {
        matches!(&self.0, Rule::Global(global) if global.must_propagate())
    }

    fn residue(self: Arc<Self>, domains: &[Domain]) -> Option<Box<dyn Residue>> {
        let operands = domains.split_last().map(|it| it.1).filter(|it| !it.is_empty())?;
        let rule = match &self.0 {
            Rule::AllDifferent => Box::new(all_different::residue::Taken::default()),
            Rule::Global(global) => Arc::clone(global).residue(operands)?,
            _ => return None,
        };
        Some(Box::new(residue::Unless::new(rule)))
    }

    fn install(self: Arc<Self>, views: &[View], installer: &mut Installer) {
        let (&guard, views) = views.split_last().expect("a guard");
        match installer.store.value(guard) {
            Some(0) => {}
            Some(_) => self.install_rule(views, installer),
            None => {
                installer.guards.push(Literal::is_true(guard));
                self.install_rule(views, installer);
                installer.guards.pop();
                let fixed = installer.store.new_cell(0);
                let filter = Refuter { guarded: self, guard, views: views.into(), fixed };
                // The default reason cites what is watched, and the guard has no part in it.
                installer.add(Priority::Constant, filter).watch(views, Change::Fixed);
            }
        }
    }
}

/// Makes the Boolean false once the operands are fixed and break the rule.
struct Refuter {
    guarded: Arc<Guarded>,
    guard: View,
    views: Box<[View]>,
    /// So many operands, from the first, are known to be fixed.
    fixed: Cell,
}

impl Filter for Refuter {
    fn run(&mut self, store: &mut Store) -> Propagated {
        // Once the Boolean is true, the rule's own propagators fail, and with better reasons.
        if store.is_fixed(self.guard) {
            return Ok(Rest::Entailed);
        }
        let known = store.cell(self.fixed) as usize;
        if let Some(more) = self.views[known..].iter().position(|&view| !store.is_fixed(view)) {
            store.set_cell(self.fixed, (known + more) as i64);
            return Ok(Rest::Fixpoint);
        }
        let values: Vec<_> = self.views.iter().map(|&view| store.min(view)).collect();
        if !self.guarded.0.accepts(&values) {
            store.fix(self.guard, 0)?;
        }
        Ok(Rest::Entailed)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{Draw, Harness, Strength, narrowed};
    use crate::*;

    fn any_constraint(draw: &mut Draw) -> Constraint {
        let items = |draw: &mut Draw| draw.operands(3..=3, 0..=3);
        let one = |draw: &mut Draw| draw.operand(-1..=3);
        match draw.rng.u32(..19) {
            0 => all_different(items(draw)),
            1 => all_different_except(items(draw), [0]),
            2 => circuit(items(draw)),
            3 => clause(draw.literals(0..=3)),
            4 => parity(draw.literals(0..=3), true),
            5 => count(items(draw), one(draw), one(draw)),
            6 => global_cardinality(items(draw), [(1, one(draw)), (2, one(draw))]),
            7 => element(items(draw), one(draw), one(draw)),
            8 => element([2, 0, 2], one(draw), one(draw)),
            9 => maximum(items(draw), one(draw)),
            10 => inverse([one(draw), one(draw)], [one(draw), one(draw)]),
            11 => lex_less([one(draw), one(draw)], [one(draw), one(draw)]),
            12 => table(items(draw), [[0, 1, 2], [1, 1, 3], [3, 0, 0]]),
            13 => regular(items(draw), &Automaton::new(0, [(0, 1, 1), (1, 2, 0)], [1])),
            14 => disjunctive(items(draw).into_iter().map(|start| Task::new(start, 1))),
            15 => div(one(draw), one(draw), one(draw)),
            16 => draw.literal().iff(one(draw).at_most(one(draw))),
            17 => clause([one(draw).equals(1), one(draw).at_least(2)]),
            _ => draw.literal().implies(any_constraint(draw)),
        }
    }

    #[test]
    fn keeps_the_meaning_of_every_kind() {
        let harness =
            Harness { instances: 400, is_adaptive: true, ..Harness::new(Strength::Checking) };
        harness.check(|draw| {
            let strength =
                draw.pick(&[Consistency::Auto, Consistency::Bounds, Consistency::Domain]);
            draw.literal().implies(any_constraint(draw).with_consistency(strength))
        });
    }

    #[test]
    fn a_broken_rule_makes_the_boolean_false() {
        let left = narrowed(&[(0..=1).into(), [3].into()], |v| {
            BoolVar { var: v[0], negated: false }.implies(all_different([v[1], v[1]]))
        });
        assert_eq!(left.unwrap()[0], [0].into());
    }

    #[test]
    fn the_rule_prunes_once_the_boolean_is_true() {
        let mut model = Model::new();
        let (on, x) = (model.bool_var(), model.int_var(1..=3));
        model.post(on.implies(all_different([x.into(), Expr::from(2)])));
        let problem = model.compile().unwrap();
        let left =
            |on_is| problem.solver().given([(on, on_is)]).unwrap().propagate().value[x].len();
        assert_eq!([false, true].map(left), [3, 2]);
    }
}

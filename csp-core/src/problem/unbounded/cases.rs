//! Bounds through a disjunction: a variable that each case bounds lies within the hull of them all.

use std::collections::BTreeMap;
use std::mem::{replace, take};

use super::{Inference, Span, is_open, span_of};
use crate::constraints::{Constraint, Rule};
use crate::terms::{Link, Terms, Test};
use crate::{Domain, Expr, IntVar};

/// A variable with more values than this is not split into cases.
const MAX_CASES: u64 = 64;

/// Cases of which one holds. Each is some conditions, all on a variable without bounds.
pub(super) struct Cases<'a>(Vec<Vec<(&'a Expr, &'a Test)>>);

impl<'a> Cases<'a> {
    /// The cases of each clause, and of each small variable whose values switch conditions on.
    pub fn find(constraints: &[&'a Constraint], domains: &[Domain]) -> Vec<Self> {
        // By Boolean and value: the conditions that then hold.
        let mut switched = BTreeMap::<_, Vec<_>>::new();
        let mut selectors = BTreeMap::<IntVar, Vec<_>>::new();
        for constraint in constraints {
            let (Rule::Reified(test, link), [expr, literal]) =
                (&constraint.rule, &constraint.operands[..])
            else {
                continue;
            };
            if expr.terms.iter().any(|term| is_open(&domains[term.1.index()])) {
                truth(literal)
                    .into_iter()
                    .for_each(|it| switched.entry(it).or_default().push((expr, test)));
            } else if let (Link::Iff, [(_, var)], Some(truth)) =
                (link, &expr.terms[..], truth(literal))
            {
                selectors.entry(*var).or_default().push((expr, test, truth));
            }
        }
        let case = |truths: &mut dyn Iterator<Item = (IntVar, bool)>| {
            truths.filter_map(|truth| switched.get(&truth)).flatten().copied().collect::<Vec<_>>()
        };
        let clauses =
            constraints.iter().filter(|it| matches!(&it.rule, Rule::Global(it) if it.is_clause()));
        let of_clauses = clauses.map(|clause| {
            Self(clause.operands.iter().map(|it| case(&mut truth(it).into_iter())).collect())
        });
        let small = selectors.iter().filter(|(var, _)| domains[var.index()].len() <= MAX_CASES);
        let of_selectors = small.map(|(var, tests)| {
            let of_value = |value| {
                case(&mut tests.iter().map(|&(expr, test, (literal, is_one))| {
                    (literal, is_one == test.passes(expr.evaluate(|_| value)))
                }))
            };
            Self(domains[var.index()].iter().map(of_value).collect())
        });
        let of_booleans = switched.keys().filter(|it| it.1).map(|&(var, _)| {
            Self([false, true].map(|value| case(&mut [(var, value)].into_iter())).into())
        });
        let all = of_clauses.chain(of_selectors).chain(of_booleans);
        all.filter(|cases| !cases.0.is_empty() && cases.0.iter().all(|it| !it.is_empty())).collect()
    }

    pub fn scope(&self) -> impl Iterator<Item = IntVar> {
        self.0.iter().flatten().flat_map(|(expr, _)| &expr.terms).map(|term| term.1)
    }
}

/// The Boolean of a literal, and whether the literal is true when that is 1.
fn truth(literal: &Expr) -> Option<(IntVar, bool)> {
    match (&literal.terms[..], literal.constant) {
        (&[(1, var)], 0) => Some((var, true)),
        (&[(-1, var)], 1) => Some((var, false)),
        _ => None,
    }
}

impl Inference {
    pub(super) fn apply_cases(&mut self, cases: &Cases) {
        let mut scope: Vec<_> = cases.scope().collect();
        scope.sort_unstable();
        scope.dedup();
        let vars: Vec<_> = scope.iter().map(|var| var.index()).collect();
        let pending = take(&mut self.pending);
        let mut hulls: Option<Vec<Span>> = None;
        for case in &cases.0 {
            let before: Vec<_> =
                vars.iter().map(|&it| (self.domains[it].clone(), self.improvements[it])).collect();
            case.iter().for_each(|(expr, test)| self.require(&Terms::of(expr), test));
            let restore = |(&var, (domain, improvements)): (&usize, _)| {
                self.improvements[var] = improvements;
                replace(&mut self.domains[var], domain)
            };
            let left: Vec<Domain> = vars.iter().zip(before).map(restore).collect();
            if !left.iter().any(Domain::is_empty) {
                let hulls = hulls.get_or_insert_with(|| left.iter().map(span_of).collect());
                for (hull, [min, max]) in hulls.iter_mut().zip(left.iter().map(span_of)) {
                    *hull = [hull[0].min(min), hull[1].zip(max).map(|(a, b)| a.max(b))];
                }
            }
        }
        self.pending = pending;
        for (var, hull) in scope.into_iter().zip(hulls.unwrap_or_default()) {
            self.confine(&Terms::of(&var.into()), hull);
        }
    }
}

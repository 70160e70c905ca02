//! Bounds through a disjunction: a variable that each case bounds lies within the hull of them all.

use std::mem::{replace, take};

use super::inference::Inference;
use super::span::{Span, is_open, span_of};
use crate::Domain;
use crate::constraints::Rule;
use crate::problem::graph::{Slot, Statement, Sum};
use crate::terms::{Link, Map, Relation, Test, ascending};

/// A variable with more values than this is not split into cases.
const MAX_CASES: u64 = 64;

/// Cases of which one holds. Each is some conditions, all on a variable without bounds.
pub(super) struct Cases<'a>(Vec<Vec<(&'a Sum, &'a Test)>>);

impl<'a> Cases<'a> {
    /// The cases of each clause, and of each small variable whose values switch conditions on.
    pub fn find(constraints: &[&'a Statement], domains: &[Domain]) -> Vec<Self> {
        let switches = Switches::new(constraints, domains);
        let truth = |literal: &Sum| switches.truth(literal);
        // By Boolean and value: the conditions that then hold.
        let mut switched = Map::<_, Vec<_>>::default();
        let mut selectors = Map::<Slot, Vec<_>>::default();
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
        let case = |truths: &mut dyn Iterator<Item = (Slot, bool)>| {
            truths.filter_map(|truth| switched.get(&truth)).flatten().copied().collect::<Vec<_>>()
        };
        let clauses = constraints.iter().filter(|it| it.rule.is_clause());
        let of_clauses = clauses.map(|clause| {
            Self(clause.operands.iter().map(|it| case(&mut truth(it).into_iter())).collect())
        });
        let small = selectors.iter().filter(|(var, _)| domains[var.index()].len() <= MAX_CASES);
        let of_selectors = small.map(|(var, tests)| {
            let of_value = |value| {
                case(&mut tests.iter().map(|&(expr, test, (literal, is_one))| {
                    (literal, is_one == test.passes(expr.value(|_| i128::from(value))))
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

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.0.iter().flatten().flat_map(|(expr, _)| &expr.terms).map(|term| term.1)
    }
}

/// Variables of two values that equations tie together act as one Boolean.
struct Switches(Vec<(Slot, bool)>);

impl Switches {
    fn new(constraints: &[&Statement], domains: &[Domain]) -> Self {
        let mut ties = vec![Vec::new(); domains.len()];
        for (sum, relation) in constraints.iter().filter_map(|it| it.comparison()) {
            let is_binary = |slot: Slot| domains[slot.index()].len() == 2;
            if let (&[(a, one), (b, other)], Relation::Equal) = (&sum.terms[..], relation)
                && is_binary(one)
                && is_binary(other)
            {
                // If only one pair of values fits, they may stand in either way, and are not tied.
                let ends = |slot: Slot| domains[slot.index()].bounds();
                let is_alike = (a > 0) != (b > 0);
                let (low, high) = ends(other);
                let partners = if is_alike { [low, high] } else { [high, low] };
                let fits =
                    |(x, y): (i64, i64)| sum.value(|it| if it == one { x } else { y }.into()) == 0;
                if [ends(one).0, ends(one).1].into_iter().zip(partners).all(fits) {
                    ties[one.index()].push((other, is_alike));
                    ties[other.index()].push((one, is_alike));
                }
            }
        }
        let mut leaders = vec![None; domains.len()];
        for leader in (0..).map(Slot).take(domains.len()) {
            let mut pending = vec![(leader, true)];
            while let Some((slot, is_alike)) = pending.pop() {
                if leaders[slot.index()].is_none() {
                    leaders[slot.index()] = Some((leader, is_alike));
                    pending.extend(ties[slot.index()].iter().map(|it| (it.0, it.1 == is_alike)));
                }
            }
        }
        Self(leaders.into_iter().flatten().collect())
    }

    /// The variable that leads a literal's, and whether the literal is true at its greater value.
    fn truth(&self, literal: &Sum) -> Option<(Slot, bool)> {
        let [(sign, var)] = literal.terms[..] else { return None };
        let (leader, is_alike) = self.0[var.index()];
        Some((leader, is_alike == (sign > 0)))
    }
}

impl Inference {
    pub(super) fn apply_cases(&mut self, cases: &Cases) {
        let scope = ascending(cases.slots());
        let vars: Vec<_> = scope.iter().map(|var| var.index()).collect();
        let (pending, was_empty) = (take(&mut self.pending), take(&mut self.is_empty));
        let mut hulls: Option<Vec<Span>> = None;
        for case in &cases.0 {
            let before: Vec<_> =
                vars.iter().map(|&it| (self.domains[it].clone(), self.improvements[it])).collect();
            case.iter().for_each(|(expr, test)| self.require(expr, test));
            let restore = |(&var, (domain, improvements)): (&usize, _)| {
                self.improvements[var] = improvements;
                replace(&mut self.domains[var], domain)
            };
            let left: Vec<Domain> = vars.iter().zip(before).map(restore).collect();
            if !take(&mut self.is_empty) {
                let hulls = hulls.get_or_insert_with(|| left.iter().map(span_of).collect());
                for (hull, [min, max]) in hulls.iter_mut().zip(left.iter().map(span_of)) {
                    *hull = [hull[0].min(min), hull[1].zip(max).map(|(a, b)| a.max(b))];
                }
            }
        }
        (self.pending, self.is_empty) = (pending, was_empty);
        for (var, hull) in scope.into_iter().zip(hulls.unwrap_or_default()) {
            self.confine(&var.into(), hull);
        }
    }
}

//! Enters the model's constraints in the graph, and takes apart what holds at their top.

use smallvec::{SmallVec, smallvec};

use crate::constraints::Rule;
use crate::problem::graph::{Graph, Partial, Slot, Statement, Sum, negation};
use crate::terms::{Atom, Call, Function, Link, Map, Relation, Test, Walk};
use crate::{Consistency, Constraint, ConstraintId, Domain, Error, Expr, IntVar};

/// A shared sum of more terms becomes a node, so that its uses stay short.
const MAX_COPIED_TERMS: usize = 8;
/// Far beyond any sum that can be solved, and far within `i128`.
const MAX_CONSTANT: u128 = 1 << 124;

/// Why a constraint cannot be entered.
pub(super) enum Fault {
    Overflow,
    Foreign,
    Malformed(Box<str>),
}

impl Fault {
    pub fn in_constraint(self, constraint: String) -> Error {
        match self {
            Self::Overflow => Error::Overflow { constraint },
            Self::Foreign => Error::ForeignVariable { used_in: constraint },
            Self::Malformed(reason) => Error::Malformed { constraint, reason: reason.into() },
        }
    }
}

/// What the constraints come to.
#[derive(Default)]
pub(super) struct Claims {
    pub statements: Vec<Statement>,
    /// The nodes whose truth the statements settle, and the constraint that does.
    pub known: Map<Slot, (bool, Option<ConstraintId>)>,
}

pub(super) struct Normaliser<'a> {
    graph: &'a mut Graph,
    owns: &'a dyn Fn(IntVar) -> bool,
    walk: Walk<'a>,
    /// By call of the walk, so far. A sum with one use has none, as that use takes its terms.
    results: Vec<Option<Partial>>,
    /// By constraint or expression that is still to come, last first: where its calls end.
    ends: Vec<usize>,
    /// The constraint being entered, and what it asks for.
    origin: Option<ConstraintId>,
    consistency: Consistency,
    pub claims: Claims,
}

impl<'a> Normaliser<'a> {
    /// For constraints with these operands, which must then be entered in the same order.
    pub fn new(
        graph: &'a mut Graph,
        owns: &'a dyn Fn(IntVar) -> bool,
        operands: impl Iterator<Item = &'a [Expr]>,
        claims: Claims,
    ) -> Self {
        let mut walk = Walk::default();
        let mut ends = Vec::from_iter(operands.map(|operands| {
            walk.extend(operands);
            walk.calls.len()
        }));
        ends.reverse();
        let (results, origin, consistency) = Default::default();
        Self { graph, owns, walk, results, ends, origin, consistency, claims }
    }

    pub fn constraint(&mut self, id: ConstraintId, constraint: &Constraint) -> Result<(), Fault> {
        (self.origin, self.consistency) = (Some(id), constraint.consistency);
        check(&constraint.rule)?;
        let mut sums = self.operands(&constraint.operands)?;
        let is_plain = |sum: &Sum| sum.terms.last().is_none_or(|it| self.graph.is_var(it.1));
        match (&constraint.rule, &mut sums[..]) {
            (Rule::Holds(Test::Compare(_)) | Rule::Reified(Test::Compare(_), _), [sum, ..])
                if is_plain(sum) =>
            {
                self.state(constraint.rule.clone(), sums)
            }
            (Rule::Holds(test), [sum]) => {
                let literal = self.graph.test(test, take(sum));
                self.assert(literal);
            }
            (Rule::Reified(test, link), [sum, literal]) => {
                let holds = self.graph.test(test, take(sum));
                match link {
                    Link::Implies => self.clause(vec![negation(take(literal)), holds]),
                    Link::Iff => self.equate(holds.minus(literal)),
                }
            }
            (Rule::Defines, _) => self.state(Rule::Defines, sums),
            (rule, _) if rule.is_clause() => self.clause(sums),
            (rule, _) => {
                let views = Vec::from_iter(sums.into_iter().map(|sum| self.graph.view(sum)));
                self.state(rule.clone(), views);
            }
        }
        Ok(())
    }

    /// The next operands, each of which is claimed to have a value.
    pub fn operands(&mut self, operands: &[Expr]) -> Result<Vec<Sum>, Fault> {
        for place in self.results.len()..self.ends.pop().expect("operands that were announced") {
            let result = self.call(self.walk.calls[place], self.walk.uses[place])?;
            self.results.push(result);
        }
        let mut sums = Vec::with_capacity(operands.len());
        for operand in operands {
            let Partial { value, need } = self.sum(operand)?;
            need.into_iter().for_each(|need| self.assert(need));
            sums.push(value);
        }
        Ok(sums)
    }

    fn call(&mut self, call: &Call, uses: u32) -> Result<Option<Partial>, Fault> {
        match &call.function {
            Function::Sum if uses == 1 => return Ok(None),
            Function::Holds(nested) => check(nested.rule().0)?,
            Function::Lookup(items)
                if items.iter().any(|it| it.unsigned_abs() > Domain::MAX as u64) =>
            {
                return Err(Fault::Overflow);
            }
            _ => {}
        }
        let operands = call.operands.iter().map(|it| self.sum(it)).collect::<Result<_, _>>()?;
        let Partial { mut value, need } = self.graph.call(&call.function, operands);
        let fits = self.graph.range(&value).is_within(Domain::MIN, Domain::MAX);
        if value.terms.len() > MAX_COPIED_TERMS && fits {
            value = self.graph.view(value);
        }
        Ok(Some(Partial { value, need }))
    }

    fn sum(&mut self, expr: &Expr) -> Result<Partial, Fault> {
        let narrow = |it: i128| Some(it).filter(|it| it.unsigned_abs() <= i64::MAX as u128);
        let times = |a: i128, b: i128| a.checked_mul(b).and_then(narrow).ok_or(Fault::Overflow);
        let (mut terms, mut constant) = (SmallVec::with_capacity(expr.terms.len()), 0_i128);
        let mut shift = |factor: i128, number: i128| {
            let total = factor.checked_mul(number).and_then(|it| it.checked_add(constant));
            constant =
                total.filter(|it| it.unsigned_abs() < MAX_CONSTANT).ok_or(Fault::Overflow)?;
            Ok(())
        };
        let (mut needs, mut pending): (_, SmallVec<[_; 1]>) = (Vec::new(), smallvec![(1, expr)]);
        while let Some((outer, expr)) = pending.pop() {
            if expr.overflowed {
                return Err(Fault::Overflow);
            }
            shift(outer, expr.constant.into())?;
            for (own, atom) in &expr.terms {
                let factor = times(outer, (*own).into())?;
                match atom {
                    Atom::Var(var) if (self.owns)(*var) => terms.push((factor, Slot::from(*var))),
                    Atom::Var(_) => return Err(Fault::Foreign),
                    Atom::Call(call) => match &self.results[self.walk.place(call)] {
                        None => pending.push((factor, &call.operands[0])),
                        Some(Partial { value, need }) => {
                            shift(factor, value.constant)?;
                            for &(inner, slot) in &value.terms {
                                terms.push((times(factor, inner)?, slot));
                            }
                            needs.extend(need.iter().filter(|it| !self.is_known(it)).cloned());
                        }
                    },
                }
            }
        }
        let value = Sum::new(terms, constant);
        value.terms.iter().try_for_each(|term| narrow(term.0).map(drop)).ok_or(Fault::Overflow)?;
        Ok(Partial { value, need: (!needs.is_empty()).then(|| self.graph.all(needs)) })
    }

    /// Whether the statements so far say that a literal is true.
    fn is_known(&self, literal: &Sum) -> bool {
        let [(sign, slot)] = literal.terms[..] else { return false };
        self.claims.known.get(&slot).is_some_and(|known| known.0 == (sign > 0))
    }

    fn state(&mut self, rule: Rule, operands: impl Into<Box<[Sum]>>) {
        let statement = Statement::new(rule, operands, self.origin.into_iter().collect());
        self.claims.statements.push(Statement { consistency: self.consistency, ..statement });
    }

    fn equate(&mut self, sum: Sum) {
        self.state(Rule::Holds(Test::Compare(Relation::Equal)), [sum]);
    }

    fn assert(&mut self, literal: Sum) {
        let mut pending = vec![literal];
        while let Some(literal) = pending.pop() {
            let Some((node, is_negated)) = self.graph.truth_node(&literal) else {
                if literal != Sum::constant(1) {
                    self.equate(literal.plus_constant(-1));
                }
                continue;
            };
            let (function, operands) = (node.function.clone(), node.operands.clone());
            match self.claims.known.get(&literal.terms[0].1) {
                Some(&(truth, _)) if truth != is_negated => continue,
                Some(_) => {}
                None => {
                    _ = self.claims.known.insert(literal.terms[0].1, (!is_negated, self.origin))
                }
            }
            match function {
                Function::Any if is_negated => {
                    pending.extend(operands.into_iter().rev().map(negation))
                }
                Function::Any => self.disjunction(operands.into()),
                Function::Odd => self.state(crate::parity([false; 0], !is_negated).rule, operands),
                Function::Holds(nested) => {
                    let (rule, consistency) = nested.rule();
                    let outer = self.consistency;
                    self.consistency = if outer == Consistency::Auto { consistency } else { outer };
                    self.state(
                        if is_negated { rule.clone().negated() } else { rule.clone() },
                        operands,
                    );
                    self.consistency = outer;
                }
                _ => {
                    let (test, sum) = self.graph.as_test(&literal).expect("the one other truth");
                    self.state(Rule::Holds(test), [sum]);
                }
            }
        }
    }

    fn clause(&mut self, literals: Vec<Sum>) {
        let Some(open) = self.graph.clause(literals) else { return };
        if open.len() > 1 && open.iter().all(|literal| self.graph.is_var(literal.terms[0].1)) {
            return self.state(Rule::clause(), open);
        }
        let literal = self.graph.any(open);
        self.assert(literal);
    }

    /// What one literal implies needs no Boolean of its own, even if it is several things.
    fn disjunction(&mut self, literals: Vec<Sum>) {
        let conjuncts = |literal| {
            let (node, is_negated) = self.graph.truth_node(literal)?;
            (is_negated && node.function == Function::Any).then(|| node.operands.clone())
        };
        let (negated, other) = match &literals[..] {
            [a, b] => match (conjuncts(a), conjuncts(b)) {
                (Some(negated), None) => (negated, b),
                (None, Some(negated)) => (negated, a),
                _ => return self.state(Rule::clause(), literals),
            },
            _ => return self.state(Rule::clause(), literals),
        };
        for conjunct in negated.into_iter().map(negation) {
            if let Some(open) = self.graph.clause([other.clone(), conjunct]) {
                self.state(Rule::clause(), open);
            }
        }
    }
}

fn take(sum: &mut Sum) -> Sum {
    std::mem::replace(sum, Sum::constant(0))
}

fn check(rule: &Rule) -> Result<(), Fault> {
    match rule {
        Rule::Malformed { reason, .. } => Err(Fault::Malformed(reason.clone())),
        _ => Ok(()),
    }
}

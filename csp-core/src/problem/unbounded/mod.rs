//! Bounds for variables that were declared without any.
//!
//! This reasons with true infinities. Propagation from some huge range could not tell a bound of
//! the model from a trace of that range.

mod cases;
mod elimination;
mod probe;
mod reach;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::constraints::Rule;
use crate::constraints::arithmetic::{Interval as Span, Operation};
use crate::problem::graph::{Slot, Statement, Sum, range, room};
use crate::terms::{Lineage, Range, Relation, Test};
use crate::{Domain, IntVar, Model};
use cases::Cases;
use reach::Reach;

/// How often a finite bound may improve, so that bounds cannot chase each other round a loop.
const IMPROVEMENTS: u8 = 8;

/// How often inequalities are added up. The bounds from one round give the next better ones.
const ELIMINATIONS: usize = 3;

/// What a model's constraints tell of its variables without bounds. See [`Model::bounds`].
#[derive(Clone, Debug)]
pub struct Bounds {
    model: Lineage,
    domains: Vec<Domain>,
    reach: Reach,
}

impl Bounds {
    /// A domain that holds the variable's value in every solution. An end that still has no bound
    /// is at that of `i64`. `None` if the variable is another model's.
    pub fn get(&self, var: IntVar) -> Option<&Domain> {
        self.domains.get(var.index()).filter(|_| self.model.has(var))
    }

    /// How far from zero the variables that still lack a bound have to be searched: if the model
    /// has a solution, it has one in which they all lie within this magnitude. That stays true if
    /// you also compare some of them with numbers of magnitude up to `known`.
    ///
    /// `None` if no such magnitude is known within [`Domain::MAX`], as when two of them are
    /// multiplied.
    pub fn reach(&self, known: u64) -> Option<i64> {
        self.reach.given(known)
    }
}

impl Model {
    /// Infers bounds for the variables whose domains extend to `i64::MIN` or `i64::MAX`, which here
    /// stand for "no bound". Such a model does not compile: state it again with the result.
    ///
    /// ```
    /// use csp_core::{Domain, Model, times};
    ///
    /// let mut model = Model::new();
    /// let [side, area] = model.int_vars(i64::MIN..=i64::MAX);
    /// model.post(times(side, side, area));
    /// model.post(area.at_most(50));
    /// assert_eq!(model.bounds().get(side), Some(&Domain::from(-7..=7)));
    /// ```
    pub fn bounds(&self) -> Bounds {
        let model = self.lineage().clone();
        // Compilation will refuse a model that has no flat form.
        let Some((statements, declared)) = self.flat() else {
            return Bounds { model, domains: self.domains().to_vec(), reach: Reach::NONE };
        };
        let mut inference = Inference {
            is_empty: false,
            domains: declared.clone(),
            improvements: vec![0; declared.len()],
            watchers: vec![Vec::new(); declared.len()],
            pending: BTreeSet::new(),
        };
        let constraints = Vec::from_iter(&statements);
        // A Boolean that switches a condition on such a variable is worth fixing too.
        let mut is_watched: Vec<_> = declared.iter().map(is_open).collect();
        for constraint in constraints.iter().filter(|it| matches!(it.rule, Rule::Reified(..))) {
            if constraint.slots().any(|var| is_open(&declared[var.index()])) {
                constraint.operands[1].terms.iter().for_each(|it| is_watched[it.1.index()] = true);
            }
        }
        for (sum, _) in constraints.iter().filter_map(|it| it.comparison()) {
            if let [(_, one), (_, other)] = sum.terms[..]
                && declared[one.index()].len().max(declared[other.index()].len()) <= 2
            {
                let is_either = is_watched[one.index()] || is_watched[other.index()];
                (is_watched[one.index()], is_watched[other.index()]) = (is_either, is_either);
            }
        }
        let cases = Cases::find(&constraints, &declared);
        let scopes = constraints.iter().map(|it| Vec::from_iter(it.slots()));
        for (index, scope) in scopes.chain(cases.iter().map(|it| it.slots().collect())).enumerate()
        {
            let entry = (scope.len(), index);
            for var in scope.into_iter().filter(|var| is_watched[var.index()]) {
                inference.watchers[var.index()].push(entry);
                inference.pending.insert(entry);
            }
        }
        inference.settle(&constraints, &cases);
        for _ in 0..ELIMINATIONS {
            inference.eliminate(&constraints);
            if inference.pending.is_empty() {
                break;
            }
            inference.settle(&constraints, &cases);
        }
        let mut domains = inference.domains;
        if inference.is_empty || self.domains().iter().any(Domain::is_empty) {
            domains.fill(Domain::default());
        }
        let reach = Reach::of(&constraints, &domains);
        domains.truncate(self.domains().len());
        Bounds { model, reach, domains }
    }
}

fn span_of(domain: &Domain) -> Span {
    let ends = [domain.min().filter(|&it| it > i64::MIN), domain.max().filter(|&it| it < i64::MAX)];
    // An empty domain leaves no solution, so any answer is as good as another.
    if domain.is_empty() { [Some(0); 2] } else { ends.map(|end| end.map(i128::from)) }
}

fn is_open(domain: &Domain) -> bool {
    span_of(domain).contains(&None)
}

/// The function that a constraint states, with its arguments and result. A square is a power.
fn function_of(constraint: &Statement) -> Option<(Operation, [Sum; 3])> {
    let Rule::Global(global) = &constraint.rule else { return None };
    let function = global.function()?;
    let [x, y, z] = [0, 1, 2].map(|place| constraint.operands[place].clone());
    Some(match function {
        Operation::Times if x == y => (Operation::Pow, [x, Sum::constant(2), z]),
        _ => (function, [x, y, z]),
    })
}

struct Inference {
    /// Whether a variable would be left no value. Its domain stays as it was.
    is_empty: bool,
    domains: Vec<Domain>,
    improvements: Vec<u8>,
    /// For each variable that is worth narrowing, its constraints as entries for `pending`.
    watchers: Vec<Vec<(usize, usize)>>,
    /// The size and index of constraints to apply. Short ones go first, so long ones run seldom.
    pending: BTreeSet<(usize, usize)>,
}

impl Inference {
    fn settle(&mut self, constraints: &[&Statement], cases: &[Cases]) {
        while let Some((_, index)) = self.pending.pop_first() {
            match constraints.get(index) {
                Some(constraint) => self.apply(constraint),
                None => self.apply_cases(&cases[index - constraints.len()]),
            }
        }
    }

    fn apply(&mut self, constraint: &Statement) {
        if let Some((function, operands)) = function_of(constraint) {
            let spans = function.intervals(operands.each_ref().map(|it| self.span(it)));
            let spans = spans.unwrap_or([[Some(1), Some(0)]; 3]);
            return operands.iter().zip(spans).for_each(|(it, span)| self.confine(it, span));
        }
        let operands = || constraint.operands.iter();
        let operand = |place: usize| &constraint.operands[place];
        match &constraint.rule {
            Rule::Holds(test) => self.require(operand(0), test),
            Rule::Reified(test, _) if self.span(operand(1))[0] == Some(1) => {
                self.require(operand(0), test)
            }
            Rule::Defines => {
                self.confine(&operand(1).minus(operand(0)), [Some(0); 2]);
            }
            Rule::Global(global) => {
                let spans: Vec<_> = operands().map(|operand| self.span(operand)).collect();
                let spans = probe::narrow(global, &constraint.operands, &spans).unwrap_or_default();
                operands().zip(spans).for_each(|(operand, span)| self.confine(operand, span));
            }
            _ => {}
        }
    }

    fn span(&self, sum: &Sum) -> Span {
        let Range { min, max } = range(sum, &self.domains);
        [(min > Range::ALL.min).then_some(min), (max < Range::ALL.max).then_some(max)]
    }

    fn require(&mut self, sum: &Sum, test: &Test) {
        match test {
            Test::Compare(Relation::Equal) => self.confine(sum, [Some(0); 2]),
            Test::Compare(Relation::AtMost) => self.confine(sum, [None, Some(0)]),
            Test::Compare(Relation::Different) => {}
            _ => self.confine(sum, span_of(&test.allowed())),
        }
    }

    fn confine(&mut self, sum: &Sum, [min, max]: Span) {
        min.inspect(|&min| self.at_most_zero(&sum.clone().negated().plus_constant(min)));
        max.inspect(|&max| self.at_most_zero(&sum.clone().plus_constant(-max)));
    }

    fn at_most_zero(&mut self, sum: &Sum) {
        for (var, allowed) in room(sum, &self.domains, |it| !self.watchers[it.index()].is_empty()) {
            self.narrow(var, allowed);
        }
    }

    /// `allowed` is bounded on one side.
    fn narrow(&mut self, var: Slot, allowed: Range) {
        let is_upper = allowed.min == Range::ALL.min;
        let domain = &mut self.domains[var.index()];
        let improvements = &mut self.improvements[var.index()];
        let is_first = span_of(domain)[usize::from(is_upper)].is_none();
        let bound = if is_upper { allowed.max } else { allowed.min };
        if bound.abs() > Domain::MAX.into() || (*improvements >= IMPROVEMENTS && !is_first) {
            return;
        }
        let narrowed = domain.intersection(&allowed.into());
        if narrowed.is_empty() {
            self.is_empty = true;
        } else if narrowed != *domain {
            (*domain, *improvements) = (narrowed, *improvements + 1);
            self.pending.extend(&self.watchers[var.index()]);
        }
    }
}

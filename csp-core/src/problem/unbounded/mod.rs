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

use crate::constraints::arithmetic::{Interval as Span, Operation};
use crate::constraints::linear::floor_div;
use crate::constraints::{Constraint, Rule};
use crate::terms::{Lineage, Relation, Terms, Test};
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
        let count = self.domains().len();
        let mut inference = Inference {
            domains: self.domains().to_vec(),
            improvements: vec![0; count],
            watchers: vec![Vec::new(); count],
            pending: BTreeSet::new(),
        };
        // Compilation will refuse the others.
        let is_sound = |constraint: &&Constraint| {
            constraint.scope().all(|var| self.owns(var))
                && !constraint.operands.iter().any(|expr| expr.overflowed)
        };
        let constraints: Vec<_> = self.constraints().iter().filter(is_sound).collect();
        // A Boolean that switches a condition on such a variable is worth fixing too.
        let mut is_watched: Vec<_> = self.domains().iter().map(is_open).collect();
        for constraint in constraints.iter().filter(|it| matches!(it.rule, Rule::Reified(..))) {
            if constraint.scope().any(|var| is_open(&self.domains()[var.index()])) {
                constraint.operands[1].terms.iter().for_each(|it| is_watched[it.1.index()] = true);
            }
        }
        let cases = Cases::find(&constraints, self.domains());
        let scopes = constraints.iter().map(|it| Vec::from_iter(it.scope()));
        for (index, scope) in scopes.chain(cases.iter().map(|it| it.scope().collect())).enumerate()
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
        if domains.iter().any(Domain::is_empty) {
            domains.fill(Domain::default());
        }
        Bounds { model: self.lineage().clone(), reach: Reach::of(&constraints, &domains), domains }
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
fn function_of(constraint: &Constraint) -> Option<(Operation, [Terms<IntVar>; 3])> {
    let Rule::Global(global) = &constraint.rule else { return None };
    let function = global.function()?;
    let [x, y, z] = [0, 1, 2].map(|place| Terms::of(&constraint.operands[place]));
    Some(match function {
        Operation::Times if (&x.terms, x.constant) == (&y.terms, y.constant) => {
            (Operation::Pow, [x, Terms::of(&2.into()), z])
        }
        _ => (function, [x, y, z]),
    })
}

struct Inference {
    domains: Vec<Domain>,
    improvements: Vec<u8>,
    /// For each variable that is worth narrowing, its constraints as entries for `pending`.
    watchers: Vec<Vec<(usize, usize)>>,
    /// The size and index of constraints to apply. Short ones go first, so long ones run seldom.
    pending: BTreeSet<(usize, usize)>,
}

impl Inference {
    fn settle(&mut self, constraints: &[&Constraint], cases: &[Cases]) {
        while let Some((_, index)) = self.pending.pop_first() {
            match constraints.get(index) {
                Some(constraint) => self.apply(constraint),
                None => self.apply_cases(&cases[index - constraints.len()]),
            }
        }
    }

    fn apply(&mut self, constraint: &Constraint) {
        if let Some((function, operands)) = function_of(constraint) {
            let spans = function.intervals(operands.each_ref().map(|it| self.span(it)));
            let spans = spans.unwrap_or([[Some(1), Some(0)]; 3]);
            return operands.iter().zip(spans).for_each(|(it, span)| self.confine(it, span));
        }
        let operands = || constraint.operands.iter().map(Terms::of);
        let operand = |place: usize| Terms::of(&constraint.operands[place]);
        match &constraint.rule {
            Rule::Holds(test) => self.require(&operand(0), test),
            Rule::Reified(test, _) if self.span(&operand(1))[0] == Some(1) => {
                self.require(&operand(0), test)
            }
            Rule::Defines => {
                Terms::of_comparison(constraint).inspect(|it| self.confine(&it.0, [Some(0); 2]));
            }
            Rule::Global(global) => {
                let spans: Vec<_> = operands().map(|operand| self.span(&operand)).collect();
                let spans = probe::narrow(global, &constraint.operands, &spans).unwrap_or_default();
                operands().zip(spans).for_each(|(operand, span)| self.confine(&operand, span));
            }
            _ => {}
        }
    }

    /// The least value of `coefficient · var`.
    fn least(&self, coefficient: i128, var: IntVar) -> Option<i128> {
        span_of(&self.domains[var.index()])[usize::from(coefficient < 0)]?.checked_mul(coefficient)
    }

    fn span(&self, sum: &Terms<IntVar>) -> Span {
        [1, -1].map(|sign| {
            let add = |total: i128, &(coefficient, var): &(i128, _)| {
                total.checked_add(self.least(sign * coefficient, var)?.checked_mul(sign)?)
            };
            sum.terms.iter().try_fold(sum.constant, add)
        })
    }

    fn require(&mut self, sum: &Terms<IntVar>, test: &Test) {
        match test {
            Test::Compare(Relation::Equal) => self.confine(sum, [Some(0); 2]),
            Test::Compare(Relation::AtMost) => self.confine(sum, [None, Some(0)]),
            Test::Compare(Relation::Different) => {}
            Test::In(set) => self.confine(sum, span_of(set)),
        }
    }

    fn confine(&mut self, sum: &Terms<IntVar>, [min, max]: Span) {
        min.and_then(|min| self.at_most(sum, -1, -min));
        max.and_then(|max| self.at_most(sum, 1, max));
    }

    /// Applies `sign · sum ≤ limit`. A term is bounded if all the others have a least value.
    fn at_most(&mut self, sum: &Terms<IntVar>, sign: i128, limit: i128) -> Option<()> {
        let leasts: Vec<_> = sum.terms.iter().map(|it| self.least(sign * it.0, it.1)).collect();
        let infinite = leasts.iter().filter(|least| least.is_none()).count();
        let slack = limit - sign * sum.constant;
        let slack = leasts.iter().flatten().try_fold(slack, |rest, &it| rest.checked_sub(it))?;
        for (&(coefficient, var), least) in sum.terms.iter().zip(leasts) {
            if infinite == usize::from(least.is_none()) {
                let room = floor_div(slack.checked_add(least.unwrap_or(0))?, coefficient.abs());
                self.narrow(var, sign * coefficient > 0, room);
            }
        }
        Some(())
    }

    /// Applies `var ≤ room` if `is_upper`, and else `-var ≤ room`.
    fn narrow(&mut self, var: IntVar, is_upper: bool, room: i128) {
        let (domain, watchers) = (&mut self.domains[var.index()], &self.watchers[var.index()]);
        let improvements = &mut self.improvements[var.index()];
        let is_first = span_of(domain)[usize::from(is_upper)].is_none();
        let fits = room.unsigned_abs() <= Domain::MAX as u128;
        if watchers.is_empty() || !fits || (*improvements >= IMPROVEMENTS && !is_first) {
            return;
        }
        let room = room as i64;
        let allowed = if is_upper { i64::MIN..=room } else { -room..=i64::MAX };
        let narrowed = domain.intersection(&allowed.into());
        if narrowed != *domain {
            (*domain, *improvements) = (narrowed, *improvements + 1);
            self.pending.extend(watchers);
        }
    }
}

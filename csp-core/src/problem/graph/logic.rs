//! Makes literals, each in one form however it was spelled.

use super::{Graph, Node, Slot, Sum};
use crate::Domain;
use crate::constraints::linear::{ceil_div, floor_div, gcd};
use crate::terms::{Function, Map, Nested, Range, Relation, Sorting, Terms, Test};

/// Each test of a variable reads its domain, so a more ragged one is taken by its bounds.
const MAX_RANGES: usize = 256;

pub(crate) fn negation(literal: Sum) -> Sum {
    literal.negated().plus_constant(1)
}

fn truth(holds: bool) -> Sum {
    Sum::constant(holds.into())
}

fn unless(is_negated: bool, literal: Sum) -> Sum {
    if is_negated { negation(literal) } else { literal }
}

impl Graph {
    /// The literal that a sum passes a test.
    pub fn test(&mut self, test: &Test, sum: Sum) -> Sum {
        if *test == Test::True {
            return sum;
        }
        let sum = self.gathered(sum);
        let range = self.range(&sum);
        if let Some(verdict) = test.verdict(range) {
            return truth(verdict);
        }
        if let [(_, slot)] = sum.terms[..]
            && self.is_var(slot)
            && let Some(allowed) = allowed_by(&sum, test, self.domain(slot))
        {
            return self.membership(slot, &allowed);
        }
        if let Some(literal) =
            self.as_membership(&Function::Test(test.clone()), std::slice::from_ref(&sum))
        {
            return literal;
        }
        if let [(_, slot)] = sum.terms[..]
            && let Some(allowed) = allowed_by(&sum, test, self.domain(slot))
        {
            return self
                .as_zero_test(slot, &allowed)
                .unwrap_or_else(|| self.membership(slot, &allowed));
        }
        if let Some(literal) = self.as_junction(test, &sum, range) {
            return literal;
        }
        match test {
            Test::Compare(relation) => self.comparison(sum, *relation),
            _ => match comparison_for(&test.allowed(), &range.into(), &sum) {
                Some((relation, sum)) => self.comparison(sum, relation),
                None => {
                    let view = self.view(sum);
                    let slot = view.terms.first().map(|term| term.1);
                    match slot.and_then(|it| Some((it, allowed_by(&view, test, self.domain(it))?)))
                    {
                        Some((slot, allowed)) => self.membership(slot, &allowed),
                        None => self.add(Function::Test(test.clone()), [view]),
                    }
                }
            },
        }
    }

    /// For a magnitude, if all that matters is whether it is 0.
    fn as_zero_test(&mut self, slot: Slot, allowed: &Domain) -> Option<Sum> {
        let inner =
            self.node(slot).filter(|node| node.function == Function::Abs)?.operands[0].clone();
        let (domain, is_zero) = (self.domain(slot), allowed.contains(0));
        let apart = if is_zero { domain.intersection(allowed) } else { domain.difference(allowed) };
        (apart.value() == Some(0)).then_some(())?;
        let sum = match (inner.terms.first().and_then(|term| self.node(term.1)), &inner.terms[..]) {
            (Some(Node { function: Function::Sum, operands }), &[(_, node)]) => {
                inner.substituted(&Map::from_iter([(node, operands[0].clone())]))?
            }
            _ => inner,
        };
        // Another magnitude would lead ever deeper.
        sum.terms.iter().all(|term| self.is_var(term.1)).then_some(())?;
        Some(unless(!is_zero, self.test(&Test::Compare(Relation::Equal), sum)))
    }

    /// For a sum of literals, if the test only asks whether all are true, or whether none is.
    fn as_junction(&mut self, test: &Test, sum: &Sum, Range { min, max }: Range) -> Option<Sum> {
        let is_unit =
            |&(sign, slot): &(i128, Slot)| sign.abs() == 1 && self.domain(slot).bounds() == (0, 1);
        sum.terms.iter().all(is_unit).then_some(())?;
        let is_apart = |end, rest| test.verdict(rest) == Some(!test.passes(end));
        let ends = [(max, Range::new(min, max - 1)), (min, Range::new(min + 1, max))];
        let (end, _) = ends.into_iter().find(|&(end, rest)| is_apart(end, rest))?;
        let at_end = |&(sign, slot): &(i128, Slot)| unless((sign < 0) == (end == max), slot.into());
        let all = self.all(sum.terms.iter().map(at_end));
        Some(unless(!test.passes(end), all))
    }

    /// Its node is an equation or an inequality, in lowest terms and with the first one positive.
    fn comparison(&mut self, mut sum: Sum, relation: Relation) -> Sum {
        let divisor = sum.terms.iter().fold(0, |it, term| gcd(it, term.0.unsigned_abs() as i64));
        let divisor = i128::from(divisor.max(1));
        if relation != Relation::AtMost && sum.constant % divisor != 0 {
            return truth(relation == Relation::Different);
        }
        sum.terms.iter_mut().for_each(|term| term.0 /= divisor);
        sum.constant = ceil_div(sum.constant, divisor);
        let is_reversed = sum.terms.first().is_some_and(|term| term.0 < 0);
        let (is_negated, relation, sum) = match relation {
            Relation::AtMost => (is_reversed, relation, unless(is_reversed, sum)),
            _ => {
                let sum = if is_reversed { sum.negated() } else { sum };
                (relation == Relation::Different, Relation::Equal, sum)
            }
        };
        unless(is_negated, self.add(Function::Test(Test::Compare(relation)), [sum]))
    }

    /// Its node has the smaller of the two sets that it parts the domain into.
    pub(super) fn membership(&mut self, slot: Slot, allowed: &Domain) -> Sum {
        let (domain, hull) = (self.domain(slot), Domain::from(Range::from(self.domain(slot))));
        let domain = if domain.ranges().nth(MAX_RANGES).is_some() { &hull } else { domain };
        let (kept, lost) = (domain.intersection(allowed), domain.difference(allowed));
        if kept.is_empty() || lost.is_empty() {
            return truth(lost.is_empty());
        }
        let (min, max) = domain.bounds();
        if max.abs_diff(min) == 1 {
            return unless(kept.contains(min), Sum::from(slot).plus_constant(-i128::from(min)));
        }
        let is_negated = (lost.len(), kept.min()) < (kept.len(), lost.min());
        let set = if is_negated { lost } else { kept };
        unless(is_negated, self.add(Function::Test(Test::In(set)), [slot.into()]))
    }

    /// The node of a literal that has one and is a truth value, and whether it is negated.
    pub fn truth_node(&self, literal: &Sum) -> Option<(&Node, bool)> {
        let [(sign, slot)] = literal.terms[..] else { return None };
        self.node(slot).filter(|node| node.function.is_truth()).map(|node| (node, sign < 0))
    }

    /// A literal that is a test, as the plainest test of a sum that says the same.
    pub fn as_test(&self, literal: &Sum) -> Option<(Test, Sum)> {
        let (node, is_negated) = self.truth_node(literal)?;
        let (Function::Test(test), [sum]) = (&node.function, &node.operands[..]) else {
            return None;
        };
        let (relation, sum) = match (test, &sum.terms[..]) {
            (Test::Compare(relation), _) => (*relation, sum.clone()),
            (_, terms) => {
                let set = test.allowed();
                let is_plain = matches!((terms, sum.constant), ([(1, _)], 0));
                let simple = is_plain.then(|| comparison_for(&set, self.domain(terms[0].1), sum));
                let Some(comparison) = simple.flatten() else {
                    let set = if is_negated { set.complement() } else { set };
                    return Some((Test::In(set), sum.clone()));
                };
                comparison
            }
        };
        let (relation, sum) = match (relation, is_negated) {
            (_, false) => (relation, sum),
            (Relation::Equal, _) => (Relation::Different, sum),
            (Relation::Different, _) => (Relation::Equal, sum),
            (Relation::AtMost, _) => (relation, negation(sum)),
        };
        Some((Test::Compare(relation), sum))
    }

    /// The open literals of a clause, each once and in order, unless it is sure to hold.
    pub fn clause(&self, literals: impl IntoIterator<Item = Sum>) -> Option<Vec<Sum>> {
        let literals = literals.into_iter();
        let mut open = Vec::with_capacity(literals.size_hint().0);
        for literal in literals {
            match self.value(&literal) {
                Some(0) => {}
                Some(_) => return None,
                None => open.push(literal),
            }
        }
        open.order_by_key(|literal| (literal.terms[0].1, literal.terms[0].0));
        open.dedup();
        open.windows(2).all(|pair| pair[0].terms[0].1 != pair[1].terms[0].1).then_some(open)
    }

    pub fn any(&mut self, literals: impl IntoIterator<Item = Sum>) -> Sum {
        let Some(mut open) = self.clause(literals) else { return truth(true) };
        if open.len() <= 1 {
            return open.pop().unwrap_or(truth(false));
        }
        self.as_membership(&Function::Any, &open).unwrap_or_else(|| self.add(Function::Any, open))
    }

    pub fn all(&mut self, literals: impl IntoIterator<Item = Sum>) -> Sum {
        negation(self.any(literals.into_iter().map(negation)))
    }

    /// The literal that an odd number of these are true.
    pub fn odd(&mut self, literals: impl IntoIterator<Item = Sum>) -> Sum {
        let (mut is_negated, mut open) = (false, Vec::new());
        for literal in literals {
            let value = self.value(&literal);
            let is_flipped = value.map_or_else(|| literal.terms[0].0 < 0, |value| value == 1);
            is_negated ^= is_flipped;
            open.extend(value.is_none().then(|| unless(is_flipped, literal)));
        }
        open.order_by_key(|literal| literal.terms[0].1);
        let uneven = open.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1);
        let open = Vec::from_iter(uneven.map(|equal| equal[0].clone()));
        let literal = match &open[..] {
            [] => truth(false),
            [only] => only.clone(),
            [a, b] => self.test(&Test::Compare(Relation::Different), a.minus(b)),
            _ => self.add(Function::Odd, open),
        };
        unless(is_negated, literal)
    }

    /// The literal that a global constraint holds.
    pub fn holds(&mut self, nested: Nested, operands: Vec<Sum>) -> Sum {
        let views = Vec::from_iter(operands.into_iter().map(|operand| self.view(operand)));
        let function = Function::Holds(nested);
        self.as_membership(&function, &views).unwrap_or_else(|| self.add(function, views))
    }
}

/// The comparison with 0 that says that a sum with this domain is in a set, if one does.
fn comparison_for(set: &Domain, domain: &Domain, sum: &Sum) -> Option<(Relation, Sum)> {
    let from = |value: i64| sum.clone().plus_constant(-i128::from(value));
    let is_finite = |value: &i64| (Domain::MIN..=Domain::MAX).contains(value);
    if let Some(value) = set.value().filter(is_finite) {
        return Some((Relation::Equal, from(value)));
    }
    let (kept, lost) = (domain.intersection(set), domain.difference(set));
    match (kept.min().zip(kept.max())?, lost.min().zip(lost.max())?) {
        ((min, max), _) if min == max && is_finite(&min) => Some((Relation::Equal, from(min))),
        (_, (min, max)) if min == max && is_finite(&min) => Some((Relation::Different, from(min))),
        ((_, max), (min, _)) if max < min && is_finite(&max) => Some((Relation::AtMost, from(max))),
        ((min, _), (_, max)) if max < min && is_finite(&min) => {
            Some((Relation::AtMost, from(min).negated()))
        }
        _ => None,
    }
}

/// If a sum has one term, whose variable has this domain: the values of that which pass the test.
/// There is no answer if those without bounds would be parted beyond the range of a variable.
pub(crate) fn allowed_by<V>(sum: &Terms<V>, test: &Test, domain: &Domain) -> Option<Domain> {
    let [(factor, _)] = sum.terms[..] else { return None };
    let is_open = !Range::from(domain).is_within(Domain::MIN, Domain::MAX);
    let clipped = |bound: Option<i128>, end: i64| {
        let Some(bound) = bound else { return Some(end) };
        let clamped = bound.clamp(i128::from(Domain::MIN) - 1, i128::from(Domain::MAX) + 1);
        (!is_open || bound.abs() <= Domain::MAX.into()).then_some(clamped as i64)
    };
    let solved = |range: std::ops::RangeInclusive<i64>| {
        let shifted = |end: i64, infinity: i64| {
            (end != infinity).then(|| (i128::from(end) - sum.constant) * factor.signum())
        };
        let (low, high) = (shifted(*range.start(), i64::MIN), shifted(*range.end(), i64::MAX));
        let (low, high) = if factor < 0 { (high, low) } else { (low, high) };
        let low = clipped(low.map(|it| ceil_div(it, factor.abs())), i64::MIN)?;
        Some(low..=clipped(high.map(|it| floor_div(it, factor.abs())), i64::MAX)?)
    };
    Some(Domain::from_ranges(test.allowed().ranges().map(solved).collect::<Option<Vec<_>>>()?))
}

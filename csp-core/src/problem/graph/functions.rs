//! Makes the nodes of numbers, each in one form however it was spelled.

use super::{Graph, Node, Slot, Sum};
use crate::Domain;
use crate::terms::{Function, Map, Range, Relation, Sorting, Test};

/// A count of one value among so few items is the sum of their tests, which may be a clause.
const MAX_COUNTED_APART: usize = 5;

/// A number that may have no value.
#[derive(Clone)]
pub(crate) struct Partial {
    /// Where it has none, this is some stand-in.
    pub value: Sum,
    /// The literal that it has one, unless it always has.
    pub need: Option<Sum>,
}

impl From<Sum> for Partial {
    fn from(value: Sum) -> Self {
        Self { value, need: None }
    }
}

impl Graph {
    /// A view that equals the sum, and lies within the range of a variable or is a bare node.
    pub fn view(&mut self, sum: Sum) -> Sum {
        let fits = |range: Range| range.is_within(Domain::MIN, Domain::MAX);
        if matches!((&sum.terms[..], sum.constant), ([(1, _)], 0)) {
            return sum;
        }
        let sum = self.gathered(sum);
        let range = self.range(&sum);
        if !fits(range) {
            return self.add(Function::Sum, [sum]);
        }
        if matches!(sum.terms[..], [] | [(1 | -1, _)]) {
            return sum;
        }
        let constant = sum.constant * i128::from(fits(range.plus(Range::of(-sum.constant))));
        let (is_negated, bare) = upright(sum.plus_constant(-constant));
        let slot = self.add(Function::Sum, [bare]);
        if is_negated { slot.negated() } else { slot }.plus_constant(constant)
    }

    /// The sum as a view of a node that there already is.
    pub fn find_view(&self, sum: &Sum) -> Option<Sum> {
        let (is_negated, bare) = upright(Sum { constant: 0, ..sum.clone() });
        let slot =
            Sum::from(self.find(&Node { function: Function::Sum, operands: [bare].into() })?);
        Some(if is_negated { slot.negated() } else { slot }.plus_constant(sum.constant))
    }

    /// A node with other sums in the place of some slots, unless that overflows. They must have
    /// values that those slots can take.
    pub fn copy(&mut self, slot: Slot, copies: &Map<Slot, Sum>) -> Option<Sum> {
        let operands = self.node(slot)?.operands.iter().map(|it| it.substituted(copies));
        self.with_operands(slot, operands.collect::<Option<_>>()?)
    }

    /// A node with other operands, which have only values that its own can take.
    pub fn with_operands(&mut self, slot: Slot, operands: Vec<Sum>) -> Option<Sum> {
        let function = self.node(slot)?.function.clone();
        let copy = self.call(&function, operands.into_iter().map(Partial::from).collect()).value;
        Some(self.standing_for(slot, copy))
    }

    /// A sum that has only values of a slot, in a form that can take its place. The slot may stand
    /// as a literal, where the sum's bounds are looser than its values.
    pub fn standing_for(&mut self, slot: Slot, sum: Sum) -> Sum {
        let is_loose = self.domain(slot).bounds() == (0, 1) && !self.is_literal(&sum);
        if is_loose { self.differs(&sum, 0) } else { sum }
    }

    fn is_literal(&self, sum: &Sum) -> bool {
        matches!(sum.terms[..], [] | [(1 | -1, _)]) && self.range(sum).is_within(0, 1)
    }

    /// Any function, of operands that may have no value.
    pub fn call(&mut self, function: &Function, operands: Vec<Partial>) -> Partial {
        let mut needs = Vec::new();
        let mut values = Vec::with_capacity(operands.len());
        for (place, Partial { value, need }) in (0..).zip(operands) {
            needs.extend(need.map(|need| match (function, values.first()) {
                // Only the item that is chosen needs a value.
                (Function::Element, Some(index)) => {
                    let is_other = self.differs(index, place - 1);
                    self.any([is_other, need])
                }
                _ => need,
            }));
            values.push(value);
        }
        let value = self.total(function, values, &mut needs);
        let need = (!needs.is_empty()).then(|| self.all(needs));
        match need.filter(|need| *need != Sum::constant(1)) {
            Some(need) if function.is_truth() => self.all([value, need]).into(),
            need => Partial { value, need },
        }
    }

    fn differs(&mut self, sum: &Sum, value: i128) -> Sum {
        self.test(&Test::Compare(Relation::Different), sum.clone().plus_constant(-value))
    }

    fn is_negative(&mut self, sum: &Sum) -> Sum {
        self.test(&Test::Compare(Relation::AtMost), sum.clone().plus_constant(1))
    }

    /// The function where the `needs` that it adds are true, and some number elsewhere.
    fn total(&mut self, function: &Function, mut operands: Vec<Sum>, needs: &mut Vec<Sum>) -> Sum {
        // A number that must not be 0 is 1 in its place.
        let mut lifted = |sum: &Sum, need: Sum| {
            let lifted = sum.minus(&need).plus_constant(1);
            needs.push(need);
            lifted
        };
        match function {
            Function::Sum => return operands.swap_remove(0),
            Function::Provided => {
                needs.extend(operands.pop());
                return operands.swap_remove(0);
            }
            Function::Test(test) => return self.test(test, operands.swap_remove(0)),
            Function::All => return self.all(operands),
            Function::Any => return self.any(operands),
            Function::Odd => return self.odd(operands),
            Function::Holds(nested) => return self.holds(nested.clone(), operands),
            Function::Div | Function::Rem | Function::DivFloor | Function::RemFloor => {
                let need = self.differs(&operands[1], 0);
                operands[1] = lifted(&operands[1], need);
            }
            Function::Pow if self.range(&operands[1]).min < 0 => {
                let ways = [
                    self.differs(&operands[0], 0),
                    super::negation(self.is_negative(&operands[1])),
                ];
                let need = self.any(ways);
                operands[0] = lifted(&operands[0], need);
            }
            Function::Element | Function::Lookup(_) => {
                let length = match function {
                    Function::Lookup(items) => items.len(),
                    _ => operands.len() - 1,
                };
                let need = self.test(&Test::In((0..length as i64).into()), operands[0].clone());
                needs.push(need.clone());
                if length == 0 {
                    return Sum::constant(0);
                }
                operands[0] = self.apply(Function::Times, vec![need, operands[0].clone()]);
            }
            _ => {}
        }
        match function {
            Function::DivFloor | Function::RemFloor => self.rounded_down(function, operands),
            _ => self.apply(function.clone(), operands),
        }
    }

    /// Rounding down differs from rounding towards zero where the remainder is against the
    /// divisor's sign.
    fn rounded_down(&mut self, function: &Function, operands: Vec<Sum>) -> Sum {
        let (rest, divisor) = (self.apply(Function::Rem, operands.clone()), operands[1].clone());
        let ways = [(&rest, &divisor), (&divisor, &rest)].map(|(below, above)| {
            let signs = [self.is_negative(below), self.is_negative(&above.clone().negated())];
            self.all(signs)
        });
        let differs = self.any(ways);
        if *function == Function::DivFloor {
            self.apply(Function::Div, operands).minus(&differs)
        } else {
            Sum::total([&rest, &self.apply(Function::Times, vec![differs, divisor])])
        }
    }

    /// A function of numbers that has a value for all that its operands can be.
    pub(super) fn apply(&mut self, function: Function, mut operands: Vec<Sum>) -> Sum {
        let value = |place: usize| operands.get(place).and_then(|it| self.value(it));
        let numbers: Option<Vec<_>> = operands.iter().map(|it| self.value(it)).collect();
        if let Some(Ok(value)) = numbers.map(|numbers| function.apply(&numbers))
            && i64::try_from(value).is_ok()
        {
            return Sum::constant(value);
        }
        let product = |factor: usize| operands[1 - factor].scaled(value(factor)?);
        if let Some(sum) =
            (function == Function::Times).then(|| product(0).or(product(1))).flatten()
        {
            return sum;
        }
        let is_literal = |it: &Sum| self.is_literal(it);
        match (&function, value(0), value(1)) {
            (Function::Pow | Function::Div, _, Some(1)) => return operands.swap_remove(0),
            (Function::Pow, _, Some(2)) => {
                return self.apply(Function::Times, vec![operands.swap_remove(0); 2]);
            }
            (Function::Count, Some(value), _) if operands.len() <= 1 + MAX_COUNTED_APART => {
                let equal = Test::Compare(Relation::Equal);
                let tests =
                    operands.drain(1..).map(|item| self.test(&equal, item.plus_constant(-value)));
                return Sum::total(&Vec::from_iter(tests));
            }
            (Function::Element, Some(index), _) => return operands.swap_remove(index as usize + 1),
            (Function::Times | Function::Min, ..) if operands.iter().all(is_literal) => {
                return self.all(operands);
            }
            (Function::Max, ..) if operands.iter().all(is_literal) => return self.any(operands),
            (Function::Abs, ..) => {
                let (range, operand) = (self.range(&operands[0]), operands.swap_remove(0));
                match (range.min >= 0, range.max <= 0) {
                    (true, _) => return operand,
                    (_, true) => return operand.negated(),
                    _ => operands.push(upright(operand).1),
                }
            }
            _ => {}
        }
        let mut views = Vec::from_iter(operands.into_iter().map(|operand| self.view(operand)));
        if matches!(function, Function::Times | Function::Min | Function::Max) {
            views.order_by_key(|it| (it.terms.first().map(|it| (it.1, it.0)), it.constant));
        }
        if matches!(function, Function::Min | Function::Max) {
            views.dedup();
            if views.len() == 1 {
                return views.swap_remove(0);
            }
        }
        self.add(function, views)
    }
}

/// Whether the first coefficient was negative, and the sum or its negative so that it is not.
fn upright(sum: Sum) -> (bool, Sum) {
    if sum.terms.first().is_some_and(|term| term.0 < 0) {
        (true, sum.negated())
    } else {
        (false, sum)
    }
}

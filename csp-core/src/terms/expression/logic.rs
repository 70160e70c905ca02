//! Conditions joined into one.

use std::ops::{BitAnd, BitOr, BitXor};
use std::sync::Arc;

use super::{Atom, Condition, Expr, Function};
use crate::terms::BoolVar;

/// The condition that every one of `conditions` holds.
pub fn all_of(conditions: impl IntoIterator<Item = impl Into<Condition>>) -> Condition {
    Condition::joined(Function::All, conditions)
}

/// The condition that at least one of `conditions` holds.
///
/// ```
/// use csp_core::{Model, any_of};
///
/// let mut model = Model::new();
/// let dice: [_; 3] = model.int_vars(1..=6);
/// model.post(any_of(dice.map(|die| die.equals(6))));
/// assert_eq!(model.compile()?.solutions().count(), 91);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn any_of(conditions: impl IntoIterator<Item = impl Into<Condition>>) -> Condition {
    Condition::joined(Function::Any, conditions)
}

impl Condition {
    /// The condition that this is false or `consequence` is true.
    pub fn implies(self, consequence: impl Into<Self>) -> Self {
        !self | consequence
    }

    /// The condition that both are true or both are false.
    pub fn iff(self, other: impl Into<Self>) -> Self {
        Expr::from(self).equals(other.into())
    }

    pub(crate) fn joined(
        function: Function,
        members: impl IntoIterator<Item = impl Into<Self>>,
    ) -> Self {
        let members = members.into_iter().map(|member| Expr::from(member.into()));
        Self::of_truth(Expr::call(function, Vec::from_iter(members)))
    }

    /// The operands, if it is just this function of them, and nothing else shares it.
    pub(crate) fn members(&mut self, function: &Function) -> Option<&mut Vec<Expr>> {
        self.expr.as_atom().filter(|_| self.test == super::Test::True)?;
        let Atom::Call(call) = &mut self.expr.terms[0].1 else { return None };
        Arc::get_mut(call).filter(|call| call.function == *function).map(|call| &mut call.operands)
    }

    /// Keeps `a | b | c` one flat list, unless something else shares `a | b`.
    pub(crate) fn join(mut self, function: Function, other: Self) -> Self {
        let Some(members) = self.members(&function) else {
            return Self::joined(function, [self, other]);
        };
        members.push(other.into());
        self
    }
}

macro_rules! junction {
    ($name:ident, $method:ident, $function:ident, $($operand:ty),*) => {$(
        impl<T: Into<Condition>> $name<T> for $operand {
            type Output = Condition;

            fn $method(self, other: T) -> Condition {
                Condition::from(self).join(Function::$function, other.into())
            }
        }
    )*};
}

junction!(BitAnd, bitand, All, Condition, &Condition, BoolVar);
junction!(BitOr, bitor, Any, Condition, &Condition, BoolVar);
junction!(BitXor, bitxor, Odd, Condition, &Condition, BoolVar);

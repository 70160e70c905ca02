//! Functions of two numbers in the linear relaxation.

use super::Operation;
use crate::constraints::{Affine, Column, Relaxer};
use crate::kernel::{Literal, View};
use crate::terms::Relation;

pub(super) fn relax(operation: Operation, [x, y, z]: [View; 3], relaxer: &mut dyn Relaxer) {
    let [xs, ys] = [x, y].map(|view| relaxer.bounds(view));
    if let Operation::Times = operation {
        // McCormick's rows: x's distance from an end times y's from an end has a known sign.
        for (a, b, sign) in [(xs.0, ys.0, -1), (xs.1, ys.1, -1), (xs.0, ys.1, 1), (xs.1, ys.0, 1)] {
            let product =
                Affine::number(i128::from(a) * i128::from(b)).plus(1, z).plus(-b, x).plus(-a, y);
            relaxer.require(Affine::default().plus(sign, product), Relation::AtMost);
        }
    } else if matches!(operation, Operation::Div) && ys.0 == ys.1 && ys.0 > 0 && xs.0 >= 0 {
        let remainder = Affine::from(x).plus(-ys.0, z);
        relaxer.at_most(Affine::default(), remainder.clone());
        relaxer.at_most(remainder, Affine::number(ys.0 - 1));
    }
    // A function of one variable has a case for each value.
    let is_unary = x.var == y.var || ys.0 == ys.1;
    if is_unary && let Some(values) = relaxer.afforded_values(x, 1) {
        let other = |value| if ys.0 == ys.1 { ys.0 } else { y.outer(x.inner(value)) };
        let case =
            |it| Some((Column::Test(Literal::equal(x, it)), operation.apply(it, other(it))?));
        relaxer.choice(z, &Vec::from_iter(values.into_iter().filter_map(case)));
    }
}

//! Random models of all-differents and sums, around a planted solution.

use fastrand::Rng;

use crate::{Expr, IntVar, Model, all_different, sum};

/// Some rows of a Latin square, with further houses, givens, cages, arrows and aliases.
pub(crate) fn caged(rows: usize, side: usize, rng: &mut Rng) -> Model {
    let (mut model, least) = (Model::new(), rng.i64(-2..=2));
    let mut digits = Vec::from_iter(least..least + side as i64);
    rng.shuffle(&mut digits);
    let cell = |at: usize| (model.int_var(&digits[..]), digits[(at + at / side) % side]);
    let mut cells = Vec::<(IntVar, i64)>::from_iter((0..rows * side).map(cell));
    for row in cells.chunks(side) {
        model.post(all_different(row.iter().map(|it| it.0)));
    }
    for column in 0..side {
        model.post(all_different(cells[column..].iter().step_by(side).map(|it| it.0)));
    }
    for _ in 0..rng.u32(..3) {
        rng.shuffle(&mut cells);
        let has = |digit: &i64| cells.iter().find(|it| it.1 == *digit).map(|it| it.0);
        model.post(all_different(digits[rng.usize(..4) / 3..].iter().filter_map(has)));
    }
    for _ in 0..rng.usize(1..=rows + 1) {
        rng.shuffle(&mut cells);
        if rng.u32(..3) == 0 {
            // The first cells then share a row.
            let row = rng.usize(..rows);
            cells.sort_by_key(|it| it.0.index() / side != row);
        }
        let mut terms = Vec::from_iter(
            cells[..rng.usize(1..=side + 1)].iter().map(|it| (Expr::from(it.0), it.1)),
        );
        if rng.u32(..3) == 0 {
            terms[0] = (-terms[0].0.clone(), -terms[0].1);
        }
        let total = terms.iter().map(|it| it.1).sum::<i64>() + rng.i64(0..10) / 9;
        model.post(sum(terms.into_iter().map(|it| it.0)).equals(total));
    }
    model
}

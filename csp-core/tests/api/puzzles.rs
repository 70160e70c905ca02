//! Models whose answers are published, for tests that need more than brute force can give.

use csp_core::{IntVar, Model, Problem, all_different};

/// The number of ways to place 0, 1, 2, … queens (OEIS A000170).
pub const QUEENS: [u64; 11] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724];

pub fn queens(size: usize) -> (Problem, Vec<IntVar>) {
    let mut model = Model::new();
    let queens = model.int_var_vec(size, 0..size as i64);
    for slope in [0, 1, -1] {
        model.post(all_different((0..).zip(&queens).map(|(row, queen)| queen + slope * row)));
    }
    (model.compile().unwrap(), queens)
}

/// One pigeon more than holes. Only a search of astronomical length can refute it, because the
/// inequalities are hidden in closures.
pub fn pigeons() -> (Problem, Vec<IntVar>) {
    let mut model = Model::new();
    let pigeons = model.int_var_vec(21, 0..20);
    for (place, &one) in pigeons.iter().enumerate() {
        for &other in &pigeons[..place] {
            model.post(csp_core::predicate([one, other], |[one, other]| one != other));
        }
    }
    (model.compile().unwrap(), pigeons)
}

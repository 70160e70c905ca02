//! Bimagic squares of orders pᵏ, for a prime p: 8, 9, 16, 25, 27 and 32.
//!
//! Write the row and the column in base p, and make each of the 2k digits of the rank a linear
//! form of those digits, modulo p. Along a line a form is one of k digits. If no two are then
//! multiples of each other, any two digits of the rank take each pair of values equally often in
//! that line. Its sum and its sum of squares depend on nothing else.
//!
//! Order 8 has no such forms that are also independent. There two digits may coincide along the
//! diagonals, and in about one draw of 150 the errors that this causes cancel.

use fastrand::Rng;

use super::draw::below;
use crate::{Cell, Grid};

/// Enough that all of them failing at order 8 is out of the question.
const FRESH_STARTS: usize = 10_000;
/// For one start. Order 8 is the tightest, with 64 forms to draw from.
const DRAWS: usize = 400;

/// A random bimagic square, if the order has one of this kind.
pub(super) fn square(order: usize, associative: bool, rng: &mut Rng) -> Option<Grid<usize>> {
    let prime = (2..order).find(|&factor| order.is_multiple_of(factor))?;
    let length = order.ilog(prime);
    // Below order 8 a line has too few forms for the digits to differ.
    if prime.pow(length) != order || order < 8 {
        return None;
    }
    let digits = Digits { prime, length };
    (0..FRESH_STARTS).find_map(|_| {
        let forms = digits.draw_forms(associative, rng)?;
        let ranks = Grid::from_fn(order, |cell| {
            forms.iter().fold(0, |rank, form| {
                prime * rank + digits.evaluate(form, cell.row - 1, cell.column - 1)
            })
        });
        has_bimagic_diagonals(&ranks).then_some(ranks)
    })
}

fn has_bimagic_diagonals(ranks: &Grid<usize>) -> bool {
    let order = ranks.order();
    let squares = |cell: &dyn Fn(usize) -> Cell| -> usize {
        (1..=order).map(|step| ranks[cell(step)].pow(2)).sum()
    };
    let wanted = squares(&|step| Cell::new(1, step));
    squares(&|step| Cell::new(step, step)) == wanted
        && squares(&|step| Cell::new(step, order + 1 - step)) == wanted
}

/// One digit of the rank. The coefficients for a line's digits are themselves the digits of a number.
struct Form {
    of_row: usize,
    of_column: usize,
    constant: usize,
}

/// Arithmetic on numbers below the order, digit by digit and without carries.
struct Digits {
    prime: usize,
    length: u32,
}

impl Digits {
    fn draw_forms(&self, associative: bool, rng: &mut Rng) -> Option<Vec<Form>> {
        let order = self.prime.pow(self.length);
        let mut forms: Vec<Form> = Vec::new();
        // Every combination of the forms so far. With independent forms no rank repeats.
        let mut span = vec![(0, 0)];
        for _ in 0..DRAWS {
            let [of_row, of_column, constant] = [order, order, self.prime].map(|it| below(it, rng));
            let form = Form { of_row, of_column, constant };
            let corners = self.evaluate(&form, 0, 0) + self.evaluate(&form, order - 1, order - 1);
            if (associative && corners != self.prime - 1)
                || self.along_lines(&form).contains(&0)
                || forms.iter().any(|other| self.clash(&form, other))
                || span.contains(&(of_row, of_column))
            {
                continue;
            }
            forms.push(form);
            if forms.len() == 2 * self.length as usize {
                return Some(forms);
            }
            let multiples = (0..self.prime).flat_map(|times| {
                span.iter().map(move |&(row, column)| {
                    (self.add(row, times, of_row), self.add(column, times, of_column))
                })
            });
            span = multiples.collect();
        }
        None
    }

    /// The coefficients of `form` down a column, along a row and along each diagonal.
    fn along_lines(&self, form: &Form) -> [usize; 4] {
        let diagonal = |times| self.add(form.of_row, times, form.of_column);
        [form.of_row, form.of_column, diagonal(1), diagonal(self.prime - 1)]
    }

    /// Whether one form is a multiple of the other along some line; at order 8, a row or column.
    fn clash(&self, first: &Form, second: &Form) -> bool {
        let kinds = if self.prime.pow(self.length) == 8 { 2 } else { 4 };
        let mut lines =
            self.along_lines(first).into_iter().zip(self.along_lines(second)).take(kinds);
        lines
            .any(|(first, second)| (1..self.prime).any(|times| self.add(first, times, second) == 0))
    }

    fn evaluate(&self, form: &Form, row: usize, column: usize) -> usize {
        let terms = self.places().map(|place| {
            (form.of_row / place) * (row / place) + (form.of_column / place) * (column / place)
        });
        (form.constant + terms.sum::<usize>()) % self.prime
    }

    /// `first + times × second`.
    fn add(&self, first: usize, times: usize, second: usize) -> usize {
        let digit = |place| (first / place + times * (second / place)) % self.prime;
        self.places().map(|place| place * digit(place)).sum()
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.length).map(|power| self.prime.pow(power))
    }
}

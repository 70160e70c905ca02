//! Cuts by mixed-integer rounding, in exact arithmetic.
//!
//! An equation is restated over how far each column and each row's total is from its nearer limit.
//! Those are integers and never negative, so it can be divided and rounded. For a row of the simplex
//! tableau that gives Gomory's cut.

use super::combination::Combination;
use super::rows::{MAX_NUMBER, Row, Rows, Terms, activity};
use crate::constraints::linear::gcd;
use crate::terms::{self, Sorting, ascending};

/// What a whole divisor comes to in a cut. The fractions are rounded down to parts of that.
const RESOLUTION: i128 = 120;
/// A value is fractional if it is at least so far from an integer.
const MIN_FRACTION: f64 = 0.02;
/// In one round, so many rows of the tableau are tried, so many divisors for a row, and so many cuts kept.
const MAX_TABLEAU_ROWS: usize = 50;
const MAX_DIVISORS: usize = 6;
const MAX_CUTS: usize = 50;
/// A cut must lie so far beyond the solution.
const MIN_DEPTH: f64 = 1e-3;
/// A cut with more terms slows each pivot by more than it gains.
const MAX_TERMS: usize = 200;
/// Of two cuts with a greater cosine than this, only the deeper is kept.
const MAX_COSINE: f64 = 0.9;

fn fraction(value: f64) -> f64 {
    (value - value.round()).abs()
}

/// The columns whose rows of the tableau are the most promising.
pub(super) fn fractional(rows: &Rows, values: &[f64]) -> Vec<usize> {
    let mut columns =
        Vec::from_iter((0..rows.columns.len()).filter(|&it| fraction(values[it]) > MIN_FRACTION));
    columns.order_by(|&a, &b| fraction(values[b]).total_cmp(&fraction(values[a])));
    columns.truncate(MAX_TABLEAU_ROWS);
    columns
}

/// The deepest cut from one row, divided by the coefficient of a column that is at no bound.
pub(super) fn of_row(rows: &Rows, place: u32, values: &[f64], work: &mut usize) -> Option<Row> {
    let row = &rows.rows[place as usize];
    *work += row.terms.len();
    let fractional = row.terms.iter().filter(|it| fraction(values[it.1 as usize]) > MIN_FRACTION);
    let divisors = ascending(fractional.map(|it| it.0.abs()).filter(|&it| it > 1));
    let signs = divisors.into_iter().rev().take(MAX_DIVISORS).flat_map(|it| [(1, it), (-1, it)]);
    let cuts = signs.filter_map(|(sign, divisor)| {
        let terms = row.terms.iter().map(|it| (i128::from(sign * it.0), it.1));
        rounded(rows, &Vec::from_iter(terms), &[(sign, place)], divisor.into(), values, work)
    });
    cuts.max_by(|a, b| depth(a, values).total_cmp(&depth(b, values)))
}

pub(super) fn of_sum(
    rows: &Rows,
    sum: &Combination,
    divisor: i128,
    values: &[f64],
    work: &mut usize,
) -> Option<Row> {
    let terms = Vec::from_iter(sum.factors.iter().copied().zip(0..).filter(|it| it.0 != 0));
    *work += sum.factors.len() / 2;
    rounded(rows, &terms, &sum.multipliers, divisor.max(1), values, work)
}

/// `sign · (Σ terms − limit)`, which lies in `0..=span`, with its factor in the equation.
struct Distance<'a> {
    factor: i128,
    terms: Terms,
    row: Option<&'a Row>,
    sign: i128,
    limit: i128,
    span: i128,
}

/// The terms are the sum of those multiples of the rows.
fn rounded(
    rows: &Rows,
    terms: &[(i128, u32)],
    multipliers: &[(i64, u32)],
    divisor: i128,
    values: &[f64],
    work: &mut usize,
) -> Option<Row> {
    let (mut distances, mut total) = (Vec::new(), 0);
    let columns =
        terms.iter().map(|&(factor, at)| (factor, vec![(1, at)], None, rows.columns[at as usize]));
    let totals = multipliers.iter().map(|&(times, row)| {
        let row = &rows.rows[row as usize];
        (-i128::from(times), Vec::new(), Some(row), (row.lower, row.upper))
    });
    for (factor, terms, row, (lower, upper)) in columns.chain(totals) {
        let value = activity(row.map_or(&terms, |it| &it.terms), values);
        let is_high = upper as f64 - value < value - lower as f64;
        let (sign, limit) = if is_high { (-1, upper.into()) } else { (1, lower.into()) };
        let span = i128::from(upper.abs_diff(lower));
        (total, *work) = (total - factor * limit, *work + 32);
        distances.extend((span > 0).then_some(Distance {
            factor: sign * factor,
            terms,
            row,
            sign,
            limit,
            span,
        }));
    }
    // A factor that falls short of a multiple only by an error of rounding is raised to it.
    for distance in &mut distances {
        let lack = (-distance.factor).rem_euclid(divisor);
        if let Some(price) = lack.checked_mul(distance.span).filter(|it| *it < divisor >> 16) {
            (distance.factor, total) = (distance.factor + lack, total + price);
        }
    }
    let rest = Some(total.rem_euclid(divisor))
        .filter(|&it| fraction(it as f64 / divisor as f64) > MIN_FRACTION)?;
    let round = |number: i128| {
        let part = (number.rem_euclid(divisor) - rest).max(0) * RESOLUTION / (divisor - rest);
        let whole = number.div_euclid(divisor);
        (whole.abs() < MAX_NUMBER).then(|| whole * RESOLUTION + part)
    };
    let (mut cut, mut limit) = (smallvec::SmallVec::new(), round(total)?);
    for distance in &distances {
        let times = round(distance.factor)? * distance.sign;
        if times != 0 {
            let terms = distance.row.map_or(&distance.terms, |it| &it.terms);
            cut.extend(terms.iter().map(|it| (times * i128::from(it.0), it.1)));
            (limit, *work) = (limit + times * distance.limit, *work + 16 * terms.len());
        }
    }
    let cut = terms::Terms::new(cut, 0).terms;
    (cut.len() <= MAX_TERMS && cut.iter().all(|it| it.0.abs() < MAX_NUMBER)).then_some(())?;
    let common = cut.iter().fold(0, |common, it| gcd(common, it.0.abs() as i64)).max(1);
    let cut = cut.into_iter().map(|it| (it.0 as i64 / common, it.1)).collect();
    let constraint = rows.rows[multipliers.first()?.1 as usize].constraint;
    rows.row(cut, limit.div_euclid(common.into()), false, constraint)
        .filter(|it| depth(it, values) > MIN_DEPTH)
}

fn depth(cut: &Row, values: &[f64]) -> f64 {
    cut.breach(activity(&cut.terms, values)) / cut.norm()
}

/// The deepest, of which no two are nearly parallel.
pub(super) fn best(cuts: Vec<Row>, values: &[f64]) -> Vec<Row> {
    let mut cuts = Vec::from_iter(cuts.into_iter().map(|it| (depth(&it, values), it)));
    cuts.order_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut dense) = (Vec::<Row>::new(), vec![0.0; values.len()]);
    for (_, cut) in cuts {
        let norm = cut.norm();
        cut.terms.iter().for_each(|it| dense[it.1 as usize] = it.0 as f64 / norm);
        let is_new = kept.len() < MAX_CUTS
            && kept.iter().all(|it| activity(&it.terms, &dense) < MAX_COSINE * it.norm());
        cut.terms.iter().for_each(|it| dense[it.1 as usize] = 0.0);
        kept.extend(is_new.then_some(cut));
    }
    kept
}

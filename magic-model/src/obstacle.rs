//! Arithmetic that rules a puzzle out, where a search might never finish.

use std::fmt;

use crate::{Puzzle, Rule};

/// A reason why no arrangement of the values can obey the rules, whatever the givens.
///
/// ```
/// use magic_model::{Puzzle, Values};
///
/// let puzzle = Puzzle::with_values(3, Values::new((1..=8).chain([10]))?)?;
/// assert_eq!(
///     puzzle.obstacle().unwrap().to_string(),
///     "the values total 46, which 3 rows cannot share equally"
/// );
/// # Ok::<(), magic_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle(String);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Puzzle {
    /// Looks for an [`Obstacle`]. A puzzle without one may still have no solution.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let (order, total) = (self.order(), self.values().total());
        if self.share(order).is_none() {
            return Some(Obstacle(format!(
                "the values total {total}, which {order} rows cannot share equally"
            )));
        }
        let mut rules = Rule::ALL.iter().copied().filter(|&rule| self.has_rule(rule));
        rules.find_map(|rule| {
            if matches!(rule, Rule::Associative | Rule::MostPerfect) && self.values().pair_sum().is_none() {
                return Some(Obstacle(format!(
                    "`{rule}` pairs the values off with one common sum, and these values do not pair off"
                )));
            }
            let quarter = quarter(rule).filter(|_| order.is_multiple_of(2) && total % 4 != 0)?;
            Some(Obstacle(format!(
                "`{rule}` puts a quarter of the total in {quarter}, and 4 does not divide the total, {total}"
            )))
        })
    }
}

/// Cells that hold a quarter of the total in any square of even order that obeys `rule`.
///
/// Cut the square into four sets of cells. Whole rows give A + B = half the total, whole columns
/// give A + C = half, and the rule gives B + C = half; so each set holds a quarter.
fn quarter(rule: Rule) -> Option<&'static str> {
    match rule {
        Rule::Pandiagonal | Rule::MostPerfect => {
            Some("the cells whose row and column are both odd")
        }
        Rule::Associative => Some("each quadrant"),
        Rule::Blocks => None,
    }
}

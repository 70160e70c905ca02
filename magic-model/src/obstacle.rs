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
        let mut rules = Rule::ALL.iter().copied().filter(|&rule| self.has_rule(rule));
        let reason = self.against_total().or_else(|| rules.find_map(|rule| self.against(rule)));
        reason.map(Obstacle)
    }

    fn against_total(&self) -> Option<String> {
        let (order, total) = (self.order() as i64, self.total()?);
        let (least, most) = self.possible_totals().into_inner();
        if least == most && least % order != 0 {
            return Some(format!(
                "the values total {least}, which {order} rows cannot share equally"
            ));
        }
        let (bound, nearest) = match total {
            _ if (least..=most).contains(&total) => return None,
            _ if least == most => ("", least),
            _ if total < least => ("at least ", least),
            _ => ("at most ", most),
        };
        Some(format!(
            "rows of sum {} make a total of {total}, but the values total {bound}{nearest}",
            total / order
        ))
    }

    fn against(&self, rule: Rule) -> Option<String> {
        let order = self.order();
        if rule == Rule::Bimagic {
            let total = self.total_of_squares().filter(|total| total % order as i64 != 0)?;
            return Some(format!(
                "the squares of the values total {total}, which {order} rows cannot share equally"
            ));
        }
        if matches!(rule, Rule::Associative | Rule::MostPerfect)
            && !self.has_spare_values()
            && self.values().pair_sum().is_none()
        {
            return Some(format!(
                "`{rule}` pairs the values off with one common sum, and these values do not pair off"
            ));
        }
        let total = self.total()?;
        let quarter = quarter(rule).filter(|_| order.is_multiple_of(2) && total % 4 != 0)?;
        Some(format!(
            "`{rule}` puts a quarter of the total in {quarter}, and 4 does not divide the total, {total}"
        ))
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
        Rule::Blocks | Rule::Semi | Rule::Bimagic => None,
    }
}

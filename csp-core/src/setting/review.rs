//! What a setter wants to know of a puzzle made by hand.

use super::{Impasse, Puzzle};
use crate::terms::Sorting;
use crate::{Domain, IntVar, Solution};

/// Whether a puzzle has too many clues, or too few. See [`Puzzle::review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The solution, or one of them.
    pub solution: Solution,
    /// The clues that are not needed. Any one of them can go, though perhaps not two.
    pub spare: Vec<IntVar>,
    /// The variables of the answer in which solutions differ, with the values that they take.
    /// It is empty if there is just one solution.
    pub differences: Vec<(IntVar, Domain)>,
    /// The further clues of which any one would leave just one solution.
    pub settling: Vec<(IntVar, i64)>,
}

impl Puzzle<'_> {
    /// Finds the clues that are not needed and, if there are several solutions, where they differ
    /// and which of the [possible clues](Self::possible_clues) would settle it. Entries play no part.
    ///
    /// ```
    /// use csp_core::Model;
    /// use csp_core::setting::Setter;
    ///
    /// let mut model = Model::new();
    /// let dice @ [a, b] = model.int_vars(1..=6);
    /// let total = model.define(a + b);
    /// let mut setter = Setter::new(&model, dice)?;
    /// assert_eq!(setter.puzzle([(total, 12), (a, 6)])?.review()?.spare, [a]);
    /// let review = setter.puzzle([(total, 11)])?.possible_clues([a])?.review()?;
    /// assert_eq!(review.settling, [(a, 5), (a, 6)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no solution, or a limit is reached.
    pub fn review(self) -> Result<Review, Impasse> {
        let Self { setter, mut clues, possible, patience, .. } = self;
        let (oracle, clock) = (&mut setter.oracle, patience.start());
        let solution = oracle.solve(&clues, &clock)?.ok_or(Impasse::NoSolution)?;
        clues.order_by_key(|clue| clue.0.index());
        clues.dedup();
        let (mut spare, mut differences, mut settling) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &(var, _)) in clues.iter().enumerate() {
            let others = [&clues[..place], &clues[place + 1..]].concat();
            spare.extend(oracle.can_spare(&[var], &others, &solution, &clock)?.then_some(var));
        }
        if !oracle.is_unique(&clues, &clock)? {
            let left =
                oracle.candidates(&clues, &[&oracle.answer[..], &possible].concat(), &clock)?;
            let is_open = |var: &&IntVar| left[**var].len() > 1;
            let open = oracle.answer.iter().filter(is_open);
            differences.extend(open.map(|&var| (var, left[var].clone())));
            for &var in possible.iter().filter(is_open) {
                for value in left[var].iter() {
                    clues.push((var, [value].into()));
                    settling.extend(oracle.is_unique(&clues, &clock)?.then_some((var, value)));
                    clues.pop();
                }
            }
        }
        Ok(Review { solution, spare, differences, settling })
    }
}

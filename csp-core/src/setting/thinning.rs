//! Taking clues away while the puzzle stays under a ceiling of difficulty.

use super::draft::Draft;
use super::oracle::{Clock, Patience};
use super::reasoning::{Aim, Closure};
use super::setter::Setter;
use super::{Grade, Impasse};

impl Setter {
    pub(super) fn grade(&mut self, draft: &Draft, clock: &Clock) -> Result<Grade, Impasse> {
        match draft.grade {
            Some(grade) => Ok(grade),
            None => self.grade_within(draft, Aim::GRADE, clock)?.ok_or(Impasse::Ambiguous),
        }
    }

    /// There is none if the draft has several solutions, or is harder than the aim.
    fn grade_within(
        &mut self,
        draft: &Draft,
        aim: Aim,
        clock: &Clock,
    ) -> Result<Option<Grade>, Impasse> {
        let Self { reasoner, oracle, .. } = self;
        Ok(reasoner.follow(&draft.facts(), &draft.solution, aim, oracle, clock)?.grade())
    }

    /// Tells whether it got through all groups, which it does not try if the draft is too hard.
    pub(super) fn thin(
        &mut self,
        draft: &mut Draft,
        ceiling: Aim,
        clock: &Clock,
    ) -> Result<bool, Impasse> {
        let full = self.grade(draft, clock)?;
        if !ceiling.admits(draft.grade.insert(full)) {
            return Ok(false);
        }
        let Aim::Grade { value: f64::INFINITY, technique } = ceiling else {
            // A clue less can lower the value, and so let another go that had to stay before.
            return Ok(self.grade_each(draft, ceiling, usize::MAX, clock).is_ok());
        };
        let Some(mut closure) = Closure::new(&mut self.reasoner, technique, clock) else {
            return Ok(self.grade_each(draft, ceiling, draft.is_shown.len(), clock).is_ok());
        };
        let is_minimal = draft.sift(&mut closure);
        // This takes no search, so it may run past the limit.
        draft.grade = self.grade_within(draft, ceiling, &Patience::default().start())?;
        Ok(is_minimal)
    }

    /// Goes round the groups until all that are left have been tried since the last one went.
    fn grade_each(
        &mut self,
        draft: &mut Draft,
        ceiling: Aim,
        most_tries: usize,
        clock: &Clock,
    ) -> Result<(), Impasse> {
        let (count, mut unchanged) = (draft.is_shown.len(), 0);
        for group in (0..count).cycle().take(most_tries) {
            if std::mem::take(&mut draft.is_shown[group]) {
                match self.grade_within(draft, ceiling, clock) {
                    Ok(lighter @ Some(_)) => (draft.grade, unchanged) = (lighter, 0),
                    refusal => {
                        draft.is_shown[group] = true;
                        refusal?;
                    }
                }
            }
            unchanged += 1;
            if unchanged == count {
                break;
            }
        }
        Ok(())
    }
}

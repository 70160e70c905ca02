//! From the journal to steps: for each value of the answer, just the deductions that it rests on.

mod reasons;
mod support;
mod teller;
mod wording;

use self::support::Lines;
pub(super) use self::teller::Teller;
use super::oracle::Clock;
use super::reasoning::on_board;
use super::{Deduction, Impasse, Step, Technique};
use crate::IntVar;
use crate::terms::Sorting;
use crate::terms::words::all_of;

/// What an argument asks of the player, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Burden {
    technique: Technique,
    lines: usize,
    /// The variables of all its rules.
    breadth: usize,
}

impl Teller<'_> {
    /// The steps for some of the values that the journal has `filled` in: for the easiest, and for
    /// those that take one line. The others may be easier after these.
    pub fn steps(mut self, filled: &[(IntVar, i64)], clock: &Clock) -> Result<Vec<Step>, Impasse> {
        let (mut ranked, mut steps) = (Vec::new(), Vec::new());
        for &(var, value) in filled {
            clock.check()?;
            ranked.extend(self.easiest(var, value).map(|it| (it.0, var, value)));
        }
        ranked.order_by_key(|it| it.0);
        for (burden, var, value) in ranked {
            if !steps.is_empty() && (burden.lines > 1 || burden.technique > Technique::OneRule) {
                break;
            }
            // The steps so far may have made it.
            if let Some((burden, lines)) = self.easiest(var, value) {
                let lines = self.merge_strikes(lines);
                self.tell(var, &lines, burden.technique, filled.len(), &mut steps);
            }
        }
        Ok(steps)
    }

    /// The easiest argument for a value, unless it is known.
    fn easiest(&mut self, var: IntVar, value: i64) -> Option<(Burden, Lines)> {
        let arguments = self.endings(on_board(var), value).into_iter().map(|ending| {
            let least = if ending.len() > 1 { Technique::Elimination } else { Technique::OneRule };
            let lines = self.support(ending);
            let technique = lines.keys().map(|&entry| self.technique(entry)).fold(least, Ord::max);
            let breadth = lines.keys().filter_map(|&it| self.reader(it)).map(|it| it.1.vars.len());
            (Burden { technique, lines: lines.len(), breadth: breadth.sum() }, lines)
        });
        arguments.min_by_key(|it| it.0)
    }

    /// Puts the argument for `goal` in words. Wherever it fixes some of the answer, a step ends.
    fn tell(
        &mut self,
        goal: IntVar,
        lines: &Lines,
        technique: Technique,
        open: usize,
        steps: &mut Vec<Step>,
    ) {
        let mut deductions = Vec::<Deduction>::new();
        for (&entry, losses) in lines {
            if self.entries[entry].within.is_some() || self.known[goal.index()].len() == 1 {
                continue;
            }
            let Some(deduction) = self.deduction(entry, losses, lines) else { continue };
            let mut fixes = Vec::new();
            for (var, left) in &deduction.conclusions {
                self.known[var.index()] = left.clone();
                fixes.extend(left.value().filter(|_| self.is_answer(*var)).map(|it| (*var, it)));
            }
            deductions.push(deduction);
            if !fixes.is_empty() {
                let say = |&(var, value): &(_, i64)| {
                    format!("{} is {}", self.words.variable(var), self.words.value(var, value))
                };
                let sentence = format!("{}.", all_of(&fixes, say));
                let least = technique.min(Technique::Elimination);
                let technique = deductions.iter().map(|it| it.technique).fold(least, Ord::max);
                let deductions = std::mem::take(&mut deductions);
                steps.push(Step { fixes, sentence, deductions, technique, open });
            }
        }
    }
}

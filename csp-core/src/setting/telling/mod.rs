//! From the journal to steps: for each value of the answer, just the deductions that it rests on.

mod chain;
mod claims;
mod reasons;
mod support;
mod teller;
mod wording;

use self::support::Lines;
pub(super) use self::teller::Teller;
use self::wording::Supposed;
use super::answers;
use super::facts::Fact;
use super::oracle::Clock;
use super::reasoning::on_board;
use super::{Deduction, Impasse, Step, Technique};
use crate::IntVar;
use crate::terms::words::{MOST_LISTED, MOST_NAMED};
use crate::terms::{Map, Sorting};

/// A step of up to so many lines is taken in at a glance.
pub(super) const SHORT: usize = 6;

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
            let Some(deduction) = self.deduction(entry, losses, lines, &Supposed::new()) else {
                continue;
            };
            let mut fixes = Vec::new();
            for (var, left) in &deduction.conclusions {
                self.known[var.index()] = left.clone();
                fixes.extend(left.value().filter(|_| self.is_answer(*var)).map(|it| (*var, it)));
            }
            deductions.push(deduction);
            if !fixes.is_empty() {
                let mut parts = self.split(std::mem::take(&mut deductions));
                let last = parts.pop().expect("a deduction");
                steps.extend(
                    parts.into_iter().map(|it| self.step(it, Vec::new(), Technique::OneRule, open)),
                );
                steps.push(self.step(last, fixes, technique.min(Technique::Elimination), open));
            }
        }
    }

    /// Cuts a long argument after deductions that leave a pencil mark, if the player makes those.
    fn split(&self, deductions: Vec<Deduction>) -> Vec<Vec<Deduction>> {
        if answers::length(&deductions) <= self.longest || !self.reasoner.is_expert {
            return vec![deductions];
        }
        let is_marked = |(var, _): &Fact| self.reasoner.guessable[var.index()];
        let (mut parts, mut lines) = (Vec::<Vec<Deduction>>::new(), 0);
        for deduction in deductions {
            let own = deduction.lines().len();
            let is_open = |part: &&mut Vec<Deduction>| {
                lines + own <= SHORT || !part[part.len() - 1].conclusions.iter().any(is_marked)
            };
            match parts.last_mut().filter(is_open) {
                Some(part) => {
                    part.push(deduction);
                    lines += own;
                }
                None => {
                    parts.push(vec![deduction]);
                    lines = own;
                }
            }
        }
        parts
    }

    fn step(
        &self,
        deductions: Vec<Deduction>,
        fixes: Vec<(IntVar, i64)>,
        least: Technique,
        open: usize,
    ) -> Step {
        let (found, most) = match &fixes[..] {
            [] => (
                Map::from_iter(deductions.iter().flat_map(|it| it.conclusions.clone())),
                MOST_NAMED,
            ),
            fixes => {
                (fixes.iter().map(|&(var, value)| (var, [value].into())).collect(), MOST_LISTED)
            }
        };
        let claims = self.state(&Vec::from_iter(found)).in_words(most);
        let technique = deductions.iter().map(|it| it.technique).fold(least, Ord::max);
        Step { fixes, sentence: claims.unwrap_or_default() + ".", deductions, technique, open }
    }
}

//! Words for linear equations and inequalities.

use crate::constraints::Why;
use crate::terms::Relation;
use crate::terms::Terms;
use crate::terms::words::{self, all_of, values};
use crate::{Constraint, Domain, IntVar};

type Term = (i128, IntVar);

/// The terms of a linear constraint must come to a total within `least..=most`.
struct Sum<'a> {
    constraint: &'a Constraint,
    terms: Vec<Term>,
    least: Option<i128>,
    most: Option<i128>,
}

impl Sum<'_> {
    fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|&(coefficient, var)| (-coefficient, var)).collect();
        Self { terms, least: self.most.map(|it| -it), most: self.least.map(|it| -it), ..*self }
    }

    /// Whether it only adds. Subtotals with minus signs are hard to follow, so other sums are told
    /// one variable at a time.
    fn only_adds(&self) -> bool {
        self.terms.iter().all(|term| term.0 > 0)
    }

    /// `34` or `at most 34`: what the rest must come to when some terms make `known`.
    fn goal(&self, known: i128) -> String {
        match (self.least, self.most) {
            (Some(least), None) => format!("at least {}", least - known),
            (None, Some(most)) => format!("at most {}", most - known),
            (total, _) => (total.unwrap_or_default() - known).to_string(),
        }
    }
}

/// Which ends of a range an argument rests on.
#[derive(Clone, Copy, Default)]
struct Ends {
    least: bool,
    most: bool,
}

impl Ends {
    fn of(self, (least, most): (i128, i128)) -> String {
        match (self.least, self.most) {
            _ if least == most => least.to_string(),
            (true, false) => format!("at least {least}"),
            (false, true) => format!("at most {most}"),
            _ => format!("{least} to {most}"),
        }
    }
}

impl Why<'_> {
    fn sum<'c>(&self, constraint: &'c Constraint) -> Option<Sum<'c>> {
        let (sum, relation) = Terms::of_comparison(constraint)?;
        // Within this range, nothing below can overflow.
        sum.range(|var| &self.domains[var.index()])?;
        let total = Some(-sum.constant);
        let least = match relation {
            Relation::Equal => total,
            Relation::AtMost => None,
            Relation::Different => return None,
        };
        let sum = Sum { constraint, terms: sum.terms.to_vec(), least, most: total };
        // The first variable that is open reads best with a plus sign.
        let open = sum.terms.iter().find(|term| self.value(term.1).is_none());
        Some(if open.or(sum.terms.first())?.0 < 0 { sum.negated() } else { sum })
    }

    fn range(&self, terms: &[Term]) -> (i128, i128) {
        terms.iter().fold((0, 0), |(least, most), &(coefficient, var)| {
            let (min, max) = self.domains[var.index()].bounds();
            let [a, b] = [min, max].map(|end| coefficient * i128::from(end));
            (least + a.min(b), most + a.max(b))
        })
    }

    fn named(&self, terms: &[Term]) -> String {
        words::sum(terms, |var| self.words.variable(var))
    }

    /// What is known of some of a sum's terms: `a + b = 1 + 2 = 3`, or `a + b is at most 9 + 9 = 18`.
    fn known(&self, sum: &Sum, terms: &[Term], ends: Ends) -> String {
        if !sum.only_adds() {
            return all_of(terms, |&(coefficient, var)| {
                let ends = if coefficient < 0 {
                    Ends { least: ends.most, most: ends.least }
                } else {
                    ends
                };
                format!("{} is {}", self.words.variable(var), ends.of(self.range(&[(1, var)])))
            });
        }
        let (names, (least, most)) = (self.named(terms), self.range(terms));
        let is_worked = least == most && !matches!(terms, [(1, _)]);
        format!("{names} {} {}", if is_worked { "=" } else { "is" }, self.amount(terms, ends))
    }

    /// `1 + 2 = 3` or `at most 9 + 9 = 18`, for terms that only add.
    fn amount(&self, terms: &[Term], ends: Ends) -> String {
        let (least, most) = self.range(terms);
        if matches!(terms, [(1, _)]) || (least < most && ends.least == ends.most) {
            return ends.of((least, most));
        }
        let numbers = words::sum(terms, |var| {
            let (min, max) = self.domains[var.index()].bounds();
            match if ends.least { min } else { max } {
                value @ 0.. => value.to_string(),
                value => format!("({value})"),
            }
        });
        match ends.least {
            _ if least == most => format!("{numbers} = {least}"),
            true => format!("at least {numbers} = {least}"),
            false => format!("at most {numbers} = {most}"),
        }
    }

    fn demand(&self, sum: &Sum) -> String {
        if sum.terms.len() > 1 && sum.terms.iter().all(|term| term.0 == 1) {
            format!("the total must be {}", sum.goal(0))
        } else {
            format!("{} must hold", self.words.statement(sum.constraint))
        }
    }

    pub(in crate::constraints) fn sum_fails(&self, constraint: &Constraint) -> Option<String> {
        let sum = &self.sum(constraint)?;
        let (least, most) = self.range(&sum.terms);
        let ends = Ends {
            least: sum.most.is_some_and(|goal| least > goal),
            most: sum.least.is_some_and(|goal| most < goal),
        };
        let is_out_of_reach = ends.least || ends.most;
        let (fixed, open): (Vec<_>, Vec<_>) =
            sum.terms.iter().partition(|term| self.value(term.1).is_some());
        let (mut subject, known) = (self.named(&open), self.range(&fixed).0);
        let obstacle = match open[..] {
            [(1, var)] => {
                if fixed.len() > 1 {
                    let noun = self.words.noun.unwrap_or("variable");
                    subject = format!("the last {noun}, {subject},");
                }
                format!("it can only be {}", values(&self.domains[var.index()]))
            }
            [(factor, _)] if !is_out_of_reach && (sum.least? - known) % factor != 0 => {
                format!("that is not a multiple of {factor}")
            }
            [(_, var)] => self.is(var),
            _ if !is_out_of_reach => return None,
            [_, ..] if sum.only_adds() => format!("it is {}", self.amount(&open, ends)),
            _ => {
                return Some(format!(
                    "{}, but {}",
                    self.known(sum, &sum.terms, ends),
                    self.demand(sum)
                ));
            }
        };
        let need = format!("{subject} would have to be {}, but {obstacle}", sum.goal(known));
        if fixed.is_empty() {
            return Some(need);
        }
        Some(format!("{} and {}, so {need}", self.known(sum, &fixed, ends), self.demand(sum)))
    }

    pub(in crate::constraints) fn sum_prunes(
        &self,
        constraint: &Constraint,
        var: IntVar,
        left: &Domain,
    ) -> Option<String> {
        let sum = &self.sum(constraint)?;
        let (own, others): (Vec<_>, Vec<_>) = sum.terms.iter().partition(|term| term.1 == var);
        let (&[(coefficient, _)], false) = (&own[..], others.is_empty()) else { return None };
        let (least, most) = self.range(&others);
        let mut ends = Ends::default();
        for range in self.domains[var.index()].difference(left).ranges() {
            let lost = [*range.start(), *range.end()].map(|end| coefficient * i128::from(end));
            if sum.least.is_some_and(|goal| lost.iter().all(|term| term + most < goal)) {
                ends.most = true;
            } else if sum.most.is_some_and(|goal| lost.iter().all(|term| term + least > goal)) {
                ends.least = true;
            } else {
                return None;
            }
        }
        Some(format!("{} and {}", self.known(sum, &others, ends), self.demand(sum)))
    }
}

//! The lines of a trial, of which those that a player sees at one glance become one.

use super::claims::Claims;
use super::teller::Teller;
use super::wording::{Change, Supposed};
use crate::setting::Deduction;
use crate::setting::facts::Fact;
use crate::setting::reasoning::on_board;
use crate::terms::words::MOST_LISTED;
use crate::terms::{Map, Set, ascending};
use crate::{Domain, IntVar};

/// In characters. A longer sentence is harder to follow than two.
const LONGEST_JOINED: usize = 130;

/// A line, or several that have become one.
struct Link {
    line: Deduction,
    rules: Set<String>,
    /// What the trial has left before it.
    before: Supposed,
    /// By variable: the values that it takes away.
    losses: Map<IntVar, Domain>,
}

impl Teller<'_> {
    /// Moves a line up to an earlier one that has the same premises, or that applies the same rule
    /// when its premises are known already. The trial begins at the entry `start`, with `supposed`.
    pub(super) fn shortened(
        &self,
        lines: Vec<Deduction>,
        start: usize,
        mut supposed: Supposed,
    ) -> Vec<Deduction> {
        let mut chain = Vec::<Link>::new();
        for line in lines {
            let lost = |(var, left): &Fact| {
                (*var, self.current(on_board(*var), start, &supposed).difference(left))
            };
            let losses = line.conclusions.iter().map(lost).collect();
            let next = Link {
                rules: line.rule.iter().cloned().collect(),
                before: supposed.clone(),
                losses,
                line,
            };
            supposed.extend(next.line.conclusions.iter().map(|it| (on_board(it.0), it.1.clone())));
            match chain
                .iter()
                .enumerate()
                .find_map(|(at, it)| Some((at, self.joined(it, &next, start)?)))
            {
                Some((at, both)) => {
                    chain[at] = both;
                    chain[at + 1..]
                        .iter_mut()
                        .for_each(|later| self.bring_forward(later, &next, start));
                }
                None => chain.push(next),
            }
        }
        chain.into_iter().map(|it| it.line).collect()
    }

    /// Tells a link of the losses that have moved ahead of it.
    fn bring_forward(&self, link: &mut Link, moved: &Link, start: usize) {
        for (&var, lost) in &moved.losses {
            let left = self.current(on_board(var), start, &link.before).difference(lost);
            link.before.insert(on_board(var), left);
            let own = link.line.conclusions.iter_mut().filter(|it| it.0 == var);
            own.for_each(|it| it.1 = it.1.difference(lost));
        }
    }

    fn joined(&self, first: &Link, next: &Link, start: usize) -> Option<Link> {
        let current = |var: IntVar| self.current(on_board(var), start, &first.before);
        let is_plain = |it: &Link| {
            !it.rules.is_empty() && !it.losses.is_empty() && !it.line.premises.is_empty()
        };
        let is_known = |(var, left): &Fact| current(*var).difference(left).is_empty();
        let is_alike = first.line.premises == next.line.premises
            || (first.rules == next.rules && next.line.premises.iter().all(is_known));
        (is_plain(first) && is_plain(next) && is_alike).then_some(())?;

        let mut losses = first.losses.clone();
        for (&var, lost) in &next.losses {
            let all = losses.entry(var).or_default();
            *all = Domain::from_ranges(all.ranges().chain(lost.ranges()));
        }
        let change = |(&var, lost): (&IntVar, &Domain)| Change {
            var,
            before: current(var),
            after: current(var).difference(lost),
        };
        let changes = Vec::from_iter(losses.iter().map(change));
        let vars = ascending(first.line.premises.iter().chain(&next.line.premises).map(|it| it.0));
        let premises = Vec::from_iter(vars.into_iter().map(|var| (var, current(var))));
        let rules = Set::<_>::from_iter(first.rules.iter().chain(&next.rules).cloned());

        let names = Vec::from_iter(rules.iter().cloned()).join(", ");
        let claims = Claims::new(changes.iter().map(|it| self.claim(it)));
        let [state, claims] = [self.state(&premises), claims].map(|it| it.in_words(MOST_LISTED));
        let sentence = format!("{names}: {}, so {}.", state?, claims?);
        let line = Deduction {
            technique: first.line.technique.max(next.line.technique),
            rule: Some(names),
            constraints: ascending(
                first.line.constraints.iter().chain(&next.line.constraints).copied(),
            ),
            premises,
            conclusions: changes.into_iter().map(|it| (it.var, it.after)).collect(),
            sentence,
            ..first.line.clone()
        };
        (line.sentence.chars().count() <= LONGEST_JOINED).then(|| Link {
            line,
            rules,
            before: first.before.clone(),
            losses,
        })
    }
}

//! A number that tells whether two shards come from one split of one problem.

use super::Shard;
use crate::Problem;
use crate::constraints::Form;
use crate::constraints::linear::Linear;
use crate::method::Piece;
use crate::problem::Query;
use crate::terms::{Comparison, Decision, Rng, View};

/// Sums up the problem and all the `pieces`, before any are dealt.
pub(super) fn of_split(problem: &Problem, query: &Query, shard: Shard, pieces: &[Piece]) -> u64 {
    let mut print = Fingerprint(0);
    print.add(shard.total().into());
    print.list(&problem.domains, |print, domain| {
        print.list(domain.ranges(), |print, range| print.add_all([*range.start(), *range.end()]));
    });
    print.list(&problem.constraints, |print, constraint| print.form(&constraint.form));
    // The order in which givens were stated changes nothing.
    let givens = query.givens.iter().map(|&given| {
        let mut print = Fingerprint(0);
        print.decision(given);
        print.0
    });
    print.add(givens.fold(0, u64::wrapping_add) as i64);
    print.list(query.chosen_vars(problem), |print, var| print.view(var.into()));
    print.list(pieces, |print, piece| print.list(piece.decisions(), Fingerprint::decision));
    print.0
}

/// The standard hashers may differ between machines and between versions of Rust.
struct Fingerprint(u64);

impl Fingerprint {
    fn add(&mut self, number: i64) {
        self.0 = Rng::with_seed(self.0 ^ number as u64).roll();
    }

    fn add_all(&mut self, numbers: impl IntoIterator<Item = i64>) {
        self.list(numbers, Self::add);
    }

    /// Ends with the length, so that neighbouring lists cannot trade items.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, add: impl Fn(&mut Self, T)) {
        let mut length = 0;
        for item in items {
            add(self, item);
            length += 1;
        }
        self.add(length);
    }

    fn view(&mut self, view: View) {
        self.add_all([view.var.index() as i64, view.negated.into(), view.offset]);
    }

    fn decision(&mut self, decision: Decision) {
        self.view(decision.view);
        match decision.comparison {
            Comparison::Equal => self.add_all([0, decision.value]),
            Comparison::Different => self.add_all([1, decision.value]),
            Comparison::AtMost => self.add_all([2, decision.value]),
            Comparison::Above => self.add_all([3, decision.value]),
            Comparison::Outside(last) => self.add_all([4, decision.value, last]),
        }
    }

    fn linear(&mut self, Linear { terms, relation, rhs }: &Linear) {
        self.add_all(terms.iter().flat_map(|&(weight, var)| [weight, var.index() as i64]));
        self.add_all([*relation as i64, *rhs as i64, (rhs >> 64) as i64]);
    }

    fn form(&mut self, form: &Form) {
        match form {
            Form::Linear(linear) => self.linear(linear),
            Form::Reified { linear, literal, link } => {
                self.linear(linear);
                self.view(*literal);
                self.add(*link as i64);
            }
            Form::AllDifferent(views) => self.list(views.iter().copied(), Self::view),
            Form::Global(global, views) => {
                self.add_all(global.kind().bytes().map(i64::from));
                self.add_all(global.rows().into_iter().flatten().copied());
                self.list(views.iter().copied(), Self::view);
            }
        }
    }
}

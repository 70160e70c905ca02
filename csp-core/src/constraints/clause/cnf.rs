//! Clauses on their way to a search that learns.

use smallvec::SmallVec;

use crate::kernel::{Installer, Literal, View};
use crate::terms::Link;

/// The truth table of so many literals fits a word.
pub(in crate::constraints) const MAX_TABULATED: usize = 6;

/// By literal: the rows of a truth table in which it holds.
const ROWS_WITH: [u64; MAX_TABULATED] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// Clauses that must all hold.
#[derive(Default)]
pub(in crate::constraints) struct Cnf {
    literals: SmallVec<[Literal; 8]>,
    ends: SmallVec<[usize; 4]>,
}

impl Cnf {
    pub fn add(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.literals.extend(literals);
        self.ends.push(self.literals.len());
    }

    /// Every clause that follows from a truth table and has no literal to spare. Together they
    /// propagate all that the table does. Bit `i` of a row tells whether literal `i` holds.
    pub fn tabulated(literals: &[Literal], allows: impl Fn(u32) -> bool) -> Self {
        let rows = (0..1 << literals.len()).filter(|&row| allows(row));
        let mut cnf = Self::default();
        cnf.forbid(literals, rows.fold(0, |table, row| table | 1 << row), &mut SmallVec::new());
        cnf
    }

    /// Adds the clauses that forbid `assumed` together with some later literals.
    fn forbid(&mut self, literals: &[Literal], table: u64, assumed: &mut Assumed) {
        let rows = |&(place, holds): &(usize, bool)| {
            if holds { ROWS_WITH[place] } else { !ROWS_WITH[place] }
        };
        let left_without = |skipped: usize| {
            let others = assumed.iter().enumerate().filter(|it| it.0 != skipped);
            others.fold(table, |left, (_, each)| left & rows(each))
        };
        let left = left_without(assumed.len());
        // An assumption that rules out no row of its own will be to spare in every longer clause.
        if (0..assumed.len()).any(|skipped| left_without(skipped) == left) {
            return;
        }
        if left == 0 {
            let denied = |&(place, holds): &(usize, bool)| {
                if holds { !literals[place] } else { literals[place] }
            };
            return self.add(assumed.iter().map(denied));
        }
        for place in assumed.last().map_or(0, |last| last.0 + 1)..literals.len() {
            for holds in [false, true] {
                assumed.push((place, holds));
                self.forbid(literals, table, assumed);
                assumed.pop();
            }
        }
    }

    /// Posts the clauses, each with one more literal if there is an `excuse`.
    pub fn post(&self, excuse: Option<Literal>, installer: &mut Installer) {
        let mut start = 0;
        for &end in &self.ends {
            installer.add_clause(self.literals[start..end].iter().copied().chain(excuse));
            start = end;
        }
    }

    /// Ties a Boolean to a condition, given the clauses of its failing and of its holding. Posts
    /// nothing unless there are all that the link needs.
    pub fn post_reified(
        [fails, holds]: [Option<Self>; 2],
        literal: View,
        link: Link,
        installer: &mut Installer,
    ) -> Option<()> {
        let (holds, literal) = (holds?, Literal::is_true(literal));
        if link == Link::Iff {
            fails?.post(Some(literal), installer);
        }
        holds.post(Some(!literal), installer);
        Some(())
    }
}

/// The places of some literals in ascending order, and whether each holds.
type Assumed = SmallVec<[(usize, bool); MAX_TABULATED]>;

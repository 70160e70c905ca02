//! Clauses on their way to a search that learns.

use smallvec::SmallVec;

use crate::constraints::algorithms::ones;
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
        let all = (1 << literals.len()) - 1;
        // By set of literals: the rows that agree on those with a row that is allowed.
        let mut possible = [0; 1 << MAX_TABULATED];
        possible[all] = (0..=all as u32).fold(0, |rows, row| rows | u64::from(allows(row)) << row);
        for set in (0..all).rev() {
            let place = set.trailing_ones() as usize;
            let (rows, apart) = (possible[set | 1 << place], 1 << place);
            let either = (rows | rows >> apart) & !ROWS_WITH[place];
            possible[set] = either | either << apart;
        }
        let mut cnf = Self::default();
        for set in 0..=all {
            // Of the rows that differ only outside the set, the first stands for all.
            let least = (0..MAX_TABULATED).fold(!possible[set], |rows, place| {
                rows & if set >> place & 1 == 1 {
                    possible[set ^ 1 << place]
                } else {
                    !ROWS_WITH[place]
                }
            });
            for row in ones(least) {
                let denied =
                    |at: usize| if row >> at & 1 == 1 { !literals[at] } else { literals[at] };
                cnf.add(ones(set as u64).map(denied));
            }
        }
        cnf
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

//! Why no row is left: a few lost values that between them are in every row.

use smallvec::SmallVec;

use super::column::{Column, RowSet};
use crate::constraints::citing::MAX_SINGLES;
use crate::kernel::{Literal, Reason, Standing, View};

/// What it takes to look up when a value went.
const STEPS_PER_CELL: usize = 12;

#[derive(Default)]
pub(super) struct Cover {
    /// The rows that no chosen value is in yet.
    left: Vec<u64>,
    /// The places of the words of `left` that are still to be looked at. The others are zero.
    words: Vec<u32>,
    /// By column: the lost values that have been chosen.
    chosen: Vec<SmallVec<[i64; 4]>>,
}

impl Cover {
    /// Takes a row that is left, blames the first of its values to go, and strikes out every row
    /// with that value, until none is left.
    pub fn cite(&mut self, views: &[View], columns: &[Column], reason: &mut Reason) -> Option<()> {
        self.start(views, columns, reason)?;
        reason.work += self.words.len();
        while let Some(&word) = self.words.last() {
            let bits = self.left[word as usize];
            if bits == 0 {
                self.words.pop();
                continue;
            }
            let row = 64 * word as usize + bits.trailing_zeros() as usize;
            let standings = views.iter().zip(columns).zip(0..).map(|((&view, column), place)| {
                (reason.standing(view, column.values[column.ranks[row] as usize]), place)
            });
            let (standing, place): (_, usize) =
                standings.min().filter(|it| it.0 != Standing::Present)?;
            let (view, column) = (views[place], &columns[place]);
            let rank = column.ranks[row] as usize;
            let words = column.rows[rank].listed().map_or(self.words.len(), <[_]>::len);
            reason.work += STEPS_PER_CELL * views.len() + words;
            self.strike(&column.rows[rank]);
            if standing != Standing::Barred {
                self.chosen[place].push(column.values[rank]);
                if self.chosen[place].len() > MAX_SINGLES
                    && let Some(value) = reason.value(view)
                {
                    self.chosen[place].clear();
                    reason.cite(Literal::equal(view, value));
                    self.keep(column.rows_with(value));
                }
            }
        }
        let mut chosen = views.iter().zip(&mut self.chosen);
        chosen.try_for_each(|(&view, values)| reason.cite_lacking(view, values.drain(..)))
    }

    /// Leaves every row or, if the subject is supposed to have one value, those with it.
    fn start(&mut self, views: &[View], columns: &[Column], reason: &Reason) -> Option<()> {
        let Self { left, words, chosen } = self;
        let count = columns.first()?.ranks.len();
        left.resize(count.div_ceil(64), 0);
        words.drain(..).for_each(|word| left[word as usize] = 0);
        chosen.resize_with(columns.len(), SmallVec::new);
        chosen.iter_mut().for_each(SmallVec::clear);
        let mut put = |word: u32, bits| {
            left[word as usize] = bits;
            words.push(word);
        };
        let subject = views.iter().position(|view| Some(view.var) == reason.subject());
        match subject.map(|place| (&columns[place], reason.free_bounds(views[place]))) {
            Some((column, (min, max))) if min == max => {
                column.rows_with(min).into_iter().for_each(|rows| rows.for_each_word(&mut put));
            }
            _ => (0..count.div_ceil(64))
                .for_each(|word| put(word as u32, RowSet::full_word(word, count))),
        }
        Some(())
    }

    fn strike(&mut self, rows: &RowSet) {
        match rows {
            RowSet::Dense(bits) => self.narrow(|word| !bits[word as usize]),
            RowSet::Sparse(_) => rows.for_each_word(|word, bits| self.left[word as usize] &= !bits),
        }
    }

    fn keep(&mut self, rows: Option<&RowSet>) {
        self.narrow(|word| rows.map_or(0, |rows| rows.word(word)));
    }

    fn narrow(&mut self, mask: impl Fn(u32) -> u64) {
        self.words.retain(|&word| {
            self.left[word as usize] &= mask(word);
            self.left[word as usize] != 0
        });
    }
}

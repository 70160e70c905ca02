//! Holding squares until they can be written in order.

use std::io::{self, Write};

use super::squares::{Rank, SquareWriter};

pub struct Sorter {
    cells: usize,
    ranks: Vec<Rank>,
}

impl Sorter {
    pub fn new(order: usize) -> Self {
        Self { cells: order * order, ranks: Vec::new() }
    }

    pub fn push(&mut self, square: impl IntoIterator<Item = Rank>) {
        self.ranks.extend(square);
    }

    fn len(&self) -> usize {
        self.ranks.len() / self.cells
    }

    /// The memory that holding and sorting the squares takes.
    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.ranks[..]) + self.len() * size_of::<&[Rank]>()) as u64
    }

    /// Writes the squares in ascending order.
    pub fn write_to(&self, writer: &mut SquareWriter<impl Write>) -> io::Result<()> {
        let mut squares: Vec<&[Rank]> = self.ranks.chunks(self.cells).collect();
        squares.sort_unstable();
        squares.into_iter().try_for_each(|square| writer.write(square))
    }
}

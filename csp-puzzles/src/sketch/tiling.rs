//! Dividing the board into rooms, regions or cages.

use std::ops::RangeInclusive;

use super::Sketch;

/// A cell that no piece fits in so many tries has the pieces around it taken up again.
const TRIES: usize = 12;
/// For each cell, the pieces that may be laid in all.
const LAYINGS: usize = 8;
/// So many tries in a hundred may give a small piece.
const SMALL_PIECES: u32 = 10;

/// A piece that has a given cell, and only cells that are free.
pub(crate) trait Piece: Fn(&mut Sketch, usize, &[bool]) -> Option<Vec<usize>> {}
impl<F: Fn(&mut Sketch, usize, &[bool]) -> Option<Vec<usize>>> Piece for F {}

impl Sketch {
    /// Covers the board with pieces. A change keeps those of the `old` ones that are not near.
    pub(crate) fn tile(
        &mut self,
        mut old: Vec<Vec<usize>>,
        piece: impl Piece,
    ) -> Option<Vec<Vec<usize>>> {
        // Pieces reach far beyond their cells, so less is taken up than other changes redraw.
        let is_lifted = |cell: usize| {
            self.focus.is_none_or(|(focus, reach)| self.board.distance(focus, cell) < reach.min(2))
        };
        old.retain(|piece| !piece.iter().copied().any(is_lifted));
        let mut pieces = old;
        let mut is_free = Vec::from_iter(self.board.owners(&pieces).iter().map(Option::is_none));
        let order = self.shuffled(self.board.cells());
        for _ in 0..LAYINGS * order.len() {
            let room =
                |&cell: &usize| self.board.neighbours(cell).filter(|&it| is_free[it]).count();
            let Some(cell) = order.iter().copied().filter(|&it| is_free[it]).min_by_key(room)
            else {
                return Some(pieces);
            };
            if let Some(mut piece) = (0..TRIES).find_map(|_| piece(self, cell, &is_free)) {
                piece.iter().for_each(|&it| is_free[it] = false);
                piece.sort_unstable();
                pieces.push(piece);
            } else {
                let other =
                    self.pick(Vec::from_iter(self.board.ring(cell)).into_iter().flatten())?;
                let lifted = pieces.extract_if(.., |piece| piece.contains(&other));
                lifted.flatten().for_each(|it| is_free[it] = true);
            }
        }
        None
    }

    /// Makes rooms of such pieces.
    pub(crate) fn tile_rooms(&mut self, piece: impl Piece) -> Option<()> {
        let rooms = self.tile(self.board.rooms(), piece)?;
        self.board.enclose(&self.board.owners(&rooms));
        Some(())
    }

    /// Makes rooms of any shape and of these sizes, and draws an answer for them.
    pub(crate) fn draw_rooms(&mut self, sizes: RangeInclusive<usize>) -> Option<()> {
        self.tile_rooms(|it: &mut Self, cell, is_free: &[bool]| {
            it.clump(cell, sizes.clone(), |_, _, it| is_free[it])
        })?;
        self.draw()
    }

    /// Makes the answer the borders between such pieces.
    pub(crate) fn tile_regions(&mut self, piece: impl Piece) -> Option<()> {
        let regions = self.tile(self.regions(), piece)?;
        let (owners, edges) = (self.board.owners(&regions), self.board.grid().edges());
        self.answer.edges =
            edges.iter().map(|&(a, b)| Some((owners[a] != owners[b]).into())).collect();
        Some(())
    }

    /// The areas that the answer's borders enclose.
    pub(crate) fn regions(&self) -> Vec<Vec<usize>> {
        self.board.areas(|_| true, |edge| self.answer.edges[edge] < Some(1))
    }

    /// Some sizes, mostly without those below `least`. Small pieces are left over anyway, and give
    /// the most away.
    pub(crate) fn seldom_below(
        &mut self,
        least: usize,
        sizes: RangeInclusive<usize>,
    ) -> RangeInclusive<usize> {
        if self.chance(SMALL_PIECES) { sizes } else { least..=*sizes.end() }
    }

    /// Some connected cells around one, each of which may `join` those before it. They are as many
    /// as one of the `sizes`.
    pub(crate) fn clump(
        &mut self,
        cell: usize,
        sizes: RangeInclusive<usize>,
        joins: impl Fn(&Self, &[usize], usize) -> bool,
    ) -> Option<Vec<usize>> {
        if let Some(room) = self.kept_room(cell) {
            return Some(room);
        }
        let (mut cells, size) = (vec![cell], self.between(sizes.clone()));
        while cells.len() < size {
            let around = cells.iter().flat_map(|&it| self.board.neighbours(it));
            let open = Vec::from_iter(around.filter(|&it| {
                !cells.contains(&it) && !self.is_kept(it) && joins(self, &cells, it)
            }));
            let Some(next) = self.pick(open) else { break };
            cells.push(next);
        }
        sizes.contains(&cells.len()).then_some(cells)
    }

    /// A rectangle of free cells with a corner in one, sides of up to `longest`, and one of the `sizes`.
    pub(crate) fn rectangle(
        &mut self,
        cell: usize,
        longest: usize,
        sizes: RangeInclusive<usize>,
        is_free: &[bool],
    ) -> Option<Vec<usize>> {
        if let Some(room) = self.kept_room(cell) {
            return Some(room);
        }
        let open = |it: &Self, offset| {
            it.board.moved(cell, offset).filter(|&to| is_free[to] && !it.is_kept(to))
        };
        let is_open = |offset| open(self, offset).is_some();
        let ways = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]].map(|both| both.map(is_open));
        let [down, right] =
            ways.map(|[back, on]| if back && !(on && self.chance(50)) { -1 } else { 1 });
        let [height, width] = [(); 2].map(|()| self.between(1..=longest) as isize);
        sizes.contains(&((height * width) as usize)).then_some(())?;
        let offsets =
            (0..height).flat_map(|row| (0..width).map(move |it| (row * down, it * right)));
        offsets.map(|offset| open(self, offset)).collect()
    }

    fn is_kept(&self, cell: usize) -> bool {
        self.brief.kept_rooms[cell].is_some()
    }

    /// A room that the setter has finished is a piece as it is.
    fn kept_room(&self, cell: usize) -> Option<Vec<usize>> {
        let rooms = &self.brief.kept_rooms;
        self.is_kept(cell)
            .then(|| self.board.cells().filter(|&it| rooms[it] == rooms[cell]).collect())
    }

    /// Gives an unmarked cell to a room next to it, if its own stays in one piece of several cells.
    pub(crate) fn shift_border(&mut self) -> Option<()> {
        let cell = Some(self.near_cell()).filter(|&it| !self.is_marked(it))?;
        let rooms = self.board.rooms();
        let mut owners = self.board.owners(&rooms);
        let others =
            Vec::from_iter(self.board.neighbours(cell).filter(|&it| owners[it] != owners[cell]));
        (rooms[owners[cell]?].len() > 2).then_some(())?;
        owners[cell] = owners[self.pick(others)?];
        self.board.enclose(&owners);
        (self.board.rooms().len() == rooms.len()).then_some(())
    }
}

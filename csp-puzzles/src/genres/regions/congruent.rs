//! The constraint of Double Choco: each block is a white and a grey area of one shape.
//!
//! It only finds faults. An *area* is cells of one colour that are known to be joined, and its
//! *room* is those that may still be.

use csp_core::{Conflict, Evidence, Operands, Propagator};

use crate::board::Board;

pub(super) struct Congruent {
    board: Board,
    /// By cell, as the search asks for them at every node.
    positions: Vec<(isize, isize)>,
    numbers: Vec<Option<usize>>,
    /// Each edge at the cell, with its other end.
    links: Vec<Vec<(usize, usize)>>,
}

/// The borders so far, and what they part the board into.
struct Division<'a> {
    rule: &'a Congruent,
    borders: Vec<Option<bool>>,
    /// These three are by cell: the first cell of its block, of its area and of its room.
    blocks: Vec<usize>,
    areas: Vec<usize>,
    rooms: Vec<usize>,
    /// By cell: the next of its area and of its room, or 0 after the last.
    next_in_area: Vec<usize>,
    next_in_room: Vec<usize>,
}

/// The edges to blame.
type Fault = Vec<usize>;

impl Congruent {
    pub fn new(board: &Board) -> Self {
        let position = |cell| (board.position(cell).0 as isize, board.position(cell).1 as isize);
        let number = |cell| board.number(cell).filter(|&it| it > 0).map(|it| it as usize);
        let links = |cell| board.grid().edges_at(cell).zip(board.neighbours(cell)).collect();
        Self {
            board: board.clone(),
            positions: board.cells().map(position).collect(),
            numbers: board.cells().map(number).collect(),
            links: board.cells().map(links).collect(),
        }
    }

    fn fault(&self, value: impl Fn(usize) -> Option<i64>) -> Option<Fault> {
        let board = &self.board;
        let borders =
            Vec::from_iter((0..board.borders.len()).map(|edge| value(edge).map(|it| it == 1)));
        let (mut blocks, mut areas, mut rooms): (Vec<_>, Vec<_>, Vec<_>) =
            (board.cells().collect(), board.cells().collect(), board.cells().collect());
        for (&(a, b), &border) in board.grid().edges().iter().zip(&borders) {
            let (is_joined, is_alike) =
                (border == Some(false), board.is_grey[a] == board.is_grey[b]);
            if is_joined {
                join(&mut blocks, a, b);
            }
            if is_joined && is_alike {
                join(&mut areas, a, b);
            }
            if is_alike && border != Some(true) {
                join(&mut rooms, a, b);
            }
        }
        for firsts in [&mut blocks, &mut areas, &mut rooms] {
            board.cells().for_each(|cell| firsts[cell] = firsts[firsts[cell]]);
        }
        let (next_in_area, next_in_room) = (chained(&areas), chained(&rooms));
        Division { rule: self, borders, blocks, areas, rooms, next_in_area, next_in_room }.fault()
    }
}

/// Each cell leads to a lower one of its group, until the first.
fn join(firsts: &mut [usize], mut a: usize, mut b: usize) {
    while a != b {
        (a, b) = (a.max(b), a.min(b));
        let next = firsts[a];
        firsts[a] = next.min(b);
        a = if next == a { b } else { next };
    }
}

fn chained(firsts: &[usize]) -> Vec<usize> {
    let mut nexts = vec![0; firsts.len()];
    for (cell, &first) in firsts.iter().enumerate().rev().filter(|it| it.0 != *it.1) {
        nexts[cell] = std::mem::replace(&mut nexts[first], cell);
    }
    nexts
}

/// The cells of the group that begins with `first`.
fn members(nexts: &[usize], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), |&cell| Some(nexts[cell]).filter(|&it| it > 0))
}

impl Division<'_> {
    fn fault(&self) -> Option<Fault> {
        let Self { rule: Congruent { board, numbers, .. }, blocks, areas, rooms, .. } = self;
        for (edge, &(a, b)) in board.grid().edges().iter().enumerate() {
            if self.borders[edge] == Some(true) && blocks[a] == blocks[b] {
                return Some([self.path(a, b), vec![edge]].concat());
            }
        }
        // By block: a cell of each colour, and one with a number.
        let (mut samples, mut numbered) = (vec![[None; 2]; blocks.len()], vec![None; blocks.len()]);
        let (mut area_sizes, mut room_sizes) = (vec![0; blocks.len()], vec![0; blocks.len()]);
        for cell in board.cells() {
            area_sizes[areas[cell]] += 1;
            room_sizes[rooms[cell]] += 1;
            let sample =
                *samples[blocks[cell]][usize::from(board.is_grey[cell])].get_or_insert(cell);
            if rooms[sample] != rooms[cell] {
                return Some([self.path(sample, cell), self.walls(cell)].concat());
            }
            if numbers[cell].is_some() {
                let first = *numbered[blocks[cell]].get_or_insert(cell);
                if numbers[first] != numbers[cell] {
                    return Some(self.path(first, cell));
                }
            }
        }
        board.cells().filter(|&cell| areas[cell] == cell).find_map(|area| {
            let clue = numbered[blocks[area]];
            let size = clue.and_then(|it| numbers[it]);
            let with_clue =
                |fault: Fault| [fault, clue.map_or(Vec::new(), |it| self.path(it, area))].concat();
            if size.is_some_and(|it| it < area_sizes[area]) {
                return Some(with_clue(self.seams(area)));
            } else if size.is_some_and(|it| it > room_sizes[rooms[area]]) {
                return Some(with_clue(self.walls(area)));
            }
            let partner = samples[blocks[area]][usize::from(!board.is_grey[area])];
            let is_whole = size.unwrap_or(room_sizes[rooms[area]]) == area_sizes[area];
            let mut fault = self.misfit(area, area_sizes[area], partner, is_whole)?;
            if is_whole {
                fault = if size.is_some() {
                    with_clue(fault)
                } else {
                    [fault, self.walls(area)].concat()
                };
            }
            Some(fault)
        })
    }

    /// Why no cells of the other colour can have the shape of an area. If that `is_whole`, they must
    /// touch it, and have any `partner` that is in its block.
    fn misfit(
        &self,
        area: usize,
        size: usize,
        partner: Option<usize>,
        is_whole: bool,
    ) -> Option<Fault> {
        let Self {
            rule: Congruent { board, positions, links, .. },
            rooms,
            next_in_area,
            next_in_room,
            ..
        } = self;
        if size == 1 && (partner.is_some() || !is_whole) {
            return None;
        }
        let is_other = |cell: usize| board.is_grey[cell] != board.is_grey[area];
        // Some cell of the copy is one of the anchors or, unless the area is whole, in their rooms.
        let (mut fault, mut anchors) = (Vec::new(), Vec::new());
        let near =
            if is_whole { members(next_in_area, area) } else { members(next_in_room, rooms[area]) };
        match partner {
            Some(partner) => anchors.push(if is_whole { partner } else { rooms[partner] }),
            None => {
                for own in near {
                    for &(edge, cell) in &links[own] {
                        let anchor = if is_whole { cell } else { rooms[cell] };
                        if is_other(cell) && self.borders[edge] == Some(true) {
                            fault.push(edge);
                        } else if is_other(cell) {
                            anchors.push(anchor);
                        }
                    }
                }
            }
        }
        if !is_whole {
            anchors.sort_unstable();
            anchors.dedup();
        }

        let mut shape = Vec::from_iter(members(next_in_area, area).map(|it| positions[it]));
        let mut copy = Vec::with_capacity(size);
        for turn in 0..8 {
            // Mirrors in a diagonal and in an axis, by turns, give all eight symmetries.
            for (row, column) in &mut shape {
                (*row, *column) = if turn % 2 == 0 { (*column, *row) } else { (-*row, *column) };
            }
            // It gives `None` if the copy fits there.
            let mut rule_out = |anchor: usize, origin: (isize, isize)| {
                let shift = (positions[anchor].0 - origin.0, positions[anchor].1 - origin.1);
                copy.clear();
                for at in &shape {
                    match board.cell_at((at.0 + shift.0, at.1 + shift.1)) {
                        Some(cell) if is_other(cell) => copy.push(cell),
                        _ => return Some(()),
                    }
                }
                fault.push(self.border_within(&copy)?);
                Some(())
            };
            for &anchor in &anchors {
                if is_whole {
                    shape.iter().try_for_each(|&origin| rule_out(anchor, origin))?;
                } else {
                    members(next_in_room, anchor).try_for_each(|it| rule_out(it, shape[0]))?;
                }
            }
        }
        fault.extend(self.seams(area));
        fault.extend(partner.into_iter().flat_map(|it| self.path(area, it)));
        if !is_whole {
            let enclosed = anchors.into_iter().chain(partner.is_none().then_some(area));
            fault.extend(enclosed.flat_map(|it| self.walls(it)));
        }
        Some(fault)
    }

    fn border_within(&self, cells: &[usize]) -> Option<usize> {
        for &cell in cells {
            for &(edge, other) in &self.rule.links[cell] {
                if self.borders[edge] == Some(true) && cells.contains(&other) {
                    return Some(edge);
                }
            }
        }
        None
    }

    fn links(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        self.rule.links[cell].iter().copied()
    }

    /// Each cell that can be reached over joined edges, with the place in this list that it is
    /// reached from and the edge.
    fn tree(&self, root: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<(usize, usize, usize)> {
        let (mut tree, mut is_seen, mut next) =
            (vec![(root, 0, 0)], vec![false; self.areas.len()], 0);
        is_seen[root] = true;
        while let Some(&(cell, ..)) = tree.get(next) {
            let joined =
                self.links(cell).filter(|it| self.borders[it.0] == Some(false) && is_wanted(it.1));
            tree.extend(
                joined
                    .filter(|it| !std::mem::replace(&mut is_seen[it.1], true))
                    .map(|(edge, other)| (other, next, edge)),
            );
            next += 1;
        }
        tree
    }

    fn path(&self, from: usize, to: usize) -> Fault {
        let tree = self.tree(from, |_| true);
        let places =
            std::iter::successors(tree.iter().position(|it| it.0 == to), |&it| Some(tree[it].1));
        places.take_while(|&it| it > 0).map(|it| tree[it].2).collect()
    }

    /// Edges that hold an area together.
    fn seams(&self, area: usize) -> Fault {
        self.tree(area, |cell| self.areas[cell] == area)[1..].iter().map(|it| it.2).collect()
    }

    /// The borders that close a cell's room.
    fn walls(&self, cell: usize) -> Fault {
        let Self { rule: Congruent { board, .. }, rooms, .. } = self;
        let links = members(&self.next_in_room, rooms[cell]).flat_map(|it| self.links(it));
        links
            .filter(|it| rooms[it.1] != rooms[cell] && board.is_grey[it.1] == board.is_grey[cell])
            .map(|it| it.0)
            .collect()
    }
}

impl Propagator for Congruent {
    fn is_satisfied(&self, values: &[i64]) -> bool {
        self.fault(|edge| Some(values[edge])).is_none()
    }

    fn propagate(&self, borders: &mut Operands) -> Result<(), Conflict> {
        borders.spend(32 * borders.len())?;
        self.fault(|edge| borders.value(edge)).map_or(Ok(()), |_| Err(Conflict))
    }

    fn explain(&self, borders: &mut Evidence) -> bool {
        let fault = self.fault(|edge| borders.value(edge));
        fault.map(|edges| edges.into_iter().for_each(|edge| borders.cite_domain(edge))).is_some()
    }

    fn kind(&self) -> &'static str {
        "congruent"
    }
}

//! Lays a new sudoku's further rules on its answer: shapes are drawn at random until one holds.

use csp_core::{Model, Solution};

use super::variants::conditions;
use crate::board::variant::{Kind, Line, Outside, Variant};
use crate::genres::prelude::*;

/// Of all kinds together, so many are laid for each cell of a side. Those not needed then go.
const SHAPES_PER_SIDE: usize = 2;
/// The shapes that are drawn for one, from the longest to the shortest.
const TRIES: usize = 1200;
const LONGEST_LINE: usize = 6;

pub(super) fn sketch(sketch: &mut Sketch) -> Option<()> {
    let kinds = sketch.brief.kinds.clone();
    let global = |kind: &Kind| {
        if let Kind::Global(rule) = *kind { Some(Variant::Global(rule)) } else { None }
    };
    sketch.board.variants = kinds.iter().filter_map(global).collect();
    sketch.draw()?;
    if kinds.contains(&Kind::Cage) {
        cages(sketch)?;
    }
    let local =
        Vec::from_iter(kinds.into_iter().filter(|it| !matches!(it, Kind::Global(_) | Kind::Cage)));
    if local.is_empty() {
        return Some(());
    }
    let mut model = Model::new();
    let digits =
        Vec::from_iter(sketch.answer.cells.iter().map(|it| model.constant(it.unwrap_or(0))));
    let answer = model.compile().ok()?.solver().first().value?;
    let mut laying = Laying { is_taken: vec![false; digits.len()], digits, answer };
    let rounds = (SHAPES_PER_SIDE * sketch.board.width()).div_ceil(local.len());
    for kind in local.repeat(rounds) {
        // A dot says far less than a line.
        let count = if matches!(kind, Kind::Pair(_) | Kind::Cell(_)) { 2 } else { 1 };
        (0..count).for_each(|_| _ = laying.lay(sketch, kind));
        sketch.board.variants.iter().any(|it| it.kind() == Some(kind)).then_some(())?;
    }
    // The earliest are taken away first, and cages should not all go before the rest.
    let variants = std::mem::take(&mut sketch.board.variants);
    sketch.board.variants = sketch.shuffled(variants);
    Some(())
}

/// Covers the board with cages.
pub(super) fn cages(sketch: &mut Sketch) -> Option<()> {
    sketch.brief.kinds.contains(&Kind::Cage).then_some(())?;
    let cells = |it| if let Variant::Cage(cells, _) = it { Some(cells) } else { None };
    let old = sketch.board.variants.extract_if(.., |it| it.is_cage()).filter_map(cells).collect();
    let cages = sketch.tile(old, |it: &mut Sketch, cell, is_free: &[bool]| {
        let largest = it.between(3..=5);
        it.clump(cell, 2..=largest, |Sketch { answer, .. }, cage, next| {
            is_free[next] && cage.iter().all(|&it| answer.cells[it] != answer.cells[next])
        })
    })?;
    for cage in cages {
        let total = at(&sketch.answer.cells, &cage).sum();
        sketch.board.variants.push(Variant::Cage(cage, total));
    }
    Some(())
}

struct Laying {
    digits: Vec<IntVar>,
    answer: Solution,
    /// By cell: whether a line or a cell's own mark is on it.
    is_taken: Vec<bool>,
}

impl Laying {
    fn lay(&mut self, sketch: &mut Sketch, kind: Kind) -> Option<()> {
        let shortest = if kind == Kind::Line(Line::RegionSum) { 4 } else { 3 };
        let variant = (0..TRIES).find_map(|tried| {
            let length = LONGEST_LINE - tried * (LONGEST_LINE + 1 - shortest) / TRIES;
            let variant = self.shape(sketch, kind, length)?;
            let says = conditions(&variant, &sketch.board, &self.digits);
            let holds = |it: &Condition| self.answer.evaluate(it.clone()) == Ok(1);
            (!says.is_empty() && says.iter().all(holds)).then_some(variant)
        })?;
        let cells = match &variant {
            Variant::Line(_, cells) => &cells[..],
            Variant::Arrow(_, lines) => &lines[0],
            Variant::Cell(_, cell) => &[*cell],
            _ => &[],
        };
        cells.iter().for_each(|&cell| self.is_taken[cell] = true);
        sketch.board.variants.push(variant);
        Some(())
    }

    /// One that is in no other's way.
    fn shape(&self, sketch: &mut Sketch, kind: Kind, length: usize) -> Option<Variant> {
        let cell = sketch.between(0..=self.digits.len() - 1);
        let variant = match kind {
            Kind::Cell(rule) => Variant::Cell(rule, self.path(sketch, cell, 1)?[0]),
            Kind::Line(line) => Variant::Line(line, self.path(sketch, cell, length)?),
            Kind::Arrow => Variant::Arrow(vec![cell], vec![self.path(sketch, cell, length)?]),
            Kind::Pair(pair) => {
                let way = sketch.pick([Direction::Right, Direction::Down])?;
                Variant::Pair(pair, [cell, sketch.board.step(cell, way)?])
            }
            Kind::Quadruple => {
                let square = sketch.board.squares().nth(cell)?;
                let mut digits = sketch.shuffled(square.map(|it| self.answer[self.digits[it]]));
                digits.truncate(sketch.between(2..=4));
                digits.sort_unstable();
                Variant::Quadruple(square.into(), digits)
            }
            Kind::Outside(kind) => self.outside(sketch, kind)?,
            Kind::Global(_) | Kind::Cage => return None,
        };
        let is_in_way = |other: &Variant| match (other, &variant) {
            (Variant::Pair(_, one), Variant::Pair(_, other)) => one == other,
            (Variant::Quadruple(one, _), Variant::Quadruple(other, _)) => one == other,
            (Variant::Outside { at: one, .. }, Variant::Outside { at: other, .. }) => one == other,
            _ => false,
        };
        (!sketch.board.variants.iter().any(is_in_way)).then_some(variant)
    }

    /// Free cells in a row, which mostly share a side. It crosses no line, nor itself.
    fn path(&self, sketch: &mut Sketch, first: usize, length: usize) -> Option<Vec<usize>> {
        let mut cells = vec![Some(first).filter(|&it| !self.is_taken[it])?];
        while let Some(&last) = cells.last().filter(|_| cells.len() < length) {
            let is_free = |it: &usize| !self.is_taken[*it] && !cells.contains(it);
            let way = 2 * sketch.between(0..=3) + usize::from(sketch.chance(75));
            let ring = sketch.board.ring(last);
            let is_crossing = way.is_multiple_of(2)
                && [1, 7].iter().all(|it| ring[(way + it) % 8].filter(is_free).is_none());
            cells.push(ring[way].filter(|it| is_free(it) && !is_crossing)?);
        }
        Some(cells)
    }

    /// The value is a guess like the rest.
    fn outside(&self, sketch: &mut Sketch, kind: Outside) -> Option<Variant> {
        let (side, way) = (sketch.board.width(), sketch.direction());
        let (along, edge) = (sketch.between(0..=side - 1) as isize, side as isize);
        let from = [(edge, along), (-1, along), (along, edge), (along, -1)][way as usize];
        let (down, right) = way.offset();
        let slant = if kind == Outside::LittleKiller { sketch.pick([-1, 1])? } else { 0 };
        let step = (down + slant * right, right + slant * down);
        sketch.board.cell_at((from.0 + 2 * step.0, from.1 + 2 * step.1))?;
        // A sandwich says the same from both ends, and stands above or on the left.
        (kind != Outside::Sandwich || down + right > 0).then_some(())?;
        let most = if kind == Outside::Skyscraper { side } else { side * (side + 1) / 2 };
        Some(Variant::Outside { kind, at: from, step, value: sketch.between(0..=most) as i64 })
    }
}

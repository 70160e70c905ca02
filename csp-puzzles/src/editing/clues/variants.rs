//! The further rules of a sudoku, drawn by hand.

use super::{Action, tool};
use crate::board::variant::{CellRule, Kind, Line, Outside, Pair, Variant};
use crate::board::{Board, Direction};
use crate::editing::Tool;
use crate::editing::input::{self, Key, Spot, Stroke};

/// A tap as far as this from a cell's centre is meant for a dot or a quadruple.
const RIM: f32 = 0.25;

pub(super) fn tools(board: &Board) -> Vec<Tool> {
    let kinds = Kind::NAMES.iter().flat_map(|it| it.1);
    let region = tool(
        "Region",
        "Drag from a cell of a region over those that are to join it.",
        Action::Region,
    );
    kinds.filter_map(|&kind| of_kind(kind, board)).chain([region]).collect()
}

fn of_kind(kind: Kind, board: &Board) -> Option<Tool> {
    let plain = |name: &str, help| tool(name, help, Action::Variant(kind));
    let numbered = |name, help| plain(name, help).typing((1..=9).chain([0]), false);
    Some(match kind {
        Kind::Global(_) => return None,
        Kind::Cage => numbered(
            "Cage",
            "Drag over the cells of a cage, and type its total. Begin in a cage to extend it.",
        ),
        Kind::Arrow => plain("Arrow", "Drag from the circle along the arrow."),
        Kind::Line(line) => {
            let (first, rest) = line.style().0.trim_end_matches(" line").split_at(1);
            plain(
                &(first.to_uppercase() + rest),
                "Drag along the line, from its bulb if it has one.",
            )
        }
        Kind::Pair(pair) => {
            let name = match pair {
                Pair::Difference(_) => "White dot",
                Pair::Ratio(_) => "Black dot",
                Pair::Sum(5) => "V",
                Pair::Sum(_) => "X",
            };
            plain(name, "Tap between two cells or drag across, and again to take it away.")
        }
        Kind::Cell(rule) => plain(
            ["Odd", "Even", "Minimum", "Maximum"][rule as usize],
            "Tap a cell, and again to take the mark away.",
        ),
        Kind::Quadruple => {
            plain("Quadruple", "Select where four cells meet, and type up to four digits.")
                .typing(1..=board.width() as i64, false)
                .selecting()
                .on_corners()
        }
        Kind::Outside(Outside::LittleKiller) => numbered(
            "Little killer",
            "Select a place outside the grid and type. Then drag from it along its diagonal.",
        ),
        Kind::Outside(rule) => {
            let name = ["", "Sandwich", "X-sum", "Skyscraper"][rule as usize];
            numbered(name, "Select a place outside the grid, and type its number.").selecting()
        }
    })
}

pub(super) fn draw(board: &mut Board, kind: Kind, stroke: &Stroke) {
    let line = Vec::from_iter(stroke.line().into_iter().map_while(|it| board.cell_at(it)));
    match (kind, &line[..]) {
        (Kind::Cage, _) => cage(board, stroke.cells(board)),
        (Kind::Line(kind), [_, _, ..]) => {
            let whispers = Line::Whispers(board.usual_whispers_gap());
            let kind = if let Line::Whispers(_) = kind { whispers } else { kind };
            toggle_same(board, Variant::Line(kind, line));
        }
        (Kind::Arrow, &[bulb, _, ..]) => toggle_same(board, Variant::Arrow(vec![bulb], vec![line])),
        (Kind::Cell(rule), &[cell, ..]) => {
            let is_parity = |it: CellRule| matches!(it, CellRule::Odd | CellRule::Even);
            let is_rival = |it: &Variant| matches!(*it, Variant::Cell(own, at) if at == cell && is_parity(own) == is_parity(rule));
            toggle(board, Variant::Cell(rule, cell), is_rival);
        }
        (Kind::Pair(pair), _) => {
            let spots = stroke.tapped_pair(0.0).or(stroke.steps().first().copied());
            if let Some(edge) = spots.and_then(|it| input::edge_between(board, it)) {
                let cells = board.grid().edges()[edge].into();
                toggle(board, Variant::Pair(pair, cells), |it| is_between(it, cells));
            }
        }
        (Kind::Outside(Outside::LittleKiller), _) => {
            let [from, to, ..] = stroke.line()[..] else { return };
            let is_diagonal = board.cell_at(to).is_some()
                && (to.0 - from.0).abs() == 1
                && (to.1 - from.1).abs() == 1;
            for variant in board.variants.iter_mut().filter(|_| is_diagonal) {
                if let Variant::Outside { kind: Outside::LittleKiller, at, step, .. } = variant
                    && *at == from
                {
                    *step = (to.0 - from.0, to.1 - from.1);
                }
            }
        }
        _ => {}
    }
}

/// Takes away what is in its place, and puts it there unless it was there.
fn toggle(board: &mut Board, variant: Variant, is_rival: impl Fn(&Variant) -> bool) {
    let old = Vec::from_iter(board.variants.extract_if(.., |it| is_rival(it)));
    board.variants.extend(Some(variant).filter(|new| old.iter().all(|it| it.kind() != new.kind())));
}

fn toggle_same(board: &mut Board, variant: Variant) {
    toggle(board, variant.clone(), |it| *it == variant);
}

fn is_between(variant: &Variant, [one, other]: [usize; 2]) -> bool {
    matches!(variant, Variant::Pair(_, cells) if cells.contains(&one) && cells.contains(&other))
}

/// The cage of the first cell grows, and takes the others from theirs.
fn cage(board: &mut Board, mut cells: Vec<usize>) {
    let (Some(&first), mut total) = (cells.first(), None) else { return };
    let is_own = |it: &mut Variant| it.is_cage() && it.cells().contains(&first);
    if let Some(Variant::Cage(old, sum)) = board.variants.extract_if(.., is_own).next() {
        cells.extend(old);
        total = sum;
    }
    cells.sort_unstable();
    cells.dedup();
    board.variants.retain_mut(|variant| {
        let Variant::Cage(others, _) = variant else { return true };
        others.retain(|it| !cells.contains(it));
        !others.is_empty()
    });
    board.variants.push(Variant::Cage(cells, total));
}

pub(super) fn write(board: &mut Board, kind: Kind, spots: &[Spot], key: Key, follows: bool) {
    let Some(&spot) = spots.last() else { return };
    let side = board.width() as i64;
    let number = |old, least| match key {
        Key::Number(digit) => input::typed(old, digit, follows, least..=side * side).or(old),
        _ => None,
    };
    match kind {
        Kind::Cage => {
            let cell = board.cell_at(spot);
            let is_own =
                |it: &Variant| it.is_cage() && cell.is_some_and(|cell| it.cells().contains(&cell));
            let Some(at) = board.variants.iter().position(is_own) else { return };
            match &mut board.variants[at] {
                Variant::Cage(_, total) if total.is_some() || key != Key::Erase => {
                    *total = number(*total, 1)
                }
                _ => _ = board.variants.remove(at),
            }
        }
        Kind::Quadruple => {
            let Some(cells) = around(board, spot) else { return };
            let is_own = |it: &mut Variant| matches!(it, Variant::Quadruple(own, _) if cells.iter().all(|it| own.contains(it)));
            let mut digits = match board.variants.extract_if(.., is_own).next() {
                Some(Variant::Quadruple(_, digits)) if digits.len() < cells.len() => digits,
                _ => Vec::new(),
            };
            if let Key::Number(digit) = key {
                digits.extend(Some(digit).filter(|it| (1..=side).contains(it)));
                digits.sort_unstable();
                board
                    .variants
                    .extend((!digits.is_empty()).then_some(Variant::Quadruple(cells, digits)));
            }
        }
        Kind::Outside(kind) => {
            let ways = match kind {
                Outside::LittleKiller => [(1, 1), (1, -1), (-1, -1), (-1, 1)],
                _ => Direction::ALL.map(Direction::offset),
            };
            let Some(usual) = board.way_in(spot, ways) else { return };
            let (step, old) =
                match board.variants.extract_if(.., |it| is_outside_at(it, spot)).next() {
                    Some(Variant::Outside { kind: own, step, value, .. }) if own == kind => {
                        (step, Some(value))
                    }
                    _ => (usual, None),
                };
            let least = i64::from(kind != Outside::Sandwich);
            board.variants.extend(number(old, least).map(|value| Variant::Outside {
                kind,
                at: spot,
                step,
                value,
            }));
        }
        _ => {}
    }
}

/// The four cells that meet at a corner.
fn around(board: &Board, (row, column): Spot) -> Option<Vec<usize>> {
    [(1, 1), (1, 0), (0, 1), (0, 0)]
        .into_iter()
        .map(|it| board.cell_at((row - it.0, column - it.1)))
        .collect()
}

fn is_outside_at(variant: &Variant, spot: Spot) -> bool {
    matches!(*variant, Variant::Outside { at, .. } if at == spot)
}

/// A drag takes away all that it touches. A tap takes one rule, and first one that stands just there.
pub(super) fn erase(board: &mut Board, stroke: &Stroke) {
    let cells = stroke.cells(board);
    let is_touched = |it: &Variant| {
        is_outside_at(it, stroke.start()) || it.cells().iter().any(|it| cells.contains(it))
    };
    if !stroke.is_tap() {
        return board.variants.retain(|it| !is_touched(it));
    }
    let edge = stroke.tapped_pair(RIM).and_then(|it| input::edge_between(board, it));
    let is_hit =
        |it: &Variant| edge.is_some_and(|edge| is_between(it, board.grid().edges()[edge].into()));
    if let Some(at) =
        board.variants.iter().position(is_hit).or(board.variants.iter().rposition(is_touched))
    {
        board.variants.remove(at);
    }
}

//! What each further rule of a sudoku says.

use std::iter::successors;

use csp_core::{count_of, max_of, min_of};

use super::sandwich::sandwich;
use super::skyscrapers::sees;
use crate::board::variant::{CellRule, Global, Line, Outside, Pair, Variant};
use crate::genres::prelude::*;

/// The cells of each region.
pub(super) fn regions(board: &Board) -> Vec<Vec<usize>> {
    let mut cells =
        Vec::from_iter((0..board.regions.len()).filter(|&it| board.regions[it].is_some()));
    cells.sort_by_cached_key(|&cell| board.regions[cell].map_or(0, |it| it + 1));
    cells.chunk_by(|&a, &b| board.regions[a] == board.regions[b]).map(<[_]>::to_vec).collect()
}

pub(super) fn conditions(variant: &Variant, board: &Board, digits: &[IntVar]) -> Vec<Condition> {
    let of = |cells: &[usize]| Vec::from_iter(at(digits, cells));
    match variant {
        Variant::Global(rule) => global(*rule, board, digits),
        &Variant::Cell(rule, cell) => {
            let is_plain = |&other: &usize| !board.variants.contains(&Variant::Cell(rule, other));
            let others = board.neighbours(cell).filter(is_plain).map(|it| digits[it]);
            match rule {
                CellRule::Odd => vec![(digits[cell] % 2).equals(1)],
                CellRule::Even => vec![(digits[cell] % 2).equals(0)],
                CellRule::Minimum => others.map(|it| digits[cell].less_than(it)).collect(),
                CellRule::Maximum => others.map(|it| digits[cell].greater_than(it)).collect(),
            }
        }
        Variant::Candidates(cell, allowed) => vec![digits[*cell].is_in(allowed.clone())],
        &Variant::Pair(pair, [a, b]) => vec![holds(pair, digits[a], digits[b])],
        Variant::ExtraRegion(cells) | Variant::Cage(cells, None) => {
            vec![all_different(of(cells)).into()]
        }
        Variant::Cage(cells, Some(total)) => {
            vec![all_different(of(cells)).into(), sum(of(cells)).equals(*total)]
        }
        Variant::Quadruple(cells, wanted) => {
            let times = |digit: &i64| wanted.iter().filter(|&it| it == digit).count() as i64;
            wanted.iter().map(|digit| count_of(of(cells), *digit).at_least(times(digit))).collect()
        }
        Variant::Clone(cells, copies) => {
            at(digits, cells).zip(of(copies)).map(|(a, b)| a.equals(b)).collect()
        }
        Variant::Line(kind, cells) => line(*kind, cells, board, digits),
        Variant::Arrow(bulb, lines) => {
            // A digit above 9 takes two places.
            let append = |number: Expr, digit: IntVar| match board.width() > 9 {
                true => number * digit.at_least(10).choose(100, 10) + digit,
                false => number * 10 + digit,
            };
            let number = at(digits, &bulb[1..]).fold(digits[bulb[0]].into(), append);
            lines.iter().map(|line| sum(of(&line[1..])).equals(&number)).collect()
        }
        &Variant::Outside { kind, at, step, value } => {
            let cells = successors(board.cell_at((at.0 + step.0, at.1 + step.1)), |&it| {
                board.moved(it, step)
            });
            vec![outside(kind, &Vec::from_iter(cells.map(|it| digits[it])), value)]
        }
    }
}

fn holds(pair: Pair, a: IntVar, b: IntVar) -> Condition {
    match pair {
        Pair::Difference(difference) => (a - b).abs().equals(difference),
        Pair::Ratio(ratio) => a.equals(ratio * b) | b.equals(ratio * a),
        Pair::Sum(total) => (a + b).equals(total),
    }
}

fn global(rule: Global, board: &Board, digits: &[IntVar]) -> Vec<Condition> {
    let side = board.width();
    let differ = |cells: Vec<usize>| Condition::from(all_different(at(digits, &cells)));
    let moves = |offsets: &[(isize, isize)]| {
        let pairs = board.cells().flat_map(|cell| {
            offsets.iter().filter_map(move |&it| Some((cell, board.moved(cell, it)?)))
        });
        pairs.map(|(a, b)| digits[a].differs_from(digits[b])).collect()
    };
    let marks = Vec::from_iter(board.variants.iter().filter_map(|it| match *it {
        Variant::Pair(pair, [a, b]) => Some((pair, (a.min(b), a.max(b)))),
        _ => None,
    }));
    let unmarked = |pairs: &[Pair]| {
        let is_sum = |pair: Pair| matches!(pair, Pair::Sum(_));
        let is_bare = |ends: &&(usize, usize)| {
            !marks.iter().any(|it| it.1 == **ends && is_sum(it.0) == is_sum(pairs[0]))
        };
        let bare = board.grid().edges().iter().filter(is_bare);
        bare.flat_map(|&(a, b)| pairs.iter().map(move |&it| !holds(it, digits[a], digits[b])))
            .collect()
    };
    match rule {
        Global::RisingDiagonal => vec![differ((1..=side).map(|it| it * (side - 1)).collect())],
        Global::FallingDiagonal => vec![differ((0..side).map(|it| it * (side + 1)).collect())],
        Global::AntiKnight => moves(&[(1, 2), (2, 1), (1, -2), (2, -1)]),
        Global::AntiKing => moves(&[(1, 1), (1, -1)]),
        Global::DisjointGroups => {
            let regions = regions(board);
            (0..side)
                .map(|place| {
                    differ(regions.iter().filter_map(|it| it.get(place).copied()).collect())
                })
                .collect()
        }
        Global::NonConsecutive => unmarked(&[Pair::Difference(1)]),
        Global::NoOtherSums => unmarked(&[Pair::Sum(5), Pair::Sum(10)]),
        Global::NoOtherRatios => {
            let is_given = |ratio: &Pair| marks.iter().any(|it| it.0 == *ratio);
            let ratios = Vec::from_iter((1..=side as i64).map(Pair::Ratio).filter(is_given));
            unmarked(if ratios.is_empty() { &[Pair::Ratio(2)] } else { &ratios })
        }
    }
}

fn line(kind: Line, cells: &[usize], board: &Board, digits: &[IntVar]) -> Vec<Condition> {
    let line = Vec::from_iter(at(digits, cells));
    let [first, ref inner @ .., last] = line[..] else { return Vec::new() };
    let within = |distance: usize, rule: &dyn Fn(IntVar, IntVar) -> Condition| {
        let later = |(place, &a): (usize, &IntVar)| {
            line[place + 1..].iter().take(distance).map(move |&b| (a, b))
        };
        line.iter().enumerate().flat_map(later).map(|(a, b)| rule(a, b)).collect()
    };
    let mirrored = line.iter().zip(line.iter().rev()).take(line.len() / 2);
    let all_equal =
        |totals: Vec<Expr>| totals.windows(2).map(|it| it[0].clone().equals(&it[1])).collect();
    // A line that closes or branches names a cell again.
    let mut distinct = line.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let distinct = &distinct[..];
    match kind {
        Line::Thermometer => within(1, &|a, b| a.less_than(b)),
        Line::SlowThermometer => within(1, &|a, b| a.at_most(b)),
        Line::Whispers(gap) => within(1, &|a, b| (a - b).abs().at_least(gap)),
        Line::Nabner => {
            let pairs = distinct.iter().flat_map(|&a| distinct.iter().map(move |&b| (a, b)));
            pairs.filter(|(a, b)| a < b).map(|(a, b)| (a - b).abs().at_least(2)).collect()
        }
        Line::Modular => within(2, &|a, b| (a % 3).differs_from(b % 3)),
        Line::Entropic => {
            // The low and the high digits are equally many.
            let (side, outer) = (board.width() as i64, (board.width() as i64 + 1) / 3);
            let third = |digit: IntVar| {
                Expr::from(digit.greater_than(outer)) + digit.greater_than(side - outer)
            };
            within(2, &|a, b| third(a).differs_from(third(b)))
        }
        Line::Palindrome => mirrored.map(|(a, b)| a.equals(b)).collect(),
        Line::Zipper => {
            let middle = (line.len() % 2 == 1).then(|| line[line.len() / 2].into());
            all_equal(mirrored.map(|(&a, &b)| a + b).chain(middle).collect())
        }
        Line::Between => inner
            .iter()
            .map(|&it| {
                (first.less_than(it) & it.less_than(last))
                    | (last.less_than(it) & it.less_than(first))
            })
            .collect(),
        Line::DoubleArrow => vec![sum(inner).equals(first + last)],
        Line::Renban => vec![
            all_different(distinct).into(),
            (max_of(distinct) - min_of(distinct)).equals(distinct.len() as i64 - 1),
        ],
        Line::RegionSum => {
            let is_alike = |&a: &usize, &b: &usize| board.regions[a] == board.regions[b];
            let mut open = cells[..cells.len() - usize::from(first == last)].to_vec();
            if first == last {
                let turn = open.windows(2).position(|it| !is_alike(&it[0], &it[1]));
                open.rotate_left(turn.map_or(0, |it| it + 1));
            }
            all_equal(open.chunk_by(is_alike).map(|part| sum(at(digits, part))).collect())
        }
    }
}

fn outside(kind: Outside, line: &[IntVar], value: i64) -> Condition {
    let places = || (0..).zip(line.iter().copied());
    match kind {
        Outside::LittleKiller => sum(line).equals(value),
        Outside::XSum => {
            sum(places().map(|(place, digit)| digit * line[0].greater_than(place))).equals(value)
        }
        Outside::Skyscraper => sees(line, line.len(), value).into(),
        Outside::Sandwich => sandwich(line, value).into(),
    }
}

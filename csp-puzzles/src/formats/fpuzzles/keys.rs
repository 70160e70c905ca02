//! What f-puzzles and its extensions call each rule.

use crate::board::Board;
use crate::board::variant::{CellRule, Global, Line, Outside};

pub(super) const SWITCHES: [(&str, Global); 6] = [
    ("diagonal+", Global::RisingDiagonal),
    ("diagonal-", Global::FallingDiagonal),
    ("antiknight", Global::AntiKnight),
    ("antiking", Global::AntiKing),
    ("disjointgroups", Global::DisjointGroups),
    ("nonconsecutive", Global::NonConsecutive),
];

pub(super) const NEGATIVES: [(&str, Global); 2] =
    [("ratio", Global::NoOtherRatios), ("xv", Global::NoOtherSums)];

pub(super) const CELLS: [(&str, CellRule); 4] = [
    ("odd", CellRule::Odd),
    ("even", CellRule::Even),
    ("minimum", CellRule::Minimum),
    ("maximum", CellRule::Maximum),
];

/// Each has the name by which the extension knows a drawing of it, unless the site draws it itself.
pub(super) const LINES: [(&str, Line, &str); 12] = [
    ("thermometer", Line::Thermometer, ""),
    ("palindrome", Line::Palindrome, ""),
    ("betweenline", Line::Between, ""),
    ("slowthermometer", Line::SlowThermometer, "Slow Thermometer"),
    ("renban", Line::Renban, "Renban"),
    ("whispers", Line::Whispers(0), "German Whispers"),
    ("regionsumline", Line::RegionSum, "Region Sum Line"),
    ("entropicline", Line::Entropic, "Entropic Line"),
    ("modularline", Line::Modular, "Modular Line"),
    ("zipperline", Line::Zipper, "Zipper Line"),
    ("doublearrow", Line::DoubleArrow, "Double Arrow"),
    ("nabner", Line::Nabner, "Nabner"),
];

/// Likewise.
pub(super) const OUTSIDE: [(&str, Outside, &str); 4] = [
    ("littlekillersum", Outside::LittleKiller, ""),
    ("sandwichsum", Outside::Sandwich, ""),
    ("xsum", Outside::XSum, "X Sum"),
    ("skyscraper", Outside::Skyscraper, "Skyscraper"),
];

pub(super) const DIAGONALS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

pub(super) fn usual_regions(board: &Board) -> Vec<Option<usize>> {
    let high = board.usual_box_height();
    board.boxes(high, board.width() / high)
}

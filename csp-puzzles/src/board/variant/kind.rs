//! The further rules that a new sudoku can be asked to have.

use super::{CellRule, Global, Line, Outside, Pair, Variant};

/// A further rule, without its cells and numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Global(Global),
    Cell(CellRule),
    Pair(Pair),
    Cage,
    Quadruple,
    Line(Line),
    Arrow,
    Outside(Outside),
}

impl Kind {
    /// Those that a new sudoku can have, by what setters call them.
    pub const NAMES: &[(&str, &[Self])] = &[
        ("killer", &[Self::Cage]),
        ("thermo", &[Self::Line(Line::Thermometer)]),
        ("slow-thermo", &[Self::Line(Line::SlowThermometer)]),
        ("arrow", &[Self::Arrow]),
        ("double-arrow", &[Self::Line(Line::DoubleArrow)]),
        ("kropki", &[Self::Pair(Pair::Ratio(2)), Self::Pair(Pair::Difference(1))]),
        ("xv", &[Self::Pair(Pair::Sum(5)), Self::Pair(Pair::Sum(10))]),
        ("whispers", &[Self::Line(Line::Whispers(5))]),
        ("renban", &[Self::Line(Line::Renban)]),
        ("nabner", &[Self::Line(Line::Nabner)]),
        ("palindrome", &[Self::Line(Line::Palindrome)]),
        ("between", &[Self::Line(Line::Between)]),
        ("region-sum", &[Self::Line(Line::RegionSum)]),
        ("zipper", &[Self::Line(Line::Zipper)]),
        ("entropic", &[Self::Line(Line::Entropic)]),
        ("modular", &[Self::Line(Line::Modular)]),
        ("odd-even", &[Self::Cell(CellRule::Odd), Self::Cell(CellRule::Even)]),
        ("min-max", &[Self::Cell(CellRule::Minimum), Self::Cell(CellRule::Maximum)]),
        ("quadruple", &[Self::Quadruple]),
        ("little-killer", &[Self::Outside(Outside::LittleKiller)]),
        ("sandwich", &[Self::Outside(Outside::Sandwich)]),
        ("x-sum", &[Self::Outside(Outside::XSum)]),
        ("skyscraper", &[Self::Outside(Outside::Skyscraper)]),
        (
            "diagonal",
            &[Self::Global(Global::RisingDiagonal), Self::Global(Global::FallingDiagonal)],
        ),
        ("anti-knight", &[Self::Global(Global::AntiKnight)]),
        ("anti-king", &[Self::Global(Global::AntiKing)]),
        ("disjoint", &[Self::Global(Global::DisjointGroups)]),
        ("non-consecutive", &[Self::Global(Global::NonConsecutive)]),
    ];
}

impl Variant {
    /// If a new sudoku can have it.
    pub fn kind(&self) -> Option<Kind> {
        Some(match *self {
            Self::Global(rule) => Kind::Global(rule),
            Self::Cell(rule, _) => Kind::Cell(rule),
            Self::Pair(pair, _) => Kind::Pair(pair),
            Self::Cage(..) => Kind::Cage,
            Self::Quadruple(..) => Kind::Quadruple,
            Self::Line(line, _) => Kind::Line(line),
            Self::Arrow(..) => Kind::Arrow,
            Self::Outside { kind, .. } => Kind::Outside(kind),
            Self::Candidates(..) | Self::ExtraRegion(_) | Self::Clone(..) => return None,
        })
    }
}

//! The further rules of a variant sudoku.

mod kind;
mod words;

pub(crate) use self::kind::Kind;
pub(crate) use self::words::Detail;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variant {
    Global(Global),
    Cell(CellRule, usize),
    /// The digits that a cell may have.
    Candidates(usize, Vec<i64>),
    Pair(Pair, [usize; 2]),
    ExtraRegion(Vec<usize>),
    Cage(Vec<usize>, Option<i64>),
    Quadruple(Vec<usize>, Vec<i64>),
    Clone(Vec<usize>, Vec<usize>),
    Line(Line, Vec<usize>),
    /// The bulb's digits, most significant first, and lines that each begin in the bulb.
    Arrow(Vec<usize>, Vec<Vec<usize>>),
    /// It stands in a row and a column just outside the grid, and looks along `step`.
    Outside {
        kind: Outside,
        at: (isize, isize),
        step: (isize, isize),
        value: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Global {
    RisingDiagonal,
    FallingDiagonal,
    AntiKnight,
    AntiKing,
    DisjointGroups,
    /// These three are about the neighbours that have no dot, or no letter.
    NonConsecutive,
    NoOtherRatios,
    NoOtherSums,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellRule {
    Odd,
    Even,
    Minimum,
    Maximum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pair {
    Difference(i64),
    Ratio(i64),
    Sum(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Thermometer,
    SlowThermometer,
    Palindrome,
    Between,
    Renban,
    /// With the least difference.
    Whispers(i64),
    RegionSum,
    Entropic,
    Modular,
    Zipper,
    DoubleArrow,
    Nabner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outside {
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
}

impl Line {
    /// Its name, and the colour in which setters draw it.
    pub fn style(self) -> (&'static str, &'static str) {
        match self {
            Self::Thermometer => ("thermometer", "#cfcfcf"),
            Self::SlowThermometer => ("slow thermometer", "#a9c4f5"),
            Self::Palindrome => ("palindrome", "#bbbbbb"),
            Self::Between => ("between line", "#aaaaaa"),
            Self::Renban => ("renban", "#f0a0f0"),
            Self::Whispers(_) => ("whispers line", "#80e880"),
            Self::RegionSum => ("region sum line", "#70d8ff"),
            Self::Entropic => ("entropic line", "#ffccaa"),
            Self::Modular => ("modular line", "#60cccc"),
            Self::Zipper => ("zipper line", "#cdb1ec"),
            Self::DoubleArrow => ("double arrow", "#d880b0"),
            Self::Nabner => ("nabner line", "#c9c883"),
        }
    }
}

impl Variant {
    pub fn is_cage(&self) -> bool {
        matches!(self, Self::Cage(..))
    }

    /// The cells that it is drawn on or between.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Global(_) | Self::Outside { .. } => Vec::new(),
            Self::Cell(_, cell) | Self::Candidates(cell, _) => vec![*cell],
            Self::Pair(_, cells) => cells.into(),
            Self::ExtraRegion(cells)
            | Self::Cage(cells, _)
            | Self::Quadruple(cells, _)
            | Self::Line(_, cells) => cells.clone(),
            Self::Clone(cells, copies) => [&cells[..], copies].concat(),
            Self::Arrow(bulb, lines) => [bulb.clone(), lines.concat()].concat(),
        }
    }

    /// Whether it is drawn in some place, and is no rule of the whole grid.
    pub fn is_clue(&self) -> bool {
        !matches!(self, Self::Global(_))
    }
}

//! The further rules of a variant sudoku.

#[derive(Clone, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellRule {
    Odd,
    Even,
    Minimum,
    Maximum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pair {
    Difference(i64),
    Ratio(i64),
    Sum(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outside {
    LittleKiller,
    Sandwich,
    XSum,
    Skyscraper,
}

/// Whether a name lists all the cells of a long rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Brief,
    Full,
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
    /// What a player calls it, given the names of cells.
    pub fn name(&self, place: impl Fn(usize) -> String) -> String {
        self.name_in(Detail::Full, place)
    }

    pub fn name_in(&self, detail: Detail, place: impl Fn(usize) -> String) -> String {
        let list = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&it| place(it))).join(" ");
        let area = |cells: &[usize]| match (detail, cells) {
            (Detail::Brief, &[first, _, ..]) => format!("at {}", place(first)),
            _ => list(cells),
        };
        let path = |cells: &[usize]| match (detail, cells) {
            (Detail::Brief, &[first, _, .., last]) => {
                format!("from {} to {}", place(first), place(last))
            }
            _ => list(cells),
        };
        match self {
            Self::Global(global) => match global {
                Global::RisingDiagonal => "the rising diagonal",
                Global::FallingDiagonal => "the falling diagonal",
                Global::AntiKnight => "anti-knight",
                Global::AntiKing => "anti-king",
                Global::DisjointGroups => "disjoint groups",
                Global::NonConsecutive => "neighbours without a dot are not consecutive",
                Global::NoOtherRatios => "all black dots are given",
                Global::NoOtherSums => "all X and V are given",
            }
            .into(),
            Self::Cell(rule, cell) => format!(
                "the {} cell {}",
                ["odd", "even", "minimum", "maximum"][*rule as usize],
                place(*cell)
            ),
            Self::Candidates(cell, digits) => {
                format!("the candidates {digits:?} in {}", place(*cell))
            }
            Self::Pair(pair, cells) => {
                let mark = match *pair {
                    Pair::Difference(1) => "white dot".into(),
                    Pair::Difference(value) => format!("white dot of {value}"),
                    Pair::Ratio(2) => "black dot".into(),
                    Pair::Ratio(value) => format!("black dot of {value}"),
                    Pair::Sum(total) => if total == 5 { "V" } else { "X" }.into(),
                };
                format!("the {mark} at {}", list(cells))
            }
            Self::ExtraRegion(cells) => format!("the extra region {}", area(cells)),
            Self::Cage(cells, None) => format!("the cage {}", area(cells)),
            Self::Cage(cells, Some(total)) => format!("the {total} cage {}", area(cells)),
            Self::Quadruple(cells, digits) => {
                format!("the quadruple {digits:?} at {}", list(cells))
            }
            Self::Clone(cells, copies) => {
                let shown = if detail == Detail::Brief { 1 } else { usize::MAX };
                let [cells, copies] = [cells, copies].map(|it| list(&it[..shown.min(it.len())]));
                format!("the clone of {cells} in {copies}")
            }
            Self::Line(Line::Whispers(gap), cells) if detail == Detail::Full => {
                format!("the whispers line of {gap} {}", list(cells))
            }
            Self::Line(line, cells) => format!("the {} {}", line.style().0, path(cells)),
            Self::Arrow(bulb, lines)
                if detail == Detail::Brief && bulb.len() == 1 && lines.len() == 1 =>
            {
                format!("the arrow {}", path(&lines[0]))
            }
            Self::Arrow(bulb, lines) => {
                let shafts = Vec::from_iter(lines.iter().map(|line| list(&line[1..])));
                format!("the arrow from {} along {}", list(bulb), shafts.join(" and "))
            }
            Self::Outside { kind, at, step, value } => {
                let kind =
                    ["little killer", "sandwich", "X-sum", "skyscraper clue"][*kind as usize];
                let from =
                    |steps| format!("r{}c{}", at.0 + steps * step.0 + 1, at.1 + steps * step.1 + 1);
                format!("the {kind} {value} that looks through {} towards {}", from(1), from(2))
            }
        }
    }
}

//! What the further rules are called, and what they say.

use super::{CellRule, Global, Line, Outside, Pair, Variant};

/// Whether a name lists all the cells of a long rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Brief,
    Full,
}

impl Variant {
    /// What those of its kind say.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Global(Global::RisingDiagonal | Global::FallingDiagonal) => {
                "No marked diagonal has a digit twice."
            }
            Self::Global(Global::AntiKnight) => "Cells that are a knight's move apart differ.",
            Self::Global(Global::AntiKing) => "Cells that touch at a corner differ.",
            Self::Global(Global::DisjointGroups) => {
                "Cells in the same place in their boxes differ."
            }
            Self::Global(Global::NonConsecutive) => "Neighbours without a dot are not consecutive.",
            Self::Global(Global::NoOtherRatios) => "All black dots are given.",
            Self::Global(Global::NoOtherSums) => "All X and V are given.",
            Self::Cell(CellRule::Odd, _) => "A grey circle has an odd digit.",
            Self::Cell(CellRule::Even, _) => "A grey square has an even digit.",
            Self::Cell(CellRule::Minimum, _) => {
                "A cell whose arrows point in is less than its plain neighbours."
            }
            Self::Cell(CellRule::Maximum, _) => {
                "A cell whose arrows point out is greater than its plain neighbours."
            }
            Self::Candidates(..) => "A cell with small digits has one of those.",
            Self::Pair(Pair::Difference(_), _) => {
                "The digits at a white dot differ by 1, or by its number."
            }
            Self::Pair(Pair::Ratio(_), _) => {
                "Of the digits at a black dot, one is the other times 2, or times its number."
            }
            Self::Pair(Pair::Sum(_), _) => {
                "The digits at a V add up to 5, and those at an X to 10."
            }
            Self::ExtraRegion(_) => "No shaded region has a digit twice.",
            Self::Cage(..) => "The digits in a cage differ, and add up to its number.",
            Self::Quadruple(..) => "The digits in a circle are among the four around it.",
            Self::Clone(..) => "Clones have the same digits in the same places.",
            Self::Arrow(..) => "The digits along an arrow add up to the number in its circle.",
            Self::Line(line, _) => line.summary(),
            Self::Outside { kind: Outside::LittleKiller, .. } => {
                "A number with an arrow is the sum of that diagonal."
            }
            Self::Outside { kind: Outside::Sandwich, .. } => {
                "A sandwich clue is the sum of the digits between the least and the greatest in its line."
            }
            Self::Outside { kind: Outside::XSum, .. } => {
                "An X-sum is that of the first X digits from it, where X is the first."
            }
            Self::Outside { kind: Outside::Skyscraper, .. } => {
                "A skyscraper clue counts the digits that are greater than all before them."
            }
        }
    }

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

impl Line {
    fn summary(self) -> &'static str {
        match self {
            Self::Thermometer => "Digits rise along a thermometer from its bulb.",
            Self::SlowThermometer => "Digits never fall along a blue thermometer from its bulb.",
            Self::Palindrome => "A grey line reads the same both ways.",
            Self::Between => {
                "The digits on a grey line with two circles lie between those in the circles."
            }
            Self::Renban => "A pink line has consecutive digits, in any order.",
            Self::Whispers(5) => "Neighbours on a green line differ by 5 or more.",
            Self::Whispers(_) => {
                "Neighbours on a green line differ by at least the line's own gap."
            }
            Self::RegionSum => "A blue line has the same sum in each box that it passes.",
            Self::Entropic => {
                "Any three digits in a row on a peach line are a low, a middle and a high one."
            }
            Self::Modular => {
                "Any three digits in a row on a teal line leave different remainders by 3."
            }
            Self::Zipper => {
                "Digits as far from the middle of a lilac line add up to the same, and to the digit there."
            }
            Self::DoubleArrow => "The digits on a purple line add up to those in its two circles.",
            Self::Nabner => "No two digits on a yellow line are equal or consecutive.",
        }
    }
}

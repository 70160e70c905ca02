//! The rules of a whole board that a setter can turn on and off.

use crate::board::variant::{Global, Variant};
use crate::genre::Layer;
use crate::puzzle::Puzzle;

/// Published puzzles hardly ever have more.
const MOST_STARS: i64 = 4;
const GLOBALS: [Global; 8] = [
    Global::RisingDiagonal,
    Global::FallingDiagonal,
    Global::AntiKnight,
    Global::AntiKing,
    Global::DisjointGroups,
    Global::NonConsecutive,
    Global::NoOtherRatios,
    Global::NoOtherSums,
];

/// A rule that has no place on the board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// What it is called.
    pub name: String,
    /// Whether it holds.
    pub is_on: bool,
    rule: Rule,
}

#[derive(Clone, Debug)]
enum Rule {
    Option,
    Stars(i64),
    Variant(Variant),
}

impl Puzzle {
    /// The rules that it has or could have, besides its clues.
    pub fn switches(&self) -> Vec<Switch> {
        let Self { genre, board, .. } = self;
        let option = genre.option.map(|it| Switch {
            name: it.1.into(),
            is_on: board.has_option,
            rule: Rule::Option,
        });
        let stars = (1..=MOST_STARS).filter(|_| genre.has(Layer::Stars)).map(|count| Switch {
            name: format!(
                "{count} {} in each line and room",
                if count == 1 { "star" } else { "stars" }
            ),
            is_on: board.stars == count,
            rule: Rule::Stars(count),
        });
        let globals =
            GLOBALS.map(Variant::Global).into_iter().filter(|_| genre.has(Layer::Boxes)).map(
                |it| Switch {
                    name: it.name(|_| String::new()),
                    is_on: board.variants.contains(&it),
                    rule: Rule::Variant(it),
                },
            );
        option.into_iter().chain(stars).chain(globals).collect()
    }

    /// Turns one of its [switches](Self::switches) on or off. A number of stars only goes for another.
    pub fn flip(&mut self, switch: &Switch) {
        let board = &mut self.board;
        match &switch.rule {
            Rule::Option => board.has_option = !switch.is_on,
            &Rule::Stars(count) => board.stars = count,
            Rule::Variant(variant) => {
                board.variants.retain(|it| it != variant);
                board.variants.extend((!switch.is_on).then(|| variant.clone()));
            }
        }
    }
}

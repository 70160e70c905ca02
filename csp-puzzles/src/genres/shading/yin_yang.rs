//! Yin-Yang.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["yinyang"],
    title: "Yin-Yang",
    summary: "Put a black or a white stone in every cell. The stones of each colour are connected, \
              and no 2×2 square is all of one colour.",
    example: "5/5/0i036i000",
    clues: &[Layer::Pearls],
    cells: CellAnswer::Stones,
    file: &[Section::Clues, Section::Cells],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let black = rules.shading();
    for (colour, stones) in [("black", &black), ("white", &opposites(&black))] {
        rules.connected(colour, stones);
        rules.no_square(colour, stones);
    }
    for (cell, clue) in board.clued() {
        rules.clue(
            format_args!("the stone in {}", board.place(cell)),
            black[cell].iff(*clue == Clue::Black),
        );
    }
}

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
    par: 11.0,
    file: &[Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let black = rules.shading();
    for (colour, stones) in [("black", &black), ("white", &opposites(&black))] {
        rules.connected(colour, stones);
        rules.no_square(colour, stones);
    }
    // These two follow, as the colours cannot cross. Players know them as rules.
    for [a, b, c, d] in board.squares().map(|square| square.map(|cell| black[cell])) {
        for square in [[a, !b, !c, d], [!a, b, c, !d]] {
            rules.rule("no 2×2 square is a checkerboard", clause(square));
        }
    }
    if board.height().min(board.width()) > 2 {
        let steps =
            board.grid().edges().iter().filter(|it| board.is_on_rim(it.0) && board.is_on_rim(it.1));
        let changes = sum(steps.map(|&(a, b)| black[a] ^ black[b]));
        rules.rule("each colour is one stretch round the edge", changes.at_most(2));
    }
    for (cell, clue) in board.clued() {
        rules.clue_in(
            cell,
            format_args!("the stone in {}", board.place(cell)),
            black[cell].iff(*clue == Clue::Black),
        );
        rules.shows(black[cell].var(), (*clue == Clue::Black).into());
    }
}

const RECIPE: Recipe = Recipe {
    read: |it| it.show(|it, cell| Some(if it.is_marked(cell) { Clue::Black } else { Clue::White })),
    has_separate_clues: true,
    ..Recipe::PLAIN
};

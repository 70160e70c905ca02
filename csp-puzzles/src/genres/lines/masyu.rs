//! Masyu.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["mashu", "masyu", "pearl"],
    title: "Masyu",
    summary: "Draw one loop through the centres of cells, and through every pearl. It runs \
              straight through a white pearl and turns in a cell next to it. It turns on a black \
              pearl and runs straight through both cells next to it.",
    example: "5/5/201000i00",
    option: Some(('f', "The loop visits every cell.")),
    clues: &[Layer::Pearls],
    edges: EdgeAnswer::Lines,
    par: 34.0,
    file: &[Section::Flag, Section::Clues, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let line = rules.single_loop();
    rules.full_by_option(&line);
    for (cell, clue) in board.clued() {
        let leaves = |way| line.leaves(board, cell, way);
        let goes_on =
            |way| board.step(cell, way).map_or(false.into(), |next| line.leaves(board, next, way));
        let mut pearl = |condition: Condition| {
            rules.clue_in(cell, format_args!("the pearl in {}", board.place(cell)), condition)
        };
        pearl(line.visited[cell].into());
        for (way, back) in [(Direction::Up, Direction::Down), (Direction::Left, Direction::Right)] {
            if *clue == Clue::White {
                pearl(leaves(way).iff(leaves(back)));
                pearl(any_of([!leaves(way), !goes_on(way), !goes_on(back)]));
            } else if *clue == Clue::Black {
                pearl(leaves(way) ^ leaves(back));
                pearl(leaves(way).implies(goes_on(way)));
                pearl(leaves(back).implies(goes_on(back)));
            }
        }
    }
}

const RECIPE: Recipe = Recipe {
    sketch: Sketch::wind,
    changes: &[Sketch::draw_full],
    read,
    has_separate_clues: true,
    ..Recipe::PLAIN
};

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.show(|it, cell| {
        let [one, other] = it.exits(cell)[..] else { return None };
        let goes_on = |way| it.board.step(cell, way).is_some_and(|next| it.leaves(next, way));
        match (one == other.opposite(), goes_on(one) && goes_on(other)) {
            (true, false) => Some(Clue::White),
            (false, true) => Some(Clue::Black),
            _ => None,
        }
    })
}

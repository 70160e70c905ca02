//! Hitori.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["hitori"],
    title: "Hitori",
    summary: "Shade cells that do not touch, and keep the white ones connected. No number is white \
              twice in a row or a column.",
    example: "5/5/4413145125111521255313114",
    clues: &[Layer::DenseNumbers],
    cells: CellAnswer::Shading,
    par: 17.0,
    file: &[Section::Clues, Section::Cells],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    let white = opposites(&shaded);
    rules.some(&shaded);
    rules.apart(&shaded);
    rules.connected("white", &white);
    for (name, mut line) in board.lines() {
        line.sort_by_key(|&cell| board.number(cell));
        for twins in line.chunk_by(|&a, &b| board.number(a) == board.number(b)) {
            if let Some(number) = board.number(twins[0]).filter(|&it| it > 0 && twins.len() > 1) {
                rules.clue(
                    format_args!("the {number}s in {name}"),
                    sum(at(&white, twins)).at_most(1),
                );
            }
        }
    }
}

//! Kurodoko.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["kurodoko", "kuromasu"],
    title: "Kurodoko",
    summary: "Shade cells that do not touch, and keep the white ones connected. A number is white, \
              and counts the white cells that it sees in its row and column, itself included.",
    example: "5/5/u44g42k",
    look: Look::Circled,
    cells: CellAnswer::Shading,
    par: 41.0,
    file: &[Section::Clues, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(_: &Board, rules: &mut Rules) {
    let shaded = rules.shading_between_clues();
    let white = opposites(&shaded);
    rules.some(&shaded);
    rules.apart(&shaded);
    rules.connected("white", &white);
    rules.views(&white);
}

const RECIPE: Recipe =
    Recipe { sketch: Sketch::draw_full, read: |it| it.number(Sketch::view), ..Recipe::PLAIN };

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
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    let white = opposites(&shaded);
    rules.some(&shaded);
    rules.apart(&shaded);
    rules.connected("white", &white);
    for (name, mut line) in board.lines() {
        line.sort_by_cached_key(|&cell| board.number(cell).map_or(0, |it| it as usize + 1));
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

/// A repeat within two cells gives the most away, so of a hundred this many lie further apart.
const FAR_REPEATS: u32 = 85;

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[Sketch::forget],
    read,
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// The white cells begin as part of a Latin square.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.draw_full()?;
    let side = sketch.board.height().max(sketch.board.width());
    let [rows, columns, digits] = [(); 3].map(|()| sketch.shuffled(0..side));
    sketch.number(|it, cell| {
        let (row, column) = it.board.position(cell);
        (!it.is_marked(cell)).then(|| digits[(rows[row] + columns[column]) % side] as i64 + 1)
    })
}

/// A shaded cell repeats a white one in its row or column, and a white one does not.
fn read(sketch: &mut Sketch) -> Option<()> {
    let side = sketch.board.height().max(sketch.board.width()) as i64;
    let mut blanks =
        Vec::from_iter(sketch.board.cells().filter(|&it| sketch.board.number(it).is_none()));
    blanks.sort_by_cached_key(|&cell| usize::from(sketch.is_marked(cell)));
    for cell in blanks {
        let near = if sketch.is_marked(cell) && sketch.chance(FAR_REPEATS) { 2 } else { 0 };
        let seen =
            Direction::ALL.into_iter().flat_map(|way| sketch.board.ray(cell, way).skip(near));
        let white = seen.filter(|&it| !sketch.is_marked(it));
        let used = Vec::from_iter(white.filter_map(|it| sketch.board.number(it)));
        let unused = Vec::from_iter((1..=side).filter(|it| !used.contains(it)));
        let number = sketch.pick(if sketch.is_marked(cell) { used } else { unused })?;
        sketch.board.clues[cell] = Some(Clue::Number(number));
    }
    Some(())
}

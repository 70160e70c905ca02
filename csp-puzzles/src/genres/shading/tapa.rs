//! Tapa.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["tapa"],
    title: "Tapa",
    summary: "Shade a connected wall with no 2×2 square. A clue gives the lengths of the runs of \
              shaded cells among the eight around it, in any order.",
    example: "5/5/ma3paea83i1",
    clues: &[Layer::Runs],
    cells: CellAnswer::Shading,
    par: 12.0,
    file: &[Section::CluesAndCells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading_between_clues();
    rules.some(&shaded);
    rules.connected("shaded", &shaded);
    rules.no_square("shaded", &shaded);
    let runs = Vec::from_iter((0..=u8::MAX).map(runs_of));
    for (cell, clue) in board.clued() {
        let Clue::Runs(lengths) = clue else { continue };
        let ring = board.ring(cell).map(|it| it.map_or(0.into(), |it| Expr::from(shaded[it])));
        let fitting = runs.iter().enumerate().filter(|it| fits(it.1, lengths));
        rules.number(
            cell,
            csp_core::table(
                ring,
                fitting.map(|(bits, _)| Vec::from_iter((0..8).map(|bit| bits as i64 >> bit & 1))),
            ),
        );
    }
}

/// The runs of ones round a ring. With none, that is a run of 0.
fn runs_of(ring: u8) -> Vec<i64> {
    let starts = (0..8).map(|turn| ring.rotate_right(turn)).filter(|it| it & 0x81 == 1);
    let runs = Vec::from_iter(starts.map(|it| i64::from(it.trailing_ones())));
    if runs.is_empty() { vec![ring.count_ones().into()] } else { runs }
}

fn fits(runs: &[i64], lengths: &[Option<i64>]) -> bool {
    let occurs = |length: &i64| {
        lengths.iter().flatten().filter(|&it| it == length).count()
            <= runs.iter().filter(|&it| it == length).count()
    };
    runs.len() == lengths.len() && lengths.iter().flatten().all(occurs)
}

const RECIPE: Recipe = Recipe { read, ..Recipe::PLAIN };

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.show(|it, cell| {
        let bits = it
            .board
            .ring(cell)
            .map(|other| u8::from(other.is_some_and(|other| it.is_marked(other))));
        let mut runs = runs_of(bits.into_iter().fold(0, |ring, bit| ring << 1 | bit));
        runs.sort_unstable();
        (!it.is_marked(cell)).then(|| Clue::Runs(runs.into_iter().map(Some).collect()))
    })
}

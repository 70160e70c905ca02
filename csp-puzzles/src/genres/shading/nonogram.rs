//! Nonogram.

use std::iter::repeat_n;

use csp_core::{Automaton, regular};

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["nonogram", "picross", "griddler"],
    title: "Nonogram",
    summary: "Shade cells so that the numbers beside each row and column give the lengths of its \
              runs of shaded cells, in order.",
    example: "5/5/5h5h21g5h22g5h22g4h5h22g",
    clues: &[Layer::LineRuns],
    cells: CellAnswer::Shading,
    par: 2.2,
    file: &[Section::Framed],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading();
    for side in [Direction::Left, Direction::Up] {
        for (index, runs) in board.outside[side as usize].iter().enumerate() {
            let (name, line) = board.line(side, index);
            rules.clue(name, regular(at(&shaded, &line), &pattern(runs, line.len())));
        }
    }
}

/// A state is a place in the shortest line that has these runs, after a white cell before it.
fn pattern(runs: &[i64], longest: usize) -> Automaton {
    let run = |&length: &i64| repeat_n(1, (length as usize).min(longest + 1)).chain([0]);
    let line =
        Vec::from_iter([0].into_iter().chain(runs.iter().filter(|&&it| it > 0).flat_map(run)));
    let steps = (1..line.len()).map(|place| (place - 1, line[place], place));
    let waits = (0..line.len()).filter(|&place| line[place] == 0).map(|place| (place, 0, place));
    Automaton::new(0, steps.chain(waits), line.len().saturating_sub(2)..line.len())
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[flip],
    read,
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// Noise, with some cells copied from a neighbour so that it has patches.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    for cell in sketch.board.cells() {
        let way = sketch.direction();
        let copied = sketch.board.step(cell, way).and_then(|it| sketch.answer.cells[it]);
        sketch.answer.cells[cell] = copied.or_else(|| Some(sketch.chance(52).into()));
    }
    Some(())
}

fn flip(sketch: &mut Sketch) -> Option<()> {
    let cell = sketch.near_cell();
    sketch.answer.cells[cell] = Some((!sketch.is_marked(cell)).into());
    Some(())
}

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.read_lines(&[Direction::Left, Direction::Up], |it, line| {
        let runs = line.split(|&cell| !it.is_marked(cell)).map(|run| run.len() as i64);
        runs.filter(|&length| length > 0).collect()
    });
    Some(())
}

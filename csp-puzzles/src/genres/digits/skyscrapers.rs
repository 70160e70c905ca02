//! Skyscrapers.

use csp_core::{Automaton, Constraint, regular};

use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["skyscrapers", "skyscraper", "building", "towers"],
    title: "Skyscrapers",
    summary: "Write a height in each cell, so that no row or column has one twice. A number \
              outside counts the towers that it sees, as each hides the lower ones behind it.",
    example: "4/4/p3g41h",
    clues: &[Layer::Outside, Layer::Optional(&Layer::Numbers)],
    cells: CellAnswer::Digits,
    par: 8.2,
    file: &[Section::Framed],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let tallest = board.width().max(board.height());
    let heights = rules.digits(|_| Some(tallest));
    for (name, line) in board.lines() {
        rules.rule(name, all_different(at(&heights, &line)));
    }
    let mut budget = Budget::default();
    for side in Direction::ALL {
        for (index, &count) in board.outside[side as usize]
            .iter()
            .enumerate()
            .filter_map(|it| Some((it.0, it.1.first()?)))
        {
            if !budget.allows(tallest.pow(2) * (count as usize).min(tallest), rules) {
                return;
            }
            let (name, line) = board.line(side, index);
            rules.clue(
                format_args!("the {count} {} {name}", side.side()),
                sees(&Vec::from_iter(at(&heights, &line)), tallest, count),
            );
        }
    }
}

/// From the start of a line of different heights, so many are taller than all before them.
pub(super) fn sees(line: &[IntVar], tallest: usize, count: i64) -> Constraint {
    let count = usize::try_from(count).unwrap_or(0).min(line.len() + 1);
    let state = |seen: usize, top: usize| seen * (tallest + 1) + top;
    let mut steps = Vec::new();
    for (seen, top) in (0..=count).flat_map(|seen| (seen..=tallest).map(move |top| (seen, top))) {
        let hidden = (1..top).map(|height| (height, state(seen, top)));
        let taller = (top + 1..=tallest)
            .filter(|_| seen < count)
            .map(|height| (height, state(seen + 1, height)));
        steps.extend(
            hidden.chain(taller).map(|(height, next)| (state(seen, top), height as i64, next)),
        );
    }
    regular(line, &Automaton::new(0, steps, (line.len()..=tallest).map(|top| state(count, top))))
}

const RECIPE: Recipe = Recipe { read, shape: Shape::Latin, ..Recipe::PLAIN };

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.read_lines(&Direction::ALL, |it, line| {
        let heights = Vec::from_iter(at(&it.answer.cells, line));
        let is_seen = |&at: &usize| heights[..at].iter().all(|&before| before < heights[at]);
        vec![(0..heights.len()).filter(is_seen).count() as i64]
    });
    (Recipe::PLAIN.read)(sketch)
}

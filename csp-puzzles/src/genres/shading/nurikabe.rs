//! Nurikabe.

use std::collections::HashSet;

use crate::genres::prelude::*;
use crate::rules::Budget;

pub static GENRE: Genre = Genre {
    names: &["nurikabe"],
    title: "Nurikabe",
    summary: "Shade a connected sea with no 2×2 square. Each island of white cells holds exactly \
              one number, which is its size.",
    example: "5/5/q3g3q",
    cells: CellAnswer::Shading,
    par: 47.0,
    file: &[Section::CluesAndCells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    const SEA: i64 = -1;
    let sea = rules.shading_between_clues();
    rules.connected("shaded", &sea);
    rules.no_square("shaded", &sea);

    let (mut owners, mut sizes) = (vec![vec![SEA]; sea.len()], Vec::new());
    let mut budget = Budget::default();
    for (island, (seat, clue)) in (0..).zip(board.clued()) {
        let reach = within_reach(board, seat, clue.number().unwrap_or(i64::MAX));
        if !budget.allows(reach.len(), rules) {
            return;
        }
        reach.iter().for_each(|&cell| owners[cell].push(island));
        let name = format_args!("the size of the island at {}", board.place(seat));
        let size = rules.number_helper(seat, name, 1..=reach.len() as i64);
        if let Some(number) = clue.number() {
            rules.number(seat, size.equals(number));
            rules.shows(size, number);
        }
        sizes.push(size);
    }
    let is_remote = Vec::from_iter(owners.iter().map(|it| it.len() == 1));
    let islands = Vec::from_iter(
        board
            .cells()
            .zip(owners)
            .map(|(cell, owners)| rules.number_helper(cell, board.place(cell), owners)),
    );
    let names = board.clued().map(|(seat, _)| format!("on the island of {}", board.place(seat)));
    rules
        .stated
        .model
        .name_values(&islands, (SEA..).zip(["sea".to_owned()].into_iter().chain(names)));
    for cell in board.cells() {
        let name = if is_remote[cell] {
            "no island reaches so far"
        } else {
            "a white cell is on an island"
        };
        rules.rule(name, sea[cell].iff(islands[cell].equals(SEA)));
    }
    for &(a, b) in board.grid().edges() {
        let are_apart = any_of([sea[a].into(), sea[b].into(), islands[a].equals(islands[b])]);
        match board.clues[a].is_some() && board.clues[b].is_some() {
            true => rules.number(a, are_apart),
            false => rules.rule("islands do not touch", are_apart),
        }
    }
    rules.rule(
        "an island is connected and has its size",
        graph::regions(board.grid(), &islands, sizes),
    );
}

/// The cells that an island of some size can have without touching another's clue.
fn within_reach(board: &Board, seat: usize, size: i64) -> Vec<usize> {
    let is_own = |cell: usize| cell == seat || board.clues[cell].is_none();
    let (mut reach, mut seen, mut done) = (vec![seat], HashSet::from([seat]), 0);
    for _ in 1..size.min(board.clues.len() as i64) {
        for place in std::mem::replace(&mut done, reach.len())..done {
            let is_free = |&cell: &usize| {
                is_own(cell) && board.neighbours(cell).all(is_own) && seen.insert(cell)
            };
            reach.extend(board.neighbours(reach[place]).filter(is_free));
        }
    }
    reach
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch, Sketch::forget],
    read,
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// Of so many places, one may have a small island. It is prime, so that they form no columns.
const SMALL_ISLAND_SPACING: usize = 7;

fn sketch(sketch: &mut Sketch) -> Option<()> {
    let sea = |board: &Board, rules: &mut Rules| {
        let sea = rules.shading();
        rules.connected("shaded", &sea);
        rules.no_square("shaded", &sea);
        // Islands of one or two cells would else be most of them.
        let pairs = board.grid().edges().iter().map(|&(a, b)| vec![a, b]);
        for (at, island) in board.cells().map(|it| vec![it]).chain(pairs).enumerate() {
            if at % SMALL_ISLAND_SPACING > 0 && board.number_of(&island).is_none() {
                let around = island.iter().flat_map(|&it| board.neighbours(it));
                let shore = around.filter(|it| !island.contains(it)).map(|it| !sea[it]);
                let own = island.iter().map(|&it| sea[it].into());
                rules.rule("an island goes on", any_of(shore.map(Condition::from).chain(own)));
            }
        }
        // These are a draft's.
        for (seat, size) in board.numbers() {
            let own = rules.cell_states("on the island");
            let joins = |a: usize, b: usize| own[a].implies(own[b] ^ sea[b]);
            let is_whole =
                board.grid().edges().iter().flat_map(|&(a, b)| [joins(a, b), joins(b, a)]);
            rules.number(seat, own[seat] & !sea[seat] & sum(&own).equals(size));
            is_whole.for_each(|it| rules.number(seat, it));
            rules.number(seat, graph::connected(board.grid(), &own));
        }
    };
    sketch.draw_by(sea, ValueChoice::Random)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    const LARGEST_ISLAND: usize = 12;
    let islands = sketch.board.areas(|cell| !sketch.is_marked(cell), |_| true);
    let largest =
        sketch.brief.draft.numbers().map(|it| it.1 as usize).fold(LARGEST_ISLAND, usize::max);
    islands.iter().all(|it| it.len() <= largest).then_some(())?;
    sketch.number_areas(&islands)
}

//! Sashigane.

use crate::genres::prelude::*;
use crate::rules::leading;

pub static GENRE: Genre = Genre {
    names: &["sashigane"],
    title: "Sashigane",
    summary: "Divide the board into L shapes that are one cell wide. A circle is in the bend of an \
              L, and its number is the L's size. An arrow is at an end, and points towards the \
              bend.",
    example: "4/4/m3pjo",
    clues: &[Layer::Corners],
    edges: EdgeAnswer::Borders,
    par: 86.0,
    file: &[Section::Clues, Section::Edges],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let borders = rules.edges();
    let is_bend = rules.cell_states("in a bend");
    let leads = ["leading up", "leading down", "leading left", "leading right"]
        .map(|it| rules.cell_states(it));
    let leads = |cell: usize, way: Direction| leads[way as usize][cell];
    // That the neighbour on one side leads into a cell.
    let is_fed = |cell, side: Direction| {
        board
            .step(cell, side)
            .map_or(Condition::from(false), |it| leads(it, side.opposite()).into())
    };
    for cell in board.cells() {
        let name = "each cell is part of an L";
        rules.rule(
            name,
            (sum(Direction::ALL.map(|way| leads(cell, way))) + is_bend[cell]).equals(1),
        );
        for way in Direction::ALL {
            let goes_on = board.step(cell, way).map(|next| [leads(next, way), is_bend[next]]);
            rules.rule(name, clause(goes_on.into_iter().flatten().chain([!leads(cell, way)])));
        }
        for side in [Direction::Down, Direction::Right] {
            let arms = [is_fed(cell, side), is_fed(cell, side.opposite())];
            for either in [arms.clone(), arms.map(|it| !it)] {
                rules.rule(
                    "a bend has two arms",
                    any_of(either.into_iter().chain([(!is_bend[cell]).into()])),
                );
            }
            if let Some(edge) = board.edge(cell, side) {
                let ways = borders[edge] + leads(cell, side) + is_fed(cell, side);
                rules.rule("borders run between the Ls", ways.equals(1));
            }
        }
    }
    for (cell, clue) in board.clued() {
        match *clue {
            Clue::Circle(size) => {
                rules.number(cell, is_bend[cell]);
                if let Some(size) = size.filter(|&it| it > 0) {
                    let arm = |side: Direction| {
                        leading(
                            board
                                .ray(cell, side)
                                .take(size as usize)
                                .map(|it| leads(it, side.opposite())),
                        )
                    };
                    rules.number(cell, sum(Direction::ALL.map(arm)).equals(size - 1));
                }
            }
            Clue::Arrow(Some(way), _) => {
                rules.number(cell, leads(cell, way) & !is_fed(cell, way.opposite()))
            }
            _ => {}
        }
    }
}

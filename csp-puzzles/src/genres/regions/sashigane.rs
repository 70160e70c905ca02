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
    recipe: Some(RECIPE),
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

const RECIPE: Recipe = Recipe {
    sketch: |it| it.tile_regions(piece),
    changes: &[|it| it.tile_regions(piece)],
    read,
    has_symmetry: false,
    has_separate_clues: true,
    ..Recipe::PLAIN
};

/// An L with an end or its bend in a cell.
fn piece(sketch: &mut Sketch, cell: usize, is_free: &[bool]) -> Option<Vec<usize>> {
    let ways = [(); 2].map(|()| sketch.direction());
    (ways[0].is_vertical() != ways[1].is_vertical()).then_some(())?;
    let (mut cells, is_bend) = (vec![cell], sketch.chance(40));
    for way in ways {
        let (from, length) =
            (cells[if is_bend { 0 } else { cells.len() - 1 }], sketch.between(1..=5));
        let arm =
            Vec::from_iter(sketch.board.ray(from, way).take_while(|&it| is_free[it]).take(length));
        cells.extend(Some(arm).filter(|it| !it.is_empty())?);
    }
    Some(cells)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    let pieces = sketch.regions();
    let owners = sketch.board.owners(&pieces);
    sketch.show(|it, cell| {
        let is_own = |&way: &Direction| {
            it.board.step(cell, way).is_some_and(|it| owners[it] == owners[cell])
        };
        match Vec::from_iter(Direction::ALL.into_iter().filter(is_own))[..] {
            [way] => Some(Clue::Arrow(Some(way), None)),
            [one, other] if one != other.opposite() => Some(Clue::Circle(
                Some(pieces[owners[cell]?].len() as i64).filter(|_| it.chance(60)),
            )),
            _ => None,
        }
    })
}

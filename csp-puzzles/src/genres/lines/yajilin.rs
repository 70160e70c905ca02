//! Yajilin.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["yajilin", "yajirin"],
    title: "Yajilin",
    summary: "Shade some cells, and draw one loop through all the others that have no clue. Shaded \
              cells do not touch. A number counts the shaded cells in the direction of its arrow.",
    example: "5/5/k42m",
    option: Some(('o', "All shaded cells lie outside the loop.")),
    clues: &[Layer::Arrows],
    cells: CellAnswer::Shading,
    edges: EdgeAnswer::Lines,
    par: 50.0,
    file: &[Section::Flag, Section::Clues, Section::Cells, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let shaded = rules.shading_between_clues();
    let is_empty = |&cell: &usize| board.clues[cell].is_none();
    // Of two empty neighbours, one is on the loop.
    let needs_loop = board.grid().edges().iter().any(|(a, b)| is_empty(a) && is_empty(b));
    let line = if needs_loop { rules.single_loop() } else { rules.loop_or_nothing() };
    rules.apart(&shaded);
    for cell in board.cells() {
        match is_empty(&cell) {
            true => rules.rule(
                "a cell is shaded or on the loop",
                (shaded[cell] + line.visited[cell]).equals(1),
            ),
            false => rules.avoid("the loop avoids the clues", &line, cell),
        }
    }
    for (cell, clue) in board.clued() {
        match *clue {
            Clue::Arrow(Some(way), Some(number)) => {
                rules.number(cell, sum(board.ray(cell, way).map(|it| shaded[it])).equals(number));
            }
            Clue::Arrow(None, Some(_)) => rules.clue(
                format_args!("the number in {} has no arrow", board.place(cell)),
                Condition::from(false),
            ),
            _ => {}
        }
    }
    if board.has_option {
        for row in 0..board.height() {
            // The way in from the left, just below the centres, crosses the lines that go down.
            let mut is_inside = Condition::from(false);
            for cell in board.line(Direction::Left, row).1 {
                rules.rule(
                    "shaded cells lie outside the loop",
                    shaded[cell].implies(!is_inside.clone()),
                );
                is_inside = is_inside ^ line.leaves(board, cell, Direction::Down);
            }
        }
    }
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[sketch, Sketch::draw, Sketch::forget],
    read,
    spare: Spare::Nothing,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    sketch.scatter(12);
    sketch.draw()
}

/// A clue looks at two cells at least.
fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.show(|it, cell| {
        it.answer.cells[cell].is_none().then_some(())?;
        let ways = Direction::ALL.map(|way| it.board.ray(cell, way).nth(1).and(Some(way)));
        let way = match it.board.clues[cell] {
            Some(Clue::Arrow(Some(way), _)) => way,
            _ => it.pick(ways.into_iter().flatten())?,
        };
        Some(Clue::Arrow(Some(way), Some(it.marked(it.board.ray(cell, way)))))
    })
}

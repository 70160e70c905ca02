//! Hotaru Beam.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["firefly", "hotaru", "hotarubeam"],
    title: "Hotaru Beam",
    summary: "From each firefly's dot, draw a beam that ends on a firefly, but not at its dot. \
              Beams neither branch nor cross, and they connect all fireflies. A number counts the \
              turns of its beam.",
    example: "4/4/f42a13e32a",
    clues: &[Layer::Arrows],
    look: Look::Circled,
    edges: EdgeAnswer::Lines,
    par: 110.0,
    file: &[Section::Clues, Section::Edges],
    rules,
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let dot = |cell: usize| match board.clues[cell] {
        Some(Clue::Arrow(way, _)) => way,
        _ => None,
    };
    // With no dot to start from, only a ring that avoids the fireflies is left.
    if board.cells().all(|cell| dot(cell).is_none()) {
        let ring = rules.single_loop();
        return board.clued().for_each(|(cell, _)| rules.number(cell, !ring.visited[cell]));
    }
    let line = rules.lines();
    rules.rule("there is a beam", any_of(line.edges.iter().copied()));
    rules.rule(
        "the beams are connected",
        graph::connected_by_edges(board.grid(), &line.visited, &line.edges),
    );

    let shines = ["shining up", "shining down", "shining left", "shining right"]
        .map(|it| rules.cell_states(it));
    let out = |cell: usize, way: Direction| Condition::from(shines[way as usize][cell]);
    let from = |cell, way: Direction| {
        board.step(cell, way).map_or(false.into(), |it| out(it, way.opposite()))
    };
    for cell in board.cells() {
        for way in Direction::ALL {
            let ways = Expr::from(out(cell, way)) + from(cell, way);
            rules.rule("a beam has one direction", ways.equals(line.leaves(board, cell, way)));
        }
        if board.clues[cell].is_some() {
            Direction::ALL
                .into_iter()
                .for_each(|way| rules.number(cell, out(cell, way).iff(dot(cell) == Some(way))));
            rules.rule(
                "a firefly is lit by any beam",
                line.visited[cell]
                    .iff(any_of(Direction::ALL.map(|way| line.leaves(board, cell, way)))),
            );
        } else {
            for ends in [
                Direction::ALL.map(|way| out(cell, way)),
                Direction::ALL.map(|way| from(cell, way)),
            ] {
                rules.rule("beams neither branch nor end", sum(ends).equals(line.visited[cell]));
            }
        }
    }

    // The turns that a beam has yet to make on leaving a cell, or -1 if they are not counted.
    let most = board.numbers().map(|it| it.1).max().unwrap_or(-1).min(board.clues.len() as i64);
    let left = Vec::from_iter(board.cells().map(|cell| {
        rules.number_helper(
            cell,
            format_args!("the count of turns after {}", board.place(cell)),
            -1..=most,
        )
    }));
    let name = |count: i64| if count < 0 { "not kept".into() } else { count.to_string() };
    rules.stated.model.name_values(&left, (-1..=most).map(|it| (it, name(it))));
    let on_entering = Vec::from_iter(board.cells().map(|cell| {
        let [up, down] = [Direction::Up, Direction::Down].map(|it| line.leaves(board, cell, it));
        left[cell] + ((up ^ down) & left[cell].at_least(0))
    }));
    for cell in board.cells() {
        if board.clues[cell].is_some() {
            rules.number(
                cell,
                left[cell].equals(board.number(cell).filter(|_| dot(cell).is_some()).unwrap_or(-1)),
            );
        } else {
            rules.rule("a dark cell counts no turns", line.visited[cell] | left[cell].equals(-1));
        }
        for way in Direction::ALL {
            let Some(next) = board.step(cell, way) else { continue };
            let (beam, name) = (out(cell, way), "a number counts the turns");
            let counts = match board.clues[next] {
                Some(_) => left[cell].at_most(0),
                None => left[cell].equals(&on_entering[next]),
            };
            rules.rule(name, beam.implies(counts));
        }
    }
}

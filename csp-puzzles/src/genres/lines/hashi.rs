//! Hashiwokakero.

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["hashi", "hashikake", "hashiwokakero", "bridges"],
    title: "Hashiwokakero",
    summary: "Join the islands by single or double bridges, which run straight and do not cross. A \
              number counts the bridges of its island, and the bridges connect all islands.",
    example: "5/5/g3g2h3h3.g3g3h31g3233g",
    look: Look::Circled,
    edges: EdgeAnswer::Bridges,
    par: 20.0,
    file: &[Section::Clues, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let islands = Vec::from_iter(board.clued().map(|it| it.0));
    let (mut ends, mut bridges) = (Vec::new(), Vec::new());
    let mut across = vec![None::<IntVar>; board.clues.len()];
    rules.stated.edges = vec![None; board.borders.len()];
    for way in [Direction::Right, Direction::Down] {
        for (first, &island) in islands.iter().enumerate() {
            let Some(other) = board.ray(island, way).find_map(|it| islands.binary_search(&it).ok())
            else {
                continue;
            };
            let bridge = rules.stated.model.int_var(0..=2);
            rules.stated.model.set_name(bridge, GENRE.edges.name(board, (island, islands[other])));
            for cell in board.ray(islands[other], way.opposite()).take_while(|&it| it >= island) {
                rules.stated.edges[board.edge(cell, way).expect("an island follows")] =
                    Some(bridge);
                match (cell == island, way, across[cell]) {
                    (false, Direction::Right, _) => across[cell] = Some(bridge),
                    (false, _, Some(crossed)) => {
                        rules.rule("bridges do not cross", bridge.equals(0) | crossed.equals(0))
                    }
                    _ => {}
                }
            }
            ends.push((first, other));
            bridges.push(bridge);
        }
    }
    let sea = graph::Graph::new(islands.len(), ends);
    let own = |island| sea.edges_at(island).map(|edge| bridges[edge]);
    for (island, &cell) in islands.iter().enumerate() {
        if let Some(number) = board.number(cell) {
            rules.number(cell, sum(own(island)).equals(number));
        }
    }
    // puzz.link lets an island without a number stay alone.
    let joined = islands.iter().enumerate().map(|(island, &cell)| match board.number(cell) {
        Some(0) => false.into(),
        Some(_) => rules.landmark(board.place(cell)),
        None => any_of(own(island).map(|it| it.at_least(1))),
    });
    let joined = Vec::from_iter(joined);
    let built = bridges.iter().map(|it| it.at_least(1));
    rules.rule("there is a bridge", any_of(built.clone()));
    rules.rule("the islands are connected", graph::connected_by_edges(&sea, joined, built));
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[add_bridge, Sketch::draw],
    read,
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

fn sketch(sketch: &mut Sketch) -> Option<()> {
    let first = sketch.near_cell();
    sketch.board.clues[first] = Some(Clue::Unknown);
    (0..4 * sketch.board.clues.len()).for_each(|_| _ = add_bridge(sketch));
    Some(())
}

/// From an island to another, which may be new. No two islands are neighbours.
fn add_bridge(sketch: &mut Sketch) -> Option<()> {
    let islands =
        Vec::from_iter(sketch.board.clued().map(|it| it.0).filter(|&it| sketch.is_near(it)));
    let (island, way, length) = (sketch.pick(islands)?, sketch.direction(), sketch.between(2..=5));
    let (lines, Sketch { board, .. }) = (sketch.between(1..=2) as i64, &*sketch);
    let is_open = |&cell: &usize| sketch.exits(cell).is_empty();
    let end = board.ray(island, way).nth(length - 1)?;
    let is_new = is_open(&end) && board.neighbours(end).all(|it| board.clues[it].is_none());
    let span = Vec::from_iter(board.ray(island, way).take(length - 1));
    (span.iter().all(is_open) && (is_new || board.clues[end].is_some())).then_some(())?;
    sketch.board.clues[end] = Some(Clue::Unknown);
    (0..length).try_fold(island, |cell, _| sketch.join(cell, way, lines)).map(drop)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.number(|it, cell| {
        it.board.clues[cell].as_ref()?;
        let bridges = it.board.grid().edges_at(cell).filter_map(|edge| it.answer.edges[edge]);
        Some(bridges.sum()).filter(|&it| it > 0)
    })
}

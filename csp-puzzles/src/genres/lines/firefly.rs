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
    recipe: Some(RECIPE),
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

/// How often a beam goes straight on, in percent. One with few turns has few other ways to go.
const STRAIGHT_ON: u32 = 75;

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[add_beam, move_beam, move_beam, Sketch::draw_full, split_now_and_then],
    read,
    spare: Spare::Numbers,
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// Two fireflies shine at each other round a rectangle, and the rest grow from those.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    const ROUNDS_PER_SPLIT: usize = 60;
    let (mut cell, sides) = (sketch.near_cell(), [(); 2].map(|()| sketch.between(1..=3)));
    let ways = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for (turns, way) in ways.into_iter().enumerate() {
        sketch.board.clues[cell] = (turns % 2 == 0).then_some(Clue::Arrow(Some(way), None));
        cell = (0..sides[turns % 2]).try_fold(cell, |it, _| sketch.join(it, way, 1))?;
    }
    for round in 1..=3 * sketch.board.clues.len() {
        // Beams enclose areas, which only a firefly on one of them can reach.
        _ = if round % ROUNDS_PER_SPLIT == 0 { split_beam(sketch) } else { add_beam(sketch) };
    }
    Some(())
}

/// Walks away from a firefly, and puts one that shines back where the walk ends.
fn add_beam(sketch: &mut Sketch) -> Option<()> {
    let fireflies =
        Vec::from_iter(sketch.board.clued().map(|it| it.0).filter(|&it| sketch.is_near(it)));
    let (mut cell, mut steps) = (sketch.pick(fireflies)?, Vec::<(usize, Direction)>::new());
    for _ in 0..sketch.between(3..=9) {
        let straight = steps.last().map(|it| it.1).filter(|_| sketch.chance(STRAIGHT_ON));
        let mut ways = straight.into_iter().chain(sketch.shuffled(Direction::ALL));
        let is_dark =
            |&it: &usize| sketch.exits(it).is_empty() && steps.iter().all(|step| step.0 != it);
        let step = |way| Some((way, sketch.board.step(cell, way).filter(is_dark)?));
        let Some((way, next)) = ways.find_map(step) else { break };
        steps.push((std::mem::replace(&mut cell, next), way));
    }
    let [_, _, .., (_, last)] = steps[..] else { return None };
    sketch.board.clues[cell] = Some(Clue::Arrow(Some(last.opposite()), None));
    steps.into_iter().try_for_each(|(from, way)| sketch.join(from, way, 1).map(drop))
}

/// The cells of a firefly's beam up to the next firefly, each with the way in which it gets there.
fn beam(sketch: &Sketch, cell: usize) -> Option<Vec<(usize, Direction)>> {
    let Some(Clue::Arrow(Some(dot), _)) = sketch.board.clues[cell] else { return None };
    let last = sketch.follow(cell, dot).position(|step| sketch.board.clues[step.0].is_some())?;
    Some(sketch.follow(cell, dot).take(last + 1).collect())
}

/// Takes away a firefly that no beam ends at, and adds another.
fn move_beam(sketch: &mut Sketch) -> Option<()> {
    let beams = sketch.board.clued().filter(|it| sketch.exits(it.0).len() == 1);
    let is_near =
        |&cell: &usize| beam(sketch, cell).into_iter().flatten().any(|it| sketch.is_near(it.0));
    let firefly = sketch.pick(Vec::from_iter(beams.map(|it| it.0).filter(is_near)))?;
    for (cell, way) in beam(sketch, firefly)? {
        sketch.join(cell, way.opposite(), 0);
    }
    sketch.board.clues[firefly] = None;
    add_beam(sketch)
}

/// Puts a firefly on a beam, though not next to either end.
fn split_beam(sketch: &mut Sketch) -> Option<()> {
    let beams = Vec::from_iter(sketch.board.clued().filter_map(|it| beam(sketch, it.0)));
    let seats = beams.iter().flat_map(|it| it.windows(4)).map(|steps| (steps[1].0, steps[2].1));
    let (cell, dot) = sketch.pick(Vec::from_iter(seats.filter(|it| sketch.is_near(it.0))))?;
    sketch.board.clues[cell] = Some(Clue::Arrow(Some(dot), None));
    Some(())
}

fn split_now_and_then(sketch: &mut Sketch) -> Option<()> {
    /// In a hundred. A split settles what nothing else can reach, but more would crowd the board.
    const SPLITS: u32 = 6;
    sketch.chance(SPLITS).then_some(sketch).and_then(split_beam)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    sketch.show(|it, cell| {
        let beam = beam(it, cell)?;
        let turns = beam.windows(2).filter(|steps| steps[0].1 != steps[1].1).count();
        Some(Clue::Arrow(Some(beam[0].1), Some(turns as i64)))
    })
}

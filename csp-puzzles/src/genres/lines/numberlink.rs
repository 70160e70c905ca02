//! Numberlink.

use std::collections::VecDeque;

use crate::genres::prelude::*;

pub static GENRE: Genre = Genre {
    names: &["numlin", "numberlink"],
    title: "Numberlink",
    summary: "Join each number to an equal one by a line through the centres of cells. Lines \
              neither branch nor cross, and need not fill the board.",
    example: "5/5/i2432i1g3g4j1k",
    look: Look::Circled,
    edges: EdgeAnswer::Lines,
    file: &[Section::Clues, Section::Edges],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let line = rules.lines();
    // A question mark pairs only with another, and 0 is no line's.
    let mut kinds = Vec::from_iter(board.clued().map(|it| it.1.number()));
    kinds.sort_unstable();
    kinds.dedup();
    let numbers = Vec::from_iter(
        board
            .cells()
            .map(|cell| rules.number_helper(cell, board.place(cell), 0..=kinds.len() as i64)),
    );
    let name =
        |kind: &Option<i64>| kind.map_or("on a ?'s line".into(), |it| format!("on line {it}"));
    let names = ["on no line".to_owned()].into_iter().chain(kinds.iter().map(name));
    rules.stated.model.name_values(&numbers, (0..).zip(names));
    for cell in board.cells() {
        let kind = board.clues[cell].as_ref().and_then(|it| kinds.binary_search(&it.number()).ok());
        rules.rule(
            "lines neither branch nor stop short",
            line.degree(cell, if kind.is_some() { 1 } else { 2 }),
        );
        rules.rule("each line has a number", line.visited[cell].iff(numbers[cell].at_least(1)));
        if let Some(kind) = kind {
            rules.number(cell, numbers[cell].equals(kind as i64 + 1));
            rules.shows(numbers[cell], kind as i64 + 1);
        }
    }
    for (&(a, b), edge) in board.grid().edges().iter().zip(&line.edges) {
        rules.rule("a line joins equal numbers", edge.implies(numbers[a].equals(numbers[b])));
    }
    rules.rule("there is a line", any_of(line.edges.iter().copied()));
    // One more node is joined to every number, so a closed line would be cut off from it.
    let (hub, ends) = (board.clues.len(), board.clued().map(|it| it.0));
    let edges = board.grid().edges().iter().copied().chain(ends.clone().map(|end| (end, hub)));
    let nodes =
        line.visited.iter().map(|&it| Condition::from(it)).chain([rules.landmark("every number")]);
    let joins = line.edges.iter().copied().chain(ends.map(|end| line.visited[end]));
    let all = graph::connected_by_edges(&graph::Graph::new(hub + 1, edges), nodes, joins);
    rules.rule("no line closes on itself", all);
}

const RECIPE: Recipe = Recipe {
    sketch,
    changes: &[reroute, reroute, reroute, cut],
    read,
    spare: Spare::Nothing,
    has_symmetry: false,
    ..Recipe::PLAIN
};

/// A line of fewer cells gives itself away.
const SHORTEST: usize = 3;

/// Each cell begins as a line of its own, and the lines take cells from each other. Those of a
/// draft come first, and stay as they are.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    let ends = sketch.shuffled(Vec::from_iter(sketch.brief.draft.numbers()));
    for (at, &(from, number)) in ends.iter().enumerate() {
        for &(to, _) in ends[..at].iter().filter(|it| it.1 == number) {
            route(sketch, from, to)?;
        }
    }
    let cells = sketch.board.clues.len();
    for _ in 0..60 * cells {
        let cell = sketch.between(0..=cells - 1);
        extend(sketch, cell);
    }
    Some(())
}

/// Joins two cells by a shortest line through empty ones.
fn route(sketch: &mut Sketch, from: usize, to: usize) -> Option<()> {
    let (mut ways, mut reached) = (vec![None; sketch.board.clues.len()], VecDeque::from([to]));
    while ways[from].is_none() {
        let cell = reached.pop_front()?;
        for way in sketch.shuffled(Direction::ALL) {
            let is_empty =
                |it: usize| sketch.exits(it).is_empty() && sketch.brief.draft.clues[it].is_none();
            let next = sketch
                .board
                .step(cell, way)
                .filter(|&it| ways[it].is_none() && (it == from || is_empty(it)));
            if let Some(next) = next {
                ways[next] = Some(way.opposite());
                reached.push_back(next);
            }
        }
    }
    let mut cell = from;
    while let Some(way) = ways[cell] {
        cell = sketch.join(cell, way, 1)?;
    }
    Some(())
}

/// The number that a draft gives to a line.
fn placed(sketch: &Sketch, line: &[usize]) -> Option<i64> {
    sketch.brief.draft.number_of(line)
}

/// The cells of the line through one.
fn line(sketch: &Sketch, cell: usize) -> Vec<usize> {
    let sides = sketch.exits(cell).into_iter().flat_map(|way| sketch.follow(cell, way));
    sides.map(|step| step.0).chain([cell]).collect()
}

/// Has the line that ends in a cell go on into another, and take one part of that. No line may run
/// beside itself, as it could then take a short cut.
fn extend(sketch: &mut Sketch, end: usize) -> Option<()> {
    (sketch.exits(end).len() < 2).then_some(())?;
    let (way, own) = (sketch.direction(), line(sketch, end));
    let next = sketch.board.step(end, way).filter(|it| !own.contains(it))?;
    let other = line(sketch, next);
    placed(sketch, &own).or(placed(sketch, &other)).is_none().then_some(())?;
    let exits = sketch.exits(next);
    let cut = if exits.len() == 2 { sketch.pick(exits) } else { None };
    let rest =
        Vec::from_iter(cut.into_iter().flat_map(|way| sketch.follow(next, way)).map(|it| it.0));
    let taken = other.into_iter().filter(|it| !rest.contains(it));
    let touches = taken.flat_map(|it| sketch.board.neighbours(it)).filter(|it| own.contains(it));
    (touches.count() == 1 && (rest.is_empty() || rest.len() >= SHORTEST.min(own.len())))
        .then_some(())?;
    cut.and_then(|way| sketch.join(next, way, 0));
    sketch.join(end, way, 1).map(drop)
}

fn reroute(sketch: &mut Sketch) -> Option<()> {
    let end = sketch.near_cell();
    extend(sketch, end)
}

fn cut(sketch: &mut Sketch) -> Option<()> {
    let (cell, way) = (sketch.near_cell(), sketch.direction());
    placed(sketch, &line(sketch, cell)).is_none().then_some(())?;
    sketch.join(cell, way, 0).map(drop)
}

fn read(sketch: &mut Sketch) -> Option<()> {
    let lines = sketch.board.areas(|_| true, |edge| sketch.answer.edges[edge] == Some(1));
    let taken = sketch.brief.draft.numbers().map(|it| it.1).max();
    // The lines of a draft may leave a cell to itself.
    let is_fit = |line: &Vec<usize>| {
        line.len() >= SHORTEST
            || (taken.is_some() && line.len() == 1)
            || placed(sketch, line).is_some()
    };
    lines.iter().all(is_fit).then_some(())?;
    let (mut numbers, mut last) = (vec![None; sketch.board.clues.len()], taken.unwrap_or(0));
    for line in lines.iter().filter(|it| it.len() > 1) {
        let number = placed(sketch, line).unwrap_or(last + 1);
        last = last.max(number);
        line.iter().for_each(|&it| numbers[it] = Some(number));
    }
    sketch.number(|it, cell| numbers[cell].filter(|_| it.exits(cell).len() == 1))
}

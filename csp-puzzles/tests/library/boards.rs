//! Random boards of any genre, made from its layers.

use csp_puzzles::{Board, Clue, Direction, Format, Genre, Layer, Puzzle};
use fastrand::Rng;

/// About one cell in `sparseness` has a clue, and numbers go up to `most`.
pub fn random(
    genre: &'static Genre,
    (height, width): (usize, usize),
    sparseness: u32,
    most: i64,
    rng: &mut Rng,
) -> Puzzle {
    let mut puzzle = Puzzle::open(&format!("{}/{width}/{height}/", genre.names[0])).unwrap();
    puzzle.board.clues.fill(None);
    puzzle.board.has_option = genre.option.is_some() && rng.u8(..4) == 0;
    for &layer in genre.clues {
        add(layer, &mut puzzle.board, sparseness, most, rng);
    }
    // A link holds kakuro's outer totals only where a run begins.
    puzzle
        .write(Format::PuzzLink)
        .map_or_else(|_| random(genre, (height, width), sparseness, most, rng), |_| puzzle)
}

fn add(layer: Layer, board: &mut Board, sparseness: u32, most: i64, rng: &mut Rng) {
    let is_chosen = |rng: &mut Rng| rng.u32(..sparseness) == 0;
    for cell in board.cells() {
        if is_chosen(rng) || layer == Layer::DenseNumbers {
            board.clues[cell] = clue(layer, most, rng).or(board.clues[cell].take());
        }
    }
    match layer {
        Layer::Optional(&layer) if rng.u8(..4) == 0 => add(layer, board, 2 * sparseness, most, rng),
        Layer::Rooms => {
            let mut labels = Vec::from_iter(board.cells());
            for _ in 0..rng.usize(labels.len() / 2..2 * labels.len()) {
                let &(a, b) = rng.choice(board.grid().edges()).unwrap_or(&(0, 0));
                let (old, new) = (labels[a], labels[b]);
                if labels.iter().filter(|&&it| it == old || it == new).count()
                    <= 2 * most as usize + 1
                {
                    labels.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
                }
            }
            board.borders =
                board.grid().edges().iter().map(|&(a, b)| labels[a] != labels[b]).collect();
        }
        Layer::RoomNumbers => {
            for room in board.rooms() {
                let corner = *room.iter().min_by_key(|&&it| it % board.width()).unwrap();
                board.clues[corner] =
                    is_chosen(rng).then(|| Clue::Number(rng.i64(0..=most.min(room.len() as i64))));
            }
        }
        Layer::Grey => {
            board.is_grey = board.cells().map(|it| it % 2 == 0).collect();
            rng.shuffle(&mut board.is_grey);
        }
        Layer::Maze => {
            let mut cells = Vec::from_iter(board.cells());
            rng.shuffle(&mut cells);
            cells
                .into_iter()
                .zip([Clue::Start, Clue::Goal])
                .for_each(|(cell, mark)| board.clues[cell] = Some(mark));
        }
        Layer::Outside => board
            .outside
            .iter_mut()
            .flatten()
            .for_each(|it| it.extend(is_chosen(rng).then(|| rng.i64(1..=most)))),
        Layer::Sums | Layer::LineRuns => {
            let shaded = Vec::from_iter(board.cells().map(|_| rng.bool()));
            for side in [Direction::Up, Direction::Left] {
                for index in 0..board.outside[side as usize].len() {
                    let line = board.line(side, index).1;
                    let runs = line
                        .split(|&it| !shaded[it])
                        .map(|it| it.len() as i64)
                        .filter(|&it| it > 0);
                    board.outside[side as usize][index] = match layer {
                        Layer::LineRuns => runs.collect(),
                        _ => Vec::from_iter(
                            (board.clues[line[0]].is_none() && rng.u8(..4) > 0)
                                .then(|| rng.i64(3..=5 * most)),
                        ),
                    };
                }
            }
        }
        _ => {}
    }
}

fn clue(layer: Layer, most: i64, rng: &mut Rng) -> Option<Clue> {
    let way = rng.choice(Direction::ALL);
    let mut number = |least, most| (rng.u8(..8) > 0).then(|| rng.i64(least..=most));
    Some(match layer {
        Layer::Numbers | Layer::DenseNumbers => number(1, most).map_or(Clue::Unknown, Clue::Number),
        Layer::Counts => number(0, most.min(4)).map_or(Clue::Unknown, Clue::Number),
        Layer::Arrows => Clue::Arrow(number(0, 0).and(way), number(0, most - 1)),
        Layer::Sums => Clue::Sums { across: number(3, 5 * most), down: number(3, 5 * most) },
        Layer::Runs => Clue::Runs((0..number(1, 2).unwrap_or(3)).map(|_| number(1, 3)).collect()),
        Layer::Corners => Clue::Circle(number(3, most + 2)),
        Layer::Pearls => rng.choice([Clue::White, Clue::Black])?,
        Layer::Maze => rng.choice([Clue::Circle(None), Clue::Triangle])?,
        Layer::Blocks => Clue::Block,
        _ => return None,
    })
    .map(|clue| if layer == Layer::Corners && rng.bool() { Clue::Arrow(way, None) } else { clue })
}

//! Kakuro.

use crate::genres::prelude::*;
use crate::sketch::Symmetry;

pub static GENRE: Genre = Genre {
    names: &["kakuro"],
    title: "Kakuro",
    summary: "Write a digit from 1 to 9 in each white cell. The digits of a run differ, and add up \
              to the clue before it.",
    example: "3/3/lb-m-blc7d6",
    clues: &[Layer::Sums],
    cells: CellAnswer::Digits,
    par: 20.0,
    file: &[Section::Framed, Section::Cells],
    rules,
    recipe: Some(RECIPE),
    ..Genre::PLAIN
};

fn rules(board: &Board, rules: &mut Rules) {
    let digits = rules.digits(|cell| board.clues[cell].is_none().then_some(9));
    for (side, noun) in [(Direction::Left, "across"), (Direction::Up, "down")] {
        for (index, first) in board.outside[side as usize].iter().enumerate() {
            for run in board
                .line(side, index)
                .1
                .split(|&cell| board.clues[cell].is_some())
                .filter(|it| !it.is_empty())
            {
                let total = match board.step(run[0], side).and_then(|it| board.clues[it].as_ref()) {
                    Some(&Clue::Sums { across, down }) => {
                        if side.is_vertical() {
                            down
                        } else {
                            across
                        }
                    }
                    _ => first.first().copied(),
                };
                let name = format!("the run {noun} from {}", board.place(run[0]));
                rules.clue(&name, all_different(at(&digits, run)));
                if let Some(total) = total.filter(|&it| it > 0) {
                    rules.clue(&name, sum(at(&digits, run)).equals(total));
                }
            }
        }
    }
}

const RECIPE: Recipe =
    Recipe { sketch, changes: &[rewrite], read, spare: Spare::Nothing, ..Recipe::PLAIN };

/// Blocks cells while no run has one cell, until so many in a hundred are blocked.
fn sketch(sketch: &mut Sketch) -> Option<()> {
    const BLOCKED: usize = 28;
    let runs = |board: &Board| {
        let lines = Vec::from_iter(board.lines().map(|it| it.1));
        let runs = lines.iter().flat_map(|line| line.split(|&it| board.clues[it].is_some()));
        Vec::from_iter(runs.map(<[_]>::len))
    };
    let symmetry = sketch.brief.symmetry.unwrap_or(Symmetry::HalfTurn);
    for cell in sketch.shuffled(sketch.board.cells()).repeat(3) {
        let mut board = sketch.board.clone();
        let is_wanted = 100 * board.clued().count() < BLOCKED * board.clues.len();
        for image in symmetry.images(&board, cell) {
            board.clues[image] = Some(Clue::Sums { across: None, down: None });
        }
        let is_whole = || board.areas(|it| board.clues[it].is_none(), |_| true).len() == 1;
        if is_wanted && !runs(&board).contains(&1) && is_whole() {
            sketch.board = board;
        }
    }
    runs(&sketch.board).iter().all(|&it| it <= 9).then_some(())?;
    sketch.draw()
}

/// The digits of a run from after a cell on.
fn run(sketch: &Sketch, cells: impl Iterator<Item = usize>) -> impl Iterator<Item = i64> {
    cells.map_while(|cell| sketch.answer.cells[cell])
}

/// Of two digits it takes the one further from 5, as totals near the ends have fewer ways.
fn rewrite(sketch: &mut Sketch) -> Option<()> {
    let cell = Some(sketch.near_cell()).filter(|&it| sketch.is_marked(it))?;
    let used = Vec::from_iter(
        Direction::ALL.into_iter().flat_map(|way| run(sketch, sketch.board.ray(cell, way))),
    );
    let digits = sketch.shuffled((1..=9).filter(|it| !used.contains(it)));
    sketch.answer.cells[cell] = digits.into_iter().take(2).max_by_key(|it| it.abs_diff(5));
    Some(())
}

fn read(sketch: &mut Sketch) -> Option<()> {
    let total = |it: &Sketch, cells: Vec<usize>| run(it, cells.into_iter()).reduce(|a, b| a + b);
    sketch.read_lines(&[Direction::Left, Direction::Up], |it, line| {
        Vec::from_iter(total(it, line.to_vec()))
    });
    sketch.show(|it, cell| {
        let [across, down] = [Direction::Right, Direction::Down]
            .map(|way| total(it, it.board.ray(cell, way).collect()));
        (!it.is_marked(cell)).then_some(Clue::Sums { across, down })
    })
}

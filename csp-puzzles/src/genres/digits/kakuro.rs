//! Kakuro.

use crate::genres::prelude::*;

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

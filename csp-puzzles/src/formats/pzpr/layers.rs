//! Each layer's part of a link.

use super::codec::{BITS, Input, Sparse, TRITS, digits, read_hex, write_hex};
use crate::board::{Board, Clue, Direction};
use crate::error::{Result, unreadable};
use crate::genre::Layer;

const NUMBERS: Sparse = Sparse('g'..='z');
const MAZE_MARKS: [Clue; 4] = [Clue::Start, Clue::Goal, Clue::Circle(None), Clue::Triangle];
/// For two to four runs in a cell: where their codes begin, and the base in which those count.
const RUN_CODES: [(usize, i64, i64); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

/// How a layer skips empty cells, if it is clues in some of them.
fn skipping(layer: Layer) -> Option<Sparse> {
    Some(match layer {
        Layer::Numbers | Layer::Counts | Layer::Runs => NUMBERS,
        Layer::DenseNumbers => Sparse('.'..='.'),
        Layer::Arrows => Sparse('a'..='z'),
        Layer::Sums | Layer::Corners => Sparse('k'..='z'),
        Layer::Maze => Sparse('5'..='z'),
        _ => return None,
    })
}

/// The lines of a kakuro that begin with a white cell.
fn open_lines(board: &Board) -> Vec<(usize, usize)> {
    let lines = [Direction::Up, Direction::Left]
        .into_iter()
        .flat_map(|side| (0..board.outside[side as usize].len()).map(move |index| (side, index)));
    lines
        .filter(|&(side, index)| board.clues[board.line(side, index).1[0]].is_none())
        .map(|it| (it.0 as usize, it.1))
        .collect()
}

/// What a layer has before any clue is read.
pub(super) fn prepare(layer: Layer, board: &mut Board) -> Result<()> {
    if layer == Layer::Boxes {
        if board.height() != board.width() {
            return unreadable("a sudoku must be square");
        }
        let side = board.width().isqrt();
        board.set_regions(board.boxes(side, if board.width() == 6 { 3 } else { side }));
    }
    Ok(())
}

pub(super) fn read(layer: Layer, input: &mut Input, board: &mut Board) -> Result<()> {
    let cells = board.clues.len();
    let numbers =
        |input: &mut Input, count| NUMBERS.read(input, count, |it| Ok((read_hex(it)?, 0)));
    if let Some(sparse) = skipping(layer) {
        board.clues = sparse.read(input, cells, |input| read_clue(layer, input))?;
    }
    match layer {
        Layer::Optional(layer) if !input.0.is_empty() => read(*layer, input, board)?,
        Layer::Pearls => {
            board.clues = TRITS
                .read(input, cells)?
                .into_iter()
                .map(|it| [None, Some(Clue::White), Some(Clue::Black)][it as usize].clone())
                .collect()
        }
        Layer::Grey => {
            board.is_grey = BITS.read(input, cells)?.into_iter().map(|it| it == 1).collect()
        }
        Layer::Blocks => BITS
            .read(input, cells)?
            .into_iter()
            .zip(&mut board.clues)
            .filter(|it| it.0 == 1)
            .for_each(|it| *it.1 = Some(Clue::Block)),
        Layer::Rooms => {
            let across = cells - board.height();
            let bits = [BITS.read(input, across)?, BITS.read(input, board.borders.len() - across)?];
            board.borders = bits.concat().into_iter().map(|it| it == 1).collect();
        }
        Layer::RoomNumbers => {
            let rooms = board.rooms();
            for (number, room) in numbers(input, rooms.len())?.into_iter().zip(rooms) {
                let corner = board.corner_of(&room);
                board.clues[corner] = number.map(Clue::of_number);
            }
        }
        Layer::Sums => {
            for (side, index) in open_lines(board) {
                board.outside[side][index].extend(read_total(input)?);
            }
        }
        Layer::LineRuns => {
            let sides =
                [Direction::Up, Direction::Left].map(|side| (side as usize, board.most_runs(side)));
            let all = numbers(
                input,
                sides.iter().map(|&(side, depth)| board.outside[side].len() * depth).sum(),
            )?;
            let mut rest = &all[..];
            for (side, depth) in sides {
                for line in &mut board.outside[side] {
                    line.extend(
                        rest.split_off(..depth)
                            .unwrap_or_default()
                            .iter()
                            .rev()
                            .flatten()
                            .flatten(),
                    );
                }
            }
        }
        Layer::Outside => {
            let all = numbers(input, 2 * (board.width() + board.height()))?;
            board
                .outside
                .iter_mut()
                .flatten()
                .zip(all)
                .for_each(|(line, number)| line.extend(number.flatten()));
        }
        Layer::Stars => {
            board.stars = input.number(input.0.find('/').unwrap_or(0).clamp(1, 3), 10)?;
            input.accept('/');
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn write(layer: Layer, board: &Board) -> String {
    let numbers = |all: Vec<Option<Option<i64>>>| NUMBERS.write(&all, |&it, _| (write_hex(it), 0));
    let is = |clue: Clue| Vec::from_iter(board.clues.iter().map(|it| it.as_ref() == Some(&clue)));
    let in_cells = |sparse: Sparse| {
        let own = board
            .clues
            .iter()
            .map(|it| it.clone().filter(|it| layer == Layer::Arrows || *it != Clue::Block));
        sparse.write(&Vec::from_iter(own), |clue, empty| write_clue(layer, clue, empty))
    };
    let cells = skipping(layer).map_or(String::new(), in_cells);
    cells
        + &match layer {
            Layer::Optional(&layer) => {
                let (text, blank) =
                    (write(layer, board), Board::new(board.height(), board.width()));
                if blank.is_ok_and(|it| write(layer, &it) == text) { String::new() } else { text }
            }
            Layer::Pearls => TRITS.write(&Vec::from_iter(
                is(Clue::White)
                    .into_iter()
                    .zip(is(Clue::Black))
                    .map(|it| u8::from(it.0) + 2 * u8::from(it.1)),
            )),
            Layer::Grey => BITS.write(&board.is_grey),
            Layer::Blocks => BITS.write(&is(Clue::Block)),
            Layer::Rooms => {
                let (across, down) = board.borders.split_at(board.clues.len() - board.height());
                BITS.write(across) + &BITS.write(down)
            }
            Layer::RoomNumbers => numbers(
                board
                    .rooms()
                    .iter()
                    .map(|room| {
                        room.iter().find_map(|&it| board.clues[it].as_ref()).map(Clue::number)
                    })
                    .collect(),
            ),
            Layer::Sums => open_lines(board)
                .into_iter()
                .map(|(side, index)| write_total(board.outside[side][index].first().copied()))
                .collect(),
            Layer::LineRuns => {
                let lines = [Direction::Up, Direction::Left]
                    .into_iter()
                    .flat_map(|side| board.outside[side as usize].iter().map(move |it| (side, it)));
                numbers(
                    lines
                        .flat_map(|(side, line)| {
                            (0..board.most_runs(side))
                                .map(|place| line.iter().nth_back(place).map(|&it| Some(it)))
                        })
                        .collect(),
                )
            }
            Layer::Outside => numbers(
                board
                    .outside
                    .iter()
                    .flatten()
                    .map(|line| line.first().map(|&it| Some(it)))
                    .collect(),
            ),
            Layer::Stars => format!("{}/", board.stars),
            _ => String::new(),
        }
}

pub(super) fn direction(code: i64) -> Option<Direction> {
    Direction::ALL.get(usize::try_from(code - 1).ok()?).copied()
}

pub(super) fn code_of(direction: Option<Direction>) -> i64 {
    direction.map_or(0, |it| it as i64 + 1)
}

/// A clue, and how many empty cells after it it stands for.
fn read_clue(layer: Layer, input: &mut Input) -> Result<(Clue, usize)> {
    let (next, before) = (input.peek()?, Input(input.0));
    let clue = match (layer, next) {
        (Layer::Counts, '0'..='e') => {
            return input.number(1, 15).map(|it| (Clue::Number(it % 5), it as usize / 5));
        }
        (Layer::Counts, '.') | (Layer::DenseNumbers | Layer::Corners, '%' | '@')
            if input.accept(next) =>
        {
            Clue::Unknown
        }
        (Layer::Numbers, _) => Clue::of_number(read_hex(input)?),
        (Layer::DenseNumbers, _) => {
            let count = 1 + usize::from(input.accept('-'));
            Clue::Number(input.number(count, 36)?)
        }
        (Layer::Arrows, '+') if input.accept(next) => Clue::Block,
        (Layer::Arrows, _) => {
            let is_long = input.accept('-');
            let code = input.number(1, 10)?;
            let count = if is_long { 3 } else { 1 + code as usize / 5 };
            Clue::Arrow(
                direction(code % 5),
                if input.accept('.') { None } else { Some(input.number(count, 16)?) },
            )
        }
        (Layer::Corners, 'g'..='j') => Clue::Arrow(direction(input.number(1, 20)? - 15), None),
        (Layer::Corners, _) => Clue::Circle(read_hex(input)?),
        (Layer::Maze, '1'..='4') => MAZE_MARKS[input.number(1, 5)? as usize - 1].clone(),
        (Layer::Sums, '.') if input.accept(next) => Clue::Sums { across: None, down: None },
        (Layer::Sums, _) => Clue::Sums { down: read_total(input)?, across: read_total(input)? },
        (Layer::Runs, '9') if input.accept(next) => Clue::Runs(vec![Some(1); 4]),
        (Layer::Runs, '0'..='8' | '.') => Clue::Runs(vec![read_hex(input)?]),
        (Layer::Runs, _) => {
            let code = input.number(2, 36)?;
            let has_code = |form: &(usize, i64, i64)| {
                (0..form.2.pow(form.0 as u32)).contains(&(code - form.1))
            };
            let Some((count, start, base)) = RUN_CODES.into_iter().find(has_code) else {
                return before.stray();
            };
            Clue::Runs(
                (0..count as u32)
                    .rev()
                    .map(|place| Some((code - start) / base.pow(place) % base).filter(|&it| it > 0))
                    .collect(),
            )
        }
        _ => return input.stray(),
    };
    Ok((clue, 0))
}

/// A clue that the layer cannot hold comes out as some other, which the caller notices.
fn write_clue(layer: Layer, clue: &Clue, empty: usize) -> (String, usize) {
    let word = match (layer, clue) {
        (Layer::Counts, Clue::Number(number)) => {
            return (digits(number + 5 * empty.min(2) as i64, 1, 15), empty.min(2));
        }
        (Layer::DenseNumbers | Layer::Corners, Clue::Unknown) => "@".into(),
        (Layer::DenseNumbers, &Clue::Number(number @ ..36)) => digits(number, 1, 36),
        (Layer::DenseNumbers, &Clue::Number(number)) => format!("-{}", digits(number, 2, 36)),
        (Layer::Arrows, Clue::Block) => "+".into(),
        (Layer::Arrows, &Clue::Arrow(way, number)) => match number {
            Some(number @ 256..) => format!("-{}{number:x}", code_of(way)),
            Some(number @ 16..) => format!("{}{number:x}", code_of(way) + 5),
            _ => format!("{}{}", code_of(way), write_hex(number)),
        },
        (Layer::Corners, &Clue::Arrow(way, _)) => digits(code_of(way) + 15, 1, 20),
        (Layer::Maze, _) => {
            MAZE_MARKS.iter().position(|it| it == clue).map_or(0, |it| it + 1).to_string()
        }
        (_, Clue::Sums { across: None, down: None }) => ".".into(),
        (_, &Clue::Sums { across, down }) => write_total(down) + &write_total(across),
        (_, Clue::Runs(runs)) => match RUN_CODES.into_iter().find(|it| it.0 == runs.len()) {
            _ if runs[..] == [Some(1); 4] => "9".into(),
            Some((_, start, base)) => digits(
                start + runs.iter().fold(0, |code, run| code * base + run.unwrap_or(0)),
                2,
                36,
            ),
            None => write_hex(runs.first().copied().flatten()),
        },
        _ => write_hex(clue.number()),
    };
    (word, 0)
}

/// From 20, a total is a capital letter. Older links have 0 where there is none.
fn read_total(input: &mut Input) -> Result<Option<i64>> {
    let shift = if input.peek()?.is_ascii_uppercase() { 10 } else { 0 };
    Ok(if input.accept('-') {
        None
    } else {
        Some(input.number(1, 36)? + shift).filter(|&it| it > 0)
    })
}

fn write_total(total: Option<i64>) -> String {
    match total {
        None => "-".into(),
        Some(total @ ..20) => digits(total, 1, 36),
        Some(total) => digits(total - 10, 1, 36).to_uppercase(),
    }
}

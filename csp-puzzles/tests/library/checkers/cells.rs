//! The genres whose answer is in the cells.

use csp_puzzles::{Board, Clue, Direction};

use super::{count, shape};

pub fn accepts(name: &str, board: &Board, answer: &[i64]) -> bool {
    let (black, white) = (&|cell: usize| answer[cell] == 1, &|cell: usize| answer[cell] == 0);
    let edges = board.grid().edges();
    let areas = |colour: &dyn Fn(usize) -> bool| board.areas(colour, |_| true);
    let is_connected = |colour: &dyn Fn(usize) -> bool| areas(colour).len() <= 1;
    let no_square =
        |colour: &dyn Fn(usize) -> bool| !board.squares().any(|it| it.into_iter().all(colour));
    let some = || board.cells().any(black);
    let apart =
        || !edges.iter().any(|&(a, b)| black(a) && black(b)) && some() && is_connected(white);
    let clues_white = || board.clued().all(|it| white(it.0));
    let seen = |cell| {
        Direction::ALL
            .map(|way| board.ray(cell, way).take_while(|&it| white(it)).count() as i64)
            .iter()
            .sum::<i64>()
    };
    let views = || clues_white() && board.numbers().all(|(cell, number)| seen(cell) + 1 == number);
    let in_rooms = |number| board.rooms().into_iter().all(|room| count(room, black) == number);
    let beside = |cell, colour: &dyn Fn(usize) -> bool| count(board.neighbours(cell), colour);
    let differ = |cells: &[usize]| {
        (0..cells.len()).all(|at| cells[..at].iter().all(|&it| answer[it] != answer[cells[at]]))
    };
    let givens = || board.numbers().all(|(cell, number)| answer[cell] == number);
    let mut outside = Direction::ALL.into_iter().flat_map(|side| {
        board.outside[side as usize]
            .iter()
            .enumerate()
            .map(move |(index, clues)| (side, board.line(side, index).1, clues))
    });
    match name {
        "nurikabe" => {
            let fits = |island: &Vec<usize>| {
                count(island.clone(), |it| board.clues[it].is_some()) == 1
                    && board.number_of(island).is_none_or(|it| it == island.len() as i64)
            };
            clues_white()
                && is_connected(black)
                && no_square(black)
                && areas(white).iter().all(fits)
        }
        "heyawake" => {
            let crossings = |run: &[usize]| {
                run.windows(2)
                    .filter(|it| board.borders[board.grid().edge_between(it[0], it[1]).unwrap()])
                    .count()
            };
            apart()
                && board
                    .rooms()
                    .into_iter()
                    .all(|room| board.number_of(&room).is_none_or(|it| it == count(room, black)))
                && board
                    .lines()
                    .all(|(_, line)| line.split(|&it| black(it)).all(|run| crossings(run) < 2))
        }
        "hitori" => {
            apart()
                && board.numbers().all(|(cell, number)| {
                    black(cell)
                        || Direction::ALL
                            .iter()
                            .flat_map(|&way| board.ray(cell, way))
                            .all(|it| black(it) || board.number(it) != Some(number))
                })
        }
        "kurodoko" => apart() && views(),
        "cave" => {
            some()
                && views()
                && is_connected(white)
                && areas(black)
                    .iter()
                    .all(|wall| wall.iter().any(|&it| board.neighbours(it).count() < 4))
        }
        "nurimisaki" => {
            some()
                && views()
                && is_connected(white)
                && no_square(black)
                && no_square(white)
                && board
                    .cells()
                    .all(|it| (white(it) && beside(it, white) == 1) == board.clues[it].is_some())
        }
        "nurimaze" => {
            let find = |mark| board.clued().find(|it| *it.1 == mark).unwrap().0;
            let parts = |cell| {
                !board
                    .areas(|it| white(it) && it != cell, |_| true)
                    .iter()
                    .any(|it| it.contains(&find(Clue::Start)) && it.contains(&find(Clue::Goal)))
            };
            let passages = edges.iter().filter(|it| white(it.0) && white(it.1)).count() as i64;
            clues_white()
                && is_connected(white)
                && passages + 1 == count(board.cells(), white)
                && no_square(black)
                && no_square(white)
                && board
                    .rooms()
                    .iter()
                    .all(|room| room.iter().all(|&it| answer[it] == answer[room[0]]))
                && board.clued().all(|(cell, clue)| parts(cell) == (*clue != Clue::Triangle))
        }
        "lits" => {
            let pieces = board.areas(black, |edge| !board.borders[edge]);
            let owners = board.owners(&pieces);
            let clash = |&(a, b): &(usize, usize)| {
                owners[a].zip(owners[b]).is_some_and(|(a, b)| {
                    a != b && shape(board, &pieces[a]) == shape(board, &pieces[b])
                })
            };
            in_rooms(4)
                && pieces.len() == board.rooms().len()
                && is_connected(black)
                && no_square(black)
                && !edges.iter().any(clash)
        }
        "norinori" => in_rooms(2) && areas(black).iter().all(|it| it.len() == 2),
        "tapa" => {
            some()
                && clues_white()
                && is_connected(black)
                && no_square(black)
                && board.clued().all(|(cell, clue)| has_runs(board, cell, clue, black))
        }
        "yinyang" => {
            is_connected(black)
                && is_connected(white)
                && no_square(black)
                && no_square(white)
                && board.clued().all(|(cell, clue)| black(cell) == (*clue == Clue::Black))
        }
        "nonogram" => outside.filter(|it| matches!(it.0, Direction::Up | Direction::Left)).all(
            |(_, line, runs)| {
                line.split(|&it| white(it))
                    .map(|it| it.len() as i64)
                    .filter(|&it| it > 0)
                    .eq(runs.iter().copied())
            },
        ),
        "akari" => {
            let sees = |cell| {
                Direction::ALL.iter().any(|&way| {
                    board.ray(cell, way).take_while(|&it| board.clues[it].is_none()).any(black)
                })
            };
            clues_white()
                && board.numbers().all(|(cell, number)| beside(cell, black) == number)
                && board.cells().all(|it| board.clues[it].is_some() || black(it) != sees(it))
        }
        "shakashaka" => {
            clues_white()
                && !board.cells().all(white)
                && board.numbers().all(|(cell, number)| beside(cell, &|it| !white(it)) == number)
                && has_only_rectangles(board, answer)
        }
        "starbattle" => {
            in_rooms(board.stars)
                && board.lines().all(|it| count(it.1, black) == board.stars)
                && board.squares().all(|it| count(it, black) < 2)
        }
        "fillomino" => {
            let regions =
                board.areas(|_| true, |edge| answer[edges[edge].0] == answer[edges[edge].1]);
            givens()
                && regions.iter().all(|it| {
                    answer[it[0]] == it.len() as i64 && (it.len() <= 3 || !board.has_option)
                })
                && edges
                    .iter()
                    .zip(&board.borders)
                    .all(|(&(a, b), &is_border)| !is_border || answer[a] != answer[b])
        }
        "sudoku" => {
            givens()
                && board.rooms().iter().all(|it| differ(it))
                && board.lines().all(|it| differ(&it.1))
        }
        "kakuro" => outside.filter(|it| matches!(it.0, Direction::Up | Direction::Left)).all(
            |(side, line, first)| {
                let totals = line.iter().filter_map(|&it| match board.clues[it] {
                    Some(Clue::Sums { across, down }) => {
                        Some(if side.is_vertical() { down } else { across })
                    }
                    _ => None,
                });
                let mut runs = line
                    .split(|&it| board.clues[it].is_some())
                    .zip([first.first().copied()].into_iter().chain(totals));
                runs.all(|(run, total)| {
                    run.is_empty()
                        || (differ(run)
                            && total.is_none_or(|total| {
                                total == run.iter().map(|&it| answer[it]).sum::<i64>()
                            }))
                })
            },
        ),
        "ripple" => {
            givens()
                && board.rooms().iter().all(|room| {
                    differ(room) && room.iter().all(|&it| answer[it] <= room.len() as i64)
                })
                && board.cells().all(|cell| {
                    Direction::ALL.iter().all(|&way| {
                        board
                            .ray(cell, way)
                            .take(answer[cell] as usize)
                            .all(|it| answer[it] != answer[cell])
                    })
                })
        }
        "skyscrapers" => {
            givens()
                && board.lines().all(|it| differ(&it.1))
                && outside.all(|(_, line, clue)| {
                    clue.iter().all(|&seen| {
                        seen == count(0..line.len(), |at| {
                            line[..at].iter().all(|&it| answer[it] < answer[line[at]])
                        })
                    })
                })
        }
        _ => panic!("{name} has no checker"),
    }
}

fn has_runs(board: &Board, cell: usize, clue: &Clue, black: &dyn Fn(usize) -> bool) -> bool {
    let Clue::Runs(wanted) = clue else { unreachable!() };
    let mut ring = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
        .map(|it| board.moved(cell, it).is_some_and(black));
    let gap = ring.iter().position(|it| !it).unwrap_or(0);
    ring.rotate_left(gap);
    let mut runs =
        Vec::from_iter(ring.split(|it| !it).map(|it| it.len() as i64).filter(|&it| it > 0));
    runs.extend(runs.is_empty().then_some(0));
    runs.len() == wanted.len()
        && wanted.iter().flatten().all(|length| {
            runs.iter().position(|it| it == length).map(|it| runs.remove(it)).is_some()
        })
}

/// Each cell is four triangles, one at each side. An area must fill its box, upright or tilted.
fn has_only_rectangles(board: &Board, answer: &[i64]) -> bool {
    use Direction::{Down, Left, Right, Up};
    let is_white = |&(cell, side): &(usize, Direction)| {
        board.clues[cell].is_none()
            && [&[][..], &[Down, Left], &[Down, Right], &[Up, Right], &[Up, Left]]
                [answer[cell] as usize]
                .iter()
                .all(|&it| it != side)
    };
    let mut left = Vec::from_iter(
        board.cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side))).filter(is_white),
    );
    while let Some(first) = left.pop() {
        let (mut area, mut next) = (vec![first], 0);
        while let Some(&(cell, side)) = area.get(next) {
            let touches = |it: &mut (usize, Direction)| {
                if it.0 == cell {
                    it.1 != side.opposite()
                } else {
                    it.1 == side.opposite() && board.step(cell, side) == Some(it.0)
                }
            };
            area.extend(left.extract_if(.., touches));
            next += 1;
        }
        // In half cells, in which a triangle has the area 1.
        let corners = Vec::from_iter(area.iter().flat_map(|&(cell, side)| {
            let ((row, column), (down, right)) = (board.position(cell), side.offset());
            let (y, x) = (2 * row as isize, 2 * column as isize);
            [(y, x), (y + down + right, x + right + down), (y + down - right, x + right - down)]
        }));
        let span = |of: &dyn Fn(&(isize, isize)) -> isize| {
            corners.iter().map(of).max().unwrap() - corners.iter().map(of).min().unwrap()
        };
        if ![
            span(&|it| it.0) * span(&|it| it.1),
            span(&|it| it.0 + it.1) * span(&|it| it.0 - it.1) / 2,
        ]
        .contains(&(area.len() as isize))
        {
            return false;
        }
    }
    true
}

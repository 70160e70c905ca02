//! The genres whose answer is on the edges.

use csp_puzzles::{Board, Clue, Direction};

use super::{count, extent, shape};

pub fn accepts(name: &str, board: &Board, answer: &[i64]) -> bool {
    if name == "slither" {
        let dots = Board::new(board.height() + 1, board.width() + 1).unwrap();
        let sides = |cell| dots.grid().sides(board.position(cell).0, board.position(cell).1);
        return is_loop(&dots, answer, board.has_option)
            && answer.contains(&1)
            && board
                .numbers()
                .all(|(cell, number)| count(sides(cell), |it| answer[it] == 1) == number);
    }
    let edges = board.grid().edges();
    let goes = |cell, way| board.edge(cell, way).map_or(0, |it| answer[it]);
    let degree = |cell| count(board.grid().edges_at(cell), |it| answer[it] > 0);
    let is_straight =
        |cell| degree(cell) == 2 && goes(cell, Direction::Up) == goes(cell, Direction::Down);
    let lines = || board.areas(|it| degree(it) > 0, |it| answer[it] > 0);
    let clues_in =
        |cells: &[usize]| Vec::from_iter(cells.iter().filter_map(|&it| board.clues[it].clone()));
    let regions = || {
        let regions = board.areas(|_| true, |it| answer[it] == 0);
        let owners = board.owners(&regions);
        edges
            .iter()
            .zip(answer)
            .all(|(&(a, b), &border)| (border == 1) == (owners[a] != owners[b]))
            .then_some(regions)
    };
    match name {
        "mashu" => is_loop(board, answer, board.has_option) && answer.contains(&1) && board.clued().all(|(cell, clue)| {
            let mut next = Direction::ALL.into_iter().filter(|&way| goes(cell, way) == 1).map(|way| board.step(cell, way).unwrap());
            degree(cell) == 2 && is_straight(cell) == (*clue == Clue::White) && next.all(is_straight) == (*clue == Clue::Black)
        }),
        "yajilin" => {
            let is_shaded = |cell: usize| degree(cell) == 0 && board.clues[cell].is_none();
            let is_inside = |cell| count(board.ray(cell, Direction::Up), |it| goes(it, Direction::Right) == 1) % 2 == 1;
            is_loop(board, answer, false) && !edges.iter().any(|it| is_shaded(it.0) && is_shaded(it.1))
                && !(board.has_option && board.cells().any(|it| is_shaded(it) && is_inside(it)))
                && board.clued().all(|(cell, clue)| degree(cell) == 0 && match *clue {
                    Clue::Arrow(way, Some(number)) => way.is_some_and(|way| count(board.ray(cell, way), is_shaded) == number),
                    _ => true,
                })
        }
        "country" => is_loop(board, answer, false) && edges.iter().zip(&board.borders).all(|(&(a, b), &is_border)| !is_border || degree(a) + degree(b) > 0)
            && board.rooms().into_iter().all(|room| {
                let (gates, visited) = (room.iter().flat_map(|&it| board.grid().edges_at(it)), count(room.clone(), |it| degree(it) > 0));
                count(gates, |it| board.borders[it] && answer[it] == 1) <= 2 && (visited > 0 || board.has_option) && board.number_of(&room).is_none_or(|it| it == 0 || it == visited)
            }),
        "firefly" => {
            let dot = |cell: usize| if let Some(Clue::Arrow(way, _)) = board.clues[cell] { way } else { None };
            let is_right = |start: usize, first: Direction| {
                let (mut cell, mut way, mut turns) = (board.step(start, first).unwrap(), first, 0);
                while board.clues[cell].is_none() {
                    let next = Direction::ALL.into_iter().find(|&it| it != way.opposite() && goes(cell, it) == 1).unwrap();
                    (cell, turns, way) = (board.step(cell, next).unwrap(), turns + i64::from(next != way), next);
                }
                let is_out = dot(start) == Some(first);
                is_out != (dot(cell) == Some(way.opposite())) && (!is_out || board.number(start).is_none_or(|it| it == turns))
            };
            board.cells().all(|it| board.clues[it].is_some() || degree(it) == 0 || degree(it) == 2) && lines().len() == 1
                && board.clued().all(|(cell, _)| Direction::ALL.into_iter().all(|way| if goes(cell, way) == 1 { is_right(cell, way) } else { dot(cell) != Some(way) }))
        }
        "hashi" => board.cells().all(|cell| {
            let [up, down, left, right] = Direction::ALL.map(|way| goes(cell, way));
            match board.clues[cell] {
                None => up == down && left == right && up * left == 0,
                _ => board.number(cell).is_none_or(|it| it == up + down + left + right),
            }
        }) && lines().len() == 1,
        "numlin" => board.cells().all(|it| if board.clues[it].is_some() { degree(it) == 1 } else { degree(it) == 0 || degree(it) == 2 })
            && answer.contains(&1) && lines().iter().all(|line| matches!(&clues_in(line)[..], [a, b] if a == b)),
        "shikaku" => regions().is_some_and(|all| all.iter().all(|it| {
            clues_in(it).len() == 1 && extent(board, it).0 * extent(board, it).1 == it.len() && board.number_of(it).is_none_or(|area| area == it.len() as i64)
        })),
        "dbchoco" => regions().is_some_and(|all| all.iter().all(|block| {
            let halves = board.areas(|it| block.contains(&it), |it| board.is_grey[edges[it].0] == board.is_grey[edges[it].1]);
            matches!(&halves[..], [a, b] if shape(board, a) == shape(board, b) && block.iter().filter_map(|&it| board.number(it)).all(|it| it == a.len() as i64))
        })),
        "sashigane" => regions().is_some_and(|all| all.iter().all(|piece| {
            let is_joined = |cell, way| board.step(cell, way).is_some_and(|it| piece.contains(&it));
            let joins = |cell| Direction::ALL.into_iter().filter(|&way| is_joined(cell, way)).count();
            let is_bend = |cell| joins(cell) == 2 && is_joined(cell, Direction::Up) != is_joined(cell, Direction::Down);
            count(piece.clone(), is_bend) == 1 && piece.iter().all(|&cell| joins(cell) <= 2 && match board.clues[cell] {
                Some(Clue::Circle(size)) => is_bend(cell) && size.is_none_or(|it| it == piece.len() as i64),
                Some(Clue::Arrow(Some(way), _)) => joins(cell) == 1 && is_joined(cell, way),
                _ => true,
            })
        })),
        _ => panic!("{name} has no checker"),
    }
}

/// Or nothing.
fn is_loop(board: &Board, answer: &[i64], is_full: bool) -> bool {
    let degree = |cell| count(board.grid().edges_at(cell), |it| answer[it] == 1);
    board.cells().all(|it| degree(it) == 2 || (degree(it) == 0 && !is_full))
        && board.areas(|it| degree(it) > 0, |it| answer[it] == 1).len() <= 1
}

//! Generates skyscrapers: `skyscrapers_setter [SIZE [COUNT]]`.
//!
//! Each row and column has one tower of each height. A clue at its end says how many are seen from
//! there, as taller towers hide shorter ones.

use std::error::Error;

use csp_core::setting::{Generated, Setter};
use csp_core::{Automaton, IntVar, Model, all_different, regular};

type Failure = Box<dyn Error>;

/// The rules, the cells row by row, and the clues at the top, bottom, left and right.
pub fn rules(size: usize) -> Result<(Setter, Vec<IntVar>, Vec<IntVar>), Failure> {
    // It reads a clue and then the towers. It remembers how many are yet to be seen, and the tallest.
    let state = |unseen: usize, tallest: usize| unseen * (size + 1) + tallest;
    let mut moves = Vec::new();
    for unseen in 1..=size {
        moves.push((0, unseen as i64, state(unseen, 0)));
        for (tallest, tower) in (0..=size).flat_map(|a| (1..=size).map(move |b| (a, b))) {
            let from = if tallest == size { state(0, size) } else { state(unseen, tallest) };
            let to = if tower > tallest { state(unseen - 1, tower) } else { from };
            moves.extend((tower != tallest).then_some((from, tower as i64, to)));
        }
    }
    let view = Automaton::new(0, moves, [state(0, size)]);

    let mut model = Model::new();
    let cells = model.int_var_vec(size * size, 1..=size as i64);
    let clues = model.int_var_vec(4 * size, 1..=size as i64);
    for (at, cell) in cells.iter().enumerate() {
        model.set_name(cell, format!("r{}c{}", at / size + 1, at % size + 1));
    }
    for (at, &clue) in clues.iter().enumerate() {
        let (side, line) = (["top", "bottom", "left", "right"][at / size], at % size);
        let (kind, start, step) =
            if at < 2 * size { ("column", line, size) } else { ("row", line * size, 1) };
        let mut towers: Vec<_> = (0..size).map(|place| cells[start + place * step]).collect();
        if matches!(side, "top" | "left") {
            model.post(all_different(&towers)).named(format!("{kind} {}", line + 1));
        } else {
            towers.reverse();
        }
        model.set_name(clue, format!("the {side} clue of {kind} {}", line + 1));
        let word = [clue].into_iter().chain(towers);
        model.post(regular(word, &view)).named(format!("{kind} {} from the {side}", line + 1));
    }
    Ok((Setter::new(&model, &cells)?, cells, clues))
}

/// Draws each puzzle. Towers are given only where the clues at the edge would not do.
pub fn generate(size: usize, count: usize, mut show: impl FnMut(String)) -> Result<(), Failure> {
    let (mut setter, cells, clues) = rules(size)?;
    let draw = |puzzle: Generated| {
        let line = |vars: &[IntVar]| -> String {
            vars.iter()
                .map(|&it| puzzle.clue(it).map_or(" .".into(), |it| format!("{it:2}")))
                .collect()
        };
        let sides: Vec<_> = clues.chunks(size).collect();
        let row = |(at, row)| {
            format!("{} |{} |{}\n", line(&sides[2][at..=at]), line(row), line(&sides[3][at..=at]))
        };
        let rows: String = cells.chunks(size).enumerate().map(row).collect();
        format!("    {}\n{rows}    {}\n", line(sides[0]), line(sides[1]))
    };
    let mut generator = setter.generator(&clues)?.last_resort(&cells)?;
    Ok((0..count).try_for_each(|_| generator.generate().map(draw).map(&mut show))?)
}

fn main() -> Result<(), Failure> {
    let number = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |it| it.parse());
    match number(1, 5)? {
        size @ 1..=9 => generate(size, number(2, 1)?, |puzzle| println!("{puzzle}")),
        _ => Err("the size must be from 1 to 9".into()),
    }
}

#[test]
fn the_clues_count_the_towers_in_view() {
    let (mut setter, cells, clues) = rules(4).unwrap();
    let heights = [2, 1, 4, 3, 1, 2, 3, 4, 4, 3, 1, 2, 3, 4, 2, 1];
    let solution = setter.puzzle(cells.iter().zip(heights)).unwrap().review().unwrap().solution;
    let seen = clues.iter().map(|&clue| solution[clue]);
    assert!(seen.eq([2, 4, 1, 2, 2, 1, 3, 3, 2, 4, 1, 2, 2, 1, 3, 3]));
    generate(4, 1, |puzzle| assert_eq!(puzzle.lines().count(), 6)).unwrap();
}

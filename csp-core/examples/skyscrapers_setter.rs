//! Generates skyscrapers: `skyscrapers_setter [SIZE [COUNT [easy]]]`.
//!
//! Each row and column has one tower of each height. A clue at its end says how many are seen from
//! there, as taller towers hide shorter ones.

use csp_core::setting::{Setter, Technique};
use csp_core::{Automaton, IntVar, Model, all_different, regular};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Reads a clue and then the towers. Its state is how many are yet to be seen, and the tallest.
fn view(size: usize) -> Automaton {
    let state = |unseen: usize, tallest: usize| unseen * (size + 1) + tallest;
    let mut moves = Vec::from_iter((1..size).map(|low| (size, low as i64, state(0, size))));
    for unseen in 1..=size {
        moves.push((0, unseen as i64, state(unseen, 0)));
        for (tallest, tower) in (0..size).flat_map(|a| (1..=size).map(move |b| (a, b))) {
            let next = state(unseen - usize::from(tower > tallest), tower.max(tallest));
            moves.extend((tower != tallest).then_some((
                state(unseen, tallest),
                tower as i64,
                next,
            )));
        }
    }
    Automaton::new(0, moves, [state(0, size)])
}

/// The rules, the rows of the board with its frame of clues, and the towers within that.
pub fn rules(size: usize) -> Result<(Setter, Vec<Vec<IntVar>>, Vec<IntVar>)> {
    let (mut model, view) = (Model::new(), view(size));
    let rows: Vec<_> =
        (0..size + 2).map(|_| model.int_var_vec(size + 2, 1..=size as i64)).collect();
    for (at, var) in rows.concat().iter().enumerate() {
        model.set_name(var, format!("r{}c{}", at / (size + 2), at % (size + 2)));
    }
    for at in 1..=size {
        let column = rows.iter().map(|row| row[at]).collect();
        for (kind, line) in [("row", rows[at].clone()), ("column", column)] {
            model.post(all_different(&line[1..=size])).named(format!("{kind} {at}"));
            model.post(regular(&line[..=size], &view)).named(format!("the view along {kind} {at}"));
            let back = line[1..].iter().rev();
            model.post(regular(back, &view)).named(format!("the view back along {kind} {at}"));
        }
    }
    let towers: Vec<_> = rows[1..=size].iter().flat_map(|row| &row[1..=size]).copied().collect();
    Ok((Setter::new(&model, &towers)?, rows, towers))
}

/// Shows each puzzle. Towers are given only where the frame's clues would not do.
pub fn generate(size: usize, count: usize, easy: bool, mut show: impl FnMut(String)) -> Result<()> {
    let (mut setter, rows, towers) = rules(size)?;
    let mut generator = setter.generator(rows.concat())?.last_resort(towers)?;
    if easy {
        generator = generator.techniques(Technique::OneRule..=Technique::Elimination);
    }
    for _ in 0..count {
        let puzzle = generator.generate()?;
        let symbol = |&var| puzzle.clue(var).map_or(" .".into(), |it| format!("{it:2}"));
        show(rows.iter().map(|row| row.iter().map(symbol).collect::<String>() + "\n").collect());
    }
    Ok(())
}

fn main() -> Result<()> {
    let number = |place, usual| std::env::args().nth(place).map_or(Ok(usual), |it| it.parse());
    let easy = std::env::args().any(|it| it == "easy");
    let size @ 1..=9 = number(1, 5)? else { return Err("the size must be from 1 to 9".into()) };
    generate(size, number(2, 1)?, easy, |puzzle| println!("{puzzle}"))
}

#[test]
fn the_clues_count_the_towers_in_view() {
    let (mut setter, rows, towers) = rules(4).unwrap();
    let heights = [2, 1, 4, 3, 1, 2, 3, 4, 4, 3, 1, 2, 3, 4, 2, 1];
    let solution = setter.puzzle(towers.iter().zip(heights)).unwrap().review().unwrap().solution;
    let seen = [rows[1][0], rows[2][0], rows[2][5], rows[4][5], rows[0][2], rows[5][1]];
    assert_eq!(seen.map(|clue| solution[clue]), [2, 4, 1, 3, 4, 2]);
    generate(4, 1, true, |puzzle| assert_eq!(puzzle.lines().count(), 6)).unwrap();
}

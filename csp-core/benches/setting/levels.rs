//! Our grades of the peer's puzzles at each of its levels, and how long a hint takes on them.

use std::time::Instant;

use csp_core::IntVar;
use csp_core::setting::Setter;

use crate::{Result, peer, skyscrapers, slitherlink, sudoku};

const PUZZLES: usize = 30;

/// The rules, and the variables in the order in which the peer lists their clues.
type Rules = fn() -> Result<(Setter, Vec<IntVar>)>;

/// A genre, and the peer's levels from the easiest.
const GENRES: [(&str, Rules, &str, &[&str]); 3] = [
    ("sudoku", solo, "sgt-solo 3x3ad", &["b", "i", "a", "e", "u"]),
    ("skyscrapers", towers, "sgt-towers 6d", &["e", "h", "x", "u"]),
    ("slitherlink", loopy, "sgt-loopy 10x10t0d", &["e", "n", "t", "h"]),
];

fn solo() -> Result<(Setter, Vec<IntVar>)> {
    sudoku::rules().map(|(setter, cells)| (setter, cells.into()))
}

fn towers() -> Result<(Setter, Vec<IntVar>)> {
    let (setter, rows, towers) = skyscrapers::rules(6)?;
    let sides = [0, 7].map(|side| Vec::from_iter(rows[1..7].iter().map(|row| row[side])));
    Ok((setter, [&rows[0][1..7], &rows[7][1..7], &sides.concat(), &towers].concat()))
}

fn loopy() -> Result<(Setter, Vec<IntVar>)> {
    slitherlink::rules(10).map(|(setter, clues, _)| (setter, clues))
}

/// The clues of a game ID. Those at the edge come first, between slashes. In the grid, `a` is one
/// blank, `b` is two, and so on.
fn clues(id: &str) -> Vec<Option<i64>> {
    let (_, id) = id.split_once(':').expect("a game ID");
    let (edge, grid) =
        if id.contains('/') { id.split_once(',').unwrap_or((id, "")) } else { ("", id) };
    let edge = edge.split('/').filter(|_| !edge.is_empty()).map(|clue| clue.parse().ok());
    let grid = grid.bytes().flat_map(|symbol| match symbol {
        b'0'..=b'9' => vec![Some(i64::from(symbol - b'0'))],
        b'a'..=b'z' => vec![None; usize::from(symbol - b'a' + 1)],
        _ => Vec::new(),
    });
    edge.chain(grid).collect()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn compare(filter: &str) -> Result<()> {
    println!(
        "\n| Level | Median grade | Above the level before | Median grading, ms | Median hint, ms |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (_, rules, kind, levels) in GENRES.into_iter().filter(|it| it.0.contains(filter)) {
        let ((mut setter, vars), mut easier) = (rules()?, Vec::new());
        for level in levels {
            let (mut grades, mut grading, mut hinting) = (Vec::new(), Vec::new(), Vec::new());
            for id in peer(&format!("{kind}{level}"), PUZZLES)?.0.lines() {
                let shown = vars.iter().zip(clues(id)).filter_map(|(var, it)| Some((var, it?)));
                let (shown, start): (Vec<_>, _) = (shown.collect(), Instant::now());
                grades.push(setter.puzzle(shown.clone())?.grade()?.value);
                let graded = Instant::now();
                setter.puzzle(shown)?.hint()?.expect("a step");
                hinting.push(graded.elapsed().as_secs_f64() * 1e3);
                grading.push((graded - start).as_secs_f64() * 1e3);
            }
            let above = grades.iter().map(|a| easier.iter().filter(|&b| a > b).count());
            let share = (100 * above.sum::<usize>()).checked_div(PUZZLES * easier.len());
            let share = share.map_or(String::new(), |it| format!("{it}%"));
            let [grade, grading, hinting] = [grades.clone(), grading, hinting].map(median);
            println!("| `{kind}{level}` | {grade:.1} | {share} | {grading:.1} | {hinting:.1} |");
            easier = grades;
        }
    }
    Ok(())
}

//! Hard sudokus checked for uniqueness: the library with one compiled model, beside the solve time
//! that Gecode reports, which leaves out its start, its parsing and its posting of constraints.

use std::array;
use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use csp_core::{Model, Uniqueness, all_different};
use fastrand::Rng;

use crate::process::timed;
use crate::setup::Setup;
use crate::table::{Table, ratio};
use crate::{Bench, in_workspace};

/// The digit in each cell, or 0.
type Grid = [i64; 81];

/// Each of the built-in puzzles comes in so many disguises, to even out luck in the branching.
const DISGUISES: usize = 16;
const ROUNDS: usize = 3;

#[derive(Debug, PartialEq)]
enum Verdict {
    None,
    Unique(Vec<i64>),
    Several,
}

pub fn run(bench: &Bench) -> Result<()> {
    if !bench.wants("sudoku") {
        return Ok(());
    }
    let puzzles = puzzles(bench)?;
    let rate = |time: Duration| puzzles.len() as f64 / time.as_secs_f64();
    let (ours, verdicts) = by_library(&puzzles)?;

    let title = format!("{} sudokus checked for uniqueness", puzzles.len());
    let mut table = Table::new(&title, "Solver | Puzzles a second | Speed-up over Gecode's best");
    let mut best = Duration::MAX;
    for setup in [Setup::Native, Setup::Weighted, Setup::Domain] {
        let times =
            puzzles.iter().zip(&verdicts).map(|(it, ours)| by_gecode(bench, setup, it, ours));
        let time = times.sum::<Result<Duration>>()?;
        table.print(&format!("Gecode, {} | {:.0} |", setup.name(), rate(time)));
        best = best.min(time);
    }
    table.print(&format!("csp-core | {:.0} | {}", rate(ours), ratio(best.div_duration_f64(ours))));
    Ok(())
}

fn puzzles(bench: &Bench) -> Result<Vec<Grid>> {
    if let Some(path) = bench.options.sudokus.as_ref().map(in_workspace) {
        let puzzles = fs::read_to_string(&path).map_err(Into::into).and_then(|text| parse(&text));
        return puzzles.with_context(|| format!("cannot read {}", path.display()));
    }
    let mut rng = Rng::with_seed(0);
    let originals = parse(include_str!("../hard-sudokus.txt"))?;
    Ok(originals.repeat(DISGUISES).iter().map(|grid| disguise(grid, &mut rng)).collect())
}

/// Skips comments after `#` or `:`.
fn parse(text: &str) -> Result<Vec<Grid>> {
    let mut grids = Vec::new();
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let cells = line.split(['#', ':']).next().unwrap_or_default().trim().replace('.', "0");
        if !cells.is_empty() {
            let digits = cells.chars().map(|cell| cell.to_digit(10).map(i64::from));
            let grid = digits.collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
            grids.push(grid.with_context(|| format!("line {number} is not 81 digits or dots"))?);
        }
    }
    ensure!(!grids.is_empty(), "there is no puzzle");
    Ok(grids)
}

/// The same puzzle with its digits, bands, stacks, rows and columns shuffled.
fn disguise(grid: &Grid, rng: &mut Rng) -> Grid {
    let [rows, columns] = [(); 2].map(|()| {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        rng.shuffle(&mut bands);
        bands.iter_mut().for_each(|band| rng.shuffle(band));
        bands.concat()
    });
    let mut digits: Vec<_> = (0..=9).collect();
    rng.shuffle(&mut digits[1..]);
    array::from_fn(|cell| digits[grid[rows[cell / 9] * 9 + columns[cell % 9]] as usize])
}

/// The cells of each row, column and box.
fn units() -> impl Iterator<Item = [usize; 9]> {
    (0..9).flat_map(|unit| {
        let corner = unit / 3 * 27 + unit % 3 * 3;
        [(unit * 9, 3, 1), (unit, 27, 9), (corner, 9, 1)]
            .map(|(first, long, short)| array::from_fn(|at| first + at / 3 * long + at % 3 * short))
    })
}

fn by_library(puzzles: &[Grid]) -> Result<(Duration, Vec<Verdict>)> {
    let mut model = Model::new();
    let cells: [_; 81] = model.int_vars(1..=9);
    for unit in units() {
        model.post(all_different(unit.map(|cell| cells[cell])));
    }
    let problem = model.compile()?;
    let judge = |grid: &Grid| {
        let givens = cells.into_iter().zip(*grid).filter(|&(_, digit)| digit != 0);
        Ok(match problem.solver().given(givens)?.uniqueness().value {
            Uniqueness::None => Verdict::None,
            Uniqueness::Unique(solution) => Verdict::Unique(solution.values().to_vec()),
            _ => Verdict::Several,
        })
    };
    let (mut least, mut verdicts) = (Duration::MAX, Vec::new());
    for _ in 0..ROUNDS {
        let start = Instant::now();
        verdicts = puzzles.iter().map(judge).collect::<Result<_>>()?;
        least = least.min(start.elapsed());
    }
    Ok((least, verdicts))
}

/// Gecode's least solve time. It is an error if it disagrees with `ours`.
fn by_gecode(bench: &Bench, setup: Setup, grid: &Grid, ours: &Verdict) -> Result<Duration> {
    let flat = setup.prepare(bench, &flatzinc(grid))?;
    let mut least = Duration::MAX;
    for _ in 0..ROUNDS {
        let run = timed(flat.command(&["-n", "2", "-s"]), bench.limit())?;
        let (_, transcript) = run.context("Gecode timed out on a sudoku")?;
        let verdict = match transcript.solutions {
            0 => Verdict::None,
            1 => Verdict::Unique(transcript.array().unwrap_or_default()),
            _ => Verdict::Several,
        };
        ensure!(verdict == *ours, "{grid:?}: Gecode finds {verdict:?}, and csp-core {ours:?}");
        let mut lines = transcript.ending.lines();
        let seconds = lines.find_map(|line| line.strip_prefix("%%%mzn-stat: solveTime="));
        least = least.min(Duration::from_secs_f64(seconds.context("no solveTime")?.parse()?));
    }
    Ok(least)
}

fn flatzinc(grid: &Grid) -> String {
    let names: [_; 81] =
        array::from_fn(|at| if grid[at] == 0 { format!("x{at}") } else { grid[at].to_string() });
    let blanks = (0..81).filter(|&at| grid[at] == 0).map(|at| format!("var 1..9: x{at};\n"));
    let all = names.join(",");
    let array = format!("array [1..81] of var int: x :: output_array([1..81]) = [{all}];\n");
    let constraints = units().map(|unit| {
        format!("constraint all_different_int([{}]);\n", unit.map(|at| &*names[at]).join(","))
    });
    let solve = "solve :: int_search(x, first_fail, indomain_min, complete) satisfy;\n";
    blanks.chain([array]).chain(constraints).chain([solve.into()]).collect()
}

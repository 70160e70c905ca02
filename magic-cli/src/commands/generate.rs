//! `magic generate`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use csp_core::setting::{Generator, Setter, Technique};
use magic_model::{Grid, Puzzle, SquareModel};

use super::unsolvable::no_solution;
use crate::args::{Difficulty, GenerateArgs, Sheet, WatchArgs};
use crate::input::puzzle::Draft;
use crate::output::booklet::{Booklet, Exercise};
use crate::search::Session;
use crate::text::counted;
use csp_command::run::file::write;
use csp_command::run::{Status, tell};

/// After so many puzzles in a row that were made before, there are hardly any others.
const MOST_REPEATS: usize = 200;
/// Spreads the seeds of a run, so that neighbouring runs share no puzzles. It is 2⁶⁴ over the golden ratio.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
const UNGRADED: &str = "a puzzle could not be graded";

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let draft = Draft::read(&args.puzzle)?;
    let (square, sum) = (draft.blank.model(), draft.sum);
    let puzzle = draft.into_puzzle()?;
    let unwatched = WatchArgs::default();
    let mut session = Session::limited(&args.effort, &unwatched)?;
    let mut setter = Setter::new(square.model(), square.cells().entries())?;

    let (mut exercises, mut seen) = (Vec::new(), BTreeSet::new());
    let (mut seed, mut repeats, mut misses) = (args.seed, 0, 0);
    let mut failure = None;
    while exercises.len() < args.count.get() && repeats < MOST_REPEATS {
        // The command's own search knows the constructions, which large squares need.
        let Some(answer) = session.one_square(&puzzle, Some(seed))? else { break };
        let generator = generator(&mut setter, &square, &puzzle, &answer, args)?;
        let mut generator = generator.seed(seed).cancel_on(&session.signal());
        if let Some(left) = session.time_left() {
            generator = generator.time_limit(left);
        }
        let (grade, made) = match generator.generate().map(|made| (made.grade, made)) {
            Ok((Some(grade), made)) => (grade, made),
            other => {
                failure = Some(other.map_or_else(|it| it.to_string(), |_| UNGRADED.into()));
                break;
            }
        };
        if seen.insert(made.clues.clone()) {
            let givens = square.cells().map(|&var| made.clue(var));
            exercises.push(Exercise { givens, answer, grade });
            (repeats, misses) = (0, misses + usize::from(!made.is_in_range));
        } else {
            repeats += 1;
        }
        seed = seed.wrapping_add(SEED_STRIDE);
    }

    let (stop, made) = (session.limit_reached(), counted(exercises.len(), "puzzle"));
    let is_short = exercises.len() < args.count.get();
    if exercises.is_empty() && stop.is_none() && failure.is_none() {
        return Ok(no_solution(&puzzle));
    } else if !exercises.is_empty() {
        save(&Booklet::new(&puzzle, &args.puzzle, sum, exercises), args)?;
    }
    if misses > 0 {
        let misses = counted(misses, "puzzle");
        tell(format_args!("the difficulty was not met for {misses}; the nearest found is given"));
    }
    Ok(match stop {
        Some(stop) => stop.report(format_args!("{made} made so far")),
        None if is_short => {
            let cause = failure.as_deref().unwrap_or("the rest were repeats");
            tell(format_args!("found only {made}; {cause}"));
            Status::Limit
        }
        None if misses > 0 => Status::Limit,
        None => Status::Answered,
    })
}

/// For puzzles that have this answer, and keep the user's givens.
fn generator<'a>(
    setter: &'a mut Setter,
    square: &SquareModel,
    puzzle: &Puzzle,
    answer: &Grid<i64>,
    args: &GenerateArgs,
) -> Result<Generator<'a>> {
    let cells = square.cells();
    let mut generator = (setter.generator(cells.entries())?)
        .keep(puzzle.givens().map(|(cell, _)| cells[cell]))?
        .drawn_with(answer.iter().map(|(cell, &value)| cells[cell].equals(value)))?;
    if args.symmetric {
        for pair in cells.entries().iter().zip(cells.entries().iter().rev()) {
            generator = generator.together([pair.0, pair.1])?;
        }
    }
    // Beyond this, large squares would take hours.
    let usual = args.grade.is_none().then_some(Technique::OneRule..=Technique::Combinations);
    if let Some(techniques) = args.difficulty.map(Difficulty::techniques).or(usual) {
        generator = generator.techniques(techniques);
    }
    Ok(generator.grades(args.grade.clone().unwrap_or(0.0..=f64::INFINITY)))
}

fn grid_file_name(number: usize) -> String {
    format!("puzzle-{number}.txt")
}

/// The files that the command may write. Of those in a folder, new ones may be left out.
pub fn outputs(args: &GenerateArgs) -> Vec<PathBuf> {
    let Some(folder) = &args.folder else { return vec![args.output.clone()] };
    let replaced = |entry: fs::DirEntry| {
        let number =
            entry.file_name().to_str()?.trim_matches(|it: char| !it.is_numeric()).parse().ok()?;
        (1..=args.count.get()).contains(&number).then_some(number)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers: BTreeSet<_> = entries.filter_map(replaced).collect();
    numbers.into_iter().map(|number| folder.join(grid_file_name(number))).collect()
}

fn save(booklet: &Booklet, args: &GenerateArgs) -> Result<()> {
    if let Some(folder) = &args.folder {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        return (1..).zip(booklet.grid_files()).try_for_each(|(number, text)| {
            write(&folder.join(grid_file_name(number)), text.as_bytes())
        });
    }
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let is_page = extension == "html" || extension == "htm";
    let text = match args.format.unwrap_or(if is_page { Sheet::Html } else { Sheet::Text }) {
        Sheet::Text => booklet.grid_files().collect::<Vec<_>>().join("\n"),
        Sheet::Html => booklet.page(),
    };
    write(&args.output, text.as_bytes())
}

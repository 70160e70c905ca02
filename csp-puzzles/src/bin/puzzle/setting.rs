//! `generate` and `review`.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use csp_command::run::{EffortArgs, Session, Status, WatchArgs, file, overlap, tell};
use csp_core::setting::Impasse;
use csp_puzzles::{Booklet, Generator, Genre, Review, Verdict};
use serde_json::json;

use crate::args::{Lesson, Order};
use crate::input;
use crate::report::{listed, proviso};

fn generator(order: &Order) -> Result<Generator> {
    let outputs = Vec::from_iter([Path::new("-")].into_iter().chain(order.booklet.as_deref()));
    overlap::refuse(&[], &outputs)?;
    let mut generator = match &order.from {
        Some(draft) => Generator::finishing(&input::read(draft, &outputs)?.one()?)?,
        None => {
            let genre = Genre::named(order.genre.as_deref().unwrap_or_default())?;
            let (width, height) = order.size.unwrap_or((genre.usual_side(), genre.usual_side()));
            Generator::new(genre, height, width)?.rules(&order.rules)?
        }
    };
    if let Some(symmetry) = order.symmetry {
        generator = generator.symmetry(symmetry)?;
    }
    let seed = order.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    Ok(order.difficulty.into_iter().fold(generator, Generator::difficulty).seed(seed))
}

pub fn generate(order: &Order) -> Result<Status> {
    let (generator, watch, count) = (generator(order)?, WatchArgs::default(), order.count.get());
    let session = Session::limited(&order.effort, &watch)?;
    let generator = generator.threads(session.threads()).cancel_on(&session.signal());
    let generator = session.time_left().into_iter().fold(generator, Generator::time_limit);

    let (mut made, done) = (Vec::new(), AtomicUsize::new(0));
    let share = || (count > 1).then(|| done.load(Relaxed) as f64 / count as f64);
    let mut booklet = order.booklet.as_ref().map(|path| (path, Booklet::default()));
    let ending = session.showing(&share, || {
        generator.series(|puzzle| {
            let add =
                |it: &mut Booklet| it.add(&puzzle.puzzle, session.time_left(), &session.signal());
            let graded = booklet.as_mut().map_or(Ok(()), |it| add(&mut it.1));
            made.push(puzzle);
            done.store(made.len(), Relaxed);
            if made.len() < count && graded.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(graded)
            }
        })?
    });
    let links = made.iter().map(|it| Ok(it.puzzle.write(it.puzzle.link_format())? + "\n"));
    file::print(links.collect::<Result<String>>()?)?;
    if let Some((path, booklet)) = booklet {
        if booklet.count() < made.len() {
            tell("the last puzzle is not in the booklet, as no time was left to grade it");
        }
        if booklet.count() > 0 {
            file::write(path, booklet.page().as_bytes())?;
        }
    }

    let misses = made.iter().filter(|it| !it.is_as_hard).count();
    if misses > 0 {
        tell(format_args!(
            "the difficulty was not met in {misses} of {}; the nearest found is given",
            made.len()
        ));
    }
    let so_far = format!("{} of {count} made", made.len());
    Ok(match (ending, session.limit_reached()) {
        (Ok(()), _) if misses == 0 => Status::Answered,
        (Ok(()), _) => Status::Limit,
        (Err(Impasse::NoSolution), _) => {
            tell("the draft has no solution; `puzzle solve` lists the clues that clash");
            Status::NoSolution
        }
        (Err(_), Some(stop)) => stop.report(so_far),
        (Err(_), None) => {
            tell(format_args!(
                "{so_far}: no {}puzzle was found with these settings",
                if made.is_empty() { "" } else { "further " }
            ));
            Status::Limit
        }
    })
}

pub fn review(Lesson { subject, time_limit }: &Lesson) -> Result<Status> {
    let (puzzle, watch) =
        (input::read(&subject.puzzle, &subject.outputs())?.one()?, WatchArgs::default());
    let session = Session::limited(&EffortArgs { threads: None, time_limit: *time_limit }, &watch)?;
    puzzle.model()?;
    let review =
        session.showing(&|| None, || puzzle.review(session.time_left(), &session.signal()));
    let Review { verdict, spare, settling, .. } = match review {
        Ok(review) => review,
        Err(Impasse::NoSolution) => {
            let text =
                || format!("none{}\n`puzzle solve` lists the clues that clash.", proviso(&puzzle));
            subject.report(
                text,
                || json!({"verdict": "none", "unread": puzzle.unread()}),
                || puzzle.picture(),
            )?;
            return Ok(Status::NoSolution);
        }
        Err(impasse) => return Ok(session.limit_reached().ok_or(impasse)?.report("no answer yet")),
    };
    let names = Vec::from_iter(settling.iter().map(|it| it.0.clone()));
    let (word, details) = match (&verdict, &spare[..], &names[..]) {
        (Verdict::Unique(_), [], _) => ("unique", "No clue can go.".into()),
        (Verdict::Unique(_), ..) => ("unique", format!("Any one of these can go:\n{}", listed(&spare))),
        (.., []) => ("several", "No one further clue was found that settles it. `puzzle generate --from` looks for several.".into()),
        _ => ("several", format!("Adding any one of these leaves one solution:\n{}", listed(&names))),
    };
    let links = settling
        .iter()
        .map(|(clue, it)| Ok(json!({"clue": clue, "link": it.write(it.link_format())?})));
    let links = if subject.json { links.collect::<Result<_>>()? } else { Vec::new() };
    subject.report(
        || format!("{word}{}\n{details}", proviso(&puzzle)),
        || json!({"verdict": word, "spare": spare, "settling": links, "unread": puzzle.unread()}),
        || match &verdict {
            Verdict::Several(one, other) => puzzle.picture_against(one, other),
            _ => puzzle.picture(),
        },
    )?;
    Ok(Status::Answered)
}

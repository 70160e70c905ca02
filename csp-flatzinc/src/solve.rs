//! From a file to its solutions and its verdict.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::counting::Summary;
use crate::debug::Observers;
use crate::names::{Names, helper_name, restore_clues};
use crate::options::Options;
use crate::printer::{self, UNKNOWN, print_line, print_with};
use crate::program::{Goal, Program};
use crate::ranges::{Ranges, Verdict};
use crate::search::{Findings, Search};
use crate::stderr::warn;
use crate::translate::{Settings, translate};
use crate::watchdog::Watchdog;
use crate::{
    assumptions, declarations, explain, floats, limits, locals, shown, statistics, steps, syntax,
};

/// A warning names so many variables, and counts the rest.
const NAMED_VARIABLES: usize = 5;

pub fn solve(path: &Path, options: &Options) -> Result<()> {
    let started = Instant::now();
    let limit = options.time_limit.filter(|&limit| limit > 0).map(Duration::from_millis);
    let watchdog = Watchdog::start(limit.and_then(|limit| started.checked_add(limit)))?;
    let file = || path.display().to_string();
    let bytes = read(path).with_context(file)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut program = syntax::parse(&text).with_context(file)?;
    let declarations = declarations::take(&mut program).with_context(file)?;
    let (variables, constraints) = (program.variables.len(), program.constraints.len());
    log::info!("read {variables} variables and {constraints} constraints");
    if options.summarises() && std::mem::take(&mut program.goal) != Goal::Satisfy {
        warn("the objective is ignored: this is about all solutions, not only the best");
    }
    let floats = floats::eliminate(&mut program).with_context(file)?;
    let shown = match options.summarises() {
        true => shown::list(&mut program, &declarations, &floats, options.count),
        false => Ok(Vec::new()),
    };
    let shown = &shown.with_context(file)?;
    program.asked = shown.iter().filter_map(|it| it.term.variable()).collect();
    if options.is_debugging() {
        restore_clues(&mut program);
        program.part_names = declarations::part_names(&declarations, &program);
    }
    program.behind_floats = floats.integers().collect();
    locals::bind(&mut program);
    let names = options.is_debugging().then(|| Names::new(&program));
    if names.as_ref().is_some_and(|names| names.lacks_paths) {
        warn("MiniZinc left out the names of some arrays; pass it --keep-paths to see them");
    }
    // Shards are disjoint only if they all split the same ranges.
    let mut ranges = Ranges::new(&program, &floats, options.shard.is_none()).with_context(file)?;

    let (mut found, mut loading, mut has_widened) = (Findings::default(), None, false);
    let (verdict, instance, observers) = loop {
        let settings = Settings {
            names: names.as_ref(),
            free_search: options.free_search,
            ranges: &ranges.domains(&program, names.is_some().then(|| ranges.slack())),
            has_assumed_bounds: !ranges.open.is_empty(),
            is_objective_unlimited: ranges.is_unlimited(program.goal),
            to_beat: found.objective(),
            ..Settings::default()
        };
        let instance = translate(&program, settings).with_context(file)?;
        let cancel = &watchdog.hand_over();
        loading.get_or_insert(started.elapsed());

        let mut observers = Observers::new(&instance, options, &watchdog)?;
        let search = Search {
            instance: &instance,
            floats: &floats,
            shown,
            ranges: &ranges,
            options,
            cancel,
        };
        let is_complete = search.run(&program, &mut observers, &mut found)?;
        let (best, largest) = (found.objective(), found.largest);
        let verdict = is_complete.then(|| ranges.verdict(program.goal, best, largest));
        let is_sated =
            best.is_none() && options.solution_limit() == Some(found.statistics.solutions);
        let may_widen = options.shard.is_none() && found.may_widen(&ranges) && !is_sated;
        if verdict == Some(Verdict::Open)
            && may_widen
            && let Some(wider) = ranges.widen(&program, &floats, best, largest)?
        {
            log::info!("widening the assumed range to ±{}", wider.assumed);
            (ranges, has_widened) = (wider, true);
            continue;
        }
        if verdict.is_none_or(|it| it == Verdict::Open) && !ranges.open.is_empty() && !is_sated {
            warn_of_assumption(&program, &ranges);
        }
        break (verdict.unwrap_or(Verdict::Open), instance, observers);
    };

    print_ending(verdict, &found);
    printer::flush();
    observers.finish()?;
    if options.explain && verdict == Verdict::Proved && found.statistics.solutions == 0 {
        explain::print(&program, names.as_ref(), &ranges, &instance, &watchdog.hand_over())?;
    }
    if verdict == Verdict::Proved && found.statistics.solutions == 0 && options.shard.is_none() {
        assumptions::print_core(&mut program, &floats, &watchdog.hand_over())?;
    }
    if options.steps && found.statistics.solutions > 0 {
        let optimum = found.objective();
        let (mut ranges, mut restated) = (ranges, None);
        // The last search may have had to beat the optimum, which rules out the optimum itself.
        if let Some(optimum) = optimum.filter(|_| has_widened && verdict == Verdict::Proved) {
            ranges = Ranges::of_optimum(&program, &floats, optimum)?;
            let (names, ranges) = (names.as_ref(), &ranges.domains(&program, Some(ranges.slack())));
            restated =
                Some(translate(&program, Settings { names, ranges, ..Settings::default() })?);
        }
        let instance = restated.as_ref().unwrap_or(&instance);
        match (ranges.open.is_empty(), optimum.is_none() || verdict == Verdict::Proved) {
            _ if !instance.strategy.goals.is_empty() => {
                print_line("% No steps: they would not use `goal_hierarchy`.")
            }
            (false, _) => print_line("% No steps: they would rest on assumed bounds."),
            (_, false) => print_line("% No steps: the optimum is not proved."),
            _ => steps::print(&program, instance, optimum, options, &watchdog)?,
        }
    }
    if options.statistics {
        let is_proved = verdict == Verdict::Proved;
        statistics::print(&program, &floats, loading.unwrap_or_default(), &found, is_proved);
    }
    // The process is about to end, and freeing a large model piece by piece takes a while.
    std::mem::forget((instance, program));
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let check = |length: u64| {
        let gibibytes = limits::FILE_BYTES >> 30;
        ensure!(length <= limits::FILE_BYTES, "the file is larger than {gibibytes} GiB");
        Ok(length as usize)
    };
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(check(file.metadata()?.len())?);
    // A pipe has no length to check beforehand.
    check(file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn print_ending(verdict: Verdict, found: &Findings) {
    let csp_core::Statistics { engine, nodes, solutions, .. } = found.statistics;
    log::info!("the {engine} engine found {solutions} solutions in {nodes} nodes");
    if let Some((_, text)) = found.best.as_ref().filter(|_| verdict != Verdict::Unbounded) {
        print_with(|pending| pending.extend(text));
    }
    found.summary.iter().for_each(|summary| summary.print(verdict == Verdict::Proved));
    match (verdict, solutions) {
        (Verdict::Proved, _) if found.summary.as_ref().is_some_and(Summary::is_count) => {
            print_line("==========")
        }
        (Verdict::Open, _) if found.summary.is_some() => print_line(UNKNOWN),
        (Verdict::Proved, 0) => print_line("=====UNSATISFIABLE====="),
        (Verdict::Proved, _) => print_line("=========="),
        (Verdict::Unbounded, _) => print_line("=====UNBOUNDED====="),
        (Verdict::Open, 0) => print_line(UNKNOWN),
        (Verdict::Open, _) => {}
    }
}

fn warn_of_assumption(program: &Program, ranges: &Ranges) {
    // A function of other variables is to blame only if none of those is.
    let mut open = ranges.open.clone();
    if open.iter().any(|&index| !program.variables[index].defined) {
        open.retain(|&index| !program.variables[index].defined);
    }
    let names = Names::new(program).variables;
    let locals = open.extract_if(.., |&mut it| names[it] == helper_name(it)).count();
    let mut listed: Vec<_> =
        open.iter().take(NAMED_VARIABLES).map(|&it| format!("`{}`", names[it])).collect();
    if let more @ 1.. = open.len() - listed.len() {
        listed.push(format!("and {more} more"));
    }
    if locals > 0 {
        listed.push("a `var int` in a `let` or a function".into());
    }
    let missed = if program.goal == Goal::Satisfy { "other" } else { "better" };
    warn(format_args!(
        "cannot infer the bounds of {}, and assumed about ±{}. There may be {missed} solutions \
         beyond that; declare bounds to settle it",
        listed.join(", "),
        ranges.assumed
    ));
}

//! Runs programs, and measures their time and memory.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use anyhow::{Context, Result, ensure};

/// What a solver printed, without all its solutions.
#[derive(Default)]
pub struct Transcript {
    pub solutions: u64,
    pub last_solution: String,
    /// What follows the last solution.
    pub ending: String,
}

impl Transcript {
    fn read(output: impl Read) -> io::Result<Self> {
        let mut output = BufReader::with_capacity(1 << 16, output);
        let (mut solutions, mut last, mut current) = (0, Vec::new(), Vec::new());
        while output.read_until(b'\n', &mut current)? > 0 {
            if current.ends_with(b"----------\n") {
                solutions += 1;
                mem::swap(&mut last, &mut current);
                current.clear();
            }
        }
        let [last_solution, ending] = [last, current].map(|it| String::from_utf8_lossy(&it).into());
        Ok(Self { solutions, last_solution, ending })
    }

    pub fn is_complete(&self) -> bool {
        self.ending.lines().any(|line| matches!(line, "==========" | "=====UNSATISFIABLE====="))
    }

    /// The elements of the one array in the last solution.
    pub fn array(&self) -> Option<Vec<i64>> {
        let (elements, _) = self.last_solution.split_once('[')?.1.split_once(']')?;
        elements.split(',').map(|element| element.trim().parse().ok()).collect()
    }
}

/// The whole process's time and what it printed, unless it outlasts `limit`.
pub fn timed(mut command: Command, limit: Duration) -> Result<Option<(Duration, Transcript)>> {
    let start = Instant::now();
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {command:?}"))?;
    let output = child.stdout.take().expect("a pipe");
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(Transcript::read(output)).is_ok());
    let Ok(transcript) = receiver.recv_timeout(limit) else {
        child.kill()?;
        child.wait()?;
        return Ok(None);
    };
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(Some((start.elapsed(), transcript?)))
}

/// The least time of up to five runs within about a second, unless the first outlasts its limit.
pub fn least_time(mut run: impl FnMut() -> Result<Option<Duration>>) -> Result<Option<Duration>> {
    let mut times = Vec::new();
    while times.len() < 5 && times.iter().sum::<Duration>() < Duration::from_secs(1) {
        let Some(time) = run()? else { break };
        times.push(time);
    }
    Ok(times.into_iter().min())
}

/// The peak resident set in mebibytes. A child of this process would inherit its peak, so a
/// smaller parent has to ask.
pub fn peak_memory(command: &Command) -> Result<f64> {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let report = succeed(time.stdout(Stdio::null()))?;
    let kibibytes: f64 = report.lines().last().unwrap_or_default().parse()?;
    Ok(kibibytes / 1024.0)
}

/// Runs a program that must succeed, and gives its standard error.
pub fn succeed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    ensure!(output.status.success(), "{command:?} failed:\n{errors}");
    Ok(errors)
}

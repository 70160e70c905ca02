//! Times the whole `magic` process on all 16 inputs, beside the two programs in `baselines/`.
//!
//! `cargo bench -p magic-cli [-- ROUNDS]`. The programs take turns, so that a change in the machine's
//! load falls on all alike, and every run's output is checked.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};
use wait4::Wait4;

const DEFAULT_ROUNDS: usize = 300;
/// Backtracking is slow enough to need few runs.
const BACKTRACKING_EVERY: usize = 30;

/// The runs of one program on one input.
#[derive(Default)]
struct Runs {
    milliseconds: Vec<f64>,
    peak_bytes: u64,
}

impl Runs {
    fn add(&mut self, program: &Path, folder: &Path, answer: &[u8]) -> Result<()> {
        let start = Instant::now();
        let finished = Command::new(program)
            .stdin(Stdio::null())
            .env_clear()
            .current_dir(folder)
            .spawn()?
            .wait4()?;
        self.milliseconds.push(start.elapsed().as_secs_f64() * 1e3);
        self.peak_bytes = self.peak_bytes.max(finished.rusage.maxrss);
        let output = folder.join("magic.out");
        ensure!(
            finished.status.success() && fs::read(&output)? == answer,
            "{} went wrong",
            program.display()
        );
        Ok(fs::remove_file(output)?)
    }

    fn median(&mut self) -> f64 {
        self.milliseconds.sort_by(f64::total_cmp);
        self.milliseconds[self.milliseconds.len() / 2]
    }
}

/// Builds a baseline with the settings of the workspace's release profile.
fn build(name: &str, folder: &Path) -> Result<PathBuf> {
    let program = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
    let status = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "--edition=2024",
            "-Copt-level=3",
            "-Clto",
            "-Ccodegen-units=1",
            "-Cpanic=abort",
            "-Cstrip=debuginfo",
        ])
        .arg(format!("{}/benches/baselines/{name}.rs", env!("CARGO_MANIFEST_DIR")))
        .arg("-o")
        .arg(&program)
        .status()?;
    ensure!(status.success(), "cannot build {name}");
    Ok(program)
}

/// Copies a program as an installer would, so that the system caches all three in the same way.
fn install(program: &Path, folder: &Path) -> Result<PathBuf> {
    let copy = folder.join("bin").join(program.file_name().unwrap_or_default());
    fs::create_dir_all(folder.join("bin"))?;
    fs::copy(program, &copy)?;
    Ok(copy)
}

fn main() -> Result<()> {
    let rounds =
        env::args().find_map(|argument| argument.parse().ok()).unwrap_or(DEFAULT_ROUNDS).max(1);
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let programs = [
        env!("CARGO_BIN_EXE_magic").into(),
        build("floor", folder)?,
        build("backtracking", folder)?,
    ];
    let programs =
        programs.iter().map(|program| install(program, folder)).collect::<Result<Vec<_>>>()?;
    fs::create_dir(folder.join("answers"))?;

    println!(
        "Median wall time of the whole process, {rounds} runs of magic and the floor for each input.\n"
    );
    println!("input  magic ms  floor ms  backtracking ms  magic/floor  backtracking/magic");
    let (mut worst, mut peaks) = (0.0f64, [0; 3]);
    for (row, column) in (1..=4).flat_map(|row| (1..=4).map(move |column| (row, column))) {
        let name = format!("answers/{row}-{column}.out");
        let answer =
            fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(&name))?;
        fs::write(folder.join(name), &answer)?;
        fs::write(folder.join("magic.in"), format!("{row} {column}\n"))?;

        let mut runs: [Runs; 3] = Default::default();
        for round in 0..rounds {
            let turns = [round % 2, 1 - round % 2]
                .into_iter()
                .chain((round % BACKTRACKING_EVERY == 0).then_some(2));
            for turn in turns {
                runs[turn].add(&programs[turn], folder, &answer)?;
            }
        }
        peaks = std::array::from_fn(|program| runs[program].peak_bytes.max(peaks[program]));
        let [magic, floor, backtracking] = runs.each_mut().map(Runs::median);
        worst = worst.max(magic / floor);
        let (cost, gain) = (magic / floor, backtracking / magic);
        println!(
            "{row} {column}  {magic:10.3}{floor:10.3}{backtracking:17.3}{cost:13.2}{gain:20.1}"
        );
    }
    let [magic, floor, backtracking] = peaks.map(|bytes| bytes as f64 / f64::from(1 << 20));
    println!("\nWorst magic/floor: {worst:.2}");
    // Linux starts a child's peak at its parent's size, so these are upper bounds.
    println!(
        "Peak resident MiB, at most: magic {magic:.1}, floor {floor:.1}, backtracking {backtracking:.1}"
    );
    Ok(())
}

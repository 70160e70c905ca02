//! Running the program in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const MAGIC: &str = env!("CARGO_BIN_EXE_magic");

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The right `magic.out` for a cell such as `2-3`.
pub fn answer(cell: &str) -> String {
    fs::read_to_string(data(&format!("answers/{cell}.out"))).unwrap()
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// The standard output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.code == Some(0) && self.err.is_empty(), "{self:?}");
        self.out
    }

    /// Asserts the exit code, that nothing was printed, and that the message has all of `words`.
    #[track_caller]
    pub fn ends(&self, code: i32, words: &[&str]) {
        assert!(self.code == Some(code) && self.out.is_empty(), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "expected {words:?} in {self:?}");
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::empty();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Any program, to be run in this folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("RUST_LOG").stdin(Stdio::null());
        command
    }

    /// `magic` with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(MAGIC);
        command.args(arguments.split_whitespace());
        // The tests already run side by side, and sharing out a search is slow unoptimised.
        if ["count", "solve"].iter().any(|it| arguments.starts_with(it))
            && !arguments.contains("--threads")
        {
            command.arg("--threads=1");
        }
        command
    }

    pub fn magic(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

pub fn magic(arguments: &str) -> Run {
    Folder::empty().magic(arguments)
}

/// Runs `magic` with a grid file as its last argument.
pub fn magic_on(arguments: &str, grid: impl AsRef<[u8]>) -> Run {
    Folder::with("grid.txt", grid).magic(&format!("{arguments} grid.txt"))
}

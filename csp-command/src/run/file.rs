//! Writing a file whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::stdout::Stdout;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes `bytes` to `path`, or to standard output for `-`. On failure an earlier file is as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match descriptor(path) {
        _ if path == "-" => return print(bytes),
        Some(number) if number == "1" => return print(bytes),
        Some(number) if number == "2" => io::stderr().write_all(bytes),
        // The shell has emptied the file already if that was asked for.
        Some(_) => File::options().append(true).open(path).and_then(|mut it| it.write_all(bytes)),
        None => replace(path, bytes),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Prints the script with which a shell completes the flags of a command.
pub fn print_completions<T: clap::CommandFactory>(shell: clap_complete::Shell) -> Result<()> {
    let (mut command, mut script) = (T::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(script)
}

/// Writes to standard output, where `print!` would panic on a closed pipe or a full disk.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Stdout.write_all(text.as_ref()).and_then(|()| Stdout.flush()).context(STDOUT_FAILED)
}

/// The context of any failure to print.
pub const STDOUT_FAILED: &str = "cannot write to standard output";

/// `path`, and each name that symbolic links lead to from there.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The number of the open file that `path` stands for, as `/dev/stdout` and `/dev/fd/3` do.
/// Replacing the file behind it would lose what others have written there.
fn descriptor(path: &Path) -> Option<OsString> {
    links(path).find_map(|path| {
        let folder = path.parent().filter(|folder| folder.ends_with("fd"))?.canonicalize().ok()?;
        (folder == Path::new("/dev/fd").canonicalize().ok()?).then_some(path.file_name()?.into())
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Err(_) => rename_over(path, bytes, None),
        Ok(old) if old.is_file() && old.permissions().readonly() => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        Ok(old) if old.is_file() => rename_over(path, bytes, Some(old.permissions())),
        Ok(_) if path.is_file() => replace(&path.canonicalize()?, bytes),
        // A device or a pipe has no contents to keep, and must stay what it is.
        Ok(_) => File::create(path)?.write_all(bytes),
    }
}

fn rename_over(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft =
        tempfile::Builder::new().prefix(".draft").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}

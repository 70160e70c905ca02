//! Writing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes `bytes` to `path`, or to standard output for `-`. On failure an earlier file is as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == "-" {
        return print(bytes);
    }
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to standard output, where `print!` would panic on a closed pipe or a full disk.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).context(STDOUT_FAILED)
}

/// The context of any failure to print.
pub const STDOUT_FAILED: &str = "cannot write to standard output";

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
        tempfile::Builder::new().prefix(".magic").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}

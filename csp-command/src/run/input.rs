//! Reading a file of text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads a file, or standard input for `-`, as UTF-8 or as its byte-order mark says.
pub fn read(path: &Path, most_mebibytes: usize, expected: &str) -> Result<String> {
    let most = most_mebibytes << 20;
    let bytes = if path == "-" {
        head(io::stdin(), most)
    } else {
        File::open(path).and_then(|it| head(it, most))
    };
    let bytes = bytes.with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(
        bytes.len() <= most,
        "{}: found more than {most_mebibytes} MiB; expected {expected}",
        name(path)
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// What messages call the input at `path`.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Just enough of `source` to tell whether it is too long.
fn head(source: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

//! Refusing to write over an input, or to write two things to one file.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use file_id::{FileId, get_file_id};

use super::file::links;
use super::input;

/// What tells a file from all others, under any of its names.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Existing(FileId),
    /// Its folder and its name.
    New(FileId, OsString),
}

/// `-` stands for `stream`. A terminal, a pipe or a device has no contents to lose, and so no identity.
fn identity(path: &Path, stream: &str) -> Option<Identity> {
    let path = if path == "-" { stream.as_ref() } else { path };
    if let Ok(metadata) = path.metadata() {
        return metadata.is_file().then(|| get_file_id(path).ok())?.map(Identity::Existing);
    }
    let target = links(path).last()?;
    let folder = get_file_id(Path::new(".").join(target.parent()?)).ok()?;
    Some(Identity::New(folder, target.file_name()?.into()))
}

/// Fails if an output is the same file as an input or as another output.
pub fn refuse(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    let name = |path: &Path| match path == "-" {
        true => "standard output".to_owned(),
        false => path.display().to_string(),
    };
    let mut written = HashMap::new();
    for &output in outputs {
        if let Some(other) =
            identity(output, "/dev/stdout").and_then(|it| written.insert(it, output))
        {
            bail!(
                "the outputs {} and {} are the same file; choose another name for one",
                name(other),
                name(output)
            );
        }
    }
    written.retain(|identity, _| matches!(identity, Identity::Existing(_)));
    for &input in inputs.iter().filter(|_| !written.is_empty()) {
        if let Some(output) = identity(input, "/dev/stdin").and_then(|it| written.get(&it)) {
            bail!(
                "cannot write {}: it is the same file as the input, {}",
                name(output),
                input::name(input)
            );
        }
    }
    Ok(())
}

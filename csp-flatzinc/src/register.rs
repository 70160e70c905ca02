//! Makes the solver known to MiniZinc.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use clap::{Arg, CommandFactory};
use include_dir::{Dir, include_dir};
use serde_json::json;

use crate::options::{EXTRA, Options, STANDARD};
use crate::printer::print_line;
use crate::translate::globals::SIGNATURES;

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/mznlib");

/// Each version has its own folder, so files that it has dropped cannot linger in it.
const LIBRARY_FOLDER: &str = concat!("csp-", env!("CARGO_PKG_VERSION"));

/// Writes the configuration and the library.
pub fn register(folder: Option<&Path>) -> Result<()> {
    let folder = match folder {
        Some(folder) => folder.to_owned(),
        None => user_folder().context("there is no home folder; name one: --register DIR")?,
    };
    let library = folder.join(LIBRARY_FOLDER);
    fs::create_dir_all(&library).with_context(|| format!("cannot create {}", library.display()))?;
    write_library(&library).with_context(|| format!("cannot write in {}", library.display()))?;
    let path = folder.join("csp.msc");
    fs::write(&path, configuration()?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    print_line(&format!("wrote {}", path.display()));
    Ok(())
}

fn write_library(folder: &Path) -> io::Result<()> {
    LIBRARY.extract(folder)?;
    for (name, types) in SIGNATURES {
        let parameters = types.iter().enumerate().map(|(place, it)| format!("{it}: a{place}"));
        let declaration = format!("predicate {name}({});\n", Vec::from_iter(parameters).join(", "));
        fs::write(folder.join(format!("{name}.mzn")), declaration)?;
    }
    Ok(())
}

fn user_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc/solvers"))
    } else {
        Some(env::home_dir()?.join(".minizinc/solvers"))
    }
}

fn configuration() -> Result<String> {
    let executable = env::current_exe().context("cannot find this program's own path")?;
    let command = Options::command();
    let under = |heading| {
        command.get_arguments().filter(move |flag| flag.get_help_heading() == Some(heading))
    };
    let standard = under(STANDARD).filter_map(Arg::get_short).map(|letter| format!("-{letter}"));
    let configuration = json!({
        "id": "csp",
        "name": "csp",
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "version": env!("CARGO_PKG_VERSION"),
        "executable": executable.to_str().context("this program's path is not valid Unicode")?,
        "mznlib": format!("./{LIBRARY_FOLDER}"),
        "tags": ["cp", "int"],
        "stdFlags": standard.collect::<Vec<_>>(),
        "extraFlags": under(EXTRA).map(extra_flag).collect::<Vec<_>>(),
    });
    Ok(format!("{configuration:#}\n"))
}

/// A flag's name, description, type and default.
fn extra_flag(flag: &Arg) -> [String; 4] {
    let choices: Vec<_> =
        flag.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    let default = flag.get_default_values().first().map(|value| value.display().to_string());
    let (kind, default) = if !flag.get_action().takes_values() {
        ("bool".to_owned(), Some("false".to_owned()))
    } else if choices.is_empty() {
        ("string".to_owned(), default)
    } else {
        (format!("opt:{}", choices.join(":")), default)
    };
    [
        format!("--{}", flag.get_long().unwrap_or_default()),
        flag.get_help().map(ToString::to_string).unwrap_or_default(),
        kind,
        default.unwrap_or_default(),
    ]
}

//! Flattens models with the installed MiniZinc, and with the newest release.

use std::path::Path;
use std::process::Command;

use serde_json::{Map, Value, json};

use crate::driver::{Driver, is_available, library};
use crate::run::file;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Installed,
    /// The makers' WebAssembly build, once `npm ci` has run in `tests/newest-minizinc`.
    Newest,
}

impl Release {
    /// The FlatZinc of each model, or `None` where the release is not installed. Our library must
    /// cause no warning.
    pub fn flatten(self, flags: &[&str], models: &[String]) -> Option<Vec<String>> {
        let results = match self {
            Self::Installed => with_installed(flags, models)?,
            Self::Newest => with_newest(flags, models)?,
        };
        let check = |((flat, messages), model): ((String, String), _)| {
            assert!(
                !flat.is_empty() && !messages.contains("arameter"),
                "{self:?}: {model}\n{messages}"
            );
            flat
        };
        Some(results.into_iter().zip(models).map(check).collect())
    }
}

fn with_installed(flags: &[&str], models: &[String]) -> Option<Vec<(String, String)>> {
    let driver = Driver::new()?;
    let flags = format!("-c --no-output-ozn --output-fzn-to-stdout {}", flags.join(" "));
    let runs = models.iter().map(|model| driver.minizinc(&flags, model));
    Some(runs.map(|run| (run.out, run.err)).collect())
}

fn with_newest(flags: &[&str], models: &[String]) -> Option<Vec<(String, String)>> {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    let package = home.join("tests/newest-minizinc");
    is_available("the npm package minizinc", package.join("node_modules/minizinc").exists())?;

    let configuration = json!({"id": "csp", "name": "csp", "version": "1", "mznlib": "./library", "executable": "unused"});
    let mut files = Map::from_iter([("csp.msc".to_owned(), configuration.to_string().into())]);
    for (path, text) in library() {
        files.insert(format!("library/{path}"), text.into());
    }
    let arguments = [&["--solver", "./csp.msc", "-c", "model.mzn"], flags].concat();
    let job = |model: &String| {
        files.insert("model.mzn".to_owned(), model.as_str().into());
        json!({"args": arguments, "files": files, "outputFiles": ["model.fzn"], "jsonStream": false})
    };
    let jobs = file(Value::from_iter(models.iter().map(job)).to_string());
    let mut node = Command::new("node");
    let output = node.arg(package.join("run.js")).stdin(jobs.reopen().unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let replies: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    Some(
        replies
            .iter()
            .map(|it| (text(&it["outputFiles"]["model.fzn"]), text(&it["stderr"])))
            .collect(),
    )
}

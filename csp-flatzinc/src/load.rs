//! From a file to an instance that is ready to solve.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::names::variable_names;
use crate::options::Options;
use crate::program::{Program, Type};
use crate::translate::{Instance, Settings, translate};
use crate::{bounds, limits, syntax};

/// Assumed ranges beyond this many are only counted.
const NAMED_ASSUMPTIONS: usize = 20;

/// How large the model is, as written.
#[derive(Clone, Copy)]
pub struct Size {
    pub integers: usize,
    pub booleans: usize,
    pub constraints: usize,
}

pub fn load(path: &Path, options: &Options) -> Result<(Instance, Size)> {
    let bytes = read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut program = syntax::parse(&text)?;
    let (variables, constraints) = (program.variables.len(), program.constraints.len());
    log::info!("read {variables} variables and {constraints} constraints");
    let booleans = program.variables.iter().filter(|variable| variable.kind == Type::Bool).count();

    let open = bounds::unbounded(&program);
    let assumed = bounds::infer(&mut program, open.clone());
    if !assumed.is_empty() {
        warn_of_assumptions(&program, &assumed);
    }
    if options.is_debugging() {
        bounds::loosen(&mut program, &open);
    }
    let settings = Settings {
        named: options.is_debugging(),
        free_search: options.free_search,
        has_assumed_bounds: !assumed.is_empty(),
    };
    let size = Size { integers: variables - booleans, booleans, constraints };
    Ok((translate(&program, settings)?, size))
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

fn warn_of_assumptions(program: &Program, assumed: &[usize]) {
    let names = variable_names(program);
    for &index in assumed.iter().take(NAMED_ASSUMPTIONS) {
        let (name, range) = (&names[index], &program.variables[index].domain);
        crate::warn(format_args!("cannot infer the bounds of `{name}`; assuming {range}"));
    }
    if let Some(more @ 1..) = assumed.len().checked_sub(NAMED_ASSUMPTIONS) {
        crate::warn(format_args!("assuming such a range for {more} more variables"));
    }
}

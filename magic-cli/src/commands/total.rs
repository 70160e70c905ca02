//! `magic total`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::input;
use crate::receipt::Receipt;
use csp_command::run::Status;
use csp_command::run::file::print;

pub fn run(files: &[PathBuf]) -> Result<Status> {
    let receipts = read(files)?;
    let (first, origin) = receipts.first().context("found no receipts")?;
    let mut origins = BTreeMap::new();
    for (receipt, place) in &receipts {
        ensure!(
            (receipt.split, receipt.shard.total()) == (first.split, first.shard.total()),
            "shard {} ({origin}) and shard {} ({place}) do not belong together; \
             count all shards with one build of magic, one puzzle and the same flags",
            first.shard,
            receipt.shard
        );
        if let Some(earlier) = origins.insert(receipt.shard.number(), place) {
            bail!("shard {} is there twice: {earlier} and {place}", receipt.shard);
        }
    }
    let missing = (1..=first.shard.total()).filter(|number| !origins.contains_key(number));
    let missing: Vec<String> = missing.map(|number| number.to_string()).collect();
    ensure!(
        missing.is_empty(),
        "of the {} shards, these are missing: {}",
        first.shard.total(),
        missing.join(",")
    );
    let total = receipts.iter().try_fold(0u128, |total, it| total.checked_add(it.0.count));
    print(format!("{}\n", total.context("the counts are too large to be true")?))?;
    Ok(Status::Answered)
}

/// Each receipt, with its file and line.
fn read(files: &[PathBuf]) -> Result<Vec<(Receipt, String)>> {
    let mut receipts = Vec::new();
    for path in files {
        input::read(path, |text| {
            for (line, text) in (1..).zip(text.lines()).filter(|it| !it.1.trim().is_empty()) {
                let receipt = text.parse::<Receipt>().with_context(|| format!("line {line}"))?;
                receipts.push((
                    receipt,
                    format!("{}, line {line}", csp_command::run::input::name(path)),
                ));
            }
            Ok(())
        })?;
    }
    Ok(receipts)
}

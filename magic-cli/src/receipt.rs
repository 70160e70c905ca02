//! The line that `count --receipt` prints and `total` reads.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use csp_core::Shard;

/// A shard's count, with what it is a share of.
#[derive(Clone, Copy)]
pub struct Receipt {
    pub count: u128,
    pub shard: Shard,
    /// The same for all shards of one count.
    pub split: u64,
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} shard={} split={:016x}", self.count, self.shard, self.split)
    }
}

impl FromStr for Receipt {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let parse = || {
            let [count, shard, split] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                count: count.parse().ok()?,
                shard: shard.strip_prefix("shard=")?.parse().ok()?,
                split: u64::from_str_radix(split.strip_prefix("split=")?, 16).ok()?,
            })
        };
        parse().context("expected a line as `magic count --shard K/N --receipt` prints it")
    }
}

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// One of several disjoint parts of a search, which together make the whole.
///
/// The parts depend on the model, the givens, the projection and the version of this crate, and
/// on nothing else: not on the machine, the engine, the threads or the branching. Before adding up
/// shards from different installs, compare their [`Statistics::split`](crate::Statistics::split).
///
/// ```
/// use csp_core::{Model, Shard, all_different};
///
/// let mut model = Model::new();
/// let order: [_; 6] = model.int_vars(1..=6);
/// model.post(all_different(order));
/// let problem = model.compile()?;
/// let mut total = problem.solver().shard("1/2".parse()?).count().value;
/// total += problem.solver().shard(Shard::new(2, 2)?).count().value;
/// assert_eq!(total, 720);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The most shards that a search can be split into.
    pub const MAX: u32 = crate::terms::MAX_SHARDS;

    /// Part `number` of `of`, counting from 1.
    ///
    /// # Errors
    ///
    /// Unless `1 ≤ number ≤ of ≤ Shard::MAX`.
    pub fn new(number: u32, of: u32) -> Result<Self, Error> {
        let shard = Self { number, of };
        let is_valid = (1..=of).contains(&number) && of <= Self::MAX;
        is_valid.then_some(shard).ok_or_else(|| Error::InvalidShard { shard: shard.to_string() })
    }

    /// Which part this is, counting from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn total(self) -> u32 {
        self.of
    }

    /// How many pieces to split the whole search into, so that dealing them evens out their sizes.
    pub(super) fn piece_count(self) -> usize {
        (self.of as usize * 256).clamp(4096, 1 << 18)
    }

    pub(super) fn deal<T>(self, pieces: Vec<T>) -> Vec<T> {
        pieces.into_iter().skip(self.number as usize - 1).step_by(self.of as usize).collect()
    }
}

/// Reads `K/N`.
impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |part: &str| part.trim().parse().ok();
        let parts = text.split_once('/').and_then(|(k, n)| number(k).zip(number(n)));
        let (number, of) = parts.ok_or_else(|| Error::InvalidShard { shard: text.to_owned() })?;
        Self::new(number, of)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

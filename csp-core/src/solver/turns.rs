//! Whose turn it is in a race, and for how long. It goes by counted work, never by time, so every
//! machine runs the same race.

use super::lineup::Kind;

/// A method joins when the others have done as much as it would take to set up, plus this: about a
/// millisecond, within which most small searches end.
const WARM_UP: u64 = 1 << 19;
const SETUP_STEPS_PER_OPERAND: u64 = 64;
/// A turn is an eighth of the race so far, within these limits. A switch costs the caches their
/// contents, and news from other threads is heard only between turns.
const SHORTEST_TURN: u64 = 1 << 16;
const LONGEST_TURN: u64 = 1 << 22;
/// The weight of a method that is in full favour. One that is far behind has a weight of 1.
const FULL: u64 = 32;
/// With so many solutions, their rate shows which method is faster.
const TELLING: u64 = 8;
/// Until the race is about a second old, a promising method without learning gets most of it.
const YOUTH: u64 = 1 << 29;
/// Learning is dear if depth-first search gets through this many failures for each of its conflicts.
const DEAR: f64 = 16.0;

/// How a method has done so far.
pub(super) struct Record {
    pub kind: Kind,
    pub spent: u64,
    pub found: u64,
    pub failures: u64,
    /// Its work divided by its weight at the time. The least goes next.
    clock: u64,
    /// For depth-first search, the least depth at which it has refuted a choice: while its work
    /// last doubled, and since then.
    shallowest: [usize; 2],
}

impl Record {
    pub fn new(kind: Kind) -> Self {
        Self { kind, spent: 0, found: 0, failures: 0, clock: 0, shallowest: [usize::MAX; 2] }
    }

    fn failure_rate(&self) -> f64 {
        (self.failures + 1) as f64 / self.spent as f64
    }

    /// Solutions for each step, counting the one that may be about to come.
    fn rate(&self, setup: u64) -> f64 {
        (self.found + 1) as f64 / self.spent.max(setup) as f64
    }
}

pub(super) struct Turns {
    pub records: Vec<Record>,
    /// The steps that a method is charged before its first turn.
    setup: u64,
    /// The shortest and the longest turn.
    lengths: (u64, u64),
    /// Whether all methods look for the same solutions, so that their numbers compare.
    enumerates: bool,
}

impl Turns {
    pub fn new(kinds: Vec<Kind>, size: u64, enumerates: bool, is_fickle: bool) -> Self {
        let records = kinds.into_iter().map(Record::new).collect();
        let (setup, lengths) = match is_fickle {
            true => (64, (64, 256)),
            false => (WARM_UP + SETUP_STEPS_PER_OPERAND * size, (SHORTEST_TURN, LONGEST_TURN)),
        };
        Self { records, setup, lengths, enumerates }
    }

    /// The length of the first method's first turn.
    pub fn opening(&self) -> u64 {
        self.setup
    }

    fn total(&self) -> u64 {
        self.records.iter().map(|record| record.spent).sum()
    }

    /// A turn is over, and its method has now spent so much.
    pub fn end(&mut self, place: usize, spent: u64, shallowest: usize) {
        let weight = self.weight(place);
        let record = &mut self.records[place];
        record.clock += (spent - record.spent) / weight;
        record.shallowest[1] = record.shallowest[1].min(shallowest);
        if spent.leading_zeros() < record.spent.leading_zeros() {
            record.shallowest = [record.shallowest[1], usize::MAX];
        }
        record.spent = spent;
    }

    /// Who goes next, and for how many steps.
    pub fn next(&mut self) -> (usize, u64) {
        let clock = |place: usize| match &self.records[place] {
            Record { spent: 0, .. } => self.setup / self.weight(place),
            record => record.clock,
        };
        let places = || 0..self.records.len();
        let next = places().min_by_key(|&place| clock(place)).expect("a method");
        let heaviest = places().map(|place| self.weight(place)).max().unwrap_or(1);
        let length =
            (self.total() / 8).clamp(self.lengths.0, self.lengths.1) * self.weight(next) / heaviest;
        self.records[next].clock = clock(next);
        (next, length.max(self.lengths.0 / 4))
    }

    /// The method that has found solutions fastest.
    pub fn leader(&self) -> usize {
        let rate = |place: &usize| self.records[*place].rate(self.setup);
        let places = (0..self.records.len()).rev().filter(|&it| self.records[it].found > 0);
        places.max_by(|a, b| rate(a).total_cmp(&rate(b))).unwrap_or(0)
    }

    fn weight(&self, place: usize) -> u64 {
        let (record, leader) = (&self.records[place], &self.records[self.leader()]);
        if self.enumerates && leader.found >= TELLING {
            // Half the speed earns a sixteenth of the work, which is enough to notice a change.
            let ratio = (record.rate(self.setup) / leader.rate(self.setup)).min(1.0);
            return ((FULL as f64 * ratio * ratio * ratio * ratio) as u64).max(1);
        }
        let is_young = self.total() < YOUTH;
        let has_lanes = self.records.iter().any(|it| it.kind == Kind::Lanes);
        let learner = self.records.iter().find(|it| it.kind == Kind::Learning);
        let outruns = learner.is_some_and(|it| record.failure_rate() > DEAR * it.failure_rate());
        match (record.kind, record.shallowest[0].min(record.shallowest[1])) {
            (Kind::Learning, _) => FULL,
            (Kind::Lanes, _) if is_young => 2 * FULL,
            (Kind::Lanes, _) => FULL / 2,
            _ if has_lanes => 2,
            (_, ..=2) if is_young => 8 * FULL,
            _ if outruns => FULL,
            (_, ..=2) => FULL / 2,
            (_, ..=5) if is_young => FULL / 2,
            _ => 2,
        }
    }
}

//! Whose turn it is in a race, and for how long. It goes by counted work, never by time, so every
//! machine runs the same race.

use super::lineup::Kind;
use super::record::{Outlook, Record};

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
/// The method with the best forecast takes over once the others have had one part in so many of
/// that. If one of them is much faster it has finished by then, and if not they have cost little.
const TRIAL: f64 = 12.0;
/// The lanes get the benefit of this much doubt. Their solutions come in late bursts, while
/// depth-first search tends to begin where it gets on best.
const LANES_FAVOUR: f64 = 3.0;
/// A forecast of this many times the race so far earns its method nothing yet.
const HOPELESS: f64 = 256.0;
/// Forecasts are rough, so one within this factor of the best keeps its method some work.
const CLOSE: f64 = 8.0;
/// Methods are compared on the time to find this many times the most solutions so far. So of two
/// that are about as fast, the one that is ahead stays ahead.
const HORIZON: u64 = 3;
/// Until depth-first search has failed this often, it may well get by with nothing learned.
const FEW_FAILURES: u64 = 64;
/// Depth-first search that keeps refuting choices within these depths is on its way to the end.
const AT_THE_TOP: usize = 2;
const NEAR_THE_TOP: usize = 5;
/// The weight that lets a method show that it has been underrated.
const TOKEN: u64 = 2;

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
    pub fn end(&mut self, place: usize, spent: u64, shallowest: usize, outlook: Outlook) {
        let weight = self.weight(place);
        let record = &mut self.records[place];
        record.clock += (spent - record.spent) / weight;
        record.note(spent, shallowest, outlook);
    }

    /// Who goes next, and for how many steps.
    pub fn next(&mut self) -> (usize, u64) {
        // A method that has come into favour is not held back by what its work cost before.
        let started = self.records.iter().filter(|it| it.spent > 0);
        let now = started.map(|it| it.clock).min().unwrap_or(0);
        for place in 0..self.records.len() {
            let latest = now + self.records[place].spent / self.weight(place);
            self.records[place].clock = self.records[place].clock.min(latest);
        }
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

    /// The method that finds solutions fastest.
    pub fn leader(&self) -> usize {
        let goal = HORIZON * self.records.iter().map(|it| it.found).max().unwrap_or(0);
        let time = |it: &Record| (goal - it.found) as f64 / it.rate(self.setup) / favour(it);
        let finders = self.records.iter().enumerate().filter(|it| it.1.found > 0);
        finders.min_by(|a, b| time(a.1).total_cmp(&time(b.1))).map_or(0, |it| it.0)
    }

    /// The method that is expected to finish first, and after how many more steps.
    fn favourite(&self) -> Option<(usize, f64)> {
        let time = |&(place, left): &(usize, f64)| left / favour(&self.records[place]);
        let forecasts =
            self.records.iter().enumerate().filter_map(|it| Some((it.0, it.1.forecast?)));
        forecasts.min_by(|a, b| time(a).total_cmp(&time(b)))
    }

    fn has_taken_over(&self, (place, left): (usize, f64)) -> bool {
        left <= TRIAL * (self.total() - self.records[place].spent) as f64
    }

    fn weight(&self, place: usize) -> u64 {
        let least = if self.records[place].is_rough { FULL / 4 } else { 1 };
        self.earned_weight(place).max(least)
    }

    fn earned_weight(&self, place: usize) -> u64 {
        let (record, leader) = (&self.records[place], self.leader());
        let favourite = self.favourite();
        let has_taken_over = favourite.is_some_and(|it| self.has_taken_over(it));
        let is_lanes = favourite.is_some_and(|it| self.records[it.0].kind == Kind::Lanes);
        if self.enumerates && self.records[leader].found >= TELLING && !(has_taken_over && is_lanes)
        {
            // A close rival gets enough work to notice a change.
            let ratio = (record.rate(self.setup) / self.records[leader].rate(self.setup)).min(1.0);
            return if place == leader {
                FULL
            } else {
                1 + (FULL as f64 / 8.0 * ratio * ratio) as u64
            };
        }
        let Some((favourite, left)) = favourite else { return self.usual_weight(record) };
        match (place == favourite, record.kind) {
            (true, _) if has_taken_over => 2 * FULL,
            (false, Kind::Learning) if has_taken_over => FULL / 8,
            (false, _) if has_taken_over && record.forecast.is_some() => {
                if record.forecast < Some(CLOSE * left) { FULL / 8 } else { 1 }
            }
            (true, _) if left < HOPELESS * self.total() as f64 => {
                self.usual_weight(record).max(FULL / 4)
            }
            _ => self.usual_weight(record),
        }
    }

    /// The weight when neither solutions nor forecasts single out a method.
    fn usual_weight(&self, record: &Record) -> u64 {
        let is_young = self.total() < YOUTH;
        match record.kind {
            Kind::Learning => FULL,
            Kind::Lanes if record.forecast.is_some() => TOKEN,
            Kind::Lanes if is_young && self.enumerates => 2 * FULL,
            Kind::Lanes => FULL / 2,
            Kind::Depth | Kind::PlainDepth => self.depth_first_weight(record, is_young),
        }
    }

    /// Depth-first search gets little, unless there is a sign that it needs no learning.
    fn depth_first_weight(&self, record: &Record, is_young: bool) -> u64 {
        let of_kind = |kind| self.records.iter().find(|it| it.kind == kind);
        let is_learning_dear = of_kind(Kind::Learning)
            .is_some_and(|learner| record.failure_rate() > DEAR * learner.failure_rate());
        match record.shallowest() {
            _ if self.enumerates && of_kind(Kind::Lanes).is_some() => TOKEN,
            _ if record.failures < FEW_FAILURES => 4 * FULL,
            ..=AT_THE_TOP if is_young => 8 * FULL,
            _ if is_learning_dear => FULL,
            ..=AT_THE_TOP => FULL / 2,
            ..=NEAR_THE_TOP if is_young => FULL / 2,
            _ => TOKEN,
        }
    }
}

fn favour(record: &Record) -> f64 {
    if record.kind == Kind::Lanes { LANES_FAVOUR } else { 1.0 }
}

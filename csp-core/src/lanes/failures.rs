//! Learns to branch on the rows whose choices fail at once.
//!
//! A row's handicap grows with the logarithm of how seldom its choices have lately failed. Rates
//! do far better than counts of failures, under which the rows that are chosen stay chosen.

use super::program::{Program, places};
use super::step::Report;
use super::strategy::{ONE_VALUE, Strategy};

/// A row that fails half as often counts as having so many more values.
const HANDICAP_PER_HALVING: u32 = 5 * ONE_VALUE / 2;
/// Each row starts with so many choices that failed, so that all get tried.
const ASSUMED_FAILURES: f32 = 2.0;
/// The steps between two updates, and what each leaves of the counts. A short memory does far worse.
const PERIOD: u64 = 8;
const DECAY: f32 = 1.0 - 1.0 / 1024.0;

#[derive(Clone, Copy, Default)]
struct Record {
    choices: f32,
    failures: f32,
}

pub(super) struct Failures {
    /// By row.
    records: Vec<Record>,
    /// The handicaps before anything was learned, which break ties.
    first: Vec<Option<u32>>,
    steps: u64,
}

impl Failures {
    pub fn new(first: &Strategy) -> Self {
        let first = first.handicaps.clone();
        Self { records: vec![Record::default(); first.len()], first, steps: 0 }
    }

    /// Takes in a step, given the row that each lane last branched on. Tells whether an update is due.
    pub fn note(&mut self, rows: &[usize], report: &Report) -> bool {
        for lane in places((report.branched | report.failed).into()) {
            if let Some(record) = self.records.get_mut(rows[lane as usize]) {
                record.choices += (report.branched >> lane & 1) as f32;
                record.failures += (report.failed >> lane & 1) as f32;
            }
        }
        self.steps += 1;
        self.steps.is_multiple_of(PERIOD)
    }

    pub fn update(&mut self, program: &Program, strategy: &mut Strategy) {
        for (row, record) in self.records.iter_mut().enumerate() {
            let rarity = (record.choices + ASSUMED_FAILURES) / (record.failures + ASSUMED_FAILURES);
            // The bits of a float are near enough to its logarithm, and the same on every machine.
            let halvings = u64::from(rarity.to_bits().saturating_sub(1f32.to_bits()));
            let learned =
                ((halvings * u64::from(HANDICAP_PER_HALVING)) >> (f32::MANTISSA_DIGITS - 1)) as u32;
            strategy.handicaps[row] = self.first[row].map(|it| program.handicap(row, it + learned));
            *record = Record { choices: DECAY * record.choices, failures: DECAY * record.failures };
        }
    }
}

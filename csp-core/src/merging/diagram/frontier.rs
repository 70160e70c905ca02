//! The distinct states after some variables, and the step to the next.
//!
//! A state's key packs the number of each open constraint's residue, and for some unread variables
//! the mask of the values that are ruled out.

use std::mem::take;

use super::edge::Edge;
use super::halt::Halt;
use super::layout::{Field, Layout};
use super::levels::within;
use super::passage::{DEAD, Fate, Passage};
use super::reader::Reader;
use crate::Domain;
use crate::constraints::residue::{ANY, State};
use crate::merging::keys::Keys;
use crate::terms::{Meter, Sorting};

/// A variable with at most so many values can have a mask.
const MAX_MASKED: u64 = 32;
/// With at most so many values it is quicker to try all than to ask the constraints for bounds.
const MAX_TRIED: u64 = 24;
/// A variable with at most so many values has them listed, and outcomes are remembered by rank.
const MAX_LISTED: u64 = 1 << 12;
/// So few outcomes are worked out beforehand, which shows how narrow a field can be.
const FEW_OUTCOMES: usize = 256;
/// That cannot be interrupted, so the residues must take no more than so many bytes.
const SHORT_RESIDUES: usize = 1 << 15;
/// The steps of work that finding a state in the table is charged.
const LOOKUP: usize = 8;

/// A constraint between steps.
struct Track {
    reader: Reader,
    level: usize,
    field: Field,
    residues: Keys,
}

pub(super) struct Frontier {
    domains: Vec<Domain>,
    pub states: Keys,
    layout: Layout,
    /// By part, until it ends or has only narrowed its last variable.
    tracks: Vec<Option<Track>>,
    /// By variable.
    masks: Vec<Field>,
    /// What the tracks' residues hold.
    track_bytes: usize,
}

impl Frontier {
    pub fn new(domains: Vec<Domain>, readers: Vec<(Reader, State)>) -> Self {
        let track = |(reader, start): (_, State)| {
            Some(Track { reader, level: 0, field: Field::default(), residues: Keys::of(&start) })
        };
        let tracks: Vec<_> = readers.into_iter().map(track).collect();
        Self {
            states: Keys::of(&[0]),
            layout: Layout::new(),
            masks: vec![Field::default(); domains.len()],
            track_bytes: tracks.iter().flatten().map(|it| it.residues.bytes()).sum(),
            tracks,
            domains,
        }
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.track_bytes
    }

    /// Reads `var`, which `parts` have, within so many bytes. Gives the edges from the old states
    /// to the new, in order of the old state and then the value.
    pub fn advance(
        &mut self,
        var: usize,
        parts: &[usize],
        room: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Edge>, Halt> {
        let domain = &self.domains[var].clone();
        let listed: Vec<_> =
            if domain.len() <= MAX_LISTED { domain.iter().collect() } else { Vec::new() };
        let mask = take(&mut self.masks[var]);
        self.layout.release(mask);
        let mut passages: Vec<_> = parts.iter().filter_map(|&part| self.open(part)).collect();
        let mut kept = self.layout.used.clone();
        let mut bytes = self.bytes();
        for passage in &mut passages {
            self.place(passage, &listed, domain.len());
            bytes += passage.bytes();
            if bytes > room {
                return Err(Halt::Crowded);
            }
        }
        kept.resize(self.layout.used.len(), 0);
        // A value that a cheap constraint refuses never gets to a costly one.
        passages.order_by_key(|it| (it.outcomes.is_empty(), it.before.len()));

        // Where one constraint has nearly as many residues as there are states, its residue finds
        // the state, which saves a second search of a large table.
        let ruler =
            passages.last().filter(|it| it.outcomes.is_empty() && matches!(it.fate, Fate::Kept));
        let (residues, ruler) = (ruler.map_or(0, |it| it.before.len()), ruler.map(|it| it.to));
        let mut firsts = Vec::with_capacity(residues);

        let mut next = Keys::with_capacity(self.states.len() - residues.min(self.states.len()));
        let mut edges = Vec::with_capacity(self.states.len());
        let (mut base, mut key) = (kept.clone(), kept.clone());
        let held = self.bytes();
        let cost = 1 + passages.len() + key.len();
        // Passages grow with the values that are tried, even if none of those leads anywhere.
        let (mut tried, mut next_try, mut next_check) = (0_u64, 0, 0);
        meter.visit(self.states.len() as u64)?;
        for (from, state) in (0..).zip(self.states.iter()) {
            for ((base, old), kept) in base.iter_mut().zip(state).zip(&kept) {
                *base = old & kept;
            }
            passages.iter_mut().for_each(|it| it.current = it.from.get(state) as u32);
            let mut take_value = |passages: &mut [Passage], rank: usize, value: i64| {
                key.iter_mut().zip(&base).for_each(|(word, base)| *word = *base);
                let mut work = cost;
                let is_live = passages.iter_mut().all(|passage| {
                    let outcome = passage.outcome(value, rank, listed.len());
                    work += take(&mut passage.work);
                    outcome != DEAD && {
                        passage.to.include(&mut key, outcome);
                        !(matches!(passage.fate, Fate::Narrows(_)) && passage.to.is_full(&key))
                    }
                });
                if is_live {
                    let to = match ruler {
                        Some(field) => {
                            let first = firsts.get(field.get(&key) as usize).copied();
                            let to = next.insert_like(&key, first);
                            firsts.extend(first.is_none().then_some(to));
                            to
                        }
                        None => next.insert(&key),
                    };
                    edges.push(Edge { from, to, value });
                    work += LOOKUP;
                }
                tried += 1;
                if edges.len() >= next_check || tried >= next_try {
                    next_check = edges.len() + 1 + edges.len() / 16;
                    next_try = tried + 1 + tried / 16;
                    let own: usize = passages.iter().map(Passage::bytes).sum();
                    let bytes = held + own + next.bytes() + size_of::<Edge>() * edges.capacity();
                    if bytes > room || next_check > i32::MAX as usize {
                        return Err(Halt::Crowded);
                    }
                }
                Ok(meter.spend(work)?)
            };
            let asked = if domain.len() > MAX_TRIED { &passages[..] } else { &[] };
            let (low, high) = asked.iter().fold(ANY, |(low, high), it| {
                let bounds = it.reader.bounds(it.level, it.before.get(it.current));
                (low.max(bounds.0), high.min(bounds.1))
            });
            if listed.is_empty() {
                within(domain, (low, high)).try_for_each(|it| take_value(&mut passages, 0, it))?;
                continue;
            }
            let first = if asked.is_empty() { 0 } else { listed.partition_point(|&it| it < low) };
            let ruled_out = mask.get(state);
            for (rank, &value) in listed.iter().enumerate().skip(first) {
                if value > high {
                    break;
                } else if ruled_out >> (rank % 64) & 1 == 0 {
                    take_value(&mut passages, rank, value)?;
                }
            }
        }
        self.states = next.sealed();
        passages.into_iter().for_each(|passage| self.close(passage));
        Ok(edges)
    }

    fn open(&mut self, part: usize) -> Option<Passage> {
        let Track { reader, level, field, residues } = self.tracks[part].take()?;
        self.layout.release(field);
        self.track_bytes -= residues.bytes();
        let fate = match reader.vars[level + 1..] {
            [] => Fate::Ends,
            [last] if self.domains[last].len() <= MAX_MASKED => {
                Fate::Narrows(self.domains[last].iter().collect())
            }
            _ => Fate::Kept,
        };
        Some(Passage {
            part,
            reader,
            level,
            fate,
            from: field,
            to: Field::default(),
            after: Keys::with_capacity(residues.len()),
            before: residues,
            current: 0,
            outcomes: Vec::new(),
            masks: Vec::new(),
            scratch: Vec::new(),
            work: 0,
        })
    }

    /// Finds the passage a field for its outcomes, given the `size` of the variable's domain.
    fn place(&mut self, passage: &mut Passage, listed: &[i64], size: u64) {
        let (residues, states) = (passage.before.len(), self.states.len());
        let outcomes = residues.saturating_mul(listed.len());
        let mut most = size.saturating_mul(residues as u64).min(1 << 32);
        if (1..=FEW_OUTCOMES).contains(&outcomes) && passage.before.bytes() <= SHORT_RESIDUES {
            passage.remember(listed.len());
            for at in 0..outcomes {
                passage.current = (at / listed.len()) as u32;
                passage.outcome(listed[at % listed.len()], at % listed.len(), listed.len());
            }
            most = passage.after.len() as u64;
        } else if 2 * residues <= states && outcomes <= 8 * states {
            passage.remember(listed.len());
        }
        passage.to = match &passage.fate {
            Fate::Ends => Field::default(),
            Fate::Kept => self.layout.allocate(most.next_power_of_two().ilog2()),
            Fate::Narrows(values) => {
                let mask = &mut self.masks[passage.reader.vars[passage.level + 1]];
                if mask.is_empty() {
                    *mask = self.layout.allocate(values.len() as u32);
                }
                *mask
            }
        };
    }

    fn close(&mut self, Passage { part, reader, level, fate, to, after, .. }: Passage) {
        if let Fate::Kept = fate {
            let residues = after.sealed();
            self.track_bytes += residues.bytes();
            self.tracks[part] = Some(Track { reader, level: level + 1, field: to, residues });
        }
    }
}

//! From a conflict to a nogood with one fact of the deepest level, or to the assumptions behind it.

use super::deducer::Deducer;
use crate::kernel::{Cause, Conflict, Fact, Literal, Peak, Position, Sense, Store, Var};

/// A literal of a variable that spans fewer values than this is worth branching on, even if no
/// nogood names it.
const FEW_VALUES: u64 = 256;
/// How many steps back a fact is followed to see whether the others imply it.
const MAX_DEPTH: u32 = 16;
/// Reasons of propagators that watch more variables than this are followed only one step.
const CHEAP_ARITY: usize = 32;
/// Shortening a nogood may ask propagators for this much work, plus as much as finding it took.
const SHORTENING_STEPS: u64 = 1 << 14;
const STEPS_PER_FACT: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The conflict rests on this entry.
    Needed,
    /// The nogood's facts imply it.
    Implied,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// By entry.
    marks: Vec<Mark>,
    /// By needed entry: as much of it as is needed.
    needs: Vec<Literal>,
    marked: Vec<Position>,
    /// Facts that wait to be looked at.
    pending: Vec<Fact>,
    /// The steps on the meter from which on no propagator is asked for a reason.
    budget: u64,
    /// The result: the one fact of the deepest level, then the latest of the others, then the rest.
    pub nogood: Vec<Fact>,
    peak: Peak,
}

impl Analysis {
    /// Charges for the lists that the next conflict needs.
    pub fn reserve(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let by_entry = (size_of::<Mark>() + size_of::<Literal>()) * store.log.len() as usize;
        let facts = size_of::<Fact>() * (self.pending.capacity() + self.nogood.capacity());
        store.reserve_scratch(&mut self.peak, by_entry + facts + size_of_val(&self.marked[..]))
    }

    /// Finds the nogood and gives the number of its levels, unless the conflict rests on nothing
    /// above the level `base`, or the meter stops it.
    pub fn learn(&mut self, deducer: &mut Deducer, base: u32, now: u32) -> Option<u32> {
        let began = deducer.store().meter.spent();
        self.begin(deducer);
        let mut position = *self.marked.iter().max()?;
        let level = Some(deducer.level_of(position)).filter(|&level| level > base)?;
        let deepest = |marked: &[Position], deducer: &Deducer| {
            marked.iter().filter(|&&it| deducer.level_of(it) == level).count()
        };
        let mut open = deepest(&self.marked, deducer);
        deducer.conflict_cause.inspect(|&cause| deducer.clauses.note_use(cause, now));
        while open > 1 {
            deducer.store().meter.stopped().is_none().then_some(())?;
            let known = self.marked.len();
            deducer.clauses.note_use(deducer.store().log.entry(position).cause, now);
            deducer.grounds(self.need(position), &mut self.pending);
            self.take_pending(deducer);
            open = open - 1 + deepest(&self.marked[known..], deducer);
            position = (0..position).rfind(|&it| self.marks[it as usize] == Mark::Needed)?;
        }

        deducer.check_room_for_atoms(self.marked.len()).ok()?;
        self.nogood.clear();
        self.nogood.push(self.need(position));
        for &needed in &self.marked {
            let fact = self.need(needed);
            let is_lower = deducer.level_of(needed) < level;
            self.nogood.extend(is_lower.then_some(fact));
            let (min, max) = deducer.store().log.declared(fact.literal.var);
            if is_lower || needed == position || max.abs_diff(min) < FEW_VALUES {
                let atom = !deducer.denial(fact);
                deducer.activity.bump(atom);
            }
        }
        deducer.activity.end_conflict();
        self.budget = 2 * deducer.store().meter.spent() - began + SHORTENING_STEPS;
        self.drop_implied(deducer);
        self.drop_weaker(deducer);
        self.nogood.sort_unstable_by_key(|fact| !fact.position);
        Some(
            self.nogood
                .chunk_by(|a, b| deducer.level_of(a.position) == deducer.level_of(b.position))
                .count() as u32,
        )
    }

    /// The entries of the choices that the conflict rests on, or of more if the meter stops it.
    pub fn choices(&mut self, deducer: &mut Deducer) -> Vec<Position> {
        self.begin(deducer);
        let mut choices = Vec::new();
        for position in (0..deducer.store().log.len()).rev() {
            let is_needed = self.marks[position as usize] == Mark::Needed;
            let is_stopped = deducer.store().meter.stopped().is_some();
            if deducer.store().log.entry(position).cause == Cause::Choice {
                choices.extend((is_needed || is_stopped).then_some(position));
            } else if is_needed && !is_stopped {
                deducer.grounds(self.need(position), &mut self.pending);
                self.take_pending(deducer);
            }
        }
        choices
    }

    fn begin(&mut self, deducer: &mut Deducer) {
        self.marked.drain(..).for_each(|position| self.marks[position as usize] = Mark::None);
        let length = self.marks.len().max(deducer.store().log.len() as usize);
        self.marks.resize(length, Mark::None);
        self.needs.resize(length, Literal::at_least(Var::ZERO, 0));
        self.pending.clone_from(&deducer.conflict);
        self.take_pending(deducer);
    }

    #[inline]
    fn need(&self, position: Position) -> Fact {
        Fact { literal: self.needs[position as usize], position }
    }

    #[inline]
    fn take_pending(&mut self, deducer: &mut Deducer) {
        deducer.clauses.work += STEPS_PER_FACT * self.pending.len();
        while let Some(Fact { literal, position }) = self.pending.pop() {
            let (entry, place) = (deducer.store().log.entry(position), position as usize);
            if self.marks[place] == Mark::Needed {
                if self.needs[place] != literal {
                    self.needs[place] = joined(entry.literal, [self.needs[place], literal]);
                }
            } else if entry.is_gap() {
                deducer.grounds(deducer.store().whole(position), &mut self.pending);
            } else {
                (self.marks[place], self.needs[place]) = (Mark::Needed, literal);
                self.marked.push(position);
            }
        }
    }

    /// Drops the facts that follow from the others by propagation.
    fn drop_implied(&mut self, deducer: &mut Deducer) {
        let bit = |fact: &Fact| 1 << (deducer.level_of(fact.position) % 64);
        let levels = self.nogood[1..].iter().map(bit).fold(0, |all: u64, bit| all | bit);
        let mut nogood = std::mem::take(&mut self.nogood);
        let first = nogood[0];
        nogood.retain(|&fact| fact == first || !self.follows(fact, levels, 0, deducer));
        self.nogood = nogood;
    }

    fn follows(&mut self, fact: Fact, levels: u64, depth: u32, deducer: &mut Deducer) -> bool {
        match deducer.store().log.entry(fact.position).cause {
            Cause::Choice | Cause::Lemma(_) => return false,
            Cause::Filter(id) if depth > 0 && deducer.network.arity(id) > CHEAP_ARITY => {
                return false;
            }
            Cause::Filter(_) if deducer.store().meter.spent() > self.budget => return false,
            Cause::Filter(_) if deducer.store().meter.stopped().is_some() => return false,
            _ => {}
        }
        let start = self.pending.len();
        deducer.grounds(fact, &mut self.pending);
        let end = self.pending.len();
        deducer.clauses.work += STEPS_PER_FACT + end - start;
        let follows = (start..end).all(|place| {
            let Fact { literal, position } = self.pending[place];
            match self.marks[position as usize] {
                Mark::Needed => self.needs[position as usize].implies(literal),
                Mark::Implied => true,
                Mark::NotImplied => false,
                Mark::None => {
                    let is_implied = depth < MAX_DEPTH
                        && levels >> (deducer.level_of(position) % 64) & 1 == 1
                        && self.follows(
                            deducer.store().whole(position),
                            levels,
                            depth + 1,
                            deducer,
                        );
                    self.marks[position as usize] =
                        if is_implied { Mark::Implied } else { Mark::NotImplied };
                    self.marked.push(position);
                    is_implied
                }
            }
        });
        self.pending.truncate(start);
        follows
    }

    /// Drops the facts that another about the same variable implies, and joins bounds that meet.
    fn drop_weaker(&mut self, deducer: &Deducer) {
        let (store, first) = (deducer.store(), self.nogood[0]);
        // Of one variable: the value, then the bounds with the strongest first, then the holes.
        self.pending
            .extend(self.nogood.extract_if(.., |fact| !store.log.is_boolean(fact.literal.var)));
        self.pending
            .sort_unstable_by_key(|fact| (fact.literal.var, fact.literal.sense, !fact.position));
        for facts in self.pending.chunk_by(|a, b| a.literal.var == b.literal.var) {
            let start = self.nogood.len();
            for &fact in facts {
                let stronger = &self.nogood[start..];
                if stronger.iter().take(2).any(|other| other.literal.implies(fact.literal)) {
                    continue;
                }
                let Literal { var, sense, value } = fact.literal;
                match stronger {
                    [lower]
                        if sense == Sense::AtMost
                            && lower.literal.value == value
                            && fact != first
                            && *lower != first =>
                    {
                        self.nogood[start] =
                            store.fact(Literal::equal(var, value)).unwrap_or(*lower);
                    }
                    _ => self.nogood.push(fact),
                }
            }
        }
        self.pending.clear();
    }
}

/// The weakest literal that implies two that the same entry made true.
fn joined(entry: Literal, needs: [Literal; 2]) -> Literal {
    let bounds = needs.map(|need| match (need.sense, entry.sense) {
        (Sense::Different, Sense::AtLeast) => need.value + 1,
        (Sense::Different, Sense::AtMost) => need.value - 1,
        _ => need.value,
    });
    match entry.sense {
        Sense::AtLeast => Literal { value: bounds[0].max(bounds[1]), ..entry },
        Sense::AtMost => Literal { value: bounds[0].min(bounds[1]), ..entry },
        _ => entry,
    }
}

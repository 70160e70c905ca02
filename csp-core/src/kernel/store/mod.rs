//! The domains of one worker, and the trail that restores them.

mod bits;
mod holes;
mod inbox;
mod log;
mod memory;
mod moves;
mod past;
mod position;
mod read;
mod record;
mod sets;
mod slot;
#[cfg(test)]
mod tests;
mod write;

use holes::Holes;
pub(crate) use inbox::Inbox;
pub(crate) use log::{Cause, Entry};
use log::{Log, Request, Track};
pub(crate) use past::Fact;
pub(crate) use position::Position;
use slot::Slot;

use super::{Change, Var, View};
use crate::Domain;
use crate::terms::{Meter, Peak};

/// A variable's slot, its lists of watchers, its place in a branching and its value in a solution.
const BYTES_PER_VAR: usize = 128;

/// A domain was emptied, or a constraint cannot hold. Search backtracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// A number that backtracking restores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell(u32);

/// What a variable that is no part of the problem stands for. A Boolean is 1 only if that holds.
pub(crate) enum Meaning {
    /// The task with the first start ends by the second.
    Before(View, View),
    /// These views have these values.
    Row(Box<[(View, i64)]>),
    /// The total of these.
    Sum(Box<[Var]>),
}

struct SavedSlot {
    var: Var,
    saved_at: u32,
    holes: u32,
    min: i64,
    max: i64,
    word: u64,
}

#[derive(Clone, Copy)]
struct CellSlot {
    value: i64,
    saved_at: u32,
}

struct Listing {
    places: Vec<u32>,
    is_listed: Box<[bool]>,
}

/// The lengths of the trails when a level was opened.
struct Level {
    slots: usize,
    holes: usize,
    /// How many domains had their own `Holes`.
    wide: usize,
    cells: usize,
    log: Position,
}

pub(crate) struct Store {
    slots: Vec<Slot>,
    holes: Vec<Holes>,
    cells: Vec<CellSlot>,
    slot_trail: Vec<SavedSlot>,
    hole_trail: Vec<(u32, i64, i64)>,
    cell_trail: Vec<(Cell, CellSlot)>,
    levels: Vec<Level>,
    /// What has happened since the engine last woke propagators. A variable may be repeated.
    pub(super) changes: Vec<(Var, Change)>,
    inboxes: Vec<Listing>,
    /// In ascending order. Only traces read them.
    pub meanings: Vec<(Var, Meaning)>,
    pub log: Log,
    pub meter: Meter,
    /// What `holes` have allocated.
    hole_bytes: usize,
    /// Removals from wide domains since the last that charged for them.
    removals: u64,
    peak: Peak,
}

impl Store {
    /// No domain may be empty.
    pub fn new(domains: &[Domain], mut meter: Meter) -> Self {
        // The meter remembers a limit.
        _ = meter.reserve(BYTES_PER_VAR * domains.len());
        let mut holes = Vec::new();
        Self {
            slots: domains.iter().map(|domain| Slot::new(domain, &mut holes)).collect(),
            hole_bytes: holes.iter().map(Holes::bytes).sum(),
            removals: 0,
            peak: Peak::default(),
            holes,
            cells: Vec::new(),
            slot_trail: Vec::new(),
            hole_trail: Vec::new(),
            cell_trail: Vec::new(),
            levels: Vec::new(),
            changes: Vec::new(),
            inboxes: Vec::new(),
            meanings: Vec::new(),
            log: Log::default(),
            meter,
        }
    }

    pub fn var_count(&self) -> usize {
        self.slots.len()
    }

    /// Accounts for about `work` elementary steps. When a limit has been reached it fails like a
    /// conflict, and the engine tells the two apart. A propagator whose one run can take many
    /// milliseconds calls this as it goes.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Conflict> {
        if self.meter.spend_credit(work) { Ok(()) } else { self.poll(work) }
    }

    #[cold]
    fn poll(&mut self, work: usize) -> Result<(), Conflict> {
        self.charge_growth()?;
        self.meter.spend(work).map_err(|_| Conflict)
    }

    /// Whether the propagator that is running has removed a value.
    pub fn has_changed(&self) -> bool {
        !self.changes.is_empty()
    }

    pub fn new_cell(&mut self, value: i64) -> Cell {
        self.cells.push(CellSlot { value, saved_at: 0 });
        Cell(self.cells.len() as u32 - 1)
    }

    #[inline]
    pub fn cell(&self, cell: Cell) -> i64 {
        self.cells[cell.0 as usize].value
    }

    #[inline]
    pub fn set_cell(&mut self, cell: Cell, value: i64) {
        let level = self.levels.len() as u32;
        let slot = &mut self.cells[cell.0 as usize];
        if slot.saved_at != level {
            self.cell_trail.push((cell, *slot));
        }
        *slot = CellSlot { value, saved_at: level };
    }

    /// How many levels are open.
    #[inline]
    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    /// A further variable over `0..=max`, which is no part of the problem. No level may be open.
    pub fn new_var(&mut self, max: i64) -> Var {
        _ = self.reserve(BYTES_PER_VAR + size_of::<(Var, Meaning)>());
        self.slots.push(Slot::new(&(0..=max).into(), &mut self.holes));
        if self.log.cause.is_some() {
            self.log.tracks.extend(self.slots.last().map(Track::new));
        }
        Var(self.slots.len() as u32 - 1)
    }

    /// The same, for one that a trace can put in words.
    pub fn new_auxiliary(&mut self, max: i64, meaning: Meaning) -> Var {
        let var = self.new_var(max);
        self.meanings.push((var, meaning));
        var
    }

    pub(super) fn push_level(&mut self) {
        self.levels.push(Level {
            slots: self.slot_trail.len(),
            holes: self.hole_trail.len(),
            wide: self.holes.len(),
            cells: self.cell_trail.len(),
            log: self.log.len(),
        });
    }

    /// Undoes everything since the last `push_level`, telling which variables that concerns.
    #[inline]
    pub(super) fn pop_level(&mut self, mut restored: impl FnMut(Var)) {
        let level = self.levels.pop().expect("an open level");
        for saved in self.slot_trail.drain(level.slots..) {
            let slot = &mut self.slots[saved.var.index()];
            (slot.min, slot.max, slot.word) = (saved.min, saved.max, saved.word);
            (slot.saved_at, slot.holes) = (saved.saved_at, saved.holes);
            restored(saved.var);
        }
        for (holes, low, high) in self.hole_trail.drain(level.holes..) {
            self.holes[holes as usize].remove(low, high);
        }
        if self.holes.len() > level.wide {
            self.hole_bytes -= self.holes.drain(level.wide..).map(|it| it.bytes()).sum::<usize>();
        }
        for (cell, saved) in self.cell_trail.drain(level.cells..) {
            self.cells[cell.0 as usize] = saved;
        }
        if self.log.len() > level.log {
            self.undo_log(level.log, restored);
        }
        self.changes.clear();
    }

    /// The one place where a slot changes: it is saved, replaced, and the change is announced.
    #[inline(always)]
    fn update(&mut self, var: Var, request: Request, min: i64, max: i64, word: u64) {
        if self.log.cause.is_some() && self.record(var, request, min, max, word) {
            return;
        }
        let level = self.levels.len() as u32;
        let slot = &mut self.slots[var.index()];
        if slot.saved_at != level {
            let Slot { min, max, word, holes, saved_at, .. } = *slot;
            self.slot_trail.push(SavedSlot { var, saved_at, holes, min, max, word });
            slot.saved_at = level;
        }
        let event = if min == max {
            Change::Fixed
        } else if (min, max) != (slot.min, slot.max) {
            Change::Bounds
        } else {
            Change::Domain
        };
        (slot.min, slot.max, slot.word) = (min, max, word);
        // Values often go one by one, and once is enough to walk the variable's watchers.
        match self.changes.last_mut() {
            Some(last) if last.0 == var => last.1 = last.1.or(event),
            _ => self.changes.push((var, event)),
        }
    }
}

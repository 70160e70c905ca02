//! One step of the search: pop a vector of nodes, branch, sweep, and push what survives.

use fearless_simd::{Level, Simd, dispatch};

use super::program::{Group, Program};
use super::stack::{Cursor, Stack};
use super::strategy::{Strategy, key};
use super::sweep::{Row, Sweep};
use super::vector::{Vector, Word};

/// The first two of a node's `Notes`, which the probe rewrites one node at a time.
#[derive(Clone, Copy)]
pub(super) enum Note {
    Key,
    Values,
}

/// The nodes of one worker, and room to work on them.
pub(super) struct Machine<W: Word> {
    pub stack: Stack<W>,
    /// Nodes in which every row that may be branched on is fixed.
    pub leaves: Stack<W>,
    rows: Vec<Row<W>>,
    level: Level,
}

/// What a step did, with a bit for each lane.
pub(super) struct Report {
    pub branched: u32,
    pub failed: u32,
    /// The lanes that went back on the stack, above any siblings.
    pub survived: u32,
    /// The solutions that were counted instead of being put among the leaves.
    pub counted: u32,
}

/// The three lines that a node has on the stack below its masks.
#[derive(Clone, Copy)]
struct Notes<V> {
    /// The row to branch on and how many of its values are left to try, or `key::NONE` if the node
    /// must be swept again first.
    key: V,
    /// The values to try: all of them, or one whose place is being chosen.
    values: V,
    /// How many rows are open. A node is a leaf only after a sweep that fixed no more.
    open: V,
}

impl<W: Word> Machine<W> {
    pub fn new(rows: usize, level: Level) -> Self {
        let (stack, leaves) = (Stack::new(rows + 3, 8), Stack::new(rows.max(1), 4));
        Self { stack, leaves, rows: vec![Row::default(); rows], level }
    }

    pub fn line(&self, note: Note) -> usize {
        self.rows.len() + note as usize
    }

    /// Pushes a node that has not been swept. No mask may be empty.
    pub fn push(&mut self, masks: &[u64]) {
        let open = masks.iter().filter(|mask| !mask.is_power_of_two()).count();
        self.stack.push(masks.iter().copied().chain([key::NONE, u64::MAX, open as u64]));
    }

    /// The stack must not be empty.
    pub fn step(&mut self, program: &Program, strategy: &Strategy, counts: bool) -> Report {
        self.stack.reserve(2);
        self.leaves.reserve(1);
        dispatch!(self.level, simd => self.step_with(simd, program, strategy, counts))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step_with<S: Simd>(
        &mut self,
        simd: S,
        program: &Program,
        strategy: &Strategy,
        counts: bool,
    ) -> Report {
        let Self { stack, leaves, rows, .. } = self;
        let taken = stack.len.min(W::LANES);
        let active = (1 << taken) - 1;
        stack.len -= taken;
        let mut sweep = Sweep { rows, failed: W::Vector::<S>::filled(simd, 0) };
        let (branched, open_before) = sweep.branch(stack, active);
        sweep.run(program, strategy);
        let mut notes = sweep.choose_row(strategy);

        let alive = active & sweep.failed.is_zero().lanes();
        let is_stable = notes.open.equals(open_before);
        let none = notes.key.bits(key::NONE);
        let finished = alive & (is_stable & !none.exceeds(notes.key)).lanes();
        let counted = if counts { finished & notes.open.is_zero().lanes() } else { 0 };
        if finished != counted {
            sweep.store_masks(finished & !counted, leaves.cursor());
            leaves.len += (finished & !counted).count_ones() as usize;
        }

        for &group in &strategy.by_place {
            sweep.choose_place(&program.groups[group], strategy.places_highest, &mut notes);
        }
        if strategy.is_patient {
            notes.key = is_stable.choose(notes.key, none);
        }
        let survived = alive & !finished;
        notes.store_packed(survived, sweep.store_masks(survived, stack.cursor()));
        stack.len += survived.count_ones() as usize;
        Report { branched, failed: active & !alive, survived, counted }
    }
}

impl<V: Vector> Notes<V> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(simd: V::Simd, mut cursor: Cursor<V::Word>) -> Self {
        let key = V::load(simd, cursor.next_line());
        let values = V::load(simd, cursor.next_line());
        Self { key, values, open: V::load(simd, cursor.next_line()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_packed(self, lanes: u32, mut cursor: Cursor<V::Word>) {
        self.key.store_packed(lanes, cursor.next_line());
        self.values.store_packed(lanes, cursor.next_line());
        self.open.store_packed(lanes, cursor.next_line());
    }
}

impl<V: Vector> Sweep<'_, V> {
    /// Loads the nodes just above the top of the stack. Those that branch take their next value,
    /// and push a sibling with the other values, which needs no sweep until it takes one in turn.
    /// Gives the lanes that branched and how many rows each lane has open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn branch(&mut self, stack: &mut Stack<V::Word>, active: u32) -> (u32, V) {
        let zero = self.zero();
        let Notes::<V> { key, values, open } =
            Notes::load(zero.simd(), stack.cursor().skip(self.rows.len()));
        let (one, size) = (zero.bits(1), key & zero.bits(key::SIZE_MASK));
        let (branches, siblings) = (size.exceeds(zero), active & size.exceeds(one).lanes());

        let mut countdown = (key & zero.bits(key::ROW_MASK)) >> key::SIZE_BITS;
        let mut cursor = stack.cursor();
        for row in self.rows.iter_mut() {
            let line = cursor.next_line();
            let mask = V::load(zero.simd(), line);
            let is_chosen = countdown.is_zero();
            let to_try = mask & values & is_chosen;
            let taken = to_try & (zero - to_try);
            (mask ^ taken).store_packed(siblings, line);
            let mask = taken | (mask & !is_chosen);
            mask.store(row.mask.as_mut());
            (mask & mask.is_fixed()).store(row.fixed.as_mut());
            countdown = countdown - one;
        }

        // After one place for a value is ruled out, it takes a sweep to find the next.
        let by_row = values.equals(!zero);
        let key = by_row.choose(key - one, zero.bits(key::NONE));
        Notes { key, values: !zero, open }.store_packed(siblings, cursor);
        stack.len += siblings.count_ones() as usize;
        (active & branches.lanes(), open + branches)
    }

    /// Finds each lane's best row, and fails the lanes that have an empty one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_row(&mut self, strategy: &Strategy) -> Notes<V> {
        let zero = self.zero();
        let (mut best, mut fixed, mut empty) = (zero.bits(key::NONE), zero, zero);
        for id in 0..self.rows.len() {
            let mask = self.load(&self.rows[id].mask);
            let is_fixed = mask.is_fixed();
            (fixed, empty) = (fixed + is_fixed, empty | mask.is_zero());
            if let Some(handicap) = strategy.handicaps[id] {
                let fields = handicap << key::SCORE_SHIFT | (id as u32) << key::SIZE_BITS;
                let key = keyed(mask.size()) + zero.bits(fields.into());
                best = best.least(key | (is_fixed >> 1));
            }
        }
        self.failed = self.failed | empty;
        Notes { key: best, values: !zero, open: fixed + zero.bits(self.rows.len() as u64) }
    }

    /// Where a value of a permutation has fewer places than the best row has values, chooses to
    /// put that value in its first place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_place(&self, group: &Group, highest: bool, notes: &mut Notes<V>) {
        let zero = self.zero();
        // Bit `v` of `digits[d]` is digit `d` of the number of open rows that have value `v`.
        let (mut digits, mut many, mut present, mut taken) = ([zero; 4], zero, zero, zero);
        for &(row, shift) in &group.members {
            let mut carry = self.mask(row) << shift;
            (present, taken) = (present | carry, taken | (carry & carry.is_fixed()));
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            many = many | carry;
        }
        let (mut fewest, mut places) = (present & !taken & !many, zero);
        for &digit in digits.iter().rev() {
            let must_have = (fewest & !digit).is_zero();
            fewest = fewest & (must_have | !digit);
            places = places + places - must_have;
        }
        let value = if highest {
            zero.bits(1).shifted_up(fewest.highest()) & fewest
        } else {
            fewest & (zero - fewest)
        };

        let (mut first_row, mut bit) = (zero, zero);
        for &(row, shift) in group.members.iter().rev() {
            let own = self.mask(row) & (value >> shift);
            let lacks = own.is_zero();
            first_row = lacks.choose(first_row, zero.bits(u64::from(row) << key::SIZE_BITS));
            bit = own | (bit & lacks);
        }
        let has_no_spare = present.size().equals(zero.bits(group.members.len() as u64));
        let is_fewer = (notes.key & zero.bits(key::SIZE_MASK)).exceeds(places);
        let is_better = has_no_spare & is_fewer & !value.is_zero();
        notes.key = is_better.choose(first_row + places, notes.key);
        notes.values = is_better.choose(bit, notes.values);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store_masks<'c>(&self, lanes: u32, mut cursor: Cursor<'c, V::Word>) -> Cursor<'c, V::Word> {
        for row in self.rows.iter() {
            self.load(&row.mask).store_packed(lanes, cursor.next_line());
        }
        cursor
    }
}

/// A size in both of its places in a key.
#[cfg_attr(not(debug_assertions), inline(always))]
fn keyed<V: Vector>(size: V) -> V {
    (size << (key::SCORE_SHIFT + key::FRACTION_BITS)) + size
}

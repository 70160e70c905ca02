//! One step of the search: pop a vector of nodes, branch, sweep, and push what survives.

use fearless_simd::{Level, Simd, dispatch};

use super::ceiling::Ceiling;
use super::key;
use super::program::{Program, Span};
use super::stack::{Cursor, Stack};
use super::strategy::Strategy;
use super::sweep::{Row, Sweep};
use super::vector::{Packing, Vector, Word};
use super::walk::Walk;

/// So many vector instructions take about as long as a step of event search. Those on 16 bits a
/// lane fill half as many registers.
pub(super) const fn instructions_per_step<W: Word>() -> u64 {
    if W::BITS == 16 { 40 } else { 24 }
}

/// The first two of a node's `Notes`, which the diver rewrites one node at a time.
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
    pub ceiling: Ceiling,
    rows: Vec<Row<W>>,
    walk: Walk,
    lines: usize,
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

/// The three lines that a node has on the stack below its masks and bounds.
#[derive(Clone, Copy)]
pub(super) struct Notes<V> {
    /// The row to branch on and how many of its values are left to try, or `key::NONE` if the node
    /// must be swept again first.
    pub key: V,
    /// The values to try: all of them, or one whose place is being chosen. A node that must be swept
    /// again has the key of its last choice here.
    pub values: V,
    /// How many rows are open. A node is a leaf only after a sweep that fixed no more.
    pub open: V,
}

impl<W: Word> Machine<W> {
    pub fn new(program: &Program, level: Level) -> Self {
        let lines = program.lines();
        let (stack, leaves) = (Stack::new(lines + 3, 8), Stack::new(lines.max(1), 4));
        let rows = vec![Row::default(); program.rows.len()];
        Self { stack, leaves, ceiling: Ceiling::None, rows, walk: Walk::default(), lines, level }
    }

    pub fn line(&self, note: Note) -> usize {
        self.lines + note as usize
    }

    /// Pushes a node that has not been swept. No mask may be empty.
    pub fn push(&mut self, node: &[u64]) {
        let open = node[..self.rows.len()].iter().filter(|mask| !mask.is_power_of_two()).count();
        self.stack.push(node.iter().copied().chain([key::NONE, u64::MAX, open as u64]));
    }

    /// For each node that the next step takes: the row that it branches on, or last did.
    pub fn last_choices(&self) -> [usize; u32::LANES] {
        let first = self.stack.len.saturating_sub(W::LANES);
        let mut rows = [0; u32::LANES];
        for (node, row) in (first..self.stack.len).zip(&mut rows) {
            let key = self.stack.get(self.line(Note::Key), node);
            let key =
                if key == key::NONE { self.stack.get(self.line(Note::Values), node) } else { key };
            *row = key::row::<W>(key);
        }
        rows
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
        let Self { stack, leaves, rows, walk, ceiling, .. } = self;
        let taken = stack.len.min(W::LANES);
        let active = (1 << taken) - 1;
        stack.len -= taken;
        let mut sweep = Sweep { rows, walk, failed: W::Vector::<S>::filled(simd, 0) };
        let (branched, open_before, last) = sweep.branch(stack, &program.spans, active);
        sweep.stay_under(*ceiling);
        sweep.run(program, strategy);
        let mut notes = sweep.choose_row(strategy);

        let alive = active & sweep.failed.is_zero().lanes();
        let is_stable = notes.open.equals(open_before);
        let none = notes.key.bits(key::NONE);
        let finished = alive & (is_stable & notes.key.is_zero()).lanes();
        let counted = if counts { finished & notes.open.is_zero().lanes() } else { 0 };
        if finished != counted {
            sweep.store(&program.spans, none.packing(finished & !counted), leaves.cursor());
            leaves.len += (finished & !counted).count_ones() as usize;
        }

        for &group in &strategy.by_place {
            sweep.choose_place(&program.groups[group], strategy.places_highest, &mut notes);
        }
        if strategy.is_patient {
            notes.key = is_stable.choose(notes.key, none);
            notes.values = is_stable.choose(notes.values, last);
        }
        let survived = alive & !finished;
        let packing = none.packing(survived);
        notes.store_packed(packing, sweep.store(&program.spans, packing, stack.cursor()));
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
    fn store_packed(self, lanes: Packing<V>, mut cursor: Cursor<V::Word>) {
        self.key.store_packed(lanes, cursor.next_line());
        self.values.store_packed(lanes, cursor.next_line());
        self.open.store_packed(lanes, cursor.next_line());
    }
}

impl<V: Vector> Sweep<'_, V> {
    /// Loads the nodes just above the top of the stack. Those that branch take their next value,
    /// and push a sibling with the other values, which needs no sweep until it takes one in turn.
    /// Gives the lanes that branched, how many rows each has open, and the key of its last choice.
    ///
    /// Each lane counts down to its own row, so no lane takes a different path:
    ///
    /// ```text
    /// row          0      1      2
    /// mask         0110   1110   0011
    /// countdown    1      0      −1      the key names row 1
    /// taken        0000   0010   0000    `x & −x` is the lowest bit of `x`
    /// node         0110   0010   0011
    /// sibling      0110   1100   0011
    /// ```
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn branch(&mut self, stack: &mut Stack<V::Word>, spans: &[Span], active: u32) -> (u32, V, V) {
        let zero = self.zero();
        let Notes::<V> { key, values, open } =
            Notes::load(zero.simd(), stack.cursor().skip(self.rows.len() + 2 * spans.len()));
        let (one, size) = (zero.bits(1), key & zero.bits(key::size_mask::<V::Word>()));
        let (branches, has_sibling) = (size.exceeds(zero), active & size.exceeds(one).lanes());
        let siblings = zero.packing(has_sibling);

        let mut countdown = (key >> key::size_bits::<V::Word>()) - one;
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
        let mut open_now = open + branches;
        for span in spans {
            // Taking half of a span need not fix it.
            open_now = open_now - self.halve(span, siblings, &mut cursor);
        }

        let last = branches.choose(key, values);
        // After one place for a value is ruled out, it takes a sweep to find the next.
        let by_row = values.equals(!zero);
        let key = by_row.choose(key - one, zero.bits(key::NONE));
        Notes { key, values: !zero, open }.store_packed(siblings, cursor);
        stack.len += has_sibling.count_ones() as usize;
        (active & branches.lanes(), open_now, last)
    }

    /// Loads a span's bounds, and cuts them to the half that its mask names, if it names just one.
    /// Tells where it does and the span stays open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn halve(&mut self, span: &Span, siblings: Packing<V>, cursor: &mut Cursor<V::Word>) -> V {
        let mask = self.mask(span.row);
        let mut bounds = [mask; 2];
        for bound in &mut bounds {
            let line = cursor.next_line();
            *bound = V::load(mask.simd(), line);
            bound.store_packed(siblings, line);
        }
        let [low, high] = bounds;
        let middle = (low + high) >> 1;
        let is_lower = mask.equals(mask.bits(Span::LOWER_HALF));
        let is_upper = mask.equals(mask.bits(Span::UPPER_HALF));
        let (low, high) =
            (is_upper.choose(middle + mask.bits(1), low), is_lower.choose(middle, high));
        self.set_bounds(span.row, low, high);
        (is_lower | is_upper) & high.exceeds(low)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn store<'c>(
        &self,
        spans: &[Span],
        lanes: Packing<V>,
        mut cursor: Cursor<'c, V::Word>,
    ) -> Cursor<'c, V::Word> {
        for row in self.rows.iter() {
            self.load(&row.mask).store_packed(lanes, cursor.next_line());
        }
        for span in spans {
            let (low, high) = self.bounds(span.row);
            low.store_packed(lanes, cursor.next_line());
            high.store_packed(lanes, cursor.next_line());
        }
        cursor
    }
}

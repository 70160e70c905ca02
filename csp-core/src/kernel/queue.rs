/// A ring of propagators. Each waits at most once, so unlike a `VecDeque` it never checks for room.
#[derive(Default)]
pub(super) struct Queue {
    /// Its length is a power of two, and the two counters wrap round it.
    ring: Box<[u32]>,
    pushed: usize,
    popped: usize,
}

impl Queue {
    pub fn with_room(room: usize) -> Self {
        Self { ring: vec![0; room.next_power_of_two()].into(), ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, id: u32) {
        self.ring[self.pushed & (self.ring.len() - 1)] = id;
        self.pushed = self.pushed.wrapping_add(1);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let place = self.popped;
        (place != self.pushed).then(|| {
            self.popped = place.wrapping_add(1);
            self.ring[place & (self.ring.len() - 1)]
        })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pushed == self.popped
    }
}

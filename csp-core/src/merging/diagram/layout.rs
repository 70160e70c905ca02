//! Where each open constraint keeps its residue within the key of a state.

/// Some bits of one word. The default has none, and reads as 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    word: usize,
    shift: u32,
    /// Before the shift.
    ones: u64,
}

impl Field {
    pub fn is_empty(self) -> bool {
        self.ones == 0
    }

    #[inline]
    pub fn get(self, key: &[i64]) -> u64 {
        key[self.word] as u64 >> self.shift & self.ones
    }

    /// Sets these bits of the field, and leaves the others.
    #[inline]
    pub fn include(self, key: &mut [i64], bits: u64) {
        key[self.word] |= (bits << self.shift) as i64;
    }

    #[inline]
    pub fn is_full(self, key: &[i64]) -> bool {
        self.get(key) == self.ones
    }
}

/// A field stays where it is while others come and go, so a step rewrites only those it touches.
pub(super) struct Layout {
    /// By word: the bits that fields have.
    pub used: Vec<i64>,
}

impl Layout {
    pub fn new() -> Self {
        Self { used: vec![0] }
    }

    /// A field of up to 63 bits.
    pub fn allocate(&mut self, bits: u32) -> Field {
        let ones = (1 << bits) - 1;
        let fields = (0..self.used.len())
            .filter(|&word| self.used[word].count_zeros() >= bits)
            .flat_map(|word| (0..=64 - bits).map(move |shift| Field { word, shift, ones }));
        let free = { fields }.find(|field| field.get(&self.used) == 0);
        let field = free.unwrap_or(Field { word: self.used.len(), shift: 0, ones });
        self.used.resize(self.used.len().max(field.word + 1), 0);
        field.include(&mut self.used, ones);
        field
    }

    pub fn release(&mut self, field: Field) {
        if !field.is_empty() {
            self.used[field.word] &= !((field.ones << field.shift) as i64);
        }
        while self.used.len() > 1 && self.used.last() == Some(&0) {
            self.used.pop();
        }
    }
}

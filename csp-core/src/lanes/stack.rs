use super::vector::Word;

/// Nodes stored as columns, so that the top few load straight into vectors.
///
/// ```text
///          oldest            top
/// line 0   ▪ ▪ ▪ ▪ ▪ [▪ ▪ ▪ ▪] · · ·
/// line 1   ▪ ▪ ▪ ▪ ▪ [▪ ▪ ▪ ▪] · · ·
/// ```
pub(super) struct Stack<W> {
    words: Vec<W>,
    /// The room in each line. It is an odd number of vectors, so lines do not share cache sets.
    stride: usize,
    pub len: usize,
}

impl<W: Word> Stack<W> {
    /// There must be at least one line.
    pub fn new(lines: usize, vectors: usize) -> Self {
        let stride = (vectors | 1) * W::LANES;
        Self { words: vec![W::default(); lines * stride], stride, len: 0 }
    }

    /// Makes room for so many more vectors of nodes.
    #[inline]
    pub fn reserve(&mut self, vectors: usize) {
        if self.len + vectors * W::LANES > self.stride {
            self.grow(vectors);
        }
    }

    #[cold]
    fn grow(&mut self, vectors: usize) {
        let lines = self.words.len() / self.stride;
        let mut grown = Self::new(lines, 2 * self.stride / W::LANES + vectors);
        for (new, old) in grown.lines().zip(self.words.chunks_exact(self.stride)) {
            new[..self.len].copy_from_slice(&old[..self.len]);
        }
        *self = Self { len: self.len, ..grown };
    }

    #[inline(always)]
    pub fn lines(&mut self) -> std::slice::ChunksExactMut<'_, W> {
        self.words.chunks_exact_mut(self.stride)
    }

    #[inline(always)]
    pub fn line_from(&mut self, line: usize, node: usize) -> &mut [W] {
        &mut self.words[line * self.stride + node..]
    }

    #[inline]
    pub fn get(&self, line: usize, node: usize) -> u64 {
        self.words[line * self.stride + node].into()
    }

    #[inline]
    pub fn set(&mut self, line: usize, node: usize, word: u64) {
        self.words[line * self.stride + node] = W::truncated(word);
    }

    pub fn push(&mut self, words: impl IntoIterator<Item = u64>) {
        self.reserve(1);
        let node = self.len;
        self.lines().zip(words).for_each(|(line, word)| line[node] = W::truncated(word));
        self.len += 1;
    }

    pub fn push_copy(&mut self, original: usize) {
        self.reserve(1);
        let node = self.len;
        self.lines().for_each(|line| line[node] = line[original]);
        self.len += 1;
    }
}

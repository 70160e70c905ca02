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

    /// What it holds while it next grows, unless there is room for so many more vectors of nodes.
    #[inline]
    pub fn bytes_with(&self, vectors: usize) -> usize {
        let is_full = self.len + vectors * W::LANES > self.stride;
        size_of_val(&self.words[..]) * if is_full { 3 } else { 1 }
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

    fn lines(&mut self) -> std::slice::ChunksExactMut<'_, W> {
        self.words.chunks_exact_mut(self.stride)
    }

    /// The vectors just above the top, from the first line on.
    #[inline(always)]
    pub fn cursor(&mut self) -> Cursor<'_, W> {
        Cursor { words: &mut self.words, stride: self.stride, at: self.len }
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

/// Walks down the lines at one column. Unlike a zipped iterator it is sure to be inlined into
/// vector code, where any call would spill every register.
pub(super) struct Cursor<'a, W> {
    words: &'a mut [W],
    stride: usize,
    at: usize,
}

impl<W: Word> Cursor<'_, W> {
    #[inline(always)]
    pub fn next_line(&mut self) -> &mut [W] {
        self.at += self.stride;
        &mut self.words[self.at - self.stride..][..W::LANES]
    }

    #[inline(always)]
    pub fn skip(mut self, lines: usize) -> Self {
        self.at += lines * self.stride;
        self
    }
}

use std::fmt::{Display, Write};
use std::ops::Range;

/// Optional names by index, in one buffer: a large model has millions, and seldom reads any.
#[derive(Clone, Default)]
pub(super) struct Names {
    text: String,
    spans: Vec<Range<usize>>,
}

impl Names {
    pub fn set(&mut self, index: usize, name: impl Display) {
        if self.spans.len() <= index {
            self.spans.resize(index + 1, 0..0);
        }
        let start = self.text.len();
        // A name whose `Display` fails keeps what it wrote until then.
        let _ = write!(self.text, "{name}");
        self.spans[index] = start..self.text.len();
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        self.spans.get(index).filter(|span| !span.is_empty()).map(|span| &self.text[span.clone()])
    }
}

use std::fmt::{Display, Write};
use std::ops::Range;

use crate::terms::by_key;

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

/// Optional names for the values of variables. Many variables share one list.
#[derive(Clone, Default)]
pub(super) struct ValueNames {
    /// Each in ascending order of its values.
    lists: Vec<Vec<(i64, String)>>,
    /// By variable: the place of its list.
    places: Vec<Option<u32>>,
    /// The place of `false` and `true`, once there is a Boolean.
    truth: Option<u32>,
}

impl ValueNames {
    fn add(&mut self, names: impl IntoIterator<Item = (i64, impl Display)>) -> u32 {
        let names = names.into_iter().map(|(value, name)| (value, name.to_string()));
        self.lists.push(by_key(names.collect()));
        self.lists.len() as u32 - 1
    }

    fn assign(&mut self, var: usize, place: u32) {
        self.places.resize(self.places.len().max(var + 1), None);
        self.places[var] = Some(place);
    }

    pub fn set(
        &mut self,
        vars: impl Iterator<Item = usize>,
        names: impl IntoIterator<Item = (i64, impl Display)>,
    ) {
        let place = self.add(names);
        vars.for_each(|var| self.assign(var, place));
    }

    pub fn set_truth(&mut self, var: usize) {
        let place = self.truth.unwrap_or_else(|| self.add([(0, false), (1, true)]));
        self.truth = Some(place);
        self.assign(var, place);
    }

    pub fn get(&self, var: usize) -> Option<&[(i64, String)]> {
        Some(&self.lists[(*self.places.get(var)?)? as usize])
    }
}

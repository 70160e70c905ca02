//! Playing and setting by hand. Each layer has its tools, so a genre needs no code for this.

mod clues;
mod input;
mod marks;
mod switches;

pub use self::input::{Input, Key};
pub use self::switches::Switch;
use crate::board::Direction;
use crate::error::Result;
use crate::genre::Layer;
use crate::puzzle::Puzzle;

/// A way to change a board with a pointer and keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tool {
    /// What a button says. No two of a puzzle's tools for playing, or for setting, have the same.
    pub name: String,
    /// How to use it, in a sentence or two.
    pub help: &'static str,
    /// The keys that it takes.
    pub keys: Vec<Key>,
    /// Whether a stroke only selects cells for those.
    pub selects: bool,
    /// Whether it goes from corner to corner, and not from cell to cell.
    pub is_on_corners: bool,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Mark(marks::Action),
    Clue(clues::Action),
}

impl Tool {
    fn new(name: &str, help: &'static str, action: Action) -> Self {
        Self {
            name: name.into(),
            help,
            keys: Vec::new(),
            selects: false,
            is_on_corners: false,
            action,
        }
    }

    /// With a key for each of some digits, perhaps one for a question mark, and one that erases.
    fn typing(self, digits: impl Iterator<Item = i64>, has_unknown: bool) -> Self {
        let keys = digits.map(Key::Number).chain(has_unknown.then_some(Key::Unknown));
        Self { keys: keys.chain([Key::Erase]).collect(), ..self }
    }

    fn selecting(self) -> Self {
        Self { selects: true, ..self }
    }

    fn on_corners(self) -> Self {
        Self { is_on_corners: true, ..self }
    }
}

impl Puzzle {
    /// The tools that change its marks. The first is the one most used.
    pub fn playing_tools(&self) -> Vec<Tool> {
        marks::tools(self)
    }

    /// The tools that change its clues.
    pub fn setting_tools(&self) -> Vec<Tool> {
        clues::tools(self)
    }

    /// Uses one of its tools. Input that means nothing to the tool changes nothing. While a stroke is
    /// under way, apply all of it so far to the puzzle as it was before.
    ///
    /// # Errors
    ///
    /// If marks are to be made, and its [rules](Self::model) would pass a limit on size.
    pub fn edit(&mut self, tool: &Tool, input: &Input) -> Result<()> {
        match &tool.action {
            Action::Mark(action) => marks::Player::new(self)?.edit(*action, input),
            Action::Clue(action) => clues::edit(self, action, input),
        }
        Ok(())
    }

    /// How many cells deep its clues can stand outside the board, on each of [`Direction::ALL`].
    pub fn margins(&self) -> [usize; 4] {
        Direction::ALL.map(|side| {
            let is_first = matches!(side, Direction::Up | Direction::Left);
            let depth = |layer: &Layer| match layer {
                Layer::Outside | Layer::Boxes => 1,
                Layer::Sums if is_first => 1,
                Layer::LineRuns if is_first => self.board.most_runs(side),
                _ => 0,
            };
            self.genre.clues.iter().map(depth).max().unwrap_or(0)
        })
    }
}

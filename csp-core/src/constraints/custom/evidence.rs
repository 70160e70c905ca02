use std::fmt;

use crate::kernel::{Literal, Reason, View};

/// Domains within which a [`Propagator`](super::Propagator) found no solution, and a place to say
/// which parts of them are to blame. Operands are known by position, as in
/// [`Operands`](super::Operands).
///
/// For a failure, these are the domains at that moment. For a removal, they are the domains just
/// before it, with that operand confined to what was removed. So one kind of answer serves both.
///
/// Cite enough that the constraint has no solution wherever it all holds: with less, search loses
/// solutions. If something cited does not hold here, the whole answer is ignored.
///
/// ```
/// use csp_core::{Conflict, Evidence, Model, Operands, Propagator, custom};
///
/// /// No operand exceeds the one after it.
/// struct Rising;
///
/// impl Propagator for Rising {
///     fn is_satisfied(&self, values: &[i64]) -> bool {
///         values.is_sorted()
///     }
///
///     fn propagate(&self, operands: &mut Operands) -> Result<(), Conflict> {
///         (1..operands.len()).try_for_each(|next| operands.set_min(next, operands.min(next - 1)))
///     }
///
///     fn explain(&self, evidence: &mut Evidence) -> bool {
///         for next in 1..evidence.len() {
///             let most = evidence.max(next);
///             if evidence.min(next - 1) > most {
///                 evidence.cite_at_least(next - 1, most + 1);
///                 evidence.cite_at_most(next, most);
///                 return true;
///             }
///         }
///         false
///     }
/// }
///
/// let mut model = Model::new();
/// let steps: [_; 3] = model.int_vars(1..=3);
/// model.post(custom(steps, Rising));
/// assert_eq!(model.compile()?.solutions().count(), 10);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub struct Evidence<'a> {
    reason: &'a Reason<'a>,
    views: &'a [View],
    cited: &'a mut Vec<Citation>,
    holds: bool,
}

pub(super) enum Citation {
    Literal(Literal),
    Domain(View),
}

/// Asks for an answer, and passes it on if all of it holds.
pub(super) fn gather(
    views: &[View],
    cited: &mut Vec<Citation>,
    reason: &mut Reason,
    explain: impl FnOnce(&mut Evidence) -> bool,
) -> Option<()> {
    cited.clear();
    let mut evidence = Evidence { reason, views, cited, holds: true };
    (explain(&mut evidence) && evidence.holds).then_some(())?;
    for citation in cited {
        match *citation {
            Citation::Literal(literal) => reason.cite(literal),
            Citation::Domain(view) => reason.cite_domain(view),
        }
    }
    Some(())
}

impl Evidence<'_> {
    /// How many operands there are.
    pub fn len(&self) -> usize {
        self.views.len()
    }

    /// Whether there is no operand.
    pub fn is_empty(&self) -> bool {
        self.views.is_empty()
    }

    /// Whether this operand is one that lost values, and so the first to look at. None is if the
    /// propagator failed.
    pub fn is_subject(&self, place: usize) -> bool {
        self.reason.subject() == Some(self.views[place].var)
    }

    /// The operand's least value.
    pub fn min(&self, place: usize) -> i64 {
        self.reason.min(self.views[place])
    }

    /// The operand's greatest value.
    pub fn max(&self, place: usize) -> i64 {
        self.reason.max(self.views[place])
    }

    /// The operand's value, if it has only one.
    pub fn value(&self, place: usize) -> Option<i64> {
        self.reason.value(self.views[place])
    }

    /// Whether the operand can be `value`.
    pub fn contains(&self, place: usize, value: i64) -> bool {
        self.reason.contains(self.views[place], value)
    }

    /// Blames the operand being at least `min`.
    pub fn cite_at_least(&mut self, place: usize, min: i64) {
        self.cite(Literal::at_least(self.views[place], min), self.min(place) >= min);
    }

    /// Blames the operand being at most `max`.
    pub fn cite_at_most(&mut self, place: usize, max: i64) {
        self.cite(Literal::at_most(self.views[place], max), self.max(place) <= max);
    }

    /// Blames the operand not being `value`.
    pub fn cite_different(&mut self, place: usize, value: i64) {
        self.cite(Literal::different(self.views[place], value), !self.contains(place, value));
    }

    /// Blames the loss of every value that the operand lacks: its value, if it has only one.
    pub fn cite_domain(&mut self, place: usize) {
        self.cited.push(Citation::Domain(self.views[place]));
    }

    fn cite(&mut self, literal: Literal, holds: bool) {
        self.cited.push(Citation::Literal(literal));
        self.holds &= holds;
    }
}

/// Lists the bounds.
impl fmt::Debug for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.len()).map(|it| self.min(it)..=self.max(it))).finish()
    }
}

//! What a global constraint tells the linear relaxation.

use crate::kernel::View;

/// Takes linear consequences of constraints. It may leave any of them out.
pub(crate) trait Relaxer {
    fn bounds(&self, view: View) -> (i64, i64);

    /// Bounds that hold wherever a Boolean is true, unless it is found that it cannot be.
    fn bounds_if(&mut self, boolean: View, view: View) -> Option<(i64, i64)>;

    /// `Σ amount · view ≤ room`, for work that could as well go elsewhere.
    fn load(&mut self, terms: &[(i128, View)], room: i128);

    /// `total` is the number of `items` that equal `value`.
    fn tally(&mut self, items: &[View], value: i64, total: View);
}

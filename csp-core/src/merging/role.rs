//! The part that a variable plays in a count.

/// What a variable is to the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Solutions are assignments of these.
    Chosen,
    /// A function of the chosen ones, so that it can be counted along with them.
    Determined,
    /// It only needs to have some value.
    Hidden,
}

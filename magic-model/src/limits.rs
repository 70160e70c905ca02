//! How large a square and its values may be.

/// The largest order accepted.
pub const MAX_ORDER: usize = 32;

/// No value may be further from 0 than this.
pub(crate) const MAX_MAGNITUDE: i64 = i32::MAX as i64;
/// The same for values that are squared: a whole grid of squares stays within the engine's ±2⁶².
pub(crate) const MAX_SQUARED: i64 = 10_000_000;

//! The sizes past which input is refused. docs/minizinc.md states them.

/// Bytes in a file.
pub const FILE_BYTES: u64 = 2 << 30;

/// Brackets open at once in an annotation.
pub const NESTING: usize = 200;

/// Variables in a model.
pub const VARIABLES: usize = 50_000_000;

/// Array elements over all constraints and annotations. A named array counts at each use, which
/// keeps a short file from growing into a huge model.
pub const OPERANDS: usize = 500_000_000;

/// The greatest magnitude of an integer.
pub const INTEGER: i64 = csp_core::Domain::MAX;

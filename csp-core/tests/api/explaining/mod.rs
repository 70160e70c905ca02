//! Conflicts, chains of deductions and believed solutions.

mod belief;
mod conflict;
mod wording;

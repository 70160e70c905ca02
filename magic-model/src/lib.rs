//! Magic squares as constraint models.
